"""From a study's results to tables, figures and verdicts."""

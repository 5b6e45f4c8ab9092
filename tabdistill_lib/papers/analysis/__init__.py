"""A study's results as the quantities that the papers report."""

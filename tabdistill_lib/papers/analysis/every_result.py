"""Every score of a study in one frame, for readers to explore and download."""

import pandas as pd

from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick, scores

# By part: what a reader knows it as.
EXPERIMENTS = {
    "a": "Comparison paper",
    "a-as-published": "Comparison paper's code",
    "a-updates": "Longer training",
    "a-repeats": "Five repeats",
    "a-uncapped": "Uncut datasets",
    "b": "Condensation paper",
    "b-more": "Condensation paper",
    "b-tiny": "Condensation paper, 0.05%",
    "b-search": "Short search",
    "b-long-search": "Long search",
    "search": "Searches at equal time",
    "guided-ablation": "Parts of guided",
    "ours": "Our methods",
}
_CHARTED = ["accuracy", "balanced_accuracy", "auroc", "r2", "pearson"]
_COLUMNS = ["experiment", "dataset", "method", "ratio", "seed", "learner", "metric"]


def every_result(record: Record) -> pd.DataFrame:
    """A line for each test score at the settings that validation rows chose, with its baselines."""
    parts = tuple(record.scores["part"].unique())
    lines = scores(record, parts).dropna(subset="value")
    lines = lines.assign(
        experiment=lines["part"].replace(EXPERIMENTS),
        method=lines["label"],
        learner=lines["learner"].where(lines["scaled"], lines["learner"] + " (unscaled)"),
        score=lines["value"],
    )
    return lines[[*_COLUMNS, "score", "random", "full", "settings", "part"]]


def seed_means(results: pd.DataFrame) -> pd.DataFrame:
    groups = results.groupby([name for name in _COLUMNS if name != "seed"], sort=False)
    return groups[["score", "random", "full"]].mean().assign(seeds=groups.size()).reset_index()


def chart_lines(record: Record) -> pd.DataFrame:
    """The two papers' main experiments and the uncut one, with each dataset named for its own."""
    results = pick(every_result(record), part=["a", "b", "b-more", "a-uncapped"], metric=_CHARTED)
    lines = seed_means(results).sort_values("dataset", kind="stable")
    lines = lines.assign(
        dataset=lines["dataset"] + " (" + lines["experiment"] + ")",
        metric=lines["metric"].map(METRIC_NAMES),
        score=lines["score"].round(1),
    )
    return lines[["dataset", "metric", "learner", "method", "ratio", "score"]]

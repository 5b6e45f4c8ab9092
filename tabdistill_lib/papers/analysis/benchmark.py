"""The figures of the quality benchmark, which the book and the docs both show."""

import pandas as pd

from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import Parts, pick, scores, small

METRICS = ["accuracy", "auroc", "brier", "r2"]
RARE_PARTS = ("rare", "rare, unseen")


def seed_means(record: Record, part: Parts, **wanted: object) -> pd.DataFrame:
    """Each dataset's mean lead over random and gap to the full table, in points."""
    lines = pick(small(scores(record, part)), **({"metric": METRICS} | wanted))
    lines = lines.assign(gap=lines["lead"] + lines["loss"])
    names = ["label", "learner", "metric", "dataset"]
    return lines.groupby(names, sort=False)[["value", "random", "full", "lead", "gap"]].mean()


def gap_closed(means: pd.DataFrame) -> pd.Series:
    """(method - random) / (full - random) of the mean scores, over the metrics and learners."""
    means = means.groupby(["label", "learner", "metric"], sort=False).mean()
    return (means["lead"] / means["gap"]).groupby("label", sort=False).mean()


def predicted_rates(record: Record, parts: Parts) -> pd.DataFrame:
    """Datasets down and methods across. Only validation rows are thinned as training rows are."""
    rates = pick(record.scores, part=parts, metric="predicted_rate", chosen=True)
    labels = rates["method"] + rates["variant"].map(lambda name: f" ({name})" if name else "")
    return rates.groupby(["dataset", labels], sort=False)["validation"].mean().unstack(sort=False)

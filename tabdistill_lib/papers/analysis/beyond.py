"""Comparisons that neither paper makes."""

from typing import Any

import pandas as pd

from tabdistill_lib.metrics.worth import random_rows_worth
from tabdistill_lib.papers.analysis.lineups import TUNED_ON
from tabdistill_lib.papers.analysis.samples import Interval, Mean
from tabdistill_lib.papers.analysis.statistics import column_intervals
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import (
    ACCURACY_OR_R2,
    AUROC_OR_R2,
    by_dataset,
    mean_of,
    pick,
    scores,
    small,
)


def main_scores(record: Record, part: str = "a", **where: Any) -> pd.DataFrame:
    """The small tables' accuracy or R²."""
    return small(pick(scores(record, part), metric=ACCURACY_OR_R2, **where))


def untuned(lines: pd.DataFrame) -> pd.DataFrame:
    """Without the tables that guided was developed on."""
    return lines[~lines["dataset"].isin(TUNED_ON)]


def by_task(lines: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Lines of accuracy or R², parted for a figure's panels."""
    return {
        "Accuracy": pick(lines, task="classification"),
        "R²": pick(lines, task="regression"),
    }


def mean_loss(lines: pd.DataFrame, value: str = "loss") -> Interval:
    """Over datasets, of each one's mean over all its lines."""
    return Mean(by_dataset(lines, value).mean(axis=1, skipna=False)).interval()


def leads_over_random(lines: pd.DataFrame) -> pd.DataFrame:
    """Datasets down, and each other method's lead in points across."""
    return by_dataset(lines[~lines["label"].isin(["random", "full"])], "lead")


def sides(leads: pd.DataFrame) -> dict[str, list[str]]:
    """The columns whose interval lies above zero, below it, or across it. The best come first."""
    ends = column_intervals(leads).sort_values("value", ascending=False)
    above, below = ends["low"] > 0, ends["high"] < 0
    chosen = {"ahead": above, "behind": below, "level": ~above & ~below}
    return {side: list(ends.index[rows]) for side, rows in chosen.items()}


def variant_effects(lines: pd.DataFrame) -> pd.DataFrame:
    """Datasets down, and across the points that each variant gains on its plain method."""
    values = by_dataset(lines, "value")
    variants = lines[lines["variant"] != ""].drop_duplicates("label")
    pairs = variants[variants["method"].isin(values.columns)][["label", "method"]].to_numpy()
    return pd.DataFrame({label: values[label] - values[method] for label, method in pairs})


def tuning_gain(record: Record, part: str = "a") -> pd.DataFrame:
    """Each line with `gain`: the grid's best test score less that of the chosen setting."""
    honest, flattered = (scores(record, part, on_test) for on_test in (False, True))
    return pick(honest.assign(gain=flattered["value"] - honest["value"]), metric=ACCURACY_OR_R2)


def worth_of_guided(record: Record) -> pd.Series:
    """How many times as many random rows match `guided`'s 5%, by XGBoost's AUROC or R²."""
    lines = untuned(pick(scores(record, "a-uncapped"), metric=AUROC_OR_R2, learner="xgboost"))
    curves = by_dataset(pick(lines, label=["random", "full"]), "value", "ratio").dropna()
    ours = mean_of(by_dataset(pick(lines, ratio=0.05), "value"), ["guided"]).dropna()
    # Between 5% and all rows alone, the curve would be a guess.
    names = curves.index.intersection(ours.index) if curves.shape[1] > 2 else []
    worth = {n: random_rows_worth(curves.columns, curves.loc[n], ours[n]) / 0.05 for n in names}
    return pd.Series(worth, dtype=float)

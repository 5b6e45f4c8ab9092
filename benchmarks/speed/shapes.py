"""The default method and `compare` on tables of several shapes, in units of familiar work."""

from functools import partial

import pandas as pd
from xgboost import XGBClassifier

from benchmarks.reporting import report
from benchmarks.speed.measuring import best_of, gaussian_table, mixed_table, timed, timed_distill
from tabdistill_lib import compare, distill, smallest


def shapes() -> None:
    _in_fits("230,000 × 30 to 5%", gaussian_table(230_000), 0.05, at_most=2)
    for n_classes, ratio in ((100, 0.05), (500, 0.2)):
        table = gaussian_table(3000)
        table["y"] = pd.qcut(table[0] + table[1] / 10, n_classes, labels=False)
        _in_fits(f"3,000 rows of {n_classes} classes to {ratio:.0%}", table, ratio, at_most=3)
    _in_fits("2,000 × 2,000 to 5%", gaussian_table(2000, 2000), 0.05)


def scoring() -> None:
    table = mixed_table(26_000)
    (one,) = best_of(2, partial(distill, table, "y", ratio=0.05, verbose=False))
    report("`guided`, 26,000 mixed rows to 5%", one, "s")
    report(
        "  time of `compare`, relative to that",
        timed(compare, table, "y")[0] / one,
        "times",
        at_most=5,
    )
    searched = timed(smallest, table, "y", max_loss=0.02, verbose=False)[0]
    report("  time of `smallest` within 2%, relative to that", searched / one, "times")


def _in_fits(name: str, table: pd.DataFrame, ratio: float, at_most: float | None = None) -> None:
    seconds = timed_distill(table, "guided", ratio=ratio)[0]
    fit = timed(XGBClassifier().fit, table.drop(columns="y"), table.y)[0]
    report(f"`guided`, {name}", seconds, "s")
    report(
        "  time, relative to training XGBoost once on all rows",
        seconds / fit,
        "times",
        at_most=at_most,
    )

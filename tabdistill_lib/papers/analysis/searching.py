"""Ways to search a learner's settings, each given the time that successive halving took.

The part "search" stores every setting's scores and seconds, on the full table and on each small
one. So a search is played back from those, and only halving ran as a whole.
"""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.study.halving import SEARCHES, order_of_settings
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import AUROC_OR_R2, pick

REFITS = 3
_DEFAULTS = 0  # their place in the grid
_COLUMNS = ["dataset", "label", "size", "seconds", "gain"]


def strategies(record: Record, part: str = "search") -> pd.DataFrame:
    """A line for each search and strategy, with its pick's `gain` on the default settings.

    That is in points of AUROC or R², on test rows, after training on all rows. `size` is the
    number of settings that halving started with.
    """
    lines: list[tuple[Any, ...]] = []
    took = durations(record, part).set_index(["dataset", "seed", "method"])["seconds"]
    for dataset, seed, grids in _grids(record, part):
        own = pick(record.measures, part=part, dataset=dataset, seed=seed, method="full")
        halved, full = own.set_index("measure")["value"], grids.pop("full")
        for search, size in enumerate(SEARCHES if len(halved) else ()):
            order, budget = order_of_settings(search, seed), halved[f"halving_{search}_seconds"]
            picks = {
                "successive halving": int(halved[f"halving_{search}_pick"]),
                "all rows": _ranked(full, order, budget)[0],
            }
            for method, grid in grids.items():
                left = budget - took[dataset, seed, method]
                picks[method] = _ranked(grid, order, left)[0]
                best = _ranked(grid, order, left - REFITS * full["seconds"].mean())[:REFITS]
                picks[f"{method} (best {REFITS} refitted)"] = best[full["error"][best].argmin()]
            gains = 100 * (full["score"] - full["score"][_DEFAULTS])
            lines += [(dataset, name, size, budget, gains[at]) for name, at in picks.items()]
    return pd.DataFrame(lines, columns=_COLUMNS)


def rank_agreement(record: Record, part: str = "search") -> pd.DataFrame:
    """Spearman's correlation of the settings' validation errors on a small and the full table."""
    lines = [
        (dataset, method, grid["error"].corr(grids["full"]["error"], method="spearman"))
        for dataset, _, grids in _grids(record, part)
        for method, grid in grids.items()
        if method != "full"
    ]
    return pd.DataFrame(lines, columns=["dataset", "label", "agreement"])


def _ranked(grid: pd.DataFrame, order: np.ndarray, seconds: float) -> np.ndarray:
    """The settings that fit into the time, best first. With no time for any, the defaults."""
    tried = order[grid["seconds"][order].cumsum() <= seconds]
    return (
        tried[np.argsort(grid["error"][tried].to_numpy())] if len(tried) else np.array([_DEFAULTS])
    )


def _grids(record: Record, part: str) -> Iterator[tuple[Any, Any, dict[Any, pd.DataFrame]]]:
    """By method: each setting's validation error, test score and seconds, in the grid's order."""
    settings = [json.dumps(each) for each in LEARNERS["xgboost"].settings("wide")]
    columns = {
        "error": (("brier", "mse"), "validation"),
        "score": (AUROC_OR_R2, "test"),
        "seconds": ("seconds", "test"),
    }
    for (dataset, seed), lines in pick(record.scores, part=part).groupby(["dataset", "seed"]):
        grids = {
            method: pd.DataFrame(
                {
                    name: pick(own, metric=metric).set_index("settings")[side][settings].to_numpy()
                    for name, (metric, side) in columns.items()
                }
            )
            for method, own in lines.groupby("method")
        }
        if "full" in grids:
            yield dataset, seed, grids

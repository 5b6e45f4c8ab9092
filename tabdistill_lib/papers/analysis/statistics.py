"""Statistics of a table that has datasets down and methods across."""

from dataclasses import asdict

import numpy as np
import pandas as pd
from scipy import stats

from tabdistill_lib.metrics.intervals import LEVEL
from tabdistill_lib.papers.analysis.samples import Mean, Ratio


def column_intervals(table: pd.DataFrame, geometric: bool = False) -> pd.DataFrame:
    """A line for each column of a table of datasets, over the datasets that lack none."""
    of = Ratio if geometric else Mean
    lines = {name: asdict(of(values).interval()) for name, values in table.dropna().items()}
    return pd.DataFrame.from_dict(lines, "index", columns=["value", "low", "high", "datasets"])


def mean_ranks(losses: pd.DataFrame) -> pd.Series:
    """1 is the least loss. Ties share their ranks."""
    return losses.dropna().rank(axis=1).mean().sort_values()


def critical_difference(n_methods: int, n_tables: int) -> float:
    """Nemenyi's: mean ranks that lie farther apart differ at the 5% level (Demšar, 2006)."""
    quantile = stats.studentized_range.ppf(LEVEL, n_methods, np.inf) / np.sqrt(2)
    return float(quantile * np.sqrt(n_methods * (n_methods + 1) / (6 * n_tables)))


def rank_groups(ranks: pd.Series, distance: float) -> list[tuple[float, float]]:
    """The first and last rank of each longest run of methods that do not differ."""
    reach = {float(rank): float(ranks[ranks <= rank + distance].max()) for rank in sorted(ranks)}
    firsts = {last: first for first, last in reversed(reach.items())}
    return sorted((first, last) for last, first in firsts.items() if first < last)

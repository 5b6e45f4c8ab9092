"""Statistics across datasets. A dataset is the unit, so comparisons within one stay paired."""

import warnings
from dataclasses import asdict, dataclass

import numpy as np
import pandas as pd
from scipy import stats

from tabdistill_lib.metrics.intervals import LEVEL

_RESAMPLES = 2000
_FEWEST_FOR_A_MEAN, _FEWEST_FOR_A_CORRELATION = 3, 5


@dataclass(frozen=True)
class Interval:
    """`low` and `high` are NaN where too few tables give no interval."""

    value: float
    low: float
    high: float
    tables: int

    def __format__(self, layout: str) -> str:
        if np.isnan(self.value):
            return "[not measured]"
        ends = "" if np.isnan(self.low) else f" ({self.low:{layout}} to {self.high:{layout}})"
        return f"{self.value:{layout}}{ends}".replace("-", "−")


def mean_interval(values: pd.Series) -> Interval:
    """The percentile bootstrap's interval, widened to Student's wherever that reaches farther.

    Alone, the bootstrap is too sure of a few tables: it never looks beyond their range.
    """
    sample = values.dropna().to_numpy(float)
    n, mean = len(sample), float(sample.mean()) if len(sample) else np.nan
    if n < _FEWEST_FOR_A_MEAN:
        return Interval(mean, np.nan, np.nan, n)
    low, high = _bootstrap((sample,), np.mean)
    half = stats.t.ppf((1 + LEVEL) / 2, n - 1) * sample.std(ddof=1) / np.sqrt(n)
    return Interval(mean, min(low, mean - half), max(high, mean + half), n)


def ratio_interval(ratios: pd.Series) -> Interval:
    """The geometric mean of the ratios that are positive and finite."""
    logs = mean_interval(ratios[(ratios > 0) & (ratios < np.inf)].astype(float).map(np.log))
    value, low, high = np.exp([logs.value, logs.low, logs.high])
    return Interval(value, low, high, logs.tables)


def correlation_interval(first: pd.Series, second: pd.Series) -> Interval:
    """Pearson's r over the datasets that have both."""
    x, y = pd.concat([first, second], axis=1).dropna().to_numpy(float).T
    if len(x) < _FEWEST_FOR_A_CORRELATION or not (np.ptp(x) and np.ptp(y)):
        return Interval(np.nan, np.nan, np.nan, len(x))

    def pearson(a: np.ndarray, b: np.ndarray, axis: int = -1) -> np.ndarray:
        return np.nan_to_num(stats.pearsonr(a, b, axis=axis).statistic)

    with warnings.catch_warnings():
        # A resample may draw one table only. It then counts as no correlation.
        warnings.simplefilter("ignore", stats.DegenerateDataWarning)
        return Interval(float(pearson(x, y)), *_bootstrap((x, y), pearson), len(x))


def column_intervals(table: pd.DataFrame, geometric: bool = False) -> pd.DataFrame:
    """A line for each column of a table of datasets, over the datasets that lack none."""
    of = ratio_interval if geometric else mean_interval
    lines = {name: asdict(of(values)) for name, values in table.dropna().items()}
    return pd.DataFrame.from_dict(lines, "index", columns=["value", "low", "high", "tables"])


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


def _bootstrap(samples: tuple[np.ndarray, ...], statistic: object) -> tuple[float, float]:
    low, high = stats.bootstrap(
        samples,
        statistic,
        n_resamples=_RESAMPLES,
        paired=True,
        confidence_level=LEVEL,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval
    return float(low), float(high)

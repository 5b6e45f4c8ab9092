"""What was measured on each dataset, and the interval that this gives.

A dataset is the unit, so comparisons within one stay paired. Every interval is a formula: nothing
is resampled, and so no seed can change one.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import stats

from tabdistill_lib.metrics.intervals import LEVEL


def typeset(number: float, layout: str) -> str:
    """With a true minus sign, and with none before a zero."""
    sign = "+" * layout.startswith("+")
    return f"{number:{sign}z{layout.removeprefix('+')}}".replace("-", "−")


@dataclass(frozen=True)
class Interval:
    """`low` and `high` are NaN where too few datasets give no interval."""

    value: float
    low: float
    high: float
    datasets: int

    def __format__(self, layout: str) -> str:
        if np.isnan(self.value):
            return "[not measured]"
        value, low, high = (typeset(each, layout) for each in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})" if self.low < self.high else value


@dataclass(frozen=True)
class Mean:
    """The mean of a value for each dataset, with Student's interval."""

    values: pd.Series

    @property
    def measured(self) -> pd.Series:
        return self.values.dropna().astype(float)

    def only(self, datasets: pd.Index) -> Self:
        return replace(self, values=self.values[self.values.index.isin(datasets)])

    def interval(self, level: float = LEVEL, datasets: int | None = None) -> Interval:
        """With `datasets`, what it would be if that many showed the same mean and spread."""
        return _student(self.measured, level, datasets)


@dataclass(frozen=True)
class Ratio(Mean):
    """The geometric mean of the ratios that are positive and finite."""

    @property
    def measured(self) -> pd.Series:
        return self.values[(self.values > 0) & (self.values < np.inf)].astype(float)

    def interval(self, level: float = LEVEL, datasets: int | None = None) -> Interval:
        logs = _student(self.measured.map(np.log), level, datasets)
        value, low, high = np.exp([logs.value, logs.low, logs.high])
        return Interval(value, low, high, logs.datasets)


@dataclass(frozen=True)
class Correlation(Mean):
    """Pearson's r of `values` with `against`, with Fisher's interval."""

    against: pd.Series

    @property
    def measured(self) -> pd.Series:
        known = super().measured
        return known[known.index.isin(self.against.dropna().index)]

    def interval(self, level: float = LEVEL, datasets: int | None = None) -> Interval:
        y = self.measured
        x, n = self.against[y.index].astype(float), datasets or len(y)
        if len(y) < 5 or not (np.ptp(x) and np.ptp(y)):
            return Interval(np.nan, np.nan, np.nan, n)
        r = float(np.corrcoef(x, y)[0, 1])
        half = stats.norm.ppf((1 + level) / 2) / np.sqrt(n - 3)
        low, high = np.tanh(np.arctanh(np.clip(r, -1 + 1e-12, 1 - 1e-12)) + np.array([-half, half]))
        return Interval(r, low, high, n)


def _student(sample: pd.Series, level: float, datasets: int | None) -> Interval:
    n, mean = datasets or len(sample), float(sample.mean())
    if len(sample) < 2:
        return Interval(mean, np.nan, np.nan, n)
    half = stats.t.ppf((1 + level) / 2, n - 1) * sample.std() / np.sqrt(n)
    return Interval(mean, mean - half, mean + half, n)

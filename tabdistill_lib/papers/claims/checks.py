"""The rules that turn a measurement into a verdict. The book's scorecard explains them."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from tabdistill_lib.metrics.intervals import LEVEL
from tabdistill_lib.papers.analysis.samples import Interval, Mean, Ratio

# In points. Paper B calls a loss under 2% minimal, and paper A calls 3 to 5% limited.
MARGIN = 2.0
# Of a time or a distance.
MARGIN_FACTOR = 1.25
# No setup matches a paper's exactly, so a published size holds within this factor.
SIZE_FACTOR = 2.0

Range = tuple[float, float]


class Verdict(StrEnum):
    """From the worst for a claim to the best."""

    FAILS = "does not hold"
    TIED = "tied"
    UNTESTED = "not tested"
    UNSURE = "cannot tell"
    HOLDS = "holds"


@dataclass(frozen=True)
class Check:
    """One measurement, with the values that would bear the claim out.

    It holds if its interval lies inside `holds`. Otherwise it is tied if that lies inside `tie`,
    and it fails if that misses `claimed` altogether.
    """

    what: str
    sample: Mean
    holds: Range
    claimed: Range
    tie: Range | None = None
    # The claim describes these very datasets, so there is no sample and no interval.
    is_exact: bool = False

    def interval(self, level: float = LEVEL, datasets: int | None = None) -> Interval:
        found = self.sample.interval(level, datasets)
        return replace(found, low=found.value, high=found.value) if self.is_exact else found

    def widened(self, n_checks: int, datasets: int | None = None) -> Interval:
        """At Bonferroni's level, for one of `n_checks`."""
        return self.interval(1 - (1 - LEVEL) / n_checks, datasets)

    def verdict(self, n_checks: int = 1, datasets: int | None = None) -> Verdict:
        """A claim holds only if all its checks do, so that needs no adjustment.

        Any one check can count against it, so for that its interval is widened.
        """
        plain, wide = self.interval(LEVEL, datasets), self.widened(n_checks, datasets)
        if np.isnan(plain.low):
            return Verdict.UNTESTED
        if _is_inside(plain, self.holds):
            return Verdict.HOLDS
        if self.tie and _is_inside(wide, self.tie):
            return Verdict.TIED
        misses = wide.high < self.claimed[0] or wide.low > self.claimed[1]
        return Verdict.FAILS if misses or self.is_exact else Verdict.UNSURE

    def only(self, datasets: pd.Index) -> "Check":
        return replace(self, sample=self.sample.only(datasets))

    def exact(self) -> "Check":
        return replace(self, is_exact=True)


def lead(what: str, points: pd.Series) -> Check:
    """That one method is ahead. It is not if its lead is surely smaller than the margin."""
    return Check(what, Mean(points), (0, np.inf), (MARGIN, np.inf), (-MARGIN, MARGIN))


def exceeds(what: str, ratios: pd.Series) -> Check:
    """As `lead`, for a ratio of times or distances."""
    tie = 1 / MARGIN_FACTOR, MARGIN_FACTOR
    return Check(what, Ratio(ratios), (1, np.inf), (MARGIN_FACTOR, np.inf), tie)


def about(what: str, sample: Mean, published: float) -> Check:
    """That a published figure is about right. It is not if the interval excludes it."""
    return Check(what, sample, (published / SIZE_FACTOR, published * SIZE_FACTOR), (published,) * 2)


def at_least(what: str, sample: Mean, published: float) -> Check:
    """As `about`, for an advantage: a larger one bears the paper out too."""
    return Check(what, sample, (published / SIZE_FACTOR, np.inf), (published, np.inf))


def between(what: str, sample: Mean, least: float = -np.inf, most: float = np.inf) -> Check:
    return Check(what, sample, (least, most), (least, most))


def _is_inside(interval: Interval, allowed: Range) -> bool:
    return allowed[0] < interval.low and interval.high < allowed[1]

"""Pairs of columns of which one is never less than the other, as an end is than its start."""

from dataclasses import dataclass

import numpy as np

from tabdistill_lib.tables.decoding.numbers import ValidNumbers
from tabdistill_lib.tables.rules.evidence import LEAST_EVIDENCE, Evidence, Rule, Values

_QUANTILES = np.linspace(0, 1, 33)
_ROWS_TO_SIFT_BY = (32, 512, 8192)
_ROWS_TO_JUDGE_BY = 5000
# Beyond this many, the pairs are those of a picture's pixels, and no rule that anyone relies on.
_MOST_ORDERS = 500


@dataclass
class Order(Rule):
    columns: list[int]  # the lesser, then the greater
    lesser: ValidNumbers
    greater: ValidNumbers
    least_gap: float
    gaps: np.ndarray | None  # of two dates: quantiles of the real gaps, which bound it above too

    def broken(self, values: Values) -> np.ndarray:
        gap = values[self.columns[1]] - values[self.columns[0]]
        too_short = (gap < 0) | (gap < self.least_gap * (1 - 1e-6))
        return too_short if self.gaps is None else too_short | (gap > self.gaps[-1])

    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        first, second = self.columns
        gaps = np.full(len(values[first]), self.least_gap)
        if self.gaps is not None:
            gaps = np.interp(rng.random(len(gaps)), _QUANTILES, self.gaps)
        values[second] = self.greater.settle(values[first] + gaps, upward=True)
        at_its_limit = self.broken(values)
        values[first][at_its_limit] = self.lesser.settle(values[second] - gaps)[at_its_limit]


def find_orders(evidence: Evidence, worked_out: set[int]) -> list[Order]:
    """From the least column up, so that a chain is mended in one pass."""
    numbers, found = evidence.numbers, []
    quantities = [
        at
        for at, valid in numbers.items()
        if at not in worked_out and (valid.listed is None or len(valid.listed) > 2)
    ]
    for are_dates in (True, False):
        columns = np.array([at for at in quantities if (at in evidence.dates) == are_dates])
        sample = np.array([evidence.values[at][: _ROWS_TO_SIFT_BY[-1]] for at in columns])
        highs = np.array([numbers[at].codec.high for at in columns])
        lows = np.array([numbers[at].codec.low for at in columns])
        for place, at in enumerate(columns.tolist()):
            # Where the ranges do not overlap, staying in range keeps the order.
            others = np.flatnonzero((lows <= highs[place]) & (columns != at))
            for n_rows in _ROWS_TO_SIFT_BY:
                others = others[~(sample[others, :n_rows] < sample[place, :n_rows]).any(axis=1)]
            found += [_order(evidence, at, other) for other in columns[others].tolist()]
            if len(found) > 20 * _MOST_ORDERS:
                break
    firmest = sorted(filter(None, found), key=lambda each: -each[0])[:_MOST_ORDERS]
    return sorted((rule for _, rule in firmest), key=lambda rule: rule.lesser.codec.centre)


def _order(evidence: Evidence, first: int, second: int) -> tuple[float, Order] | None:
    """The rule, if all rows obey it, with the number of rows in which chance would break it."""
    lesser, greater = evidence.values[first], evidence.values[second]
    known = np.isfinite(lesser) & np.isfinite(greater)
    lesser, greater = lesser[known], greater[known]
    gaps = greater - lesser
    if not gaps.any() or gaps.min() < 0:
        return None
    valid = evidence.numbers[first], evidence.numbers[second]
    is_strict = gaps.min() > 0
    ordered = np.sort(greater[:_ROWS_TO_JUDGE_BY])
    below = np.searchsorted(ordered, lesser[:_ROWS_TO_JUDGE_BY], "right" if is_strict else "left")
    by_chance = len(gaps) * below.mean() / len(ordered)
    if by_chance < LEAST_EVIDENCE:
        return None
    quantiles = np.quantile(gaps, _QUANTILES) if first in evidence.dates else None
    return by_chance, Order([first, second], *valid, gaps.min(), quantiles)

"""Columns that are a weighted sum of others, as a total is of its parts."""

from dataclasses import dataclass

import numpy as np

from tabdistill_lib.tables.decoding.numbers import ValidNumbers
from tabdistill_lib.tables.rules.evidence import LEAST_EVIDENCE, Evidence, Rule, Values

_MOST_COLUMNS, _MOST_ROWS = 500, 20_000
_UNEXPLAINED = 1e-11  # the share of a column's variance that is mere rounding
_SLACK = 1e-7  # of a column's spread


@dataclass
class Sum(Rule):
    columns: list[int]  # the total, then its parts
    total: ValidNumbers
    weights: np.ndarray
    centres: np.ndarray  # of the columns, at which the sum holds too

    def broken(self, values: Values) -> np.ndarray:
        codec = self.total.codec
        slack = _SLACK * codec.scale + 1e-14 * codec.unit
        return np.abs(values[self.columns[0]] - self._sum(values)) > slack

    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        values[self.columns[0]] = self.total.settle(self._sum(values))

    def _sum(self, values: Values) -> np.ndarray:
        parts = np.column_stack([values[at] for at in self.columns[1:]])
        return (parts - self.centres[1:]) @ self.weights + self.centres[0]


def find_sums(evidence: Evidence, worked_out: set[int]) -> list[Sum]:
    numbers = evidence.numbers
    columns = [at for at in numbers if at not in worked_out | evidence.personal]
    columns = [at for at in columns if not np.isinf(evidence.values[at]).any()]
    if not 2 <= len(columns) <= _MOST_COLUMNS:
        return []
    # A total varies more than its parts, so in this order it comes after them.
    columns.sort(key=lambda at: numbers[at].codec.scale)
    sample = np.column_stack([evidence.values[at][:_MOST_ROWS] for at in columns])
    mostly_known = np.isnan(sample).mean(axis=0) < 0.2
    columns, sample = np.array(columns)[mostly_known], sample[:, mostly_known]
    sample = sample[~np.isnan(sample).any(axis=1)]
    if len(sample) < len(columns) + LEAST_EVIDENCE:
        return []
    scales = np.array([numbers[at].codec.scale for at in columns])
    centres = (sample / scales).mean(axis=0) * scales
    scores = (sample - centres) / scales
    moments, rules = scores.T @ scores / len(scores), []
    basis: list[int] = []
    for place in np.flatnonzero(
        (scores != np.median(scores, axis=0)).sum(axis=0) >= LEAST_EVIDENCE
    ):
        weights = np.linalg.solve(moments[np.ix_(basis, basis)], moments[basis, place])
        if moments[place, place] - weights @ moments[basis, place] > _UNEXPLAINED:
            basis.append(int(place))
            continue
        counted = np.abs(weights) > 1e-6
        own = [place, *np.array(basis, dtype=int)[counted]]
        in_units = weights[counted] * scales[place] / scales[own[1:]]
        rule = Sum(columns[own].tolist(), numbers[columns[place]], in_units, centres[own])
        if len(own) > 1 and not rule.broken(evidence.values).any() and rule.total.allow_any():
            rules.append(rule)
    return rules

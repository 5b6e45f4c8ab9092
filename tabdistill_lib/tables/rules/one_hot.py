"""Columns of which a row has exactly one set, or at most one."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tabdistill_lib.tables.profile import spelling
from tabdistill_lib.tables.rules.evidence import LEAST_EVIDENCE, Evidence, Rule, Values

_SET, _UNSET = {"1", "true", "yes", "y", "t"}, {"0", "false", "no", "n", "f"}
_ROWS_AT_ONCE = 20_000


@dataclass
class OneHot(Rule):
    columns: list[int]
    set_values: np.ndarray  # what a column holds where it is set: 1, or a category's code
    shares: np.ndarray  # of the real rows
    needs_one: bool

    def broken(self, values: Values) -> np.ndarray:
        n_set = self._are_set(values).sum(axis=1)
        return n_set != 1 if self.needs_one else n_set > 1

    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        # The column that was nearest to being set wins. A tie is drawn by the columns' shares.
        nearness = self._are_set(values | wishes, exactly=False)
        lots = np.log(self.shares) + rng.gumbel(size=nearness.shape)
        winners = (nearness + 1e-6 * lots).argmax(axis=1)
        for place, (at, value) in enumerate(zip(self.columns, self.set_values, strict=True)):
            values[at] = np.where(winners == place, value, 1 - value)

    def _are_set(self, values: Values, exactly: bool = True) -> np.ndarray:
        nearness = 1 - np.abs(
            np.column_stack([values[at] for at in self.columns]) - self.set_values
        )
        return nearness == 1 if exactly else nearness


def find_one_hots(evidence: Evidence) -> list[OneHot]:
    set_values = _flags(evidence)
    if len(set_values) < 2:
        return []
    columns, n_rows = np.array(list(set_values)), evidence.n_rows
    together = np.zeros((len(columns), len(columns)))
    for start in range(0, n_rows, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        are_set = np.array([evidence.values[at][rows] == v for at, v in set_values.items()], "f4")
        together += are_set @ are_set.T
    counts, free = together.diagonal(), np.ones(len(columns), dtype=bool)

    def grown(first: int, others: Iterable[int]) -> list[int]:
        group, fits = [first], free & (together[first] == 0)
        for other in others:
            if fits[other]:
                group.append(other)
                fits &= together[other] == 0
        return group

    rules = []
    by_count = np.argsort(-counts, kind="stable")
    # Whole groups go first, so that a rare column does not join the wrong one by chance.
    for needs_one, by_place in ((True, True), (True, False), (False, True)):
        for first in range(len(columns)) if by_place else by_count:
            if not free[first]:
                continue
            apart = np.flatnonzero(free & (together[first] == 0))
            order = apart[apart > first] if by_place else apart[np.argsort(-counts[apart])]
            group = grown(first, order)
            shares = counts[group] / n_rows
            expected_clashes = n_rows * (shares.sum() ** 2 - shares @ shares) / 2
            is_whole = counts[group].sum() == n_rows and len(group) > 1
            if is_whole if needs_one else expected_clashes >= LEAST_EVIDENCE:
                members = columns[group].tolist()
                held = np.array([set_values[at] for at in members])
                rules.append(OneHot(members, held, shares, needs_one))
                free[group] = False
    return rules


def _flags(evidence: Evidence) -> dict[int, int]:
    """The columns of two values that are 0 and 1, or no and yes, with the value of the second."""
    flags = {}
    for at, valid in evidence.numbers.items():
        own = evidence.values[at]
        if (valid.codec.low, valid.codec.high) == (0, 1) and ((own == 0) | (own == 1)).all():
            flags[at] = 1
    for at, category in evidence.categories.items():
        labels = [str(spelling(label)).lower() for label in category.levels[:3]]
        if len(labels) == 2 and _SET & set(labels) and _UNSET & set(labels):
            flags[at] = int(labels[1] in _SET)
    return dict(sorted(flags.items()))

"""Columns that follow from a label, as a state does from a city."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tabdistill_lib.tables.rules.evidence import Evidence, Rule, Values, same

_MOST_NUMBERS_AS_KEY = 32
_CELLS_AT_ONCE = 2_000_000
# A method places the few states better than the many cities, so the city gives way.
_KEY_WEIGHT = 0.5


@dataclass
class Lookup(Rule):
    columns: list[int]  # the key, then what follows from it
    combinations: np.ndarray  # a row for each value of the key, in its order
    shares: np.ndarray
    scales: list[float | None]  # None for a category

    def broken(self, values: Values) -> np.ndarray:
        own = self._stacked(values)
        places = np.searchsorted(self.combinations[:, 0], own[:, 0]).clip(max=len(self.shares) - 1)
        return same(own, self.combinations[places]).sum(axis=1) < len(self.columns)

    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        """Take the nearest real combination. A tie is drawn by the combinations' shares."""
        own, size = self._stacked(values), _CELLS_AT_ONCE // len(self.shares) + 1
        blocks = (self._distances(own[start : start + size]) for start in range(0, len(own), size))
        nearest = np.concatenate(
            [
                (
                    block
                    + 1e-6 * rng.exponential(size=block.shape) / self.shares / len(self.shares)
                ).argmin(axis=1)
                for block in blocks
            ]
        )
        for at, column in zip(self.columns, self.combinations[nearest].T, strict=True):
            values[at] = column

    def _stacked(self, values: Values) -> np.ndarray:
        return np.column_stack([values[at] for at in self.columns])

    def _distances(self, rows: np.ndarray) -> np.ndarray:
        total = np.zeros((len(rows), len(self.shares)))
        for place, scale in enumerate(self.scales):
            ours, theirs = rows[:, place, None], self.combinations[:, place]
            apart = ~same(ours, theirs)
            if scale is not None:
                apart = apart * np.nan_to_num(np.abs(ours - theirs) / scale, nan=1.0)
            total += apart * (1 if place else _KEY_WEIGHT)
        return total


def find_lookups(evidence: Evidence, worked_out: set[int]) -> list[Lookup]:
    free = [at for at in evidence.values if at not in worked_out | evidence.personal]
    sizes = {at: len(category.levels) for at, category in evidence.categories.items()}
    for at, valid in evidence.numbers.items():
        if valid.listed is not None and len(valid.listed) <= _MOST_NUMBERS_AS_KEY:
            sizes[at] = len(valid.listed)
    rules: list[Lookup] = []
    for key in sorted(sizes.keys() & free, key=lambda at: (-sizes[at], at)):
        if any(key in rule.columns for rule in rules):
            continue
        keys = evidence.codes(key)
        # One person's rows agree on all that describes that person, and copying it would leak it.
        fresh = np.ones(len(keys), dtype=bool)
        if evidence.people is not None:
            fresh = ~pd.DataFrame({"key": keys, "person": evidence.people}).duplicated().to_numpy()
        if decided := evidence.decided_by(keys, [at for at in free if at != key], fresh):
            columns = [key, *decided]
            _, firsts, counts = np.unique(
                evidence.values[key], return_index=True, return_counts=True
            )
            combinations = np.column_stack([evidence.values[at][firsts] for at in columns])
            numbers = evidence.numbers
            scales = [numbers[at].codec.scale if at in numbers else None for at in columns]
            rules.append(Lookup(columns, combinations, counts / counts.sum(), scales))
    return rules

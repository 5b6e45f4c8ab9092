"""What a rule is, and the real rows that it is found in."""

from abc import ABC, abstractmethod
from typing import TypeAlias

import numpy as np
import pandas as pd

from tabdistill_lib.tables.decoding.numbers import ValidNumbers
from tabdistill_lib.tables.kinds import Kind
from tabdistill_lib.tables.kinds.survey import repeated_rows
from tabdistill_lib.tables.labelled import LabelledTable

# By a column's position: numbers in their own units with NaN for gaps, or category codes.
Values: TypeAlias = dict[int, np.ndarray]

# A pattern counts as a rule if chance would have broken it in this many rows.
LEAST_EVIDENCE = 15
_FEW_ROWS = 100


class Rule(ABC):
    columns: list[int]

    @abstractmethod
    def broken(self, values: Values) -> np.ndarray:
        """Which rows break it."""

    @abstractmethod
    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        """Change `values`, all of whose rows break it. `wishes` are their numbers, unrounded."""


class Evidence:
    """The table's different rows, in random order, so that the first few are a fair sample."""

    def __init__(self, table: LabelledTable, numbers: dict[int, ValidNumbers]) -> None:
        self.numbers, self.categories = numbers, table.encoder.categories
        features = table.features
        used = [features[at] for at in (*numbers, *self.categories)]
        different = np.flatnonzero(~repeated_rows(used)) if used else np.arange(0)
        # A copied row is no new evidence, but where few rows are possible, repeats are no copies.
        are_few = 0 < len(different) <= min(_FEW_ROWS, len(table) / 10)
        rows = np.random.default_rng(0).permutation(len(table) if are_few else different)
        self.values: Values = {at: v.codec.read(features[at])[rows] for at, v in numbers.items()}
        self.values |= {at: c.encode(features[at])[rows] for at, c in self.categories.items()}
        self.n_rows = len(rows)
        self.people = None if table.people is None else table.people[rows]
        self.personal = {at for at, survey in enumerate(table.surveys) if survey.is_personal}
        self.dates = [at for at, valid in numbers.items() if valid.codec.kind is Kind.DATE]

    def codes(self, at: int) -> np.ndarray:
        """0, 1, ... for a column's different values, of which a gap is one."""
        return pd.factorize(self.values[at], use_na_sentinel=False)[0]

    def decided_by(self, keys: np.ndarray, candidates: list[int], fresh: np.ndarray) -> list[int]:
        """The columns that have one value for each of `keys`, too often for chance.

        Only the rows marked as `fresh` count as evidence.
        """
        firsts = np.unique(keys, return_index=True)[1][keys]
        later = np.flatnonzero(firsts != np.arange(len(keys)))
        witnesses = later[fresh[later]]
        if len(witnesses) < LEAST_EVIDENCE:
            return []
        found = []
        for at in candidates:
            own = self.values[at]
            if all(same(own[rows], own[firsts[rows]]).all() for rows in (later[:64], later)):
                shares = np.bincount(self.codes(at)) / self.n_rows
                if len(witnesses) * (1 - shares @ shares) >= LEAST_EVIDENCE:
                    found.append(at)
        return found


def same(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Equal, or both gaps."""
    return (first == second) | (np.isnan(first) & np.isnan(second))


def rows_of(values: Values, rows: np.ndarray, columns: list[int]) -> Values:
    return {at: values[at][rows] for at in columns if at in values}

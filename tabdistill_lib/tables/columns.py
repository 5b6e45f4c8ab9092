"""One column's way to numbers or codes."""

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.kinds import Kind
from tabdistill_lib.tables.profile import ColumnProfile, spelling

UNSEEN = -1

# Far beyond any training value, and still safe to square in float32.
_LARGEST_SCORE = 1e12


class CategoryColumn:
    """Codes 0, 1, ... from the commonest level down. Missing is a level like any other."""

    def __init__(self, column: ColumnProfile, weights: np.ndarray | None = None) -> None:
        firsts = pd.Series(column.codes).drop_duplicates().sort_values()
        present = firsts.to_numpy()
        counts = np.bincount(column.codes + 1, weights)[present + 1]
        labels = np.append(column.values, "")[present]
        # Ties go by spelling, so that the codes do not depend on the order of the rows.
        order = sorted(range(len(present)), key=lambda i: (-counts[i], str(labels[i])))
        self.levels = column.column.iloc[firsts.index[order]].reset_index(drop=True)
        code_of = {labels[i]: code for code, i in enumerate(order) if present[i] >= 0}
        self._code_of = {spelling(label): code for label, code in code_of.items()} | code_of
        self._missing_code = order.index(0) if present[0] < 0 else UNSEEN

    def encode(self, column: ColumnProfile) -> np.ndarray:
        find = self._code_of.get
        known = [
            find(v) if v in self._code_of else find(spelling(v), UNSEEN) for v in column.values
        ]
        return np.array([*known, self._missing_code], dtype=np.int32)[column.codes]

    def decode(self, codes: np.ndarray) -> pd.Series:
        return self.levels.iloc[np.maximum(codes, 0)].reset_index(drop=True)


class NumberColumn:
    """Standard scores. A gap scores as the median, and an infinity as the finite extreme."""

    def __init__(self, column: ColumnProfile, kind: Kind) -> None:
        self.kind = kind
        numbers = self.read(column)
        finite = numbers[np.isfinite(numbers)]
        self.has_gaps = bool(np.isnan(numbers).any())
        self.low, self.high = map(float, (finite.min(), finite.max()) if len(finite) else (0, 0))
        # Working in units of the largest value keeps squares of 1e200 from overflowing.
        self.unit = max(abs(self.low), abs(self.high)) or 1.0
        self._fill = np.median(finite / self.unit) * self.unit if len(finite) else 0.0
        filled = self._filled(numbers) / self.unit
        self._mean, self._spread = filled.mean(), filled.std() if self.low < self.high else 1.0

    @property
    def centre(self) -> float:
        return self._mean * self.unit

    @property
    def scale(self) -> float:
        return self._spread * self.unit

    def read(self, column: ColumnProfile) -> np.ndarray:
        """The values in their own units (seconds for dates), with NaN for gaps."""
        numbers = column.seconds if self.kind is Kind.DATE else column.numbers
        if numbers is not None:
            return numbers
        if column.column.isna().all():
            return np.full(len(column), np.nan)
        raise TabdistillError(
            f"Column {column.name!r} cannot be of kind '{self.kind}': "
            f"some of its values are not {'dates' if self.kind is Kind.DATE else 'numbers'}."
        )

    def scores(self, numbers: np.ndarray) -> np.ndarray:
        with np.errstate(over="ignore"):
            scores = (self._filled(numbers) / self.unit - self._mean) / self._spread
        return scores.clip(-_LARGEST_SCORE, _LARGEST_SCORE)

    def numbers(self, scores: np.ndarray) -> np.ndarray:
        """Standard scores in the column's own units, and within its range."""
        shares = np.asarray(scores, dtype=float) * self._spread + self._mean
        return (shares.clip(-1, 1) * self.unit).clip(self.low, self.high)

    def _filled(self, numbers: np.ndarray) -> np.ndarray:
        if np.isfinite(numbers).all():
            return numbers
        return np.nan_to_num(numbers, nan=self._fill, posinf=self.high, neginf=self.low)

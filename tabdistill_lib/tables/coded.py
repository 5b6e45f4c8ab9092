"""Rows as plain arrays, and as one dense matrix."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike

# Levels past this many are spelt in binary, so that 10,000 levels take 79 columns.
MOST_ONE_HOT = 64


@dataclass(frozen=True)
class Coded:
    """Rows without gaps: standard scores, and category codes from the commonest level down."""

    numbers: np.ndarray  # rows by number columns, float
    codes: np.ndarray  # rows by category columns, int32; -1 is a level that was never seen
    level_counts: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: np.ndarray) -> "Coded":
        return replace(self, numbers=self.numbers[rows], codes=self.codes[rows])

    def hashes(self, labels: np.ndarray | None = None, decimals: int = 9) -> np.ndarray:
        """A number for each row, the same for rows that agree to so many `decimals`."""
        values = np.column_stack([self.numbers, self.codes, *([] if labels is None else [labels])])
        rounded = pd.DataFrame(values.round(decimals) + 0.0)  # adding zero clears -0.0
        return pd.util.hash_pandas_object(rounded, index=False).to_numpy()

    def to_matrix(self, dtype: DTypeLike = np.float64) -> np.ndarray:
        """The numbers, then each category one-hot. Two levels take one column."""
        n_numbers = self.numbers.shape[1]
        matrix = np.empty((len(self), matrix_width(n_numbers, self.level_counts)), dtype=dtype)
        matrix[:, :n_numbers] = self.numbers
        for column, (span, n_levels) in enumerate(self._spans()):
            matrix[:, span] = _spellings(n_levels)[self.codes[:, column]]
        return matrix

    def from_matrix(self, matrix: np.ndarray) -> "Coded":
        """Rows like these from any points in the matrix's space, each at its nearest levels."""
        codes = np.empty((len(matrix), len(self.level_counts)), dtype=np.int32)
        for column, (span, n_levels) in enumerate(self._spans()):
            codes[:, column] = _nearest_level(matrix[:, span], n_levels)
        return replace(self, numbers=matrix[:, : self.numbers.shape[1]].astype(float), codes=codes)

    def _spans(self) -> Iterator[tuple[slice, int]]:
        start = self.numbers.shape[1]
        for n_levels in self.level_counts:
            yield slice(start, start + _width(n_levels)), n_levels
            start += _width(n_levels)


def matrix_width(n_numbers: int, level_counts: tuple[int, ...]) -> int:
    """How many columns `Coded.to_matrix` gives."""
    return n_numbers + sum(map(_width, level_counts))


def _width(n_levels: int) -> int:
    if n_levels <= MOST_ONE_HOT:
        return 1 if n_levels <= 2 else n_levels
    return MOST_ONE_HOT + 1 + (n_levels - MOST_ONE_HOT - 1).bit_length()


def _spellings(n_levels: int) -> np.ndarray:
    """A row for each level, and a last row of zeros for one never seen."""
    rows = np.zeros((n_levels + 1, _width(n_levels)), dtype=np.float32)
    levels = np.arange(n_levels)
    if n_levels <= 2:
        rows[levels, 0] = levels
        return rows
    rows[levels, np.minimum(levels, MOST_ONE_HOT)] = 1
    n_bits = rows.shape[1] - MOST_ONE_HOT - 1
    if n_bits > 0:
        bits = np.arange(n_levels - MOST_ONE_HOT)[:, None] >> np.arange(n_bits) & 1
        # Scaled so that two rare levels lie about as far apart as two common ones.
        rows[MOST_ONE_HOT:-1, MOST_ONE_HOT + 1 :] = (2 * bits - 1) / np.sqrt(n_bits)
    return rows


def _nearest_level(block: np.ndarray, n_levels: int) -> np.ndarray:
    if n_levels <= 2:
        return (block[:, 0] > 0.5) * (n_levels - 1)
    levels = block[:, : MOST_ONE_HOT + 1].argmax(axis=1)
    bits = block[:, MOST_ONE_HOT + 1 :] > 0
    rare_rank = bits @ (1 << np.arange(bits.shape[1]))
    return np.where(
        levels < MOST_ONE_HOT, levels, MOST_ONE_HOT + rare_rank % max(1, n_levels - MOST_ONE_HOT)
    )

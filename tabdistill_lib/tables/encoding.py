"""A table's feature columns as arrays."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import DTypeLike

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.coded import Coded, matrix_width
from tabdistill_lib.tables.columns import CategoryColumn, NumberColumn
from tabdistill_lib.tables.kinds import Kind, Survey
from tabdistill_lib.tables.profile import ColumnProfile, is_plain_number


class TableEncoder:
    """Learns from training rows how to turn rows into arrays. It keeps none of those rows.

    A number column with gaps adds a two-level category that marks them. Identifiers, free text,
    and constant or empty columns are left out, and `unused` says why. `numbers`, `categories` and
    `gapped` go by a column's position in the table, in the order of the coded columns.
    """

    def __init__(self, columns: Sequence[ColumnProfile], surveys: Sequence[Survey]) -> None:
        self.names = [column.name for column in columns]
        self.unused: list[tuple[Hashable, str]] = []
        self.numbers: dict[int, NumberColumn] = {}
        self.categories: dict[int, CategoryColumn] = {}
        for position, (column, survey) in enumerate(zip(columns, surveys, strict=True)):
            if reason := why_unused(column, survey):
                self.unused.append((column.name, reason))
            elif survey.kind in (Kind.CATEGORY, Kind.BOOLEAN):
                self.categories[position] = CategoryColumn(column)
            else:
                self.numbers[position] = NumberColumn(column, survey.kind)
        self.gapped = [position for position, codec in self.numbers.items() if codec.has_gaps]
        self.level_counts = tuple(len(codec.levels) for codec in self.categories.values())
        self.level_counts += (2,) * len(self.gapped)
        self.centres = np.array([codec.centre for codec in self.numbers.values()])
        self.scales = np.array([codec.scale for codec in self.numbers.values()])
        self.width = matrix_width(len(self.numbers), self.level_counts)

    def encode(self, columns: Sequence[ColumnProfile], n_rows: int) -> Coded:
        if len(columns) != len(self.names):
            raise TabdistillError("These rows do not have the columns of the training rows.")
        numbers = np.empty((n_rows, len(self.numbers)), order="F")
        codes = [codec.encode(columns[at]) for at, codec in self.categories.items()]
        for column, (position, codec) in enumerate(self.numbers.items()):
            own = codec.read(columns[position])
            numbers[:, column] = codec.scores(own)
            if codec.has_gaps:
                codes.append(np.isnan(own))
        stacked = np.array(codes, dtype=np.int32).reshape(len(codes), n_rows)
        return Coded(numbers, stacked.T, self.level_counts)

    def matrix(
        self, rows: Coded, *, scaled: bool = True, dtype: DTypeLike = np.float64
    ) -> np.ndarray:
        """The dense matrix of `rows`, with numbers as standard scores or in their own units."""
        matrix = rows.to_matrix(dtype)
        if not scaled:
            matrix[:, : len(self.scales)] *= self.scales
            matrix[:, : len(self.scales)] += self.centres
        return matrix


def why_unused(column: ColumnProfile, survey: Survey) -> str | None:
    if survey.kind is Kind.IDENTIFIER:
        return "identifies a person" if survey.is_personal else "identifier"
    if survey.kind is Kind.TEXT:
        return "free text"
    gaps = column.column.isna()
    if gaps.all():
        return "empty"
    if gaps.any():
        return None
    if is_plain_number(column.dtype):
        return "constant" if (column.column == column.column.iloc[0]).all() else None
    return "constant" if len(column.values) == 1 else None

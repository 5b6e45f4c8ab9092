"""What an algorithm sees of a table: arrays alone."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import DTypeLike

from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.labelled import LabelledTable


@dataclass(frozen=True)
class Problem:
    """Encoded rows with their labels. `matrix()` gives the features as one array."""

    rows: Coded
    labels: np.ndarray  # class codes from the commonest down, or standard scores
    n_classes: int  # 0 for regression
    strata: np.ndarray  # the class, or the target's decile
    scales: np.ndarray  # each number column's standard deviation in its own units
    token_width: int = 1  # how many neighbouring numbers stand for one of the table's columns

    @classmethod
    def of(cls, table: LabelledTable) -> "Problem":
        rows = table.encode(table.rows)
        return cls(
            rows, table.labels, len(table.target.classes), table.strata, table.encoder.scales
        )

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, positions: np.ndarray) -> "Problem":
        return replace(
            self,
            rows=self.rows.take(positions),
            labels=self.labels[positions],
            strata=self.strata[positions],
        )

    def labels_alone(self) -> "Problem":
        """Without the features, and in the labels' order, for a generator to allot labels by."""
        order = np.argsort(self.labels, kind="stable")
        nothing = Coded(np.empty((len(self), 0)), np.empty((len(self), 0), dtype=np.int32), ())
        return replace(self, rows=nothing).take(order)

    def matrix(self, dtype: DTypeLike = np.float64, *, scaled: bool = True) -> np.ndarray:
        """The features as dense points. Unscaled numbers are centred but keep their own units."""
        points = self.rows.to_matrix(dtype)
        if not scaled:
            points[:, : len(self.scales)] *= self.scales
        return points

    def joint(self) -> Coded:
        """The rows with the label as their last category, or last number."""
        rows = self.rows
        if self.n_classes:
            codes = np.column_stack([rows.codes, self.labels])
            return Coded(rows.numbers, codes, (*rows.level_counts, self.n_classes))
        return replace(rows, numbers=np.column_stack([rows.numbers, self.labels]))

    def split_joint(self, joint: Coded) -> tuple[Coded, np.ndarray]:
        """Rows laid out as `joint` gives them, parted into features and labels."""
        if self.n_classes:
            rows = Coded(joint.numbers, joint.codes[:, :-1], self.rows.level_counts)
            return rows, joint.codes[:, -1]
        return replace(joint, numbers=joint.numbers[:, :-1]), joint.numbers[:, -1]

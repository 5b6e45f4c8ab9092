"""What an algorithm sees of a table: arrays alone."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import DTypeLike

from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.labelled import LabelledTable
from tabdistill_lib.tables.target import EVENT_SHARE, rare_classes


@dataclass(frozen=True)
class Problem:
    """Encoded rows with their labels. `matrix()` gives the features as one array."""

    rows: Coded
    labels: np.ndarray  # class codes from the commonest down, or standard scores
    n_classes: int  # 0 for regression
    strata: np.ndarray  # the class, or the target's decile
    scales: np.ndarray  # each number column's standard deviation in its own units
    token_width: int = 1  # how many neighbouring numbers stand for one of the table's columns
    weights: np.ndarray | None = None  # the input's, unless they are all alike

    @classmethod
    def of(cls, table: LabelledTable, *, with_features: bool = True) -> "Problem":
        rows = table.encode(table.rows) if with_features else _no_features(len(table))
        weights = table.weights if table.weights is not None and np.ptp(table.weights) else None
        n_classes, scales = len(table.target.classes), table.encoder.scales
        return cls(rows, table.labels, n_classes, table.strata, scales, weights=weights)

    @property
    def weights_or_ones(self) -> np.ndarray:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def rare_classes(self) -> list[int]:
        return rare_classes(self.labels, self.weights) if self.n_classes else []

    @property
    def has_rare_events(self) -> bool:
        """Whether it has two classes, of which the second is very rare."""
        return self.n_classes == 2 and np.average(self.labels, weights=self.weights) < EVENT_SHARE

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, positions: np.ndarray) -> "Problem":
        return replace(
            self,
            rows=self.rows.take(positions),
            labels=self.labels[positions],
            strata=self.strata[positions],
            weights=None if self.weights is None else self.weights[positions],
        )

    def labels_alone(self) -> "Problem":
        """Without the features, and in the labels' order, for a generator to allot labels by."""
        order = np.argsort(self.labels, kind="stable")
        return replace(self, rows=_no_features(len(self))).take(order)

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


def _no_features(n_rows: int) -> Coded:
    return Coded(np.empty((n_rows, 0)), np.empty((n_rows, 0), dtype=np.int32), ())

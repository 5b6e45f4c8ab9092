"""Rows in the form that the teacher and the students take."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost

from tabdistill_lib.methods.problem import Problem

_ROWS_TO_BIN_BY = 15_000


@dataclass(frozen=True)
class Examples:
    points: np.ndarray  # float32
    labels: np.ndarray
    n_classes: int  # 0 for regression

    @classmethod
    def of(cls, problem: Problem) -> "Examples":
        return cls(problem.matrix(np.float32), problem.labels, problem.n_classes)

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: np.ndarray) -> "Examples":
        return Examples(self.points[rows], self.labels[rows], self.n_classes)

    def keep(self, columns: np.ndarray | None) -> "Examples":
        """With only these columns, or all for None."""
        if columns is None:
            return self
        return Examples(np.ascontiguousarray(self.points[:, columns]), self.labels, self.n_classes)

    def binned(self, n_bins: int) -> xgboost.QuantileDMatrix:
        """Finding the bins' edges costs more than filling them, so a sample sets those."""
        edges = None
        if len(self) > 2 * _ROWS_TO_BIN_BY:
            edges = xgboost.QuantileDMatrix(
                self.points[:: len(self) // _ROWS_TO_BIN_BY], max_bin=n_bins
            )
        return xgboost.QuantileDMatrix(self.points, self.labels, max_bin=n_bins, ref=edges)

    def errors(self, predicted: np.ndarray) -> np.ndarray:
        """Each row's squared error."""
        return np.square(predicted - self.outputs()).mean(axis=1)

    @property
    def n_outputs(self) -> int:
        """A prediction is one number, or for three classes and more, a probability for each."""
        return self.n_classes if self.n_classes > 2 else 1

    def outputs(self) -> np.ndarray:
        """The labels as perfect predictions."""
        labels = self.labels[:, None]
        return (labels if self.n_outputs == 1 else labels == np.arange(self.n_classes)).astype("f4")

    def boosting(self, **settings: Any) -> dict[str, Any]:
        """XGBoost's parameters for this task."""
        if self.n_classes > 2:
            return {"objective": "multi:softprob", "num_class": self.n_classes, **settings}
        objective = "binary:logistic" if self.n_classes else "reg:squarederror"
        return {"objective": objective, **settings}


def predict(booster: xgboost.Booster, points: np.ndarray) -> np.ndarray:
    return booster.inplace_predict(points).reshape(len(points), -1)


def is_clearly_less(errors: np.ndarray, others: np.ndarray) -> bool:
    """On the same rows, by more than a standard error. A smaller gap is as likely to be noise."""
    gaps = others - errors
    return bool(gaps.mean() > gaps.std() / len(gaps) ** 0.5)


def row_products(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)


def memory_needed(n_rows: int, width: int, n_classes: int) -> float:
    """Bytes for the rows, their copies in a fold, and the predictions for each class."""
    return n_rows * (24.0 * width + 64.0 * max(1, n_classes)) + 32.0 * width**2

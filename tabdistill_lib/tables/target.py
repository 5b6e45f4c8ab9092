"""The target column: which task it sets, and its labels as an array."""

from typing import Literal, get_args

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.tables.columns import CategoryColumn, NumberColumn
from tabdistill_lib.tables.kinds import Kind
from tabdistill_lib.tables.limits import MAX_CLASSES
from tabdistill_lib.tables.profile import ColumnProfile

Task = Literal["classification", "regression"]
TASKS: tuple[Task, ...] = get_args(Task)

# Of two classes, one under this share of the rows is a rare event, as frauds are.
EVENT_SHARE = 0.03
_RARE_SHARE = 0.1
_MOST_INFERRED_CLASSES = 20


def rare_classes(labels: np.ndarray, weights: np.ndarray | None = None) -> list[int]:
    """Those with under a tenth of the rows, and under half of an even share."""
    sizes = np.bincount(labels, weights)
    return np.flatnonzero(sizes / sizes.sum() < min(_RARE_SHARE, 0.5 / len(sizes))).tolist()


def has_target(column: ColumnProfile) -> np.ndarray:
    """Which rows have a target: not missing, blank or infinite."""
    # "NA" is a gap among numbers, and a class among words.
    if column.numbers is not None:
        finite = np.isfinite(column.numbers)
        if finite.any() and np.ptp(column.numbers[finite]):
            return finite
    usable = [str(value).strip() not in ("", "inf", "-inf") for value in column.values]
    return np.array([*usable, False])[column.codes]


class Target:
    """Labels as class codes 0, 1, ... or as standard scores. Takes rows that have a target."""

    def __init__(
        self, column: ColumnProfile, task: str | None = None, weights: np.ndarray | None = None
    ) -> None:
        if task is not None and task not in TASKS:
            raise unknown_name("task", task, TASKS)
        self.name = column.name
        kind, inferred, could_be_either = _infer_task(column)
        self.could_be_either = could_be_either and task is None
        self.task: Task = inferred if task is None else TASKS[TASKS.index(task)]
        self.codec: CategoryColumn | NumberColumn
        if self.task == "regression":
            if kind is None:
                raise TabdistillError(
                    f"Regression needs numbers, and the target {self.name!r} holds other values, "
                    f"such as {_first_label(column)!r}."
                )
            self.codec = NumberColumn(column, kind)
            return
        n_classes = len(column.values)
        if n_classes > MAX_CLASSES:
            advice = (
                "If it is a quantity, set the task to regression."
                if kind
                else f"If it is a quantity, mend values such as {_first_label(column)!r}."
            )
            raise TabdistillError(
                f"The target {self.name!r} has {n_classes:,} classes; "
                f"the limit is {MAX_CLASSES:,}. {advice}"
            )
        self.codec = CategoryColumn(column, weights)

    @property
    def classes(self) -> list[object]:
        """The class behind each code, commonest first. Empty for regression."""
        return self.codec.levels.tolist() if isinstance(self.codec, CategoryColumn) else []

    def encode(self, column: ColumnProfile) -> np.ndarray:
        if isinstance(self.codec, CategoryColumn):
            return self.codec.encode(column)
        return self.codec.scores(self.codec.read(column))

    def in_own_units(self, scores: np.ndarray) -> np.ndarray:
        """A regression's standard scores in the target's units, neither rounded nor clipped."""
        assert isinstance(self.codec, NumberColumn)
        return np.asarray(scores, dtype=float) * self.codec.scale + self.codec.centre


def _infer_task(column: ColumnProfile) -> tuple[Kind | None, Task, bool]:
    """The column's kind if it can be a quantity, its likely task, and whether both would do."""
    numbers = column.numbers
    if numbers is None or np.isnan(numbers).any():
        if numbers is None and column.seconds is not None:
            return Kind.DATE, "regression", False
        return None, "classification", False
    whole = column.whole_numbers is not None
    kind = Kind.INTEGER if whole else Kind.NUMBER
    n_values = len(pd.unique(numbers))
    if n_values <= 2 or isinstance(column.dtype, pd.CategoricalDtype):
        return kind, "classification", False
    repeats = n_values <= len(numbers) / 2
    if whole and repeats and n_values <= _MOST_INFERRED_CLASSES:
        return kind, "classification", True
    return kind, "regression", repeats and n_values <= 5 * _MOST_INFERRED_CLASSES


def _first_label(column: ColumnProfile) -> object:
    values = pd.Series(column.values)
    labels = values[pd.to_numeric(values.astype(str), errors="coerce").isna()]
    return (labels if len(labels) else values).iloc[0]

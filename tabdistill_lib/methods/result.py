"""What a method returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import numpy as np

Rows = TypeVar("Rows")
Other = TypeVar("Other")


@dataclass(frozen=True, eq=False)
class Result(Generic[Rows]):
    """Rows, and what there is to know of them.

    An algorithm's `rows` are positions, or coded rows with their labels. A user's are a table.
    """

    rows: Rows
    notes: tuple[str, ...] = ()  # sentences for the user
    fell_back: bool = False  # the method gave up, and these are random rows
    weights: np.ndarray | None = None  # how many of the table's rows each stands for, in proportion
    measures: Mapping[str, float] = field(default_factory=dict)  # a study stores these
    losses: Sequence[float] = ()  # of each step, where the method trains

    @classmethod
    def of(cls, returned: Any) -> "Result[Any]":
        """An algorithm with nothing to add may return its bare rows."""
        return returned if isinstance(returned, cls) else cls(returned)

    def with_rows(self, rows: Other, /, *notes: str, **measures: float) -> "Result[Other]":
        changed: Any = self
        return replace(
            changed, rows=rows, notes=self.notes + notes, measures={**self.measures, **measures}
        )

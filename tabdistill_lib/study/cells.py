"""A cell is the smallest piece of a study that is stored: one table, or one measure of a table."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from tabdistill_lib.learners.catalog import GridSize

FULL = "full"  # in a method's place: all training rows
WEIGHTS = "tabdistill weights"  # the last column of a stored table that has any

Status = Literal["done", "failed", "timed out", "skipped", "pending"]
Line = tuple[str, bool, str, float, float]  # settings, chosen, metric, validation, test


@dataclass(frozen=True)
class Source:
    """A dataset with its caps. 0 is no cap."""

    dataset: str
    train_cap: int = 0
    test_cap: int = 0


@dataclass(frozen=True)
class Cell:
    source: Source
    kind: str  # "table", "score", or the name of a measure
    method: str
    options: str  # JSON
    ratio: float
    seed: int
    learner: str = ""
    grid: GridSize = "none"
    scaled: bool = True
    rare_metrics: bool = False

    @property
    def table(self) -> "Cell | None":
        """The cell that makes this one's rows. The full table needs none."""
        if self.method == FULL:
            return None
        return Cell(self.source, "table", self.method, self.options, self.ratio, self.seed)

    def __str__(self) -> str:
        what = self.learner or self.kind
        size = f"{self.method} at {self.ratio * 100:g}%"
        return f"{self.source.dataset}, {size}, seed {self.seed}, {what}"


@dataclass
class Outcome:
    status: Status
    reason: str = ""
    seconds: float = 0.0  # of CPU. Tables that share a fit share its time equally
    notes: str = ""
    measures: dict[str, float] = field(default_factory=dict)
    scores: list[Line] = field(default_factory=list)
    key: str = ""
    version: str = ""
    content: str = ""  # a hash of the small table that it is, or that it measures
    code: str = ""
    commit: str = ""
    versions: str = ""
    hardware: str = ""
    rows: pd.DataFrame | None = None  # a table's, on their way to the store

"""Bring a table into memory: whole or, where that pays or is needed, as a pool of its rows."""

import warnings
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError, TabdistillWarning
from tabdistill_lib.files import TableFile, read_table
from tabdistill_lib.files.locating import names_files
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.pooling.pool import Pool, Request
from tabdistill_lib.pooling.sources import InMemory, RowSource, source_of
from tabdistill_lib.tables import limits
from tabdistill_lib.tables.budget import row_budget
from tabdistill_lib.tables.frames import as_frame, names_a_column, with_labels
from tabdistill_lib.tables.labelled import LabelledTable
from tabdistill_lib.tables.target import EVENT_SHARE, rare_classes

POOL_PER_ROW, SMALLEST_POOL = 20, 100_000
# Past this many rows, a file is scored on a pool of the second size.
MOST_SCORED_ROWS, SCORED_POOL = 1_000_000, 300_000
_LEAST_POOL_PER_ROW = 2
_WORKING_BYTES_PER_CELL = 40


@dataclass(eq=False)
class Loaded:
    table: Any
    target: Any
    file: TableFile | None = None
    # Of a pool: the whole table's rows, those with a target, and how many each row stands for.
    n_given: int | None = None
    n_usable: int | None = None
    weights: np.ndarray | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        return [*self._file_notes, *self.remarks]

    @property
    def _file_notes(self) -> list[str]:
        return [f"{self.file.name}: {note}" for note in self.file.notes] if self.file else []

    def warn(self) -> None:
        """Of what the reader changed, for a caller who sees no summary."""
        if notes := self._file_notes:
            warnings.warn("; ".join(notes), TabdistillWarning, 3)

    def labelled(self, method: Distiller) -> LabelledTable:
        table = method.read(self.table, self.target)
        table.n_given = self.n_given or table.n_given
        if self.weights is not None:
            table.weights = self.weights[table.given_positions]
        return table


def for_distilling(
    table: Any,
    target: Any,
    method: Distiller,
    read: Mapping[str, Any] | None,
    scheduler: str | None,
) -> Loaded:
    """The pool is 20 times the method's budget, and pays on a table of twice that."""
    if isinstance(table, Loaded):
        return table
    source = source_of(table, read, scheduler)

    def size_for(n_rows: int) -> tuple[int, int]:
        budget = row_budget(n_rows, max(1, n_rows, method.n_rows or 0), method.ratio, method.n_rows)
        return budget, max(POOL_PER_ROW * budget, SMALLEST_POOL)

    room, (budget, size) = _room(source), size_for(source.n_rows)
    fits = source.n_rows <= limits.MAX_ROWS and (
        isinstance(source, InMemory) or source.n_rows <= room
    )
    if fits and (method.traits.exact or source.n_rows <= 2 * size):
        whole, file = source.whole()
        return Loaded(whole, target, file)
    # A pass holds up to thrice the pool between its trims, as stored rows.
    if _LEAST_POOL_PER_ROW * budget > (most := min(room // 2, limits.MAX_ROWS)):
        raise TabdistillError(
            f"{budget:,} rows of this table are too many to choose in the memory that is free. "
            f"About {most // _LEAST_POOL_PER_ROW:,} would fit."
        )
    source, target = _with_named_target(source, table, target)
    pool = _pool(source, Request(target, method.weights, min(size, most), method.seed), scheduler)
    size = min(size_for(pool.n_rows)[1], pool.request.size)
    rare = _rare_labels(pool, method)
    rows, numbers, weights = pool.drawn(size, rare)
    if not rare and pool.request.weights is None:
        weights = np.full(len(numbers), pool.total_weight / len(numbers))
    remark = f"Pool: {method.traits.name} worked on {len(numbers):,} random rows of {pool.n_rows:,}"
    remark += ", with extra rows of the rare classes" * bool(rare)
    kept, file = source.table_of(rows, numbers)
    return Loaded(kept, target, file, pool.n_rows, pool.n_usable, weights, [remark])


def for_scoring(
    table: Any,
    target: Any,
    weights: Hashable,
    seed: int,
    read: Mapping[str, Any] | None,
    scheduler: str | None,
) -> Loaded:
    """A table in memory is scored whole."""
    if isinstance(table, Loaded):
        return table
    source = source_of(table, read, scheduler)
    room = _room(source)
    if isinstance(source, InMemory) or source.n_rows <= min(MOST_SCORED_ROWS, room):
        whole, file = source.whole()
        return Loaded(whole, target, file)
    pool = _pool(
        source, Request(target, weights, max(1000, min(SCORED_POOL, room // 2)), seed), scheduler
    )
    rows, numbers, stands_for = pool.drawn(pool.request.size)
    kept, file = source.table_of(rows, numbers)
    if weights is not None:
        kept = kept.assign(**{str(weights): stands_for if weights in kept else stands_for.mean()})
    remark = (
        f"Pool: {len(numbers):,} random rows stood in for the table's {pool.n_rows:,}. The full "
        "table here means their training rows, and ratios are shares of those. A model of all "
        "rows may do better."
    )
    return Loaded(kept, target, file, remarks=[remark])


def as_test(test: Any, read: Mapping[str, Any] | None) -> pd.DataFrame | None:
    if names_files(test):
        return read_table(test, **(read or {}))
    return test if test is None or isinstance(test, np.ndarray | list) else as_frame(test)


def _room(source: RowSource) -> int:
    """How many of its rows the free memory can read, and then work on."""
    per_row = source.n_bytes / max(1, source.n_rows) + _WORKING_BYTES_PER_CELL * max(
        1, source.n_columns
    )
    return int(limits.available_memory() / per_row)


def _with_named_target(source: RowSource, table: Any, target: Any) -> tuple[RowSource, Any]:
    if isinstance(source, InMemory) and not (names_a_column(target) and hasattr(table, "columns")):
        frame = (
            pd.DataFrame(table, copy=False) if isinstance(table, np.ndarray) else as_frame(table)
        )
        if names_a_column(target):
            return InMemory(frame), target
        frame = with_labels(frame, target)
        return InMemory(frame), frame.columns[-1]
    if not names_a_column(target):
        raise TabdistillError("For a large table that is not in memory, name the target's column.")
    return source, target


def _pool(source: RowSource, request: Request, scheduler: str | None) -> Pool:
    pool = source.pool(request, scheduler)
    if not pool.n_usable:
        raise TabdistillError(f"The target {request.target!r} is missing in every row.")
    return pool


def _rare_labels(pool: Pool, method: Distiller) -> list[Hashable]:
    """Those to keep whole. Their extra rows are only for a method that heeds weights."""
    if pool.classes is None or method.task == "regression":
        return []
    sizes = pool.classes["weight"][pool.classes["rows"] > 0]
    rare = list(sizes.index[rare_classes(np.arange(len(sizes)), sizes.to_numpy())])
    are_events = len(sizes) == 2 and sizes.min() / sizes.sum() < 0.99 * EVENT_SHARE
    heeds = method.traits.weights and not method.traits.exact
    return rare if method.weights is not None or (are_events and heeds) else []

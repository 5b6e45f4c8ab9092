"""The sorts of table that a pool can be drawn from, behind one face."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.cluster import connected
from tabdistill_lib.errors import unknown_name
from tabdistill_lib.files import Scan, TableFile, scan
from tabdistill_lib.files.locating import names_files
from tabdistill_lib.files.reading import explained
from tabdistill_lib.pooling.passes import pool_here, pool_on_dask
from tabdistill_lib.pooling.pool import Pool, Request, Rows
from tabdistill_lib.tables.containers import Container
from tabdistill_lib.tables.frames import find_column

_ROWS_AT_ONCE = 1_000_000


class RowSource(ABC):
    n_rows: int
    n_columns: int
    n_bytes: float = 0  # that reading it whole would take, where it is not in memory

    @abstractmethod
    def whole(self) -> tuple[Any, TableFile | None]:
        """The table, and the file that it came from."""

    @abstractmethod
    def pool(self, request: Request, scheduler: str | None) -> Pool: ...

    @abstractmethod
    def table_of(self, rows: Rows, numbers: np.ndarray) -> tuple[Any, TableFile | None]:
        """As `whole`, for a pool's rows."""


class _OnDisk(RowSource):
    def __init__(self, found: Scan) -> None:
        self._scan, self.n_rows, self.n_bytes = found, found.n_rows, found.n_bytes
        self.n_columns = len(found.columns)

    def whole(self) -> tuple[Any, TableFile | None]:
        file = self._scan.read()
        return file.table, file

    def pool(self, request: Request, scheduler: str | None) -> Pool:
        found, stored = self._scan, self._scan.columns
        if request.target not in stored:
            raise unknown_name("target column", request.target, stored)
        request = replace(
            request,
            target=stored[str(request.target)],
            weights=stored.get(str(request.weights)) if request.weights is not None else None,
        )
        with explained(found.files):
            if scheduler:
                return pool_on_dask(found.parts, found.lengths, request, scheduler)
            return pool_here(found.parts, request, self.n_rows)

    def table_of(self, rows: Rows, numbers: np.ndarray) -> tuple[Any, TableFile | None]:
        file = self._scan.typed(rows)
        file.table.index = pd.Index(numbers)
        return file.table, file


class _OnDask(RowSource):
    def __init__(self, table: Any, scheduler: str | None) -> None:
        self._table, self._scheduler, self.n_columns = table, scheduler, len(table.columns)
        self._lengths = list(self._computed(table.map_partitions(len)))
        self.n_rows = sum(self._lengths)
        self.n_bytes = 24.0 * self.n_rows * self.n_columns

    def whole(self) -> tuple[Any, TableFile | None]:
        return self._computed(self._table), None

    def _computed(self, work: Any) -> Any:
        with connected(self._scheduler) as client:
            return work.compute(scheduler=client)

    def pool(self, request: Request, scheduler: str | None) -> Pool:
        request = _checked(request, self._table.columns)
        return pool_on_dask(self._table.to_delayed(), self._lengths, request, scheduler)

    def table_of(self, rows: Rows, numbers: np.ndarray) -> tuple[Any, TableFile | None]:
        return rows, None


class InMemory(RowSource):
    """Only the target and the weights take part in the pass."""

    def __init__(self, table: Any) -> None:
        self._table, self._container = table, Container.of(table)
        self._rows = self._container.stored if self._container else table
        shape: Any = getattr(self._rows, "shape", ())
        self.n_rows, self.n_columns = shape if len(shape) == 2 else (0, 0)

    def whole(self) -> tuple[Any, TableFile | None]:
        return self._table, None

    def pool(self, request: Request, scheduler: str | None) -> Pool:
        rows = self._rows
        request = _checked(request, rows.column_names if self._container else rows.columns)
        names = [name for name in (request.target, request.weights) if name is not None]
        own = rows.select(names) if self._container else rows[names].iloc
        batches = (
            own[start : start + _ROWS_AT_ONCE] for start in range(0, self.n_rows, _ROWS_AT_ONCE)
        )
        return pool_here([lambda: batches], request, self.n_rows)

    def table_of(self, rows: Rows, numbers: np.ndarray) -> tuple[Any, TableFile | None]:
        if self._container:
            return replace(self._container, stored=self._rows.take(numbers)).native(), None
        return self._rows.iloc[numbers], None


def source_of(table: Any, read: Mapping[str, Any] | None, scheduler: str | None) -> RowSource:
    if isinstance(table, Scan) or names_files(table):
        return _OnDisk(table if isinstance(table, Scan) else scan(table, **(read or {})))
    dask_tables = sys.modules.get("dask.dataframe")
    return (
        _OnDask(table, scheduler)
        if dask_tables and isinstance(table, dask_tables.DataFrame)
        else InMemory(table)
    )


def _checked(request: Request, columns: Any) -> Request:
    find_column(pd.DataFrame(columns=columns), request.target)
    weights: Hashable = request.weights if request.weights in list(columns) else None
    return replace(request, weights=weights)

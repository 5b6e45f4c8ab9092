"""What made-up rows hold in columns that are no features."""

import re

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.kinds import Kind
from tabdistill_lib.tables.limits import MAX_ROWS
from tabdistill_lib.tables.profile import ColumnProfile, is_plain_number, storage_of

_MADE_UP = re.compile(r"made-up-(\d+)")


class Placeholder:
    """New identifiers, empty text, or a constant column's one value. No real id or text."""

    def __init__(self, column: ColumnProfile, kind: Kind) -> None:
        # A category dtype lists its real values, so it cannot be passed on.
        self._name, self._dtype = (
            column.name,
            "category" if column.dtype == "category" else column.dtype,
        )
        self._repeated: pd.Series | None = None
        self._room: int | None = None
        self.is_real_label = kind is Kind.CATEGORY and column.column.notna().any()
        is_text = pd.api.types.is_string_dtype(column.dtype) or column.dtype == "category"
        if kind not in (Kind.IDENTIFIER, Kind.TEXT) or column.column.isna().all():
            self._repeated = column.column.iloc[[0]].reset_index(drop=True)
        elif is_plain_number(column.dtype):
            self._first, self._room = _free_run(column)
        elif is_text and kind is Kind.IDENTIFIER:
            taken = (_MADE_UP.fullmatch(value) for value in column.values if isinstance(value, str))
            self._first = 1 + max((int(match[1]) for match in taken if match), default=0)
        else:
            self._repeated = pd.Series([None], dtype=self._dtype)

    def values(self, n_rows: int) -> pd.Series:
        if self._repeated is not None:
            return self._repeated.iloc[np.zeros(n_rows, dtype=int)].reset_index(drop=True)
        numbers = range(self._first, self._first + n_rows)
        if self._room is None:
            return pd.Series([f"made-up-{number}" for number in numbers], dtype=self._dtype)
        if n_rows > self._room:
            raise TabdistillError(
                f"Column {self._name!r} is an identifier of dtype {self._dtype}, which has no room "
                f"for {n_rows:,} new ones. Give it a wider dtype, or drop it."
            )
        return pd.Series(numbers).astype(self._dtype)


def _free_run(column: ColumnProfile) -> tuple[int, int]:
    """The start and length of a run of unused numbers. Both are round, to betray no real one."""
    assert column.numbers is not None
    storage = storage_of(column.dtype)
    if storage.kind == "f":
        highest = 2 ** (np.finfo(storage).nmant + 1)
    else:
        highest = min(np.iinfo(storage).max, 2**62)
    starts = [base**power for base in (10, 2) for power in range(63) if base**power < highest]
    starts += [-highest] if storage.kind != "u" else []
    taken = np.append(np.sort(column.numbers[column.numbers <= highest]), highest)
    rooms = (taken[np.searchsorted(taken, starts)] - starts).clip(0, MAX_ROWS)
    best = int(rooms.argmax())
    return starts[best], (1 << int(rooms[best]).bit_length()) // 2

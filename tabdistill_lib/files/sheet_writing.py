"""Write an xlsx sheet."""

import datetime as dt
import json
import math
import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.progress import progress

_SHEET_ROWS, _SHEET_COLUMNS = 1_048_576, 16_384
_CELL_CHARACTERS = 32_767
# A spreadsheet keeps 15 digits of a number.
_LONG_INTEGER = 10**15
# The format spells control characters, and text that looks like that spelling, as _x001B_.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NESTED = (np.ndarray, list, tuple, dict)


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        value = value.date()
    if isinstance(value, _NESTED):
        return as_json(value)  # printed, a long array would be cut short
    return "" if value is None else str(value)


def as_json(value: Any) -> str:
    def plain(each: Any) -> Any:
        return each.tolist() if isinstance(each, np.ndarray | np.generic) else str(each)

    return json.dumps(value, default=plain, ensure_ascii=False)


def write_sheet(rows: Iterable[Sequence[Any]], count: int, path: Path) -> None:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    if count > _SHEET_ROWS:
        raise TabdistillError(f"A sheet holds {_SHEET_ROWS:,} rows. Write .csv or .parquet.")
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet("table")

    def cell(value: Any) -> Any:
        if isinstance(value, float) and math.isfinite(value):
            # Left to itself, openpyxl drops the 17th digit.
            exact = WriteOnlyCell(page, repr(float(value)))
            exact.data_type = "n"
            return exact
        if value is None or _is_native(value):
            return value
        if (
            len(text := as_json(value) if isinstance(value, _NESTED) else str(value))
            > _CELL_CHARACTERS
        ):
            raise TabdistillError(
                f"A sheet's cell holds {_CELL_CHARACTERS:,} characters, and the text "
                f"{text[:20]!r}... is longer. Write .csv or .parquet."
            )
        literal = WriteOnlyCell(page, _TO_ESCAPE.sub(lambda c: f"_x{ord(c[0]):04X}_", text))
        literal.data_type = "s"
        literal.quotePrefix = text.startswith("=")
        return literal

    with closing(page):
        for row in progress(rows, "Writing rows", count):
            if len(row) > _SHEET_COLUMNS:
                raise TabdistillError(
                    f"A sheet holds {_SHEET_COLUMNS:,} columns. Write .csv or .parquet."
                )
            page.append([cell(value) for value in row])
    book.save(path)


def _is_native(value: Any) -> bool:
    """Whether a cell holds `value` without loss."""
    if isinstance(value, Decimal):
        return value.is_finite() and len(value.as_tuple().digits) <= 15
    if isinstance(value, dt.date):
        whole_milliseconds = getattr(value, "microsecond", 0) % 1000 == 0
        return value.year > 1900 and getattr(value, "tzinfo", None) is None and whole_milliseconds
    return isinstance(value, dt.time) or (isinstance(value, int) and abs(value) < _LONG_INTEGER)

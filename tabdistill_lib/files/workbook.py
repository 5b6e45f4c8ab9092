"""Read and write xlsx sheets."""

import datetime as dt
import html
import math
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.files.content import check_limits
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.options import counted, option
from tabdistill_lib.progress import progress

_SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
# A spreadsheet keeps 15 digits of a number.
_LONG_INTEGER = 10**15
# The format spells control characters, and text that looks like that spelling, as _x001B_.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
# Libraries that write workbooks store a formula without its result.
_UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


@contextmanager
def sheet_rows(path: Path, sheet: str | int | None) -> Iterator[tuple[Iterator[Row], list[str]]]:
    """The rows of one sheet, each with its values as the workbook stores them, and notes."""
    import openpyxl

    with zipfile.ZipFile(path) as archive:
        check_limits(memory=3 * max((member.file_size for member in archive.infolist()), default=0))
    with warnings.catch_warnings():
        # It warns of styles and extensions that it would lose on saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as book:
            for page in book.worksheets:
                # Some programs record a wrong size, and rows past it would be lost.
                page.reset_dimensions()
            page = _choose(book.worksheets, sheet)
            # openpyxl would show these cells as empty, and has no public way to the XML.
            with page._get_source() as xml:
                formulas = {
                    cell.decode(): "=" + html.unescape(formula.decode())
                    for cell, formula in _UNCOMPUTED.findall(xml.read())
                }
            note = (
                f"{counted(len(formulas), 'formula')} without a result read as text; "
                "to compute them, save the file from a spreadsheet"
            )
            yield _rows(page, formulas), [note] if formulas else []


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, dt.datetime) and value.time() == dt.time():
        value = value.date()
    return "" if value is None else str(value)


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
        if len(text := str(value)) > _CELL_CHARACTERS:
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


def _choose(pages: list[Any], sheet: str | int | None) -> Any:
    by_title = {page.title: page for page in pages}
    if sheet is not None:
        by_number = {str(number): page for number, page in enumerate(pages, 1)}
        if (page := (by_number | by_title).get(str(sheet))) is None:
            raise unknown_name("sheet", sheet, by_title)
        return page

    def filled_rows(page: Any, cells: int) -> int:
        top = islice(page.iter_rows(values_only=True), 100)
        return sum(sum(value is not None for value in row) >= cells for row in top)

    visible = [page for page in pages if page.sheet_state == "visible"] or pages
    tables = [page for page in visible if filled_rows(page, 2) > 1]
    if len(tables) > 1:
        titles = ", ".join(repr(page.title) for page in tables)
        raise TabdistillError(
            f"It has tables on the sheets {titles}. Choose one, as in "
            f"{option('sheet', tables[0].title)}."
        )
    return tables[0] if tables else max(visible, key=lambda page: filled_rows(page, 1))


def _rows(page: Any, formulas: dict[str, str]) -> Iterator[Row]:
    for line, cells in enumerate(page.iter_rows(), 1):
        values = [_value(cell, formulas) for cell in cells]
        yield Row(line, [cell_text(value) for value in values], values)


def _value(cell: Any, formulas: dict[str, str]) -> Any:
    value = cell.value
    if value is None and formulas:
        return formulas.get(getattr(cell, "coordinate", ""))
    if isinstance(value, str):
        return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        # Postcodes are often numbers that the format pads with zeros.
        return str(value).zfill(len(cell.number_format))
    return value

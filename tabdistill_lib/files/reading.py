"""Read a file of any format into a typed table, or say in one line why not."""

import lzma
import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import ParseError

import pandas as pd
import pyarrow as pa

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import RawTable, gather
from tabdistill_lib.files.columns import type_columns
from tabdistill_lib.files.content import find_encoding, read_bytes, suffixes
from tabdistill_lib.files.delimited import Dialect, text_rows
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.options import ReadOptions, option
from tabdistill_lib.files.output import PARQUET_FORMATS, mark_if_private
from tabdistill_lib.files.parquet import read_parquet
from tabdistill_lib.files.totals import ends_in_totals
from tabdistill_lib.files.workbook import sheet_rows

_SHEET_FORMATS = (".xlsx", ".xlsm")
_OTHER_FORMATS = (
    *(".xls", ".xlsb", ".ods", ".numbers", ".json", ".jsonl", ".xml", ".html", ".pdf", ".feather"),
    *(".pkl", ".npy", ".sav", ".dta", ".sas7bdat", ".7z", ".rar", ".tar", ".tgz", ".zst"),
)
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowInvalid, ParseError)


@dataclass
class Contents:
    """A typed table, and the file's own form of it."""

    format: Literal["text", "sheet", "parquet"]
    table: pd.DataFrame
    notes: list[str]
    dialect: Dialect
    header: Row | None
    places: dict[str, int]
    originals: Any


def read_contents(path: Path, options: ReadOptions, keep: bool) -> Contents:
    """Read `path`. With `keep`, the result also holds every row as the file has it."""
    kind, compression = suffixes(path)
    try:
        if path.is_dir():
            raise TabdistillError("It is a folder. Name a file.")
        if kind in _OTHER_FORMATS or (compression and kind in PARQUET_FORMATS + _SHEET_FORMATS):
            raise TabdistillError(f"Save this {kind}{compression} file as .csv, .xlsx or .parquet.")
        if kind in PARQUET_FORMATS:
            contents = _read_parquet(path, options)
        else:
            contents = (_read_sheet if kind in _SHEET_FORMATS else _read_text)(path, options, keep)
        mark_if_private(contents.table, path)
        return contents
    except TabdistillError as error:
        reason = str(error)
    except UnicodeError:
        reason = (
            f"It is not {options.encoding or 'UTF-8'} text throughout. Name its encoding, as in "
            f"{option('encoding', 'cp1252')}."
        )
    except (OSError, *_DAMAGE) as error:
        detail = str(error).partition("\n")[0]
        damaged = f"It is cut short, damaged, or not a {path.suffix} file ({detail})"
        reason = f"{getattr(error, 'strerror', None) or damaged}."
    raise TabdistillError(f"Cannot read {path}. {reason}")


def _read_text(path: Path, options: ReadOptions, keep: bool) -> Contents:
    content = read_bytes(path)
    encoding = options.encoding or find_encoding(content)
    try:
        dialect, rows = text_rows(content, encoding, options.separator)
    except LookupError:
        raise TabdistillError(
            f"There is no encoding {encoding!r}. Try 'utf-8' or 'cp1252'."
        ) from None
    del content
    if dialect.is_arff:
        missing = (*options.missing, "?")
        options = replace(options, header=True, header_line=1, decimal=".", missing=missing)
    raw = gather(rows, options, pad=False, keep=keep)
    if encoding == "cp1252" and options.encoding is None:
        raw.notes.append("read as Windows-1252 text; if letters look wrong, pass --encoding")
    table, decimal = _typed(raw, options, point_is_usual=dialect.separator in ", ")
    dialect = replace(dialect, decimal=decimal)
    if dialect.separator in "\t " and suffixes(path)[0] != ".csv":
        dialect = replace(dialect, csv_separator=";" if decimal == "," else ",")
    return Contents("text", table, raw.notes, dialect, raw.header, raw.places, raw.originals)


def _read_sheet(path: Path, options: ReadOptions, keep: bool) -> Contents:
    try:
        with sheet_rows(path, options.sheet) as (rows, notes):
            raw = gather(rows, options, pad=True, keep=True)
            raw.notes += notes
    except KeyError:
        raise TabdistillError("It is an archive, but not an xlsx workbook.") from None
    with_point = {
        name
        for name, at in raw.places.items()
        if any(at < len(row) and isinstance(row[at], float) for row in raw.originals)
    }
    table, _ = _typed(raw, options, point_is_usual=True, with_point=with_point)
    originals = raw.originals if keep else []
    return Contents("sheet", table, raw.notes, Dialect(), raw.header, raw.places, originals)


def _read_parquet(path: Path, options: ReadOptions) -> Contents:
    table, stored = read_parquet(path)
    for name in table if options.missing else ():
        table[name] = table[name].mask(table[name].astype(str).isin(options.missing))
    places = {name: at for at, name in enumerate(table)}
    return Contents(
        "parquet", table, [], Dialect(), Row(0, stored.column_names, None), places, stored
    )


def _typed(
    raw: RawTable, options: ReadOptions, point_is_usual: bool, with_point: set[str] | None = None
) -> tuple[pd.DataFrame, str]:
    """The table and its decimal mark. What else the user should know joins `raw.notes`."""
    if ends_in_totals(raw, options):
        raw.notes.append(f"left out the row of totals in line {raw.lines[-1]:,}")
        raw.drop_last_row()
    typed = type_columns(raw.columns, raw.lines, options, point_is_usual, with_point or set())
    raw.columns = {}
    raw.notes += [note for column in typed.values() for note in column.notes]
    marks = {column.decimal for column in typed.values()} - {None}
    table = pd.DataFrame({name: column.values for name, column in typed.items()})
    return table, options.decimal or ("," if marks == {","} else ".")

"""A table on disk, of any format: as batches of stored rows, and any of those rows typed."""

import lzma
import warnings
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import ParseError

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from tabdistill_lib.errors import TabdistillError, TabdistillWarning
from tabdistill_lib.files.columnar import (
    arff_batches,
    arrow_dataset,
    fragment_batches,
    json_batches,
)
from tabdistill_lib.files.columns import type_columns
from tabdistill_lib.files.content import Text, check_limits, count_lines, suffixes
from tabdistill_lib.files.delimited import Delimited
from tabdistill_lib.files.dialect import Dialect
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.locating import Files, Format
from tabdistill_lib.files.options import ReadOptions, counted
from tabdistill_lib.files.output import mark_if_private
from tabdistill_lib.files.sheet_reading import Sheet
from tabdistill_lib.files.table_file import TableFile
from tabdistill_lib.files.totals import without_totals
from tabdistill_lib.tables.arrow import column_names, from_arrow

Part = Callable[[], Iterator[pa.Table]]

_DAMAGE = (
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    pa.ArrowException,
    ParseError,
    CalamineError,
)


class Scan(ABC):
    """Opening one reads no more than the first rows, and counts the others."""

    parts: list[Part]
    lengths: list[int] | None = None  # of the parts, where they are known without reading them
    n_rows: int  # for text, its lines
    n_bytes: float  # in memory, roughly
    columns: dict[str, str]  # from a column's name to that of its stored cells

    def __init__(self, files: Files, options: ReadOptions) -> None:
        self.files, self.options = files, options

    def read(self) -> TableFile:
        with explained(self.files):
            check_limits(self.n_rows if self.lengths else 0, len(self.columns), self.n_bytes)
            batches, n_rows = [], 0
            for batch in (each for part in self.parts for each in part()):
                batches.append(batch)
                check_limits(rows=(n_rows := n_rows + len(batch)))
            if not n_rows:
                raise TabdistillError("It has no rows.")
            stored = (
                pa.concat_tables(batches, promote_options="permissive")
                if len(batches) > 1
                else batches[0]
            )
        return self.typed(stored)

    def typed(self, stored: pa.Table) -> TableFile:
        with explained(self.files):
            file = self._typed(stored)
        for path in self.files.originals:
            mark_if_private(file.table, path)
        return file

    @abstractmethod
    def _typed(self, stored: pa.Table) -> TableFile: ...


class _OfTypedColumns(Scan):
    def __init__(self, files: Files, options: ReadOptions, kind: Format) -> None:
        super().__init__(files, options)
        if kind in ("parquet", "feather"):
            dataset = arrow_dataset(files)
            fragments, names = list(dataset.get_fragments()), dataset.schema.names
            self.parts = [partial(fragment_batches, each, dataset.schema) for each in fragments]
            self.lengths = [each.count_rows() for each in fragments]
            self.n_rows, n_bytes = sum(self.lengths), sum(p.stat().st_size for p in files.paths)
        else:
            reader = json_batches if kind == "json" else arff_batches
            self.parts = [partial(reader, path, options) for path in files.paths]
            if kind == "arff":  # its parser reads it whole
                self.parts = [partial(iter, list(part())) for part in self.parts]
            self.n_rows, n_bytes = map(sum, zip(*map(count_lines, files.paths), strict=True))
            names = next(self.parts[0](), pa.table({})).column_names
        self.columns = dict(zip(column_names(names), names, strict=True))
        self.n_bytes = 2 * max(n_bytes, 8 * self.n_rows * len(names))

    def _typed(self, stored: pa.Table) -> TableFile:
        table, missing = from_arrow(stored), self.options.missing
        for name in table if missing else ():
            table[name] = table[name].mask(table[name].astype(str).isin(missing))
        header, places = Row(0, stored.column_names, None), {n: at for at, n in enumerate(table)}
        return TableFile(self.files, table, [], Dialect(), header, places, stored)


class _OfCells(Scan):
    """Text and sheets, whose types are found from the rows that are kept."""

    def __init__(self, files: Files, options: ReadOptions, kind: Format) -> None:
        super().__init__(files, options)
        if kind == "sheet" and len(files.paths) > 1:
            raise TabdistillError("It holds several workbooks. Name one.")
        readers: list[Any] = [
            (Sheet if kind == "sheet" else Delimited)(path, options) for path in files.paths
        ]
        self._first, self._skipped = readers[0], Counter[str]()
        names = self._first.layout.names
        for path, reader in zip(files.paths, readers, strict=True):
            if reader.layout.names != names or any(
                "=" in each for each in path.relative_to(files.folder or path.parent).parent.parts
            ):
                raise TabdistillError(
                    f"Its text files must have the same columns, and none in a folder's name. "
                    f"{path.name} does not."
                )
        self.parts = [partial(_rows_of, reader, options, self._skipped) for reader in readers]
        self.columns = {name: str(place) for place, name in enumerate(names)}
        self.n_rows, n_bytes = len(getattr(self._first, "rows", ())), 0
        if kind == "text":
            self.n_rows, n_bytes = map(sum, zip(*map(count_lines, files.paths), strict=True))
        self.n_bytes = 3 * n_bytes + 24 * self.n_rows * len(names)

    def _typed(self, stored: pa.Table) -> TableFile:
        first, options, places = self._first, self.options, self._first.layout.places(stored)
        dialect = getattr(first, "dialect", Dialect())
        columns, lines = (
            {name: stored[str(at)] for name, at in places.items()},
            stored["line"].to_numpy(),
        )
        typed = type_columns(
            columns, lines, options, dialect.separator in ", ", getattr(first, "with_point", set())
        )
        marks = {column.decimal for column in typed.values()} - {None}
        if isinstance(first, Delimited):
            dialect = replace(dialect, decimal=options.decimal or ("," if marks == {","} else "."))
            if dialect.separator in "\t " and suffixes(self.files.paths[0])[0] != ".csv":
                dialect = replace(dialect, csv_separator=";" if dialect.decimal == "," else ",")
        notes = [
            *first.layout.notes,
            *(f"skipped {counted(n, what)}" for what, n in self._skipped.items() if n),
        ]
        notes += [note for column in typed.values() for note in column.notes]
        table = pd.DataFrame({name: column.values for name, column in typed.items()}, copy=False)
        kept = stored.select(
            [name for name in ("line", "record", "plain") if name in stored.column_names]
        )
        sheet = first if isinstance(first, Sheet) else None
        return TableFile(
            self.files,
            table,
            notes,
            dialect,
            first.layout.header,
            places,
            kept,
            sheet,
            are_cells=True,
        )


def _rows_of(reader: Any, options: ReadOptions, skipped: Counter[str]) -> Iterator[pa.Table]:
    return without_totals(reader.batches, reader.layout, options, skipped)


def scan(source: Any, **options: Any) -> Scan:
    """`options` are those of `read_table`."""
    settings, files = ReadOptions.of(options), Files(source)
    with explained(files):
        kind = files.format
        if kind == "text":
            with closing(Text(files.paths[0], settings.encoding).blocks()) as blocks:
                lines = next(blocks, b"").lstrip().splitlines()[:5000]
            opening = next(
                (line.strip() for line in lines if line.strip() and line[:1] != b"%"), b""
            )
            if opening.lower().startswith(b"@relation"):
                kind = "arff"
            elif opening.startswith(b"{") and opening.endswith(b"}") and b'":' in opening:
                kind = "json"
        return (_OfCells if kind in ("text", "sheet") else _OfTypedColumns)(files, settings, kind)


@contextmanager
def explained(files: Files) -> Iterator[None]:
    """Turn whatever reading raises into one line that names the file."""
    try:
        yield
    except TabdistillError as error:
        raise TabdistillError(f"Cannot read {files.name}. {error}") from None
    except (OSError, *_DAMAGE) as error:
        detail = str(error).partition("\n")[0]
        damaged = f"It is cut short, damaged, or not a {files.paths[0].suffix} file ({detail})"
        reason = (
            "No such file"
            if isinstance(error, FileNotFoundError)
            else getattr(error, "strerror", None)
        )
        raise TabdistillError(f"Cannot read {files.name}. {reason or damaged}.") from None


def open_table(source: Any, **options: Any) -> TableFile:
    """Read a table as `read_table` does, and keep what it takes to write its rows back."""
    return scan(source, **options).read()


def read_table(path: Any, **options: Any) -> pd.DataFrame:
    """Read a whole table, with its types: from a file, a folder, a glob, an open file or "-".

    It takes delimited text, JSON Lines and ARFF (also compressed), Parquet, Feather and workbooks.
    A warning tells of anything that was skipped or changed. Options, each needed only where the
    file is ambiguous:

    - `header=False`: there is no header, and the columns are named "0", "1", ...
    - `header_line`: the line that names the columns, counted from 1.
    - `separator`, `decimal`, `encoding`, `day_first`: how the text is written.
    - `sheet`: a sheet's name, or its number counted from 1.
    - `missing`: a value, or a list of values, to read as missing in every column.
    - `text_columns`: columns to leave as text.
    """
    file = open_table(path, **options)
    if file.notes:
        warnings.warn(f"{file.name}: {'; '.join(file.notes)}", TabdistillWarning, stacklevel=2)
    return file.table

"""Rows of cells, from text or a sheet, gathered into named columns of text."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import check_limits
from tabdistill_lib.files.header import Row, find_header, used_width
from tabdistill_lib.files.options import ReadOptions, counted, option
from tabdistill_lib.progress import progress

SAMPLE_ROWS = 300
_CELLS_AT_ONCE = 50_000


@dataclass
class RawTable:
    """A table before typing. `header` and `originals` are the rows as the file has them."""

    header: Row | None
    columns: dict[str, pa.ChunkedArray]
    places: dict[str, int]
    lines: np.ndarray
    originals: list[Any]
    notes: list[str]

    def drop_last_row(self) -> None:
        self.columns = {name: cells[:-1] for name, cells in self.columns.items()}
        self.lines = self.lines[:-1]
        del self.originals[-1:]


def gather(rows: Iterator[Row], options: ReadOptions, *, pad: bool, keep: bool) -> RawTable:
    """Find the header and collect the rows below it.

    `pad` allows short rows, which is how a sheet stores empty cells. `keep` keeps the originals.
    """
    empty_lines: list[int] = []
    rows = _filled(rows, empty_lines)
    if options.header_line is not None:
        rows = (row for row in rows if row.line >= options.header_line)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        start = options.header_line
        raise TabdistillError(f"It has no rows from line {start} on." if start else "It is empty.")
    check_limits(columns=max(used_width(row.cells) for row in sample))
    notes = []
    if options.header:
        titles = 0 if options.header_line is not None else find_header(sample)
        header, sample = sample[titles], sample[titles + 1 :]
    else:
        widths = [len(row.cells) for row in sample]
        titles = next(at for at, cells in enumerate(widths) if cells > 1 or widths[-1] < 3)
        header, sample = None, sample[titles:]
    if titles:
        notes.append(f"skipped {counted(titles, 'title line')}")
    if not sample:
        raise TabdistillError("It has a header but no rows.")
    first = header or sample[0]
    needed = used_width(first.cells)
    width = max(used_width(row.cells) for row in [first, *sample]) if pad else len(first.cells)

    batches, lines, originals = [], [], []
    body = iter(progress(chain(sample, rows), "Reading rows"))
    repeats = 0
    while batch := list(islice(body, _CELLS_AT_ONCE // width + 1)):
        cells: list[str] = []
        for row in batch:
            if header and width > 1 and row.cells == header.cells:
                repeats += 1
                continue
            cells += row.cells if len(row.cells) == width else _fit(row, first, width, needed, pad)
            lines.append(row.line)
            if keep:
                originals.append(row.original)
        flat = pa.array(cells, pa.string())
        batches.append(flat.take(np.arange(len(flat)).reshape(-1, width).T.ravel()))
        check_limits(rows=len(lines))
    if not lines:
        raise TabdistillError("It has a header but no rows.")
    if repeats:
        notes.append(f"skipped {counted(repeats, 'repeated header line')}")
    if empty := sum(line > first.line for line in empty_lines):
        notes.append(f"skipped {counted(empty, 'empty row')}")

    labels = [*header.cells, *[""] * width][:width] if header else [""] * width
    columns, places = {}, {}
    for place, name in enumerate(column_names(labels) if header else map(str, range(width))):
        column = pa.chunked_array(
            [flat.slice(place * (len(flat) // width), len(flat) // width) for flat in batches]
        )
        unnamed = not labels[place].strip() and (header is not None or place >= needed)
        if not unnamed or any(cell.as_py().strip() for cell in column.unique()):
            columns[name], places[name] = column, place
    return RawTable(header, columns, places, np.array(lines), originals, notes)


def column_names(labels: list[str]) -> list[str]:
    """Distinct names, in pandas' style: 'Unnamed: 0' for a blank, 'x.1' for a second 'x'."""
    wanted = [
        unicodedata.normalize("NFC", label.strip()) or f"Unnamed: {place}"
        for place, label in enumerate(labels)
    ]
    reserved = set(wanted)
    copies: dict[str, int] = {}
    names = []
    for label in wanted:
        name = label
        while label in copies and name in reserved:
            copies[label] += 1
            name = f"{label}.{copies[label]}"
        copies.setdefault(label, 0)
        reserved.add(name)
        names.append(name)
    return names


def _filled(rows: Iterator[Row], empty_lines: list[int]) -> Iterator[Row]:
    for row in rows:
        if any(map(str.strip, row.cells)):
            yield row
        elif len(row.cells) > 1:
            empty_lines.append(row.line)


def _fit(row: Row, first: Row, width: int, needed: int, pad: bool) -> list[str]:
    """The row at the table's width, where only empty cells at its end differ."""
    if used_width(row.cells) > width or (len(row.cells) < needed and not pad):
        raise TabdistillError(
            f"Line {row.line:,} (starting {row.cells[0][:30]!r}) has "
            f"{counted(len(row.cells), 'cell')}, but line {first.line:,} has {needed}. Mend that "
            f"line, or name the separator, as in {option('separator', ';')}."
        )
    return [*row.cells, *[""] * width][:width]

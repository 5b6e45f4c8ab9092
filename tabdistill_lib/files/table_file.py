"""Rows that were read from a file, and their way back out as they came."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from tabdistill_lib.files.content import suffixes
from tabdistill_lib.files.dialect import Dialect
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.locating import FORMATS, Files
from tabdistill_lib.files.output import PathLike, atomic_output, check_output
from tabdistill_lib.files.sheet_reading import Sheet
from tabdistill_lib.files.writing import (
    output_separator,
    text_output,
    write_arrow,
    write_cells,
    write_frame,
)


@dataclass(eq=False)
class TableFile:
    """A typed `table`, with `notes` on what the reader did, and the file's own form of each row."""

    files: Files
    table: pd.DataFrame
    notes: list[str]
    dialect: Dialect
    header: Row | None
    places: dict[str, int]  # of the table's columns in the file
    stored: pa.Table  # the columns themselves, or for cells, each row's line and record
    sheet: Sheet | None = None
    are_cells: bool = False

    @property
    def name(self) -> str:
        return Path(self.files.name).name or self.files.name

    def write_rows(
        self,
        positions: Iterable[int],
        output: PathLike,
        columns: Sequence[str] | None = None,
        weights: pd.Series | None = None,
    ) -> list[str]:
        """Write the rows at `positions` as they were read, and return any notes on that.

        `weights` is one of the `columns`, and has new values.
        """
        check_output(output, self.files.protected)
        chosen, kind = np.array(list(positions), dtype=int), FORMATS[suffixes(Path(output))[0]]
        names = list(self.table.columns if columns is None else columns)
        at = len(names) if weights is None else names.index(weights.name)
        own, stored = names[:at] + names[at + 1 :], self.stored.take(chosen)
        places = [self.places[name] for name in own]
        with atomic_output(output, made_from=self.table) as draft:
            if not self.are_cells and kind in ("parquet", "feather"):
                rows = stored.select(places)
                write_arrow(
                    rows
                    if weights is None
                    else rows.add_column(at, weights.name, [weights.to_numpy()]),
                    draft,
                )
                return []
            if not (self.are_cells and (kind == "text" or (self.sheet and kind == "sheet"))):
                frame = self.table.iloc[chosen][own]
                if weights is not None:
                    frame.insert(at, weights.name, weights.to_numpy())
                return self._write_frame(frame, draft)
            is_whole = weights is None and len(places) == len(self.places) and not self.sheet
            if is_whole and output_separator(draft, self.dialect) == self.dialect.separator:
                self._write_own_lines(stored["record"].to_pylist(), draft)
                return []
            cells = [
                [row[p] if p < len(row) else None for p in places] for row in self._cells(stored)
            ]
            if weights is not None:
                for row, value in zip(cells, [weights.name, *weights][-len(cells) :], strict=True):
                    row.insert(at, value)
            return write_cells(cells, len(cells), draft, self.dialect)

    def write(self, frame: pd.DataFrame, output: PathLike) -> list[str]:
        """Write made-up rows with this file's header, separator, decimal mark and encoding."""
        check_output(output, self.files.protected)
        with atomic_output(output, made_from=self.table) as draft:
            return self._write_frame(frame, draft)

    def _write_own_lines(self, records: list[str], draft: Path) -> None:
        records = [self.header.original, *records] if self.header else records
        # Only the file's last line can lack a line end.
        line_end = "\r\n" if records and records[0].endswith("\r\n") else "\n"
        with text_output(draft, self.dialect.encoding) as stream:
            stream.writelines(record.rstrip("\r\n") + line_end for record in records)

    def _cells(self, stored: pa.Table) -> list[list[Any]]:
        """The header and these rows, each cell as the file has it."""
        if self.sheet:
            lines = [self.header.line] if self.header else []
            return [self.sheet.cells(line) for line in lines + stored["line"].to_pylist()]
        rows = list(self.dialect.reader(stored["plain"].to_pylist()))
        return [self.header.cells, *rows] if self.header else rows

    def _write_frame(self, frame: pd.DataFrame, draft: Path) -> list[str]:
        labels = None
        if header := self.header:
            spelt = {
                name: header.cells[at] for name, at in self.places.items() if at < len(header.cells)
            }
            labels = [spelt.get(name, str(name)) for name in frame.columns]
        return write_frame(frame, labels, draft, self.dialect)

"""Open a file as a typed table, and write rows back the way that they came."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.files.content import suffixes
from tabdistill_lib.files.options import ReadOptions
from tabdistill_lib.files.output import (
    PARQUET_FORMATS,
    TEXT_FORMATS,
    PathLike,
    atomic_output,
    check_output,
)
from tabdistill_lib.files.parquet import write_parquet
from tabdistill_lib.files.reading import Contents, read_contents
from tabdistill_lib.files.writing import (
    output_separator,
    text_output,
    write_cells,
    write_frame,
)


class TableFile:
    """A file that was read: its `table`, its `path`, and `notes` on what the reader did."""

    def __init__(self, path: Path, contents: Contents) -> None:
        self.path = path
        self.table = contents.table
        self.notes = contents.notes
        self._contents = contents
        # The working folder may change before the output is written.
        self._source = path.absolute()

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
        check_output(output, [self._source])
        chosen = [int(position) for position in positions]
        contents, kind = self._contents, suffixes(Path(output))[0]
        names = list(self.table.columns if columns is None else columns)
        at = None if weights is None else names.index(weights.name)
        own = [name for place, name in enumerate(names) if place != at]
        places = [contents.places[name] for name in own]
        with atomic_output(output, made_from=self.table) as draft:
            if contents.format == "parquet" and kind in PARQUET_FORMATS:
                rows = contents.originals.select(places).take(np.array(chosen, dtype=int))
                write_parquet(
                    rows
                    if weights is None
                    else rows.add_column(at, weights.name, [weights.to_numpy()]),
                    draft,
                )
                return []
            if contents.format == "text" and kind in TEXT_FORMATS:
                is_whole = weights is None and len(places) == len(contents.places)
                if is_whole and self._write_own_lines(chosen, draft):
                    return []
            elif contents.format != "sheet" or kind in PARQUET_FORMATS:
                frame = self.table.iloc[chosen][own]
                if weights is not None:
                    frame.insert(at, weights.name, weights.to_numpy())
                return self._write_frame(frame, draft)
            cells = [
                [row[p] if p < len(row) else None for p in places] for row in self._cells(chosen)
            ]
            if weights is not None and at is not None:
                for row, value in zip(cells, [weights.name, *weights][-len(cells) :], strict=True):
                    row.insert(at, value)
            return write_cells(cells, len(cells), draft, contents.dialect)

    def write(self, frame: pd.DataFrame, output: PathLike) -> list[str]:
        """Write made-up rows with this file's header, separator, decimal mark and encoding."""
        check_output(output, [self._source])
        with atomic_output(output, made_from=self.table) as draft:
            return self._write_frame(frame, draft)

    def _write_own_lines(self, chosen: list[int], draft: Path) -> bool:
        """False, with nothing written, if they do not suit the output's format."""
        header, dialect = self._contents.header, self._contents.dialect
        if dialect.is_arff or output_separator(draft, dialect) != dialect.separator:
            return False
        records = [self._contents.originals[at] for at in chosen]
        records = [header.original, *records] if header else records
        # Only the file's last line can lack a line end.
        line_end = "\r\n" if records and records[0].endswith("\r\n") else "\n"
        with text_output(draft, dialect.encoding) as stream:
            stream.writelines(record.rstrip("\r\n") + line_end for record in records)
        return True

    def _cells(self, chosen: list[int]) -> list[list[Any]]:
        """The header and the chosen rows, each cell as the file has it."""
        contents, header = self._contents, self._contents.header
        rows = [contents.originals[at] for at in chosen]
        if contents.format == "sheet":
            return [header.original, *rows] if header else rows
        rows = list(contents.dialect.reader(rows))
        if contents.dialect.is_arff:
            rows = [["" if cell.strip() == "?" else cell for cell in row] for row in rows]
        return [header.cells, *rows] if header else rows

    def _write_frame(self, frame: pd.DataFrame, draft: Path) -> list[str]:
        header, places = self._contents.header, self._contents.places
        labels = None
        if header:
            spelled = {
                name: header.cells[at] for name, at in places.items() if at < len(header.cells)
            }
            labels = [spelled.get(name, str(name)) for name in frame.columns]
        return write_frame(frame, labels, draft, self._contents.dialect)


def open_table(path: PathLike, **options: Any) -> TableFile:
    """Read a file as `read_table` does, and keep what it takes to write its rows back."""
    file = Path(path).expanduser()
    return TableFile(file, read_contents(file, ReadOptions(**options), keep=True))


def read_table(path: PathLike, **options: Any) -> pd.DataFrame:
    """Read delimited text or ARFF (also .gz, .bz2, .xz, .zip), Parquet or xlsx, with its types.

    Options, each needed only where the file is ambiguous:

    - `header=False`: there is no header, and the columns are named "0", "1", ...
    - `header_line`: the line that names the columns, counted from 1.
    - `separator`, `decimal`, `encoding`, `day_first`: how the text is written.
    - `sheet`: a sheet's name, or its number counted from 1.
    - `missing`: a value, or a list of values, to read as missing in every column.
    - `text_columns`: columns to leave as text.
    """
    return read_contents(Path(path).expanduser(), ReadOptions(**options), keep=False).table

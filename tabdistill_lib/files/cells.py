"""Where the table stands among the rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import check_limits
from tabdistill_lib.files.header import Row, find_header, used_width
from tabdistill_lib.files.options import ReadOptions, counted, option
from tabdistill_lib.tables.arrow import column_names

SAMPLE_ROWS = 300


class Layout:
    """The header, the width and the first line of data. With `pad`, rows may be short."""

    def __init__(self, rows: Iterator[Row], options: ReadOptions, *, pad: bool) -> None:
        start = options.header_line
        filled = (
            row for row in rows if any(map(str.strip, row.cells)) and row.line >= (start or 0)
        )
        if not (sample := list(islice(filled, SAMPLE_ROWS))):
            raise TabdistillError(
                f"It has no rows from line {start} on." if start else "It is empty."
            )
        check_limits(columns=max(used_width(row.cells) for row in sample))
        self.notes, self.header = [], None
        if options.header:
            if not pad and _has_row_names(sample):
                sample[0] = sample[0]._replace(cells=["", *sample[0].cells])
                self.notes.append("the first column has no heading, and is read as row names")
            titles = 0 if start is not None else find_header(sample)
            self.header, sample = sample[titles], sample[titles + 1 :]
        else:
            widths = [len(row.cells) for row in sample]
            titles = next(at for at, cells in enumerate(widths) if cells > 1 or widths[-1] < 3)
            sample = sample[titles:]
        if titles:
            self.notes.append(f"skipped {counted(titles, 'title line')}")
        if not sample:
            raise TabdistillError("It has a header but no rows.")
        self._first = first = self.header or sample[0]
        self.first_line, self._needed = first.line + bool(self.header), used_width(first.cells)
        self.width = max(len(row.cells) for row in [first, *sample]) if pad else len(first.cells)
        self._labels = [*(self.header.cells if self.header else []), *[""] * self.width][
            : self.width
        ]
        self.names = (
            column_names(self._labels) if self.header else list(map(str, range(self.width)))
        )

    def as_columns(self, rows: list[Row]) -> list[pa.Array]:
        fitted = (row.cells if len(row.cells) == self.width else self._fit(row) for row in rows)
        return [pa.array(cells, pa.string()) for cells in zip(*fitted, strict=True)]

    def without_headers(self, batch: pa.Table, skipped: Counter[str]) -> pa.Table:
        """Files that were joined repeat their header."""
        if self.header is None or self.width == 1:
            return batch
        is_header = pa.scalar(True)
        for place, label in enumerate(self._labels):
            cells = batch[str(place)] if not place else pc.utf8_ltrim(batch[str(place)], " ")
            if not pc.any(is_header := pc.and_(is_header, pc.equal(cells, label))).as_py():
                return batch
        skipped["repeated header line"] += pc.sum(is_header).as_py()
        return batch.filter(pc.invert(is_header))

    def places(self, cells: pa.Table) -> dict[str, int]:
        """Each column's place, less those that have neither a name nor a value."""
        return {
            name: place
            for place, (name, label) in enumerate(zip(self.names, self._labels, strict=True))
            if label.strip()
            or (self.header is None and place < self._needed)
            or any(cell.as_py().strip() for cell in cells[str(place)].unique())
        }

    def _fit(self, row: Row) -> list[str]:
        """The row at the table's width, where only empty cells at its end differ."""
        if used_width(row.cells) > self.width or len(row.cells) < self._needed:
            raise TabdistillError(
                f"Line {row.line:,} (starting {row.cells[0][:30]!r}) has "
                f"{counted(len(row.cells), 'cell')}, but line {self._first.line:,} has "
                f"{self._needed}. Mend that line, or name the separator, "
                f"as in {option('separator', ';')}."
            )
        return [*row.cells, *[""] * self.width][: self.width]


def _has_row_names(sample: list[Row]) -> bool:
    """As R writes them: every row has one cell more than the header, and the first ones differ."""
    header, *body = (row.cells for row in sample)
    return (
        len(body) > 1
        and len(header) > 1
        and {len(cells) for cells in body} == {len(header) + 1}
        and any(cells[-1].strip() for cells in body)
        and len({cells[0] for cells in body}) == len(body)
        and any(char.isalpha() for char in header[-1])
    )

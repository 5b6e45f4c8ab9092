"""Delimited text, in batches of cells that Arrow parses."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import SAMPLE_ROWS, Layout
from tabdistill_lib.files.content import LONGEST_ROW, Text
from tabdistill_lib.files.dialect import Dialect, find_separator
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.options import ReadOptions
from tabdistill_lib.files.records import records

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)


class Delimited:
    """One file. Its first rows settle the dialect and the layout."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self._text = text = Text(path, options.encoding)
        with closing(text.blocks()) as blocks:
            head = [
                line.decode()
                for line in islice(
                    (each for b in blocks for each in b.splitlines(True)), SAMPLE_ROWS
                )
            ] or [""]
        if "".join(head).count("\0") > len("".join(head)) / 10 or head[0].startswith(
            ("PK\3", "PAR1", "ARROW1")
        ):
            raise TabdistillError(
                "It is not plain text. Give it the suffix of its format (.xlsx, .parquet, .gz, "
                ".zip), or name its encoding with --encoding (encoding=...)."
            )
        declared = _SEPARATOR_LINE.fullmatch(head[0])
        separator = options.separator or (declared[1] if declared else find_separator(head))
        self.dialect = Dialect(separator, encoding=text.output_encoding)
        with closing(text.blocks()) as blocks:
            batches = (
                part
                for each in records(blocks, self.dialect)
                for part in each.to_batches(SAMPLE_ROWS)
            )
            rows = (row for batch in batches for row in self._rows(batch))
            self.layout = Layout(islice(rows, bool(declared), None), options, pad=False)

    def batches(self, skipped: Counter[str]) -> Iterator[pa.Table]:
        """A column of text for each place, and `line`, `record` and `plain`."""
        layout, mark = self.layout, f"\\x{{{ord(self.dialect.separator):x}}}"
        for batch in records(self._text.blocks(), self.dialect):
            batch = batch[np.searchsorted(batch["line"].to_numpy(), layout.first_line) :]
            is_empty = pc.match_substring_regex(batch["plain"], rf'^(?:[\s{mark}]|"\s*")*$')
            if pc.any(is_empty).as_py():
                has_cells = pc.match_substring(
                    batch["plain"].filter(is_empty), self.dialect.separator
                )
                skipped["empty row"] += pc.sum(has_cells).as_py()
                batch = batch.filter(pc.invert(is_empty))
            if len(batch):
                cells = self._parsed(batch["plain"].combine_chunks())
                cells = cells or layout.as_columns(list(self._rows(batch)))
                columns = {str(place): column for place, column in enumerate(cells)}
                yield layout.without_headers(
                    pa.table(columns | {n: batch[n] for n in batch.column_names}), skipped
                )

    def _rows(self, batch: pa.Table) -> Iterator[Row]:
        lines, spelt, plain = (batch[name].to_pylist() for name in ("line", "record", "plain"))
        return map(Row, lines, self.dialect.reader(plain), spelt)

    def _parsed(self, plain: pa.Array) -> list[pa.ChunkedArray] | None:
        """None where rows differ in length, or are spaced in a way that Arrow cannot read."""
        separator, width = self.dialect.separator, self.layout.width
        offsets = np.frombuffer(plain.buffers()[1], np.int32)[plain.offset :][[0, len(plain)]]
        text = plain.buffers()[2][offsets[0] : offsets[1]].to_pybytes()
        if (
            separator == " "
            or not separator.isascii()
            or re.search(
                f'(?:^|[\n{re.escape(separator)}]) +"'.encode(), text if b' "' in text else b""
            )
        ):
            return None
        names = [str(place) for place in range(width)]
        try:
            return csv.read_csv(
                pa.BufferReader(text),
                csv.ReadOptions(column_names=names, block_size=4 * LONGEST_ROW, use_threads=False),
                csv.ParseOptions(delimiter=separator, newlines_in_values=True),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()), check_utf8=False
                ),
            ).columns
        except pa.ArrowInvalid:
            return None

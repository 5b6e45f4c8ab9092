"""Rows of delimited text and ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import SAMPLE_ROWS
from tabdistill_lib.files.header import Row, is_value

# In order of preference: commas also occur inside the numbers of files that use the others.
_SEPARATORS = "\t;|,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
_LONGEST_CELL = 2**24


@dataclass(frozen=True)
class Dialect:
    """How a text file is written."""

    separator: str = ","
    decimal: str = "."
    encoding: str = "utf_8"
    quote: str = '"'
    is_arff: bool = False
    csv_separator: str | None = None  # for output named .csv, where the input's would surprise

    def reader(self, lines: Iterable[str], strict: bool = False) -> Any:
        return csv.reader(
            lines,
            delimiter=self.separator,
            quotechar=self.quote,
            escapechar="\\" if self.is_arff else None,
            skipinitialspace=True,
            strict=strict,
        )


def text_rows(
    content: bytes, encoding: str, separator: str | None
) -> tuple[Dialect, Iterator[Row]]:
    """The dialect of a text file, and its rows with the text that each was read from."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    stream = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    head = [stream.readline().removeprefix("\ufeff"), *islice(stream, SAMPLE_ROWS)]
    if "".join(head).count("\0") > len("".join(head)) / 10 or head[0].startswith(("PK\3", "PAR1")):
        raise TabdistillError(
            "It is not plain text. Give it the suffix of its format (.xlsx, .parquet, .gz, .zip), "
            "or name its encoding with --encoding (encoding=...)."
        )
    lines = chain(head, stream)
    opening = next((line for line in head if line.strip() and not line.startswith("%")), "")
    if opening.lstrip().lower().startswith("@relation"):
        return _arff_rows(lines, encoding)
    skipped = 0
    if declared := _SEPARATOR_LINE.fullmatch(head[0]):
        separator, skipped = separator or declared[1], 1
    dialect = Dialect(separator or _find_separator(head), encoding=encoding)
    return dialect, _rows(islice(lines, skipped, None), dialect, skipped)


def _find_separator(head: list[str]) -> str:
    """The separator that splits the most lines into the same number of cells."""

    def split(separator: str) -> list[list[str]]:
        return [row for row in Dialect(separator).reader(head) if any(map(str.strip, row))]

    def agreement(separator: str) -> int:
        widths = [len(row) for row in split(separator)]
        agreeing = max(Counter(width for width in widths if width > 1).values(), default=0)
        return agreeing if agreeing and (2 * agreeing > len(widths) or widths[0] > 1) else 0

    best = max(_SEPARATORS, key=agreement)
    if agreement(best):
        return best
    spaced = [[cell for cell in row if cell.strip()] for row in split(" ")]
    aligned = len({len(row) for row in spaced}) == 1 and len(spaced[0]) > 1

    return " " if aligned and any(map(is_value, spaced[-1])) else ","


def _rows(lines: Iterator[str], dialect: Dialect, skipped: int) -> Iterator[Row]:
    consumed: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            consumed.append(line)
            yield line
        # A quote that is still open swallows this line, and so shows as a row of several lines.
        consumed.append("")
        yield ""

    number = skipped + 1
    try:
        for cells in dialect.reader(recorded()):
            if len(consumed) > 1:
                # Only here can a stray quote swallow rows, so only here is parsing strict.
                list(dialect.reader(consumed, strict=True))
            yield Row(number, cells, "".join(consumed))
            number += len(consumed)
            consumed.clear()
    except csv.Error:
        raise TabdistillError(
            f"A quote that opens in the row at line {number:,} is not closed. Close or remove it."
        ) from None


def _arff_rows(lines: Iterator[str], encoding: str) -> tuple[Dialect, Iterator[Row]]:
    names = []
    for number, line in enumerate(lines, 1):  # noqa: B007
        if attribute := _ATTRIBUTE.match(line.strip()):
            names.append("".join(attribute.groups("")))
        elif line.strip().lower().startswith("@data"):
            break
    data = ["" if line.lstrip().startswith("%") else line for line in lines]
    if not names or any(line.lstrip().startswith("{") for line in data):
        raise TabdistillError("It is sparse ARFF, or lacks attributes. Save it as plain CSV.")
    # Either quote is allowed, and a file keeps to one.
    opened = (re.search(r"""(?:^|,)\s*(['"])""", line) for line in data)
    quote = next((match[1] for match in opened if match), "'")
    dialect = Dialect(encoding=encoding, quote=quote, is_arff=True)
    return dialect, chain([Row(number, names, None)], _rows(iter(data), dialect, number))

"""How a text file is written."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tabdistill_lib.files.content import LONGEST_ROW
from tabdistill_lib.files.header import is_value

# In order of preference: commas also occur inside the numbers of files that use the others.
_SEPARATORS = "\t;|,"
_ESCAPE = re.compile(r'\\([\\"])')


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    decimal: str = "."
    encoding: str = "utf_8"
    csv_separator: str | None = None  # for output named .csv, where the input's would surprise

    def reader(self, lines: Iterable[str], strict: bool = False) -> Any:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def whole_row(self, quoted: str = '(?:[^"]|"")*') -> str:
        """The pattern of a line in which every quote that opens a cell also closes it."""
        mark = f"\\x{{{ord(self.separator):x}}}"
        cell = f'(?: *"{quoted}" *|(?: *[^" {mark}][^{mark}]*)?| +)'
        return rf"(?s)^{cell}(?:{mark}{cell})*[\r\n]*$"


def doubled_quotes(text: str) -> str:
    """With quotes escaped as the standard has it, where R and MySQL put a backslash."""
    return _ESCAPE.sub(lambda escape: '""' if escape[1] == '"' else "\\", text)


def find_separator(head: list[str]) -> str:
    """The separator that splits the most lines into the same number of cells."""

    def split(separator: str) -> list[list[str]]:
        return [row for row in Dialect(separator).reader(head) if any(map(str.strip, row))]

    def agreement(separator: str) -> int:
        widths = [len(row) for row in split(separator)]
        agreeing = max(Counter(width for width in widths if width > 1).values(), default=0)
        return agreeing if agreeing and (2 * agreeing > len(widths) or widths[0] > 1) else 0

    best = max(_SEPARATORS, key=agreement)
    spaced = [[cell for cell in row if cell.strip()] for row in split(" ")] or [[]]
    # R gives the column of row names no heading.
    widths = {len(row) for row in spaced[1:]} or {len(spaced[0])}
    is_aligned = widths in ({len(spaced[0])}, {len(spaced[0]) + 1}) and len(spaced[0]) > 1
    is_quoted = is_aligned and head[0].startswith('"') and '" "' in head[0]
    if agreement(best) and not is_quoted:
        return best
    return " " if is_quoted or (is_aligned and any(map(is_value, spaced[-1]))) else ","

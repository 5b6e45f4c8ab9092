"""Tell the header from the title lines above it and the data below it."""

import re
from itertools import pairwise
from typing import Any, NamedTuple

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.options import NO_HEADER, option
from tabdistill_lib.tables.profile import NO_VALUE

_MOST_TITLE_LINES = 50
# Loosely, a number or a date in any spelling, or a truth value.
_VALUE = re.compile(r"[-+−($€£]*[.,]?\d[\d\s.,:/'+\-eETZ]*[%)€]?|(?i:true|false)")


class Row(NamedTuple):
    line: int
    cells: list[str]
    original: Any


def is_value(cell: str) -> bool:
    return _VALUE.fullmatch(cell.strip()) is not None


def used_width(cells: list[str]) -> int:
    """The number of cells up to the last one that is filled."""
    return next((end for end in range(len(cells), 0, -1) if cells[end - 1].strip()), 0)


def find_header(sample: list[Row]) -> int:
    """The header's position among the first rows of a file."""
    rows = [
        {place: cell.strip() for place, cell in enumerate(row.cells) if cell.strip()}
        for row in sample
    ]
    if len(rows) == 1:
        return 0
    body = rows[min((len(rows) + 1) // 2, _MOST_TITLE_LINES) :]
    used = {place for row in body for place in row}
    numeric = {place for place in used if _holds_values(body, place)}

    def spans_table(row: dict[int, str]) -> bool:
        # A saved data frame leaves the name of its index blank.
        return 2 * len(used & row.keys()) > len(used) or row.keys() == used - {min(used)}

    def is_data(row: dict[int, str]) -> bool:
        return spans_table(row) and any(is_value(row.get(place, "")) for place in numeric)

    top = rows[:_MOST_TITLE_LINES]
    start = next((at for at, row in enumerate(top) if spans_table(row)), 0)
    # Export details and group names can be as wide as a narrow table. A header below them
    # gives itself away: it has a word above every column of numbers, and is fuller or set apart.
    for at in range(start + 1, len(top) - 1):
        above, row = rows[at - 1], rows[at]
        names_all = numeric and all(_is_word(row.get(place, "")) for place in numeric)
        fuller = all(len(used & row.keys()) > len(used & r.keys()) for r in rows[start:at])
        set_apart = sample[at].line > sample[at - 1].line + 1 and len(above) <= 2
        fresh = not any(row.get(place) == r.get(place) for r in rows[at + 1 :] for place in numeric)
        if names_all and fresh and (fuller or set_apart) and used <= row.keys():
            start = at
            break
        if len(row) > 2 and is_data(row):
            break

    header, below = rows[start], [row for row in rows[start + 1 :] if row != rows[start]]
    line = sample[start].line
    if _is_like_data(header, below, numeric):
        raise TabdistillError(
            f"It seems to have no header: line {line} looks like the rows below it. Pass "
            f"{NO_HEADER}, or {option('header_line', line)} if that line does name the columns."
        )
    if len(below) > 1 and _is_second_header(below[0], below[1:], numeric):
        second = sample[start + 1].line
        raise TabdistillError(
            f"Line {second} has words above the numbers, like units or a second header. Delete "
            f"it, or pass {option('header_line', second)} if it names the columns."
        )
    return start


def _is_word(cell: str) -> bool:
    return cell.lower() not in NO_VALUE and not is_value(cell)


def _holds_values(rows: list[dict[int, str]], place: int) -> bool:
    cells = [row[place] for row in rows if row.get(place, "").lower() not in NO_VALUE]
    return bool(cells) and sum(map(is_value, cells)) >= 0.8 * len(cells)


def _is_like_data(first: dict[int, str], below: list[dict[int, str]], numeric: set[int]) -> bool:
    if any(_is_word(first.get(place, "")) for place in numeric):
        return False
    words = [place for place in first if place not in numeric]
    recurring = sum(any(row.get(place) == first[place] for row in below) for place in words)
    numbers = [first[place] for place in sorted(numeric) if is_value(first.get(place, ""))]
    if not numbers:
        return 2 * recurring > len(words)
    if not all(number.isdecimal() for number in numbers):
        return True
    # Columns may be named by their position, or by year.
    counts_up = all(int(b) - int(a) == 1 for a, b in pairwise(numbers))
    is_year = 1900 <= int(numbers[0]) <= 2100
    return not (counts_up and len(numbers) > 1 and (numbers[0] == "0" or is_year) and not recurring)


def _is_second_header(row: dict[int, str], below: list[dict[int, str]], numeric: set[int]) -> bool:
    cells = {place: row[place] for place in numeric & row.keys()}
    words = [
        cell
        for place, cell in cells.items()
        if _is_word(cell) and all(other.get(place) != cell for other in below)
    ]
    return bool(words) and len(words) == len(cells) and (len(words) > 1 or len(row) == 1)

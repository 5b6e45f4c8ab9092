"""Numbers as people write them: decimal commas, thousands marks, currency and units."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.options import Ambiguous, as_text
from tabdistill_lib.tables.arrow import from_arrow

_GAPS = " \u00a0\u202f\u2009'\u2019"
CURRENCY = "[$€£¥₹]"
_UNIT = re.compile(rf"\d\)?(\s?%|\s?{CURRENCY}|\s[^\W\d][^\s\d]{{0,7}}|\s°[CF]?)$")
# Codes, not amounts: a leading zero, or a telephone number.
CODE = r"0\d[\d ]*|\+\d{8,}"
_LARGEST_EXACT_FLOAT = 2**53


def _number(point: str, thousands: str) -> str:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d\d)*(?:[{thousands}{_GAPS}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d{{1,3}})?"
    return rf"[-+−]?(?:{digits}|(?i:inf|infinity))"


_STYLES = {".": _number(".", ","), ",": _number(",", ".")}
_NUMBER = "|".join(_STYLES.values())


def matches(values: pa.Array, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(values, f"^(?:{pattern})$"), dtype=bool)


def plain_numbers(cells: pa.ChunkedArray) -> tuple[Any, str | None] | None:
    """The numbers and the mark that they prove, if all are written as a program would.

    This is only a short cut.
    """
    first = cells[:100].combine_chunks()
    are_whole = matches(first, r"(?:-?\d{1,18})?").all()
    if not (are_whole or (matches(first, _STYLES["."]) & ~matches(first, _STYLES[","])).any()):
        return None
    is_blank = pc.equal(cells, "")
    filled = pc.if_else(is_blank, None, cells) if pc.any(is_blank).as_py() else cells
    try:
        numbers = filled.cast(pa.int64() if are_whole else pa.float64())
    except pa.ArrowInvalid:
        return None
    if are_whole:
        is_padded = pc.and_(pc.starts_with(cells, "0"), pc.greater(pc.binary_length(cells), 1))
        has_codes = pc.any(pc.or_(is_padded, pc.starts_with(cells, "+"))).as_py()
        if has_codes or numbers.null_count == len(numbers):
            return None
        return from_arrow(pa.table({"n": numbers}))["n"].array if numbers.null_count else np.array(
            numbers
        ), None
    values = np.array(numbers)
    whole = values == np.floor(values)
    has_fractions = (~whole & ~np.isnan(values)).any()
    return (values, ".") if has_fractions and not matches(cells.filter(whole), CODE).any() else None


def spot_numbers(values: pa.Array) -> tuple[np.ndarray, pa.Array]:
    """Which values are numbers, and the values without the currency or unit that they share."""
    fits = matches(values, _NUMBER)
    if fits.all():
        return fits, values
    bare = values
    example = values[int(np.argmin(fits))].as_py()
    if symbol := re.match(rf"[-(]?({CURRENCY})", example):
        bare = pc.replace_substring_regex(bare, rf"^([-(]?)[{symbol[1]}]\s?", r"\1")
    elif (unit := _UNIT.search(example)) and (not fits.any() or re.search(CURRENCY, unit[1])):
        # A percentage keeps its sign until it is parsed.
        kept = "%" if "%" in unit[1] else ""
        bare = pc.replace_substring_regex(bare, rf"\Q{unit[1]}\E$", kept)
    # Accountants put negative amounts in brackets, or the sign after them.
    bare = pc.replace_substring_regex(bare, r"^(?:\(([\d.,]+)\)|([\d.,]+)-)$", r"-\1\2")
    return matches(bare, f"(?:{_NUMBER})" + ("%?" if not fits.any() else "")), bare


def parse_numbers(
    name: str, values: pa.Array, decimal: str | None, point_is_usual: bool
) -> tuple[np.ndarray | None, str | None]:
    """The numbers, or None for codes that must stay text, and the decimal mark that they prove."""
    if matches(values, CODE).any():
        return None, None
    percent = pc.ends_with(values, "%").to_numpy(zero_copy_only=False)
    if percent.any():
        values = pc.utf8_rtrim(values, "%")
    mark, proven = _decimal_mark(name, values, decimal, point_is_usual)
    if mark == "," or not matches(values, r"[-\w.]*(?:e\+\d+)?").all():
        thousands = "," if mark == "." else "."
        values = pc.replace_substring_regex(values, rf"^\+|[{thousands}{_GAPS}]", "")
        values = pc.replace_substring(pc.replace_substring(values, ",", "."), "−", "-")
    numbers = values.cast(pa.float64()).to_numpy()
    if percent.any():
        # Printing to 15 digits undoes the rounding error of the division.
        numbers = np.where(percent, np.char.mod("%.15g", numbers / 100).astype(float), numbers)
    if (numbers != np.floor(numbers)).any():
        return numbers, proven
    if np.abs(numbers).max() < _LARGEST_EXACT_FLOAT:
        return numbers.astype(np.int64), proven
    digits = pc.replace_substring_regex(values, r"\.0*$", "")
    if not matches(digits, r"-?\d+").all():
        return numbers, proven
    try:
        return digits.cast(pa.int64()).to_numpy(), proven
    except pa.ArrowInvalid:
        return None, None


def _decimal_mark(
    name: str, values: pa.Array, decimal: str | None, point_is_usual: bool
) -> tuple[str, str | None]:
    """The mark to read with, and the same again if no other would do."""
    fits = {mark: matches(values, pattern) for mark, pattern in _STYLES.items()}
    possible = [mark for mark in fits if fits[mark].all()]
    if decimal is not None and decimal not in possible:
        odd = values[int(np.argmin(fits[decimal]))].as_py()
        raise TabdistillError(
            f"Column {name!r} has {odd!r}, which is no number with the decimal mark {decimal!r}. "
            f"Mend it, or change --decimal (decimal=...), or pass {as_text(name)}."
        )
    if not possible:
        comma, point = (values[int(np.argmin(fits[mark]))].as_py() for mark in ".,")
        raise TabdistillError(
            f"Column {name!r} mixes decimal marks, as in {point!r} and {comma!r}. Keep to one, "
            f"or pass {as_text(name)}."
        )
    if len(possible) == 1:
        return possible[0], possible[0]
    marked = values.filter(matches(values, ".*[.,].*"))
    if decimal is not None or not len(marked):
        return decimal or ".", None
    if point_is_usual and not matches(marked, ".*,.*").any():
        return ".", None
    raise Ambiguous(
        f"In column {name!r}, {marked[0].as_py()!r} could have a decimal mark or a thousands "
        "mark. Name the decimal mark with --decimal . or --decimal , (decimal='.' or ',')."
    )

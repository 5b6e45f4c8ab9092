"""Give each column of text its type: number, truth value, date or text.

All work is done on a column's distinct values.
"""

import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.files.dates import DATE, iso_dates, parse_dates
from tabdistill_lib.files.numbers import (
    CODE,
    CURRENCY,
    matches,
    parse_numbers,
    plain_numbers,
    spot_numbers,
)
from tabdistill_lib.files.options import Ambiguous, ReadOptions, as_text, counted, option
from tabdistill_lib.tables.profile import NO_VALUE, SPREADSHEET_ERRORS

_MOST_STRAY_WORDS = 3
_FEW_LEVELS, _MANY_WORDS = 10, 2000


@dataclass
class Typed:
    """A typed column, with the decimal mark or date order that its own values prove."""

    values: Any
    decimal: str | None = None
    day_first: bool | None = None
    notes: list[str] = field(default_factory=list)


def type_columns(
    columns: dict[str, pa.ChunkedArray],
    lines: np.ndarray,
    options: ReadOptions,
    point_is_usual: bool,
    with_point: set[str],
) -> dict[str, Typed]:
    """Type every column. One that reads two ways follows the others, where they agree.

    With `point_is_usual`, 1.234 is a decimal unless another column says otherwise. The columns
    in `with_point` are known to have a decimal point.
    """
    for name in set(options.text_columns) - columns.keys():
        raise unknown_name("column", name, columns)
    typed, undecided = {}, []
    for name, cells in columns.items():
        own = replace(options, decimal=".") if name in with_point else options
        try:
            typed[name] = type_column(name, cells, lines, own)
        except Ambiguous:
            undecided.append(name)
    agreed: dict[str, Any] = {}
    for setting in ("decimal", "day_first"):
        proven = {getattr(column, setting) for column in typed.values()} - {None}
        if len(proven) == 1 and getattr(options, setting) is None:
            agreed[setting] = proven.pop()
    for name in undecided:
        typed[name] = type_column(
            name, columns[name], lines, replace(options, **agreed), point_is_usual
        )
    return {name: typed[name] for name in columns}


def type_column(
    name: str,
    cells: pa.ChunkedArray,
    lines: np.ndarray,
    options: ReadOptions,
    point_is_usual: bool = False,
) -> Typed:
    as_written = options.decimal != "," and not options.missing and name not in options.text_columns
    if as_written and (plain := plain_numbers(cells)):
        return Typed(*plain)
    if as_written and (dates := iso_dates(cells)) is not None:
        return Typed(dates)
    encoded = cells.cast(pa.large_string()).combine_chunks().dictionary_encode()
    codes = encoded.indices.to_numpy()
    distinct = pc.utf8_trim_whitespace(encoded.dictionary)
    counts = np.bincount(codes)
    lowered = pc.ascii_lower(distinct)
    blank = _among(distinct, {"", *options.missing})
    absent = blank | _among(lowered, NO_VALUE)

    def spread(values: Any, present: np.ndarray) -> Any:
        slots = np.where(present, np.cumsum(present) - 1, -1)
        return pd.api.extensions.take(values, slots[codes], allow_fill=True)

    def text(present: np.ndarray) -> np.ndarray:
        words = distinct.filter(present)
        spelt = words.to_numpy(zero_copy_only=False, writable=True)
        accented = ~pc.string_is_ascii(words).to_numpy(zero_copy_only=False)
        spelt[accented] = [unicodedata.normalize("NFC", word) for word in spelt[accented]]
        return spread(spelt, present)

    if name in options.text_columns:
        return Typed(text(~blank))
    if blank.all():
        return Typed(np.full(len(codes), np.nan))
    if absent.all():
        return Typed(text(~blank))

    values, weights = distinct.filter(~absent), counts[~absent]
    # Trying every pattern on a million names would take longer than reading them.
    step = len(values) // _MANY_WORDS
    if step > 1 and not _likeliest_kind(values[::step], weights[::step])[1].any():
        return Typed(text(~blank))
    kind, fits, values = _likeliest_kind(values, weights)
    if not fits.all():
        if 2 * weights[fits].sum() <= weights.sum() or matches(values, CODE).any():
            return Typed(text(~blank))
        strays = np.flatnonzero(~absent)[~fits]
        word, line = distinct[strays[0]].as_py()[:60], lines[np.argmax(codes == strays[0])]
        # A scale such as 0, 1, 2, 3+ is a category, and so are codes of which many have letters.
        is_scale = (
            fits.sum() <= _FEW_LEVELS and not matches(values.filter(fits), r".*[.,/-].*").any()
        )
        # So is a price with terms, such as '$900 weekly'.
        has_terms = matches(distinct.take(strays), rf"{CURRENCY}\d.*").all()
        if len(strays) > _MOST_STRAY_WORDS or is_scale or has_terms:
            note = f"column {name!r}: read as text, as {word!r} in line {line:,} is not a {kind}"
            return Typed(text(~blank), notes=[note])
        raise TabdistillError(
            f"Column {name!r} holds {kind}s, but line {line:,} has {word!r}. Mend it, or pass "
            f"{option('missing', word)} to read it as missing, or {as_text(name)}."
        )

    typed = Typed(None)
    parsed: Any
    if kind == "number":
        parsed, typed.decimal = parse_numbers(name, values, options.decimal, point_is_usual)
    elif kind == "date":
        parsed, typed.day_first = parse_dates(name, values, options.day_first)
    else:
        parsed = _among(pc.ascii_lower(values), {"true"})
    if parsed is None:
        typed.values = text(~absent)
    else:
        needs_mask = absent.any() and parsed.dtype.kind in "ib"
        typed.values = spread(pd.array(parsed) if needs_mask else parsed, ~absent)
    if kind == "number" and values != distinct.filter(~absent):
        written = distinct.filter(~absent)
        at = pc.index(pc.equal(written, values), False).as_py()
        typed.notes.append(f"column {name!r}: {written[at].as_py()!r} read as {values[at]}")
    if errors := counts[_among(lowered, SPREADSHEET_ERRORS)].sum():
        typed.notes.append(
            f"column {name!r}: {counted(errors, 'spreadsheet error')} read as missing"
        )
    return typed


def _likeliest_kind(values: pa.Array, weights: np.ndarray) -> tuple[str, np.ndarray, pa.Array]:
    """The kind that fits most cells, which values it fits, and the values ready to parse."""
    is_number, bare = spot_numbers(values)
    kinds = [("number", is_number, bare)]
    if not is_number.all():
        kinds.append(("date", matches(values, DATE), values))
        kinds.append(("truth value", matches(values, "(?i)true|false"), values))
    return max(kinds, key=lambda kind: weights[kind[1]].sum())


def _among(values: pa.Array, choices: set[str]) -> np.ndarray:
    return pc.is_in(values, pa.array(choices, values.type)).to_numpy(zero_copy_only=False)

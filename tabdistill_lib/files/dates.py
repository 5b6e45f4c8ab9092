"""Dates in their common spellings."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.numbers import matches
from tabdistill_lib.files.options import DATE_ORDER, Ambiguous, as_text
from tabdistill_lib.tables.arrow import from_arrow

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"[0-3]?\d"
_ZONE = r" ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)"
_CLOCK = r"(?:T|,? +)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?"
_ISO_DAY = r"\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])"
_YEAR_FIRST = rf"(?:[12]\d{{3}}|9999)[-/.][01]?\d[-/.]{_DAY}|{_ISO_DAY}"
# Two-digit years only in forms that are unlike version numbers and part codes.
_YEAR_LAST = (
    rf"{_DAY}[-/.]{_DAY}[-/.](?:[12]\d{{3}}|9999|0001)|{_DAY}/{_DAY}/\d\d|[0-3]\d\.[01]\d\.\d\d"
)
_NAMED = (
    rf"(?:[a-z]{{3,9}}, )?(?:{_DAY}(?:st|nd|rd|th|\.)?[- ]{_MONTH}|{_MONTH} {_DAY}(?:st|nd|rd|th)?)"
    r",?[- ](?:\d\d)?\d\d"
)
DATE = rf"(?i)(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED})(?:{_CLOCK}(?:{_ZONE})?)?"
_PARTS = r"^(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)[-/.](?P<year>\d+)"


def iso_dates(cells: pa.ChunkedArray) -> pd.api.extensions.ExtensionArray | None:
    """The column's dates, if all are in ISO 8601 and have no zone. This is only a short cut."""
    if not matches(
        cells[:100].combine_chunks(), rf"{_ISO_DAY}(?:[T ][\d:]+(?:\.\d{{1,6}})?)?"
    ).all():
        return None
    try:
        return from_arrow(pa.table({"d": cells.cast(pa.timestamp("us"))}))["d"].array
    except pa.ArrowInvalid:
        return None


def parse_dates(
    name: str, values: pa.Array, day_first: bool | None
) -> tuple[pd.api.extensions.ExtensionArray, bool | None]:
    """The dates, and whether they prove that the day comes first. Times with zones become UTC."""
    day_first, proven = _order(name, values, day_first)
    iso = pc.replace_substring_regex(values, _PARTS, r"\4-\3-\1" if day_first else r"\4-\1-\3")
    # As in strptime, 69 to 99 are in the 1900s.
    iso = pc.replace_substring_regex(iso, r"^(69|[7-9]\d)(-\d)", r"19\1\2")
    iso = pc.replace_substring_regex(iso, r"^(\d\d-\d)", r"20\1")
    spelled = iso.to_pandas()
    dates = pd.to_datetime(spelled, format="ISO8601", errors="coerce", utc=True)
    rest = dates.isna()
    dates[rest] = pd.to_datetime(spelled[rest], format="mixed", errors="coerce", utc=True)
    if (rest := dates.isna()).any():
        # Before 1678 and after 2261, a date no longer fits in nanoseconds.
        dates = dates.dt.as_unit("us").copy()  # or pandas warns of writing to a view
        dates[rest] = pd.Series(map(_far_date, spelled[rest]), spelled.index[rest], dates.dtype)
    # The lenient parser would swap an impossible month with the day.
    wrong = dates.isna().to_numpy() | matches(iso, r"\d{4}[-/.](?:1[3-9]|[23]\d)[-/.].*")
    if wrong.any():
        odd = values[int(np.argmax(wrong))].as_py()
        raise TabdistillError(
            f"Column {name!r} holds dates, but {odd!r} is no day of the calendar. "
            f"Mend it, or check {DATE_ORDER}, "
            f"or pass --missing {odd!r} (missing={odd!r}) or {as_text(name)}."
        )
    zoned = matches(values, f"(?i).*{_CLOCK}{_ZONE}")
    if zoned.any() and not zoned.all():
        raise TabdistillError(
            f"In column {name!r}, {values[int(np.argmin(zoned))].as_py()!r} has no time zone and "
            f"other dates have one. Mend it, or pass {as_text(name)}."
        )
    return (dates if zoned.any() else dates.dt.tz_localize(None)).array, proven


def _far_date(text: str) -> pd.Timestamp | None:
    try:
        date = pd.Timestamp(text)
    except ValueError:
        return None
    return (date.tz_convert("UTC") if date.tzinfo else date.tz_localize("UTC")).as_unit("us")


def _order(name: str, values: pa.Array, day_first: bool | None) -> tuple[bool, bool | None]:
    """Whether to read the day first, and the same again if the values prove it."""
    parts = pc.extract_regex(values, _PARTS)
    values, parts = values.filter(parts.is_valid()), parts.drop_null()
    first, second = (parts.field(part).cast(pa.int64()).to_numpy() for part in ("first", "second"))
    if day_first is not None or (first == second).all():
        return bool(day_first), None
    if (first > 12).any() and (second > 12).any():
        one, other = (values[int(np.argmax(part > 12))].as_py() for part in (first, second))
        raise TabdistillError(
            f"Column {name!r} has the day first in {one!r} and the month first in {other!r}. "
            f"Keep to one order, or pass {as_text(name)}."
        )
    if (first > 12).any() or (second > 12).any():
        return bool((first > 12).any()), bool((first > 12).any())
    if matches(parts.field("mark"), r"\.").all():
        # No country writes the month first with dots.
        return True, None
    raise Ambiguous(
        f"In column {name!r}, {values[int(np.argmax(first != second))].as_py()!r} could have the "
        f"day or the month first. Pass {DATE_ORDER}."
    )

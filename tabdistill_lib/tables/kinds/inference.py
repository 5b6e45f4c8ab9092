"""One column's kind, from its own values and heading. It is left out only on firm evidence."""

from enum import StrEnum

import numpy as np
import pandas as pd

from tabdistill_lib.tables.kinds.headings import Heading
from tabdistill_lib.tables.profile import ColumnProfile

_LARGEST_EXACT_FLOAT = 2.0**53
_FIRST_YEAR, _LAST_YEAR = 1700, 2100
_CLOCK_SECONDS = (1e9, 2.2e9)  # from 2001 to 2039, counted from 1970
# A model can learn something of a level that has this many rows.
_FEWEST_ROWS_OF_A_LEVEL = 5


class Kind(StrEnum):
    NUMBER = "number"
    INTEGER = "integer"
    CATEGORY = "category"
    BOOLEAN = "boolean"
    DATE = "date"
    IDENTIFIER = "identifier"
    TEXT = "text"


UNUSED_KINDS = (Kind.IDENTIFIER, Kind.TEXT)


def infer_kind(column: ColumnProfile, heading: Heading) -> Kind:
    if pd.api.types.infer_dtype(column.column, skipna=True) == "boolean":
        return Kind.BOOLEAN
    if isinstance(column.dtype, pd.IntervalDtype):
        return Kind.CATEGORY
    if not isinstance(column.dtype, pd.CategoricalDtype):
        if column.numbers is not None and not np.isnan(column.numbers).all():
            return _number_kind(column, heading)
        if column.seconds is not None and not np.isnan(column.seconds).all():
            return Kind.DATE
    return _label_kind(column, heading)


def tells_the_time(column: ColumnProfile) -> bool:
    """Whether whole numbers are years, dates such as 20240131, or readings of a Unix clock."""
    assert column.whole_numbers is not None
    low, high = column.whole_numbers[[0, -1]]
    first, last = _CLOCK_SECONDS
    return (
        _FIRST_YEAR <= low <= high <= _LAST_YEAR
        or any(first <= low / ticks <= high / ticks - 3600 <= last for ticks in (1, 1e3, 1e6, 1e9))
        or np.isfinite(column.spelt_dates).mean() >= 0.9
    )


def _number_kind(column: ColumnProfile, heading: Heading) -> Kind:
    if (distinct := column.whole_numbers) is None:
        return Kind.NUMBER
    is_named_code = heading.is_key or heading.is_code
    if not is_named_code and len(distinct) > 2 and column.seconds is not None:
        return Kind.DATE
    too_long = np.abs(distinct).max() > _LARGEST_EXACT_FLOAT
    if too_long and pd.api.types.is_float_dtype(column.dtype) and not heading.is_key:
        return Kind.NUMBER
    if not is_named_code and (
        heading.is_quantity or (tells_the_time(column) and not heading.is_numbering)
    ):
        return Kind.INTEGER
    if too_long or is_named_code:
        return Kind.IDENTIFIER if _hardly_repeats(column.counts, heading) else Kind.CATEGORY
    return Kind.IDENTIFIER if _is_serial(column, distinct, heading) else Kind.INTEGER


def _is_serial(column: ColumnProfile, distinct: np.ndarray, heading: Heading) -> bool:
    """A row number is known by its values alone, since a sorted table lets it predict anything."""
    assert column.numbers is not None
    # Measurements collide by chance (the birthday problem); serial numbers never do.
    density = len(distinct) / (np.ptp(distinct) + 1)
    expected_repeats = density * len(distinct) / 2
    repeats = np.isfinite(column.numbers).sum() - len(distinct)
    # A running total never repeats either, but leaves most numbers out.
    is_likely = heading.is_numbering or (density >= 0.5 and expected_repeats > 10)
    return is_likely and len(distinct) > 2 and repeats <= expected_repeats / 10


def _label_kind(column: ColumnProfile, heading: Heading) -> Kind:
    counts = column.counts
    if len(counts) >= 20 and np.median(counts) <= 3 and _mean_words(column) >= 4:
        return Kind.TEXT
    if not _hardly_repeats(counts, heading):
        return Kind.CATEGORY
    return Kind.TEXT if _mean_words(column) >= 2 else Kind.IDENTIFIER


def _hardly_repeats(counts: np.ndarray, heading: Heading) -> bool:
    """Whether most levels are rare, and the others too few to learn from."""
    if len(counts) <= 2:
        return False
    are_rare = np.mean(counts == 1) >= 0.9 or (heading.is_key and np.median(counts) <= 3)
    # The two commonest may be placeholders, such as "unknown".
    others = np.sort(counts)[:-2]
    return are_rare and others[others >= _FEWEST_ROWS_OF_A_LEVEL].sum() < others.sum() / 10


def _mean_words(column: ColumnProfile) -> float:
    return float(np.mean([len(str(value).split()) for value in column.values[:1000]]))

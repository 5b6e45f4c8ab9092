"""One column of any dtype as numbers, as times and as distinct values, each worked out once."""

import datetime as dt
import re
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd
from pandas.api import types

_ISO_DATE = re.compile(r"\s*\d{4}-\d\d-\d\d")
# A leading zero or plus sign marks a code, such as a postcode or a telephone number.
_CODE = re.compile(r"\s*(0\d|\+\d{7})")
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)\.0+")
_DATE_BY_DIGITS = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_FIRST_YEAR, _LAST_YEAR = 1900, 2100
SPREADSHEET_ERRORS = {
    *["#div/0!", "#n/a", "#name?", "#null!", "#num!", "#ref!", "#value!", "#spill!", "#calc!"],
    *["#error!", "err:502", "#nv", "#wert!", "#zahl!", "#bezug!", "#valeur!", "#¡div/0!", "#n/d"],
}
# Missing among numbers, dates and truth values. Among words they may be Namibia, or a category.
NO_VALUE = SPREADSHEET_ERRORS | {
    *["", "na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "none", "nil", "missing"],
    *["\\n", "?", "-", "--", "–", "—", ".", ".."],
}


class ColumnProfile:
    """Each fact is computed when it is first asked for. A profile holds its whole column."""

    def __init__(self, column: pd.Series) -> None:
        self.column, self.name, self.dtype = column, column.name, column.dtype

    def __len__(self) -> int:
        return len(self.column)

    @property
    def codes(self) -> np.ndarray:
        """Each row's position among `values`, or -1 where it is missing."""
        return self._distinct[0]

    @property
    def values(self) -> np.ndarray:
        """The distinct values, in the order in which they first appear."""
        return self._distinct[1]

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    @cached_property
    def numbers(self) -> np.ndarray | None:
        """The column as floats with NaN for gaps, or None if it holds anything but numbers."""
        if is_plain_number(self.dtype):
            return self.column.to_numpy(dtype=float, na_value=np.nan)
        return None if is_plain_time(self.dtype) else self._read_each(_number_of)

    @cached_property
    def whole_numbers(self) -> np.ndarray | None:
        """The distinct finite numbers in rising order, if there are some and all are whole."""
        if (numbers := self.numbers) is None:
            return None
        # The first rows settle most columns, which saves a pass over a long one.
        if any((np.floor(part) < part).any() for part in (numbers[:100], numbers)):
            return None
        distinct = np.sort(pd.unique(numbers))
        return finite if len(finite := distinct[np.isfinite(distinct)]) else None

    @cached_property
    def seconds(self) -> np.ndarray | None:
        """The column as seconds with NaN for gaps, or None if it holds anything but times.

        Text counts only in ISO 8601, the one spelling that cannot be misread.
        """
        if is_plain_time(self.dtype):
            return _as_seconds(self.column)
        if self.numbers is None or np.isnan(self.numbers).all():
            return self._read_each(_seconds_of)
        if self.whole_numbers is None or np.isnan(moments := self.spelt_dates).any():
            return None
        return np.append(moments, np.nan)[np.searchsorted(self.whole_numbers, self.numbers)]

    @cached_property
    def spelt_dates(self) -> np.ndarray:
        """Each of `whole_numbers` as the seconds of a date such as 20240131, or else NaN."""
        assert self.whole_numbers is not None
        numbers = self.whole_numbers
        moments = np.full(len(numbers), np.nan)
        digits = len(f"{numbers[len(numbers) // 2]:.0f}")
        years = numbers // 10.0 ** min(digits - 4, 10)
        likely = (years >= _FIRST_YEAR) & (years <= _LAST_YEAR)
        if digits in _DATE_BY_DIGITS and likely.mean() > 0.5:
            spelt = pd.Series(numbers[likely].astype(np.int64).astype(str))
            dates = pd.to_datetime(spelt, format=_DATE_BY_DIGITS[digits], errors="coerce")
            moments[likely] = _as_seconds(dates)
        return moments

    @cached_property
    def _distinct(self) -> tuple[np.ndarray, np.ndarray]:
        column = self.column
        try:
            codes, found = pd.factorize(column)
        except (TypeError, NotImplementedError):  # lists, dicts and the like cannot be hashed
            codes, found = pd.factorize(column.astype(object).map(repr).mask(column.isna()))
        values = np.asarray(found, dtype=object)
        if not is_plain_number(self.dtype) and types.infer_dtype(values).startswith("mixed"):
            merged = pd.factorize(pd.Series([spelling(value) for value in values]))[0]
            codes = np.append(merged, -1)[codes]
            values = values[np.unique(merged, return_index=True)[1]]
        return codes.astype(np.int32), values

    def _read_each(self, read: Callable[[object], float | None]) -> np.ndarray | None:
        """Read each distinct value once. None as soon as one is neither readable nor a gap."""
        readings = np.full(len(self.values) + 1, np.nan)
        for position, value in enumerate(self.values):
            if isinstance(value, str) and value.strip().lower() in NO_VALUE:
                continue
            if (reading := read(value)) is None:
                return None
            readings[position] = reading
        return readings[self.codes]


def profiles_of(table: pd.DataFrame) -> list[ColumnProfile]:
    """By position, since names may repeat."""
    return [ColumnProfile(column) for _, column in table.items()]


def spelling(label: object) -> object:
    """The same for labels that a file would not tell apart, such as 1, 1.0 and "1"."""
    if not isinstance(label, str | Real | np.bool_):
        return label
    whole = _WHOLE_WITH_POINT.fullmatch(text := str(label))
    return whole[1] if whole else text


def is_plain_number(dtype: object) -> bool:
    """Whether the dtype stores integers or floats."""
    return types.is_integer_dtype(dtype) or types.is_float_dtype(dtype)


def is_plain_time(dtype: object) -> bool:
    """Whether the dtype is pandas' own datetime or timedelta."""
    return isinstance(dtype, pd.DatetimeTZDtype) or (
        isinstance(dtype, np.dtype) and dtype.kind in "mM"
    )


def storage_of(dtype: object) -> np.dtype:
    """The NumPy dtype behind a plain number's."""
    return np.dtype(getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype)))


def _as_seconds(column: pd.Series) -> np.ndarray:
    aware = isinstance(column.dtype, pd.DatetimeTZDtype)
    times = (column.dt.tz_convert(None) if aware else column).to_numpy()
    ticks_per_second = np.timedelta64(1, "s") / np.timedelta64(1, column.dt.unit)
    return np.where(np.isnat(times), np.nan, times.view(np.int64) / ticks_per_second)


def _number_of(value: object) -> float | None:
    if not isinstance(value, str | Real | Decimal | np.bool_):
        return None
    if isinstance(value, str) and (_CODE.match(value) or "_" in value):
        return None
    try:
        return float(value)
    except (ValueError, OverflowError):
        return None


def _seconds_of(value: object) -> float | None:
    if isinstance(value, pd.Period):
        return value.start_time.timestamp()
    if isinstance(value, dt.timedelta):
        return value.total_seconds()
    if isinstance(value, dt.time):
        return value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
    if isinstance(value, dt.date | np.datetime64) or (
        isinstance(value, str) and _ISO_DATE.match(value)
    ):
        try:
            return pd.Timestamp(value).timestamp()
        except ValueError:
            return None
    return None

"""The values that a made-up row may have in one column of numbers or dates."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from tabdistill_lib.tables.columns import NumberColumn
from tabdistill_lib.tables.kinds import Kind
from tabdistill_lib.tables.profile import ColumnProfile, is_plain_number, is_plain_time

_TIME_DECIMALS = 6
_MOST_DIGITS = 13  # a float's last digits are noise, which any sum leaves behind
_SLACK = 1e-6  # of a step
_TIME_STEPS = (86_400, 3_600, 60)


class ValidNumbers:
    """In range and at the column's precision, or else from a list.

    A `personal` column's list holds values between the real ones, and none of those.
    """

    def __init__(self, column: ColumnProfile, codec: NumberColumn, personal: bool = False) -> None:
        self.codec, self.dtype = codec, column.dtype
        numbers = codec.read(column)
        seen = np.unique(numbers)
        usable = np.isfinite(seen) if np.isfinite(seen).any() else slice(1)
        seen = seen[usable]
        self._gap = column.column.iloc[np.flatnonzero(np.isnan(numbers))[:1]].reset_index(drop=True)
        self._decimals, self.step = _precision(seen, codec.kind)
        self.listed: np.ndarray | None = None
        self._spelt: pd.Series | None = None
        if not self._can_spell_any():
            self.listed, first_rows = seen, np.unique(numbers, return_index=True)[1][usable]
            self._spelt = column.column.iloc[first_rows].reset_index(drop=True)
        elif personal and len(new := np.setdiff1d(self.settle(_midpoints(seen)), seen)):
            self.listed = new
        elif codec.kind is Kind.INTEGER and _may_be_codes(column, seen, numbers):
            self.listed = seen

    def settle(self, numbers: np.ndarray, *, upward: bool = False) -> np.ndarray:
        """The nearest valid numbers or, `upward`, the least ones that are not smaller."""
        numbers = numbers.clip(self.codec.low, self.codec.high)
        if self.listed is not None:
            slack = _SLACK * (self.step or 0)
            edges = self.listed[:-1] + slack if upward else _midpoints(self.listed)
            return self.listed[np.searchsorted(edges, numbers)]
        if self.step is None:
            return numbers
        steps = np.ceil(numbers / self.step - _SLACK) if upward else np.rint(numbers / self.step)
        rounded = (steps * self.step).round(self._decimals) + 0.0  # adding zero clears -0.0
        return rounded.clip(self.codec.low, self.codec.high)

    def allow_any(self) -> bool:
        """Give up the list, as a column that is worked out from others must. False if it cannot."""
        if self._spelt is None:
            self.listed = None
        return self._spelt is None

    def restore(self, numbers: np.ndarray) -> pd.Series:
        """Settled numbers in the column's own dtype. NaN is a gap."""
        gaps = np.isnan(numbers)
        values = self._spell(np.where(gaps, self.codec.low, numbers))
        if not gaps.any():
            return values
        with_gap = pd.concat([values, self._gap], ignore_index=True).astype(self.dtype)
        rows = np.where(gaps, len(values), np.arange(len(values)))
        return with_gap.iloc[rows].reset_index(drop=True)

    def _can_spell_any(self) -> bool:
        if self.codec.kind is Kind.DATE:
            return is_plain_time(self.dtype)
        too_long = self.codec.kind is Kind.INTEGER and self.codec.unit > 2.0**53
        return is_plain_number(self.dtype) and not too_long

    def _spell(self, numbers: np.ndarray) -> pd.Series:
        if self._spelt is not None and self.listed is not None:
            nearest = np.searchsorted(_midpoints(self.listed), numbers)
            return self._spelt.iloc[nearest].reset_index(drop=True)
        if self.codec.kind is not Kind.DATE:
            whole = pd.api.types.is_integer_dtype(self.dtype)
            return pd.Series(np.rint(numbers) if whole else numbers).astype(self.dtype)
        unit, decimals = {0: ("s", 0), 3: ("ms", 3)}.get(self._decimals, ("us", _TIME_DECIMALS))
        ticks = np.rint(numbers * 10**decimals).astype(np.int64).view(f"m8[{unit}]")
        if self.dtype.kind == "m":
            return pd.Series(ticks).astype(self.dtype)
        times = pd.Series(np.datetime64(0, "s") + ticks)
        if isinstance(self.dtype, pd.DatetimeTZDtype):
            times = times.dt.tz_localize("UTC")
        return times.astype(self.dtype)


def _midpoints(ordered: np.ndarray) -> np.ndarray:
    return ordered[:-1] / 2 + ordered[1:] / 2


def _may_be_codes(column: ColumnProfile, seen: np.ndarray, numbers: np.ndarray) -> bool:
    """Whole numbers that repeat, where 17 between 10 and 20 may mean nothing, or mostly dates."""
    if len(seen) <= np.isfinite(numbers).sum() / 2:
        return True
    return column.whole_numbers is not None and np.isfinite(column.spelt_dates).mean() >= 0.9


def _precision(seen: np.ndarray, kind: Kind) -> tuple[int, float | None]:
    """The decimals that the values have, and the step of which all are multiples, such as 0.25."""
    largest = np.abs(seen).max()
    if not 0 < largest <= 2.0**53:
        return 0, None
    if kind is Kind.DATE:
        if step := next((step for step in _TIME_STEPS if not (seen % step).any()), None):
            return 0, step
        decimals = _fewest_decimals(seen, (0, 3), lambda a, b: np.abs(a - b) < 1e-6)
        return (_TIME_DECIMALS, None) if decimals is None else (decimals, 10.0**-decimals)
    if kind is Kind.INTEGER:
        decimals, seen = 0, np.rint(seen)
    else:
        # 0.1 in single precision is 0.10000000149, also after it has been widened.
        is_single = (seen.astype(np.float32) == seen).all()
        tried = range(min(max(1, _MOST_DIGITS - int(np.ceil(np.log10(largest)))), 40))
        decimals = _fewest_decimals(seen, tried, _equal_as_singles if is_single else _nearly_equal)
    if decimals is None:
        return 0, None
    multiple = max(1, np.gcd.reduce(np.rint(seen * 10.0**decimals).astype(np.int64)))
    is_no_chance = np.count_nonzero(seen) * np.log(multiple) > 7
    return decimals, (multiple if is_no_chance else 1) / 10.0**decimals


def _fewest_decimals(
    seen: np.ndarray, tried: range | tuple[int, ...], equal: Callable[..., np.ndarray]
) -> int | None:
    # A few values settle most candidates, which saves a pass over a long column.
    parts = (seen[:: len(seen) // 100 + 1], seen)
    fitting = (n for n in tried if all(equal(part.round(n), part).all() for part in parts))
    return next(fitting, None)


def _equal_as_singles(rounded: np.ndarray, values: np.ndarray) -> np.ndarray:
    return rounded.astype(np.float32) == values


def _nearly_equal(rounded: np.ndarray, values: np.ndarray) -> np.ndarray:
    """A difference of two prices is off by their rounding, however small it is itself."""
    return np.abs(rounded - values) <= 4e-15 * np.abs(values).max()

"""Columns that follow from a date, such as its weekday, and parts of the calendar that it shuns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.tables.rules.evidence import LEAST_EVIDENCE, Evidence, Rule, Values, same

# How many values each part can have. A column goes with the first part that decides it.
_PARTS = {"weekday": 7, "month": 12, "hour": 24, "day": 31, "minute": 60, "week": 53}
_OPEN_PARTS = ("year", "dayofyear", "yearmonth")
_DAY = 86_400
_MOST_STAND_INS = 1000


@dataclass
class Calendar(Rule):
    columns: list[int]  # the date, then what follows from it
    zone: Any
    known: dict[str, np.ndarray]  # the values that each part has in real rows, in order
    follows: dict[int, tuple[str, np.ndarray]]  # a column's part, and its value for each of those
    stand_ins: np.ndarray  # valid dates from all over the period

    def broken(self, values: Values) -> np.ndarray:
        seconds = values[self.columns[0]]
        places, broken = self._places(seconds)
        for at, (part, answers) in self.follows.items():
            broken |= ~same(values[at], answers[places[part]])
        return broken & ~np.isnan(seconds)

    def mend(self, values: Values, wishes: Values, rng: np.random.Generator) -> None:
        seconds, stand_ins = values[self.columns[0]], self.stand_ins
        unknown = self._places(seconds)[1]
        nearest = np.searchsorted(stand_ins[:-1] / 2 + stand_ins[1:] / 2, seconds[unknown])
        seconds[unknown] = stand_ins[nearest]
        places = self._places(seconds)[0]
        for at, (part, answers) in self.follows.items():
            values[at] = answers[places[part]]

    def _places(self, seconds: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Where each row's parts stand among the known ones, and which rows have an unknown one."""
        places, unknown = {}, np.zeros(len(seconds), dtype=bool)
        for part, known in self.known.items():
            own = _part(np.nan_to_num(seconds), part, self.zone)
            places[part] = np.searchsorted(known, own).clip(max=len(known) - 1)
            unknown |= known[places[part]] != own
        return places, unknown


def find_calendars(evidence: Evidence) -> list[Calendar]:
    rules = []
    free = [at for at in evidence.values if at not in {*evidence.dates, *evidence.personal}]
    for date in evidence.dates:
        valid, seconds = evidence.numbers[date], evidence.values[date]
        dated, zone = np.isfinite(seconds), getattr(valid.dtype, "tz", None)
        if valid.dtype.kind == "m" or date in evidence.personal or not dated.any():
            continue
        moments = np.unique(seconds[dated])
        known: dict[str, np.ndarray] = {}
        follows: dict[int, tuple[str, np.ndarray]] = {}
        for part in (*_PARTS, *_OPEN_PARTS):
            own = _part(np.where(dated, seconds, moments[0]), part, zone)
            seen, first_rows = np.unique(own[dated], return_index=True)
            # A row without a date is evidence of nothing, so it has a key of its own.
            keys = pd.factorize(np.where(dated, own, -1 - np.arange(len(own))))[0]
            # Rows of one moment agree on more than the calendar, so only one of them counts.
            decided = evidence.decided_by(keys, free, ~pd.Series(seconds).duplicated().to_numpy())
            follows |= {at: (part, evidence.values[at][dated][first_rows]) for at in decided}
            free = [at for at in free if at not in decided]
            if decided or _is_shunned(part, len(seen), moments, valid.step):
                known[part] = seen
        if known:
            stand_ins = moments[:: len(moments) // _MOST_STAND_INS + 1]
            rules.append(Calendar([date, *follows], zone, known, follows, stand_ins))
    return rules


def _is_shunned(part: str, n_seen: int, moments: np.ndarray, step: float | None) -> bool:
    """Whether some of its values are left out on purpose, as weekends are from trading days."""
    n_possible = _PARTS.get(part, 0)
    is_rounded_away = (step or 0) >= {"hour": _DAY, "minute": 3600}.get(part, np.inf)
    if n_seen >= n_possible or is_rounded_away or part in ("week", "month"):
        return False
    return len(moments) * (1 - n_seen / n_possible) >= LEAST_EVIDENCE


def _part(seconds: np.ndarray, part: str, zone: Any) -> np.ndarray:
    times = pd.DatetimeIndex(np.floor(seconds).astype(np.int64).view("M8[s]"))
    if zone is not None:
        times = times.tz_localize("UTC").tz_convert(zone)
    if part == "week":
        return times.isocalendar()["week"].to_numpy(int)
    return np.asarray(
        12 * times.year + times.month if part == "yearmonth" else getattr(times, part)
    )

"""Training, validation and test rows that share nothing."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.own_test import checked_test_rows
from tabdistill_lib.tables.budget import hold_out
from tabdistill_lib.tables.containers import Container
from tabdistill_lib.tables.frames import as_frame, find_column
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.kinds.people import FEWEST_PEOPLE, person_codes
from tabdistill_lib.tables.labelled import Columns, LabelledTable
from tabdistill_lib.tables.profile import ColumnProfile
from tabdistill_lib.tables.weights import weights_in

HELD_OUT_SHARE = 0.2
FEWEST_ROWS = 20


@dataclass(frozen=True)
class Split:
    """Distillers and encoders see `train`, choices see `validation`, and nothing sees `test`."""

    train: LabelledTable
    validation: pd.DataFrame
    test: pd.DataFrame
    whole: LabelledTable  # the table as it was given
    how: str
    # A number for each row's group, of the training, validation and test rows.
    groups: tuple[np.ndarray, np.ndarray, np.ndarray] | None = None
    validation_weights: np.ndarray | None = None
    test_weights: np.ndarray | None = None

    @property
    def description(self) -> str:
        sizes = map(len, (self.train, self.validation, self.test))
        return "{:,} training, {:,} validation and {:,} test rows ({})".format(*sizes, self.how)

    @cached_property
    def held_features(self) -> list[list[ColumnProfile]]:
        """Of the validation and the test rows, which every small table is scored on."""
        return [self.train.features_of(rows) for rows in (self.validation, self.test)]


def make_split(
    table: Any,
    target: Any,
    *,
    test: pd.DataFrame | None = None,
    group: Hashable | None = None,
    time: Hashable | None = None,
    task: str | None = None,
    kinds: KindOverrides | None = None,
    drop: Columns = None,
    weights: Hashable = None,
    seed: int = 0,
    by_person: bool = True,
) -> Split:
    """Hold out a fifth as test rows, unless `test` is given, then a fifth of the rest.

    Rows go by whole `group`s, or the latest by `time`. Otherwise they go by person, where people
    have several rows, or else at random within each class.
    """
    if group is not None and time is not None:
        raise TabdistillError("Split by a group or by time, not both.")
    frame = as_frame(table)
    whole = LabelledTable(frame, target, task, kinds, drop, weights)
    whole.container = Container.of(table)
    name = whole.target.name
    if len(whole) < FEWEST_ROWS:
        raise TabdistillError(
            f"Scoring needs at least {FEWEST_ROWS} rows with a target; there are {len(whole)}."
        )
    if not np.ptp(whole.labels):
        raise TabdistillError(f"The target {name!r} has one value, so there is nothing to score.")
    rng = np.random.default_rng([seed, 2])
    units, by, how = None, group if time is None else time, "at random"
    if by is not None:
        units, how = _units(frame.iloc[whole.given_positions], by, time is not None), f"by {by!r}"
    elif by_person and whole.people is not None and whole.people.max() + 1 >= FEWEST_PEOPLE:
        units, by = whole.people, whole.person_column
        how = f"by {by!r}, which identifies a person, so that nobody is on two sides"

    def part(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if units is None:
            held = hold_out(whole.strata[rows], round(HELD_OUT_SHARE * len(rows)), rng)
        else:
            held = _whole_units(units[rows], rng if time is None else None)
        if held.all() or not held.any():
            raise TabdistillError(
                f"Column {by!r} has too few values to split by."
                if units is not None
                else f"Every class of {name!r} has one row, so there is nothing to score."
            )
        return rows[~held], rows[held]

    rest, is_grouped = np.arange(len(whole)), units is not None and time is None
    if test is None:
        rest, test_rows = part(rest)
        test_groups = np.arange(0) if units is None else units[test_rows]
        held, how = whole.rows.iloc[test_rows], f"split {how}"
        test_weights = None if whole.weights is None else whole.weights[test_rows]
    else:
        held, test_rows = checked_test_rows(whole, test)
        test_groups, how = np.arange(len(held)), f"test rows as given, the others split {how}"
        test_weights = weights_in(test.iloc[test_rows], weights)
        if is_grouped and by in test.columns:
            test_groups, remark = _groups_of_own_test(frame, test.iloc[test_rows], by)
            how += remark
    train_rows, validation_rows = part(rest)
    train = whole.take(train_rows)
    train.require_features("Scoring")
    groups = None
    if is_grouped and units is not None:
        groups = units[train_rows], units[validation_rows], pd.factorize(test_groups)[0]
    validation_weights = None if whole.weights is None else whole.weights[validation_rows]
    validation = whole.rows.iloc[validation_rows]
    return Split(train, validation, held, whole, how, groups, validation_weights, test_weights)


def _units(rows: pd.DataFrame, name: Hashable, is_time: bool) -> np.ndarray:
    """A number for each row, the same for rows that must stay together."""
    role = "time" if is_time else "group"
    column = ColumnProfile(rows.iloc[:, find_column(rows, name, f"{role} column")])
    if not is_time:
        units = np.where(column.codes < 0, np.nan, column.codes)
    elif (moments := column.numbers if column.seconds is None else column.seconds) is not None:
        units = moments
    else:
        raise TabdistillError(f"The time column {name!r} holds neither dates nor numbers.")
    if n_missing := np.isnan(units).sum():
        raise TabdistillError(
            f"The {role} column {name!r} is missing in {n_missing:,} rows. Fill or drop them."
        )
    return units


def _whole_units(units: np.ndarray, rng: np.random.Generator | None) -> np.ndarray:
    """Whole units, in random order or from the last, until they are nearest to their share."""
    values, counts = np.unique(units, return_counts=True)
    order = np.arange(len(values))[::-1] if rng is None else rng.permutation(len(values))
    n_units = np.abs(np.cumsum(counts[order]) - HELD_OUT_SHARE * len(units)).argmin() + 1
    return np.isin(units, values[order[:n_units]])


def _groups_of_own_test(
    table: pd.DataFrame, test: pd.DataFrame, name: Hashable
) -> tuple[np.ndarray, str]:
    """Each test row's group, and what to say if the table has rows of those groups too."""
    both = pd.concat(
        [rows.iloc[:, find_column(rows, name, "group column")] for rows in (table, test)]
    )
    known, own = np.split(person_codes(ColumnProfile(both)), [len(table)])
    n_shared = np.isin(own, known[known >= 0]).sum()
    remark = f"; but {n_shared:,} test rows share their {name!r} with the table and so flatter it"
    return np.where(own < 0, -1 - np.arange(len(own)), own), remark * bool(n_shared)

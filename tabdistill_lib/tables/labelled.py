"""A user's table with its target, checked once for everything that learns from it."""

from collections.abc import Hashable, Iterable
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.containers import Container
from tabdistill_lib.tables.encoding import TableEncoder
from tabdistill_lib.tables.frames import (
    as_frame,
    find_column,
    names_a_column,
    with_labels,
    without_columns,
)
from tabdistill_lib.tables.kinds import Kind, KindOverrides, Survey
from tabdistill_lib.tables.kinds.people import person_codes
from tabdistill_lib.tables.kinds.survey import survey
from tabdistill_lib.tables.profile import ColumnProfile, profiles_of
from tabdistill_lib.tables.shared import SharedWork
from tabdistill_lib.tables.target import Target, has_target
from tabdistill_lib.tables.weights import weights_in

Columns = Hashable | Iterable[Hashable]

_REGRESSION_STRATA = 10


class LabelledTable:
    """The rows that have a target, with that target and the features' encoder fitted on them.

    `target` is a column's name, or the labels themselves, which then become the last column.
    The columns in `drop` are gone from `rows`, but still tell who is who. So is the column named
    by `weights`, if there is one. A row of weight 0 stands for nothing, and is left out.
    """

    def __init__(
        self,
        table: Any,
        target: Any,
        task: str | None = None,
        kinds: KindOverrides | None = None,
        drop: Columns = None,
        weights: Hashable = None,
    ) -> None:
        self.container = Container.of(table)
        frame = as_frame(self.container.stored if self.container else table)
        if names_a_column(target):
            at = find_column(frame, target)
        else:
            at, frame = frame.shape[1], with_labels(frame, target)
        labels = ColumnProfile(frame.iloc[:, at])
        usable = has_target(labels)
        if not usable.any():
            raise TabdistillError(f"The target {labels.name!r} is missing in every row.")
        if weights is not None and weights == labels.name:
            raise TabdistillError(f"{weights!r} is the target, so it cannot hold the weights.")
        self.weights_name, self.weights = weights, weights_in(frame, weights)
        if self.weights is not None:
            usable &= self.weights > 0
            self.weights = self.weights[usable]
        self.n_given, self.given_positions = len(frame), np.flatnonzero(usable)
        if not usable.all():
            frame = frame.iloc[self.given_positions]
            labels = ColumnProfile(frame.iloc[:, at])

        others = [position for position in range(frame.shape[1]) if position != at]
        columns = profiles_of(without_columns(frame, [at]))
        surveys = survey(columns, _of_features(kinds, frame, at))
        dropped = _positions_to_drop(frame, drop, at)
        self.dropped = [frame.columns[position] for position in dropped]
        weights_at = frame.shape[1] if self.weights is None else find_column(frame, weights)
        self.weights_position = weights_at - sum(position < weights_at for position in dropped)
        gone = {*dropped, weights_at} - {frame.shape[1]}
        self.rows = without_columns(frame, gone) if gone else frame
        self.target_position = at - sum(position < at for position in gone)
        kept = [place for place, position in enumerate(others) if position not in gone]
        self.surveys = [surveys[place] for place in kept]
        self.person_column, self.people = _people(columns, surveys)
        self._fit(labels, [columns[place] for place in kept], task)

    def _fit(self, labels: ColumnProfile, features: list[ColumnProfile], task: str | None) -> None:
        self.target = Target(labels, task, self.weights)
        self.labels = self.target.encode(labels)
        self.features = features
        self.encoder = TableEncoder(features, self.surveys)
        self.shared = SharedWork()

    def __len__(self) -> int:
        return len(self.rows)

    def __getstate__(self) -> dict[str, Any]:
        """Without the profiles, which would double what travels to a worker."""
        return {name: value for name, value in vars(self).items() if name != "features"}

    @cached_property
    def features(self) -> list[ColumnProfile]:
        return profiles_of(without_columns(self.rows, [self.target_position]))

    @cached_property
    def strata(self) -> np.ndarray:
        """Each row's class or, for regression, its tenth of the target's range by rank."""
        if self.target.task == "classification":
            return self.labels
        edges = np.quantile(self.labels, np.arange(1, _REGRESSION_STRATA) / _REGRESSION_STRATA)
        return np.unique(np.searchsorted(edges, self.labels), return_inverse=True)[1]

    @property
    def weights_or_ones(self) -> np.ndarray:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def total_weight(self) -> float:
        return len(self) if self.weights is None else float(self.weights.sum())

    @property
    def kinds(self) -> pd.Series:
        """Of each column but the target, as `column_kinds` gives them."""
        names = [column.name for column in self.features]
        return pd.Series([each.kind for each in self.surveys], names, name="kind", dtype=object)

    @property
    def unused(self) -> list[str]:
        """Each column that is no feature, with the reason. Quoted, not to steer a terminal."""
        reasons = [*self.encoder.unused, *((name, "dropped") for name in self.dropped)]
        return [f"{name!r} ({reason})" for name, reason in reasons]

    def take(self, positions: np.ndarray) -> "LabelledTable":
        """Some rows as a table of their own: the same kinds, with the encoding fitted anew."""
        part = copy(self)
        vars(part).pop("strata", None)
        part.rows = rows = self.rows.iloc[positions]
        part.n_given, part.given_positions = len(rows), np.arange(len(rows))
        part.people = None if self.people is None else self.people[positions]
        part.weights = None if self.weights is None else self.weights[positions]
        part._fit(self.target_of(rows), self.features_of(rows), self.target.task)
        return part

    def features_of(self, rows: pd.DataFrame) -> list[ColumnProfile]:
        """Of any rows that have this table's columns, as are the three methods below."""
        if rows is self.rows:
            return self.features
        return profiles_of(without_columns(rows, [self.target_position]))

    def target_of(self, rows: pd.DataFrame) -> ColumnProfile:
        return ColumnProfile(rows.iloc[:, self.target_position])

    def labels_of(self, rows: pd.DataFrame) -> np.ndarray:
        return self.target.encode(self.target_of(rows))

    def encode(self, rows: pd.DataFrame) -> Coded:
        return self.encoder.encode(self.features_of(rows), len(rows))

    def matrix_of(self, rows: pd.DataFrame) -> np.ndarray:
        return self.encode(rows).to_matrix()

    def require_features(self, work: str) -> None:
        """Refuse `work` where no column can be learnt from."""
        if not self.encoder.width:
            reasons = ", ".join(self.unused[:10])
            raise TabdistillError(
                f"{work} needs a feature, and the table has none besides the target"
                + (f": {reasons}. Override a column's kind to use it." if reasons else ".")
            )


def _positions_to_drop(frame: pd.DataFrame, drop: Columns, target_position: int) -> list[int]:
    if drop is None:
        return []
    known = list(frame.columns)
    is_one = isinstance(drop, str) or (isinstance(drop, tuple) and drop in known)
    names = list(drop) if isinstance(drop, Iterable) and not is_one else [drop]
    for name in names:
        if name not in known:
            raise unknown_name("column to drop", name, known)
    if known[target_position] in names:
        raise TabdistillError(f"{known[target_position]!r} is the target, so it cannot be dropped.")
    return [position for position, name in enumerate(known) if name in names]


def _of_features(kinds: KindOverrides | None, frame: pd.DataFrame, at: int) -> KindOverrides | None:
    if kinds is None or frame.columns[at] not in kinds:
        return kinds
    if isinstance(kinds, pd.Series) and kinds.index.equals(frame.columns):
        return kinds[np.arange(len(kinds)) != at]
    raise TabdistillError(f"{frame.columns[at]!r} is the target: set the task, not its kind.")


def _people(
    columns: list[ColumnProfile], surveys: list[Survey]
) -> tuple[Hashable, np.ndarray | None]:
    """The column that tells the most people apart, of those in which people have several rows.

    With it comes a number for each row's person. A row of nobody known has a number of its own.
    """
    found = []
    for column, own in zip(columns, surveys, strict=True):
        if not (own.is_personal and own.kind is Kind.IDENTIFIER):
            continue
        codes = person_codes(column)
        sizes = np.bincount(codes + 1)[1:]
        # A few namesakes are no sign that people come back.
        if sizes[sizes > 1].sum() >= len(codes) / 10:
            found.append((np.count_nonzero(sizes), column.name, codes))
    if not found:
        return None, None
    _, name, codes = max(found, key=lambda each: each[0])
    return name, np.where(codes < 0, -1 - np.arange(len(codes)), codes)

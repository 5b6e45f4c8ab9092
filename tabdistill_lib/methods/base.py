"""The base classes: they check input and restore containers, so a method is only its algorithm."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, ClassVar, Self, TypeAlias, dataclass_transform

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from tabdistill_lib.errors import TabdistillError, TabdistillWarning
from tabdistill_lib.extras import require_extra
from tabdistill_lib.interrupts import stoppable
from tabdistill_lib.methods.copies import CopyGuard
from tabdistill_lib.methods.options import check_option
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import nearest_weights
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.budget import check_size, row_budget
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.decoding.decoder import Decoder
from tabdistill_lib.tables.frames import without_columns
from tabdistill_lib.tables.kinds import KindOverrides
from tabdistill_lib.tables.labelled import Columns, LabelledTable
from tabdistill_lib.tables.limits import check_memory

Made: TypeAlias = tuple[Coded, np.ndarray]  # rows and their labels, coded as a problem's are

COMMON_OPTIONS = ("ratio", "n_rows", "task", "kinds", "drop", "weights", "seed")


@dataclass_transform(kw_only_default=True, eq_default=False)
class _FieldsAreOptions:
    """Makes a subclass's annotated fields its keyword options, which scikit-learn then finds."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        dataclass(cls, kw_only=True, eq=False, repr=False)


class Distiller(_FieldsAreOptions, BaseEstimator, ABC):
    """A scikit-learn style estimator that turns a table into a smaller one."""

    traits: ClassVar[Traits]
    real_rows: ClassVar[bool]
    # To be raised when shared code, such as the encoding, changes what every subclass returns.
    base_version: ClassVar[int]

    ratio: float | None = None
    n_rows: int | None = None
    task: str | None = None
    kinds: KindOverrides | None = None
    drop: Columns = None
    weights: Hashable = None
    seed: int = 0

    def fit(self, X: Any, y: Any) -> Self:
        """Do the work that does not depend on size. `y` is the labels, or a column of `X`."""
        self.check()
        return self.fit_labelled(self.read(X, y))

    def sample(self, n_rows: int) -> Any:
        """A table of `n_rows`, target included. Earlier calls do not change the result."""
        return self.as_table(self.result(n_rows), warn=True)

    def result(self, n_rows: int) -> Result[pd.DataFrame]:
        """As `sample`, with the weights apart, the notes, and whether these are random rows."""
        check_is_fitted(self)
        check_size(None, n_rows)
        with stoppable():
            small = self._table_of(n_rows, np.random.default_rng([self.seed, 1]))
        if self.weights is None:
            return replace(small, weights=None)
        if small.weights is None or not (np.isfinite(small.weights) & (small.weights > 0)).all():
            raise TabdistillError(f"{self.traits.name} must give each row a weight above 0.")
        return replace(small, weights=small.weights * (self._total_weight / small.weights.sum()))

    def as_table(self, small: Result[pd.DataFrame], *, warn: bool = False) -> Any:
        """Of the type that came in, with any weights. `warn` is for a caller who sees no notes."""
        if warn and small.fell_back:
            warnings.warn(" ".join(small.notes), TabdistillWarning, stacklevel=3)
        rows = small.rows.copy(deep=False)
        if small.weights is not None:
            rows.insert(self._weights_position, self.weights, small.weights)
        return self._container.restore(rows, changed=self.weights) if self._container else rows

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """Distil to `ratio` or `n_rows`, and return the containers that were given.

        The estimator is left unfitted, so a pipeline that is saved holds no rows.
        """
        check_size(self.ratio, self.n_rows)
        self.check()
        if self.weights is not None:
            raise TabdistillError("A pipeline's step cannot hand weights on. Call distill instead.")
        self._forget()
        table = self.read(X, y)
        size = row_budget(table.n_given, len(table), self.ratio, self.n_rows)
        fitted = clone(self).fit_labelled(table)
        container, fitted._container = fitted._container, None
        small = fitted.sample(size)
        features = without_columns(small, [table.target_position])
        labels = small.iloc[:, table.target_position]
        if container:
            features = container.restore(features)
        elif sparse.issparse(X):
            features = type(X)(features.to_numpy())
        elif not isinstance(X, pd.DataFrame):
            features = features.to_numpy()
        if isinstance(y, pd.Series):
            return features, labels.rename(y.name)
        return features, labels.to_frame() if isinstance(y, pd.DataFrame) else labels.to_numpy()

    def read(self, X: Any, y: Any) -> LabelledTable:
        return LabelledTable(X, y, self.task, self.kinds, self.drop, self.weights)

    def fit_labelled(self, table: LabelledTable) -> Self:
        """`fit`, on a table that is already checked."""
        self.check()
        self._forget()
        if self.weights is not None and self.weights in table.rows.columns:
            raise TabdistillError(f"{self.weights!r} cannot hold both the weights and a feature.")
        self._total_weight, self._weights_position = table.total_weight, table.weights_position
        self._container = (
            table.container if self.real_rows else table.container and table.container.emptied()
        )
        with stoppable():
            self._prepare(table)
        self._is_fitted = True
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return vars(self).get("_is_fitted", False)

    def own_options(self) -> dict[str, Any]:
        """The options other than the size, the seed and how to read the table."""
        options = self.get_params(deep=False)
        return {name: value for name, value in options.items() if name not in COMMON_OPTIONS}

    def check(self) -> None:
        """Refuse a bad option or a missing extra, before any work."""
        if not isinstance(getattr(self, "traits", None), Traits):
            raise TabdistillError(f'{type(self).__name__} needs traits = Traits(name="...").')
        if not isinstance(self.seed, Integral) or not 0 <= int(self.seed) < 2**32:
            raise TabdistillError(f"The seed must be a whole number from 0; got {self.seed!r}.")
        for name, value in Distiller.own_options(self).items():
            check_option(type(self), name, value)
        if self.weights is not None and not self.traits.weights:
            raise TabdistillError(
                f"{self.traits.name} gives no weights. `tabdistill methods` shows which methods do."
            )
        if isinstance(self.weights, bool) or not isinstance(self.weights, Hashable):
            raise TabdistillError('Give the weights as a column\'s name, as in weights="weight".')
        require_extra(self.traits.extra, self.traits.name)

    def _forget(self) -> None:
        for name in vars(self).keys() - self.get_params(deep=False).keys():
            delattr(self, name)

    def _prepare(self, table: LabelledTable) -> None:
        name = self.traits.name
        table.require_features(name)
        check_memory(
            self._memory_needed(table),
            f"{name} on {len(table):,} rows by {table.encoder.width:,} encoded columns",
            "The method 'random' needs next to none.",
        )
        self._learn(self._problem_of(table))

    def _problem_of(self, table: LabelledTable) -> Problem:
        return Problem.of(table)

    def _learn(self, problem: Problem) -> None:
        self.problem_ = problem
        self._fit(problem, np.random.default_rng([self.seed, 0]))
        if self.traits.keeps == "model":
            self.problem_ = problem.take(np.arange(0))

    def _memory_needed(self, table: LabelledTable) -> float:
        """Bytes at the peak, beyond the table itself."""
        return 24.0 * len(table) * table.encoder.width

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        """The algorithm's work that all sizes share."""

    @abstractmethod
    def _table_of(self, n_rows: int, rng: np.random.Generator) -> Result[pd.DataFrame]: ...


class Selector(Distiller):
    """A method that returns some of the table's own rows, untouched and in their order.

    A subclass sets `traits` and writes `_select`, which sees the table as `self.problem_`.
    """

    real_rows, base_version = True, 1

    def fit_labelled(self, table: LabelledTable) -> Self:
        super().fit_labelled(table).table_ = table
        return self

    def _table_of(self, n_rows: int, rng: np.random.Generator) -> Result[pd.DataFrame]:
        table: LabelledTable = self.table_
        if row_budget(table.n_given, len(table), None, n_rows) == len(table):
            return Result(table.rows.copy(), weights=table.weights_or_ones)
        chosen = Result.of(self._select(n_rows, rng))
        positions = np.unique(chosen.rows)
        is_whole = positions.dtype.kind in "iu" and np.shape(chosen.rows) == positions.shape == (
            n_rows,
        )
        if not (is_whole and 0 <= positions[0] <= positions[-1] < len(table)):
            raise TabdistillError(
                f"{self.traits.name} must select {n_rows:,} different positions from 0 to "
                f"{len(table) - 1:,}, and gave {np.asarray(chosen.rows).ravel()[:8].tolist()}..."
            )
        weights = None if chosen.weights is None else chosen.weights[np.argsort(chosen.rows)]
        if weights is None and self.weights is not None:
            weights = nearest_weights(self.problem_, positions)
        return replace(chosen.with_rows(table.rows.iloc[positions].copy()), weights=weights)

    @abstractmethod
    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray | Result[np.ndarray]:
        """The positions of `n_rows` different rows, fewer than there are."""


class Synthesizer(Distiller):
    """A method that makes rows up.

    A subclass sets `traits` and writes `_synthesize`. Whatever numbers that gives are brought into
    range and under the table's rules, and identifiers get new values.
    """

    real_rows, base_version = False, 2

    def _problem_of(self, table: LabelledTable) -> Problem:
        if len(table) < 2:
            raise TabdistillError(f"{self.traits.name} needs at least 2 rows with a target.")
        self.decoder_, problem = Decoder(table), Problem.of(table)
        self._guard = CopyGuard(problem, self.seed) if self.traits.avoids_copies else None
        return problem

    def _table_of(self, n_rows: int, rng: np.random.Generator) -> Result[pd.DataFrame]:
        made, decoder = Result.of(self._synthesize(n_rows, rng)), self.decoder_
        rows, labels = made.rows
        if not (len(rows) == len(labels) == n_rows and np.isfinite(rows.numbers).all()):
            raise TabdistillError(
                f"{self.traits.name} must make {n_rows:,} rows of finite numbers, with labels."
            )
        rows, labels = decoder.settle(rows), decoder.settle_labels(np.asarray(labels))
        if self._guard:
            new = self._guard.without_copies(rows, labels, decoder.settle, rng)
            rows, made = new.rows, made.with_rows(None, *new.notes, **new.measures)
        return made.with_rows(decoder.decode(rows, labels))

    @abstractmethod
    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Made | Result[Made]:
        """`n_rows` rows and their labels, coded as the problem's are."""


def draw_seed(rng: np.random.Generator) -> int:
    """A seed for a library that takes no generator."""
    return int(rng.integers(2**31 - 1))

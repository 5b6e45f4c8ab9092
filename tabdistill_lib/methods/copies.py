"""Keep exact copies of training rows out of a made-up table."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.tables.budget import members_of
from tabdistill_lib.tables.coded import Coded

# Values come from the row's own class at first. A class of one row needs the whole table's.
_TRIES_IN_CLASS, _TRIES = 5, 30
_SPARE_VALUES = 64  # of each column, in each class
# A row that only went through single precision still counts as a copy.
_DECIMALS = 4


class CopyGuard:
    """Knows the real rows by their hashes alone, and has some spare values of each column."""

    def __init__(self, real: Problem, seed: int) -> None:
        self._counts = pd.Series(real.rows.hashes(real.labels, _DECIMALS)).value_counts()
        self._repeated_share = self._counts[self._counts > 1].sum() / len(real)
        members, rng = members_of(real.strata), np.random.default_rng([seed, 5])
        self._highest_labels = np.array([real.labels[rows].max() for rows in members])

        def spare(values: np.ndarray) -> np.ndarray:
            """Each column from rows of its own: classes by values by columns."""
            shape = _SPARE_VALUES, values.shape[1]
            return np.array([np.take_along_axis(values, rng.choice(r, shape), 0) for r in members])

        self._numbers, self._codes = spare(real.rows.numbers), spare(real.rows.codes)

    def without_copies(
        self,
        rows: Coded,
        labels: np.ndarray,
        settle: Callable[[Coded], Coded],
        rng: np.random.Generator,
    ) -> Result[Coded]:
        """`rows`, with their copies changed in place.

        Fresh real rows would repeat training rows about as often as those repeat each other, so
        that share of copies may stay: those of the commonest rows, and none of a row that occurs
        once. In any other copy, each value is drawn again with chance one half, until it is new.
        """
        twins = self._twins(rows, labels)
        n_copies = int(np.count_nonzero(twins))
        n_allowed = min(round(len(rows) * self._repeated_share), int((twins > 1).sum()))
        pending = np.argsort(-twins, kind="stable")[n_allowed:n_copies]
        n_strata = len(self._highest_labels)
        for attempt in range(_TRIES):
            if not len(pending):
                break
            strata = np.searchsorted(self._highest_labels, labels[pending]).clip(max=n_strata - 1)
            if attempt >= _TRIES_IN_CLASS:
                strata = rng.integers(n_strata, size=len(pending))
            numbers = _mixed(rows.numbers[pending], self._numbers, strata, rng)
            codes = _mixed(rows.codes[pending], self._codes, strata, rng)
            trial = settle(Coded(numbers, codes, rows.level_counts))
            is_new = self._twins(trial, labels[pending]) == 0
            done, pending = pending[is_new], pending[~is_new]
            rows.numbers[done], rows.codes[done] = trial.numbers[is_new], trial.codes[is_new]
        n_left = n_allowed + len(pending)
        notes = []
        if n_changed := n_copies - n_left:
            notes.append(
                f"{n_changed:,} made-up rows equalled real ones, so some of their values were "
                "drawn again. They may still lie close to those rows."
            )
        if n_left:
            notes.append(
                f"{n_left:,} made-up rows equal real ones, which repeat in the table or have "
                "no alternative among its values."
            )
        return Result(rows, tuple(notes), measures={"copies_changed": n_changed})

    def _twins(self, rows: Coded, labels: np.ndarray) -> np.ndarray:
        return self._counts.reindex(rows.hashes(labels, _DECIMALS), fill_value=0).to_numpy()


def _mixed(
    values: np.ndarray, spare: np.ndarray, strata: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    places = rng.integers(_SPARE_VALUES, size=values.shape)
    drawn = spare[strata[:, None], places, np.arange(values.shape[1])]
    return np.where(rng.random(values.shape) < 0.5, drawn, values)

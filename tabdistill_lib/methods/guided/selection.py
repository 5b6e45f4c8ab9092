"""Grow a subset round by round, so that students trained on it follow the teacher."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from tabdistill_lib.methods.guided.examples import Examples, row_products
from tabdistill_lib.methods.guided.gains import Gains, estimate_gains
from tabdistill_lib.methods.guided.linear import LinearAnchor
from tabdistill_lib.methods.guided.quotas import Quotas
from tabdistill_lib.methods.guided.recipe import Recipe
from tabdistill_lib.methods.guided.students import Forest, Students
from tabdistill_lib.methods.sampling import weighted_sample
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.budget import stratified_sample

_RANDOM_START = 0.06
_MEMORY = 0.7
_SHORTLIST_PER_PICK, _SHORTLIST_POWER = 8, 3
_SHORTLIST_PART = 800
_FEWEST_ROWS_A_ROUND, _ROWS_A_ROUND_PER_PICK = 24_000, 4


@dataclass(frozen=True)
class Lesson:
    """The rows to choose from, and what the teacher says of them."""

    examples: Examples
    strata: np.ndarray
    taught: np.ndarray  # the predictions for the students to match
    noise: np.ndarray  # how far each label lies from what could be predicted, squared
    anchor: LinearAnchor
    effort: float
    recipe: Recipe
    # In place of the usual students: from the chosen rows, predictions for some rows.
    student: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None


def choose_rows(
    lesson: Lesson,
    n_rows: int,
    rounds: int | None,
    rng: np.random.Generator,
    fewest: Mapping[int, int] | None = None,
) -> np.ndarray:
    """The positions of `n_rows` rows. Every stratum has one, if there are that many.

    `fewest` gives some classes the number of rows that they must have.
    """
    examples, size = lesson.examples, lesson.effort**0.5
    rounds = rounds or round(12 * lesson.effort)
    n_first = min(n_rows, max(round(_RANDOM_START * n_rows), len(np.unique(lesson.strata))))
    chosen = stratified_sample(lesson.strata, n_first, rng)
    batches, quotas = _Batches(lesson, chosen, n_rows), Quotas(examples, fewest or {}, n_rows)
    remembered = np.full_like(lesson.taught, np.nan)
    # Batches shrink, since no later round can mend the last one's mistakes.
    sizes = n_first + np.rint((n_rows - n_first) * np.linspace(0, 1, rounds + 1) ** 0.8)
    for count in progress([int(step) for step in np.diff(sizes) if step], "choosing rows"):
        free = np.delete(np.arange(len(examples)), chosen)
        n_free = min(len(free), max(_FEWEST_ROWS_A_ROUND, _ROWS_A_ROUND_PER_PICK * n_rows))
        drawn = np.union1d(rng.choice(free, n_free, replace=False), quotas.candidates(free, rng))
        rows = np.concatenate([chosen, drawn])
        seen = examples.take(rows)
        if lesson.student:
            leaves = Forest(examples.take(chosen), lesson.recipe, size, rng).predict(seen.points)[1]
            now = lesson.student(chosen, rows)
        else:
            now, leaves = Students(examples.take(chosen), lesson.recipe, size, rng).predict(
                seen.points
            )
        quotas.heed(now, lesson.taught[rows])
        # Earlier students damp the quirks of these, which more rows would not cure.
        before = remembered[rows]
        remembered[rows] = now = np.where(np.isnan(before), now, now + _MEMORY * (before - now))
        gains = estimate_gains(
            seen, len(chosen), lesson.taught[rows], lesson.noise[rows], now, leaves, lesson.recipe
        )
        owed = quotas.owed(seen.labels, gains.gain, len(chosen), count, rng)
        chosen = np.concatenate(
            [chosen, rows[batches.pick(seen, gains, len(chosen), count, owed, rng)]]
        )
    return chosen


class _Batches:
    """Picks each batch greedily, so that two rows do not mend the same error twice."""

    def __init__(self, lesson: Lesson, chosen: np.ndarray, n_rows: int) -> None:
        self._anchor = lesson.anchor
        self._weight = lesson.recipe.linear_weight / n_rows
        whitened, residuals = self._anchor.factors(lesson.examples.take(chosen))
        self._gradient = whitened.T @ residuals

    def pick(
        self,
        seen: Examples,
        gains: Gains,
        n_chosen: int,
        count: int,
        owed: np.ndarray,
        rng: np.random.Generator,
    ) -> np.ndarray:
        """`count` rows, of which the `owed` ones are settled."""
        if len(owed):
            whitened, residuals = self._anchor.factors(seen.take(owed))
            self._gradient += whitened.T @ residuals
        if not (count := count - len(owed)):
            return owed
        free = np.setdiff1d(np.arange(n_chosen, len(seen)), owed, assume_unique=True)
        hopes = gains.gain[free].clip(0).astype(float) ** _SHORTLIST_POWER
        promising = weighted_sample(hopes, min(len(hopes), _SHORTLIST_PER_PICK * count), rng)
        # Rows of no use to the trees may be just what the linear model needs.
        shortlist = free[np.union1d(promising, rng.choice(len(hopes), count, replace=False))]
        # In parts, to stay linear in the batch. Leaf order keeps rivals in the same part.
        shortlist = shortlist[np.argsort(gains.leaves[0, shortlist], kind="stable")]
        n_parts = max(1, min(count, len(shortlist) // _SHORTLIST_PART))
        shares = map(len, np.array_split(np.arange(count), n_parts))
        parts = zip(np.array_split(shortlist, n_parts), shares, strict=True)
        return np.concatenate([owed, *(self._greedy(seen, gains, *part) for part in parts)])

    def _greedy(self, seen: Examples, gains: Gains, rows: np.ndarray, count: int) -> np.ndarray:
        whitened, residuals = self._anchor.factors(seen.take(rows))
        own_length = row_products(whitened, whitened) * row_products(residuals, residuals)
        growth = 2 * row_products(whitened @ self._gradient, residuals) + own_length
        worth = gains.gain[rows] - self._weight * growth
        leaves, pulls = np.ascontiguousarray(gains.leaves[:, rows]), gains.pull[rows]
        tree_stakes = pulls * (gains.reach[rows] / len(leaves))[:, None]
        linear_stakes = 2 * self._weight * residuals
        picks = np.empty(count, dtype=np.intp)
        for step in range(count):
            picks[step] = best = worth.argmax()
            shared_leaves = (leaves == leaves[:, best, None]).sum(axis=0, dtype=np.uint8)
            worth -= shared_leaves * tree_stakes.dot(pulls[best])
            worth -= whitened.dot(whitened[best]) * linear_stakes.dot(residuals[best])
            worth[best] = -np.inf
        self._gradient += whitened[picks].T @ residuals[picks]
        return rows[picks]

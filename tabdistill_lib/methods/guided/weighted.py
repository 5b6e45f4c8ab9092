"""Rows for a weighted fit: the surprising ones, each standing for the rows like it."""

import numpy as np
import xgboost

from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.guided.examples import Examples, row_products
from tabdistill_lib.methods.guided.rare import Risks
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import (
    by_importance,
    inclusion_chances,
    shares_by,
    systematic_sample,
)
from tabdistill_lib.progress import progress

_START, _ROUNDS = 0.4, 6
_STUDENT = {
    "objective": "binary:logistic",
    "max_depth": 4,
    "eta": 0.4,
    "max_bin": 64,
    "colsample_bynode": 0.6,
}
# Counted only in part, so that a row drawn to fill a gap weighs enough to close it.
_LATER_CHANCES = 0.4


def surprising_rows(
    problem: Problem,
    predicted: np.ndarray,
    n_rows: int,
    rng: np.random.Generator,
) -> Result[np.ndarray]:
    """Drawn in proportion to sqrt(|y - p|² + p (1 - p)), for predictions p.

    That is about the length of a row's gradient, which is the choice that leaves the least noise
    in a weighted sum of gradients. The second term keeps well-predicted rows from great weights.
    """
    missed = (
        Examples(np.empty((len(problem), 0)), problem.labels, problem.n_classes).outputs()
        - predicted
    )
    squared = row_products(missed, missed)
    doubt = row_products(predicted, 1 - predicted) if problem.n_classes else squared.mean()
    importance = np.sqrt(squared + doubt)
    importance = np.maximum(importance, 0.1 * importance.mean() or 1)
    chances = inclusion_chances(importance * problem.weights_or_ones, n_rows)
    shares = shares_by(np.bincount(problem.strata, chances), problem.strata, n_rows)
    # Weighted input is often one batch after another, and its order keeps each batch's share.
    return by_importance(problem, importance, np.arange(len(problem)), shares, rng)


def weighted_events(
    problem: Problem, examples: Examples, risks: Risks, n_rows: int, rng: np.random.Generator
) -> Result[np.ndarray]:
    """Every event, up to half of the rows, and other rows by their risk.

    Trees find the gaps between such rows, and predict events there. So most of the other rows are
    drawn in rounds, where a student of the rows so far predicts too high.
    """
    given, risk, is_event = problem.weights_or_ones, risks.out_of_fold, problem.labels == 1
    others = np.flatnonzero(~is_event)
    n_events = max(min(is_event.sum(), n_rows // 2), n_rows - len(others))
    n_first = int(np.ceil(_START * (n_rows - n_events)))
    importance = np.where(is_event, 1 - risk, risk**0.6) + 1e-6
    order = np.argsort(risk, kind="stable") if problem.weights is None else np.arange(len(problem))
    first = by_importance(problem, importance, order, np.array([n_first, n_events]), rng)
    assert first.weights is not None
    chosen, of_events = first.rows, first.weights[n_first:]
    chances = np.zeros(len(problem))
    chances[others] = inclusion_chances((importance * given)[others], n_first)

    def weights() -> np.ndarray:
        own, found = chosen[~is_event[chosen]], np.empty(len(chosen))
        inverse = given[own] / np.minimum(chances[own], 1)
        found[~is_event[chosen]] = inverse * given[others].sum() / inverse.sum()
        found[is_event[chosen]] = of_events
        return found

    totals = np.linspace(len(chosen), n_rows, _ROUNDS + 1).round().astype(int)
    for count in progress([step for step in np.diff(totals) if step], "choosing rows"):
        training = xgboost.QuantileDMatrix(
            examples.points[chosen], examples.labels[chosen], weight=weights(), max_bin=64
        )
        student = xgboost.train(_STUDENT | {"seed": draw_seed(rng)}, training, 25)
        free = order[~is_event[order] & ~np.isin(order, chosen)]
        excess = (student.inplace_predict(examples.points[free]) - risks.taught[free]).clip(1e-6)
        now = inclusion_chances(given[free] * excess**0.85, count)
        chances[free] += _LATER_CHANCES * now
        chosen = np.r_[chosen, free[systematic_sample(now, np.arange(len(free)), rng)]]
    return Result(chosen, weights=weights())

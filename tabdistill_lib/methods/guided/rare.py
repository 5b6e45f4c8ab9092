"""Rows for a table of two classes, of which one is rare.

A squared error hardly sees such a class, and rewards predicting it too seldom. So errors count
here in relation to the risk, and the rare class gets as many rows as it takes for the students to
predict its true rate.

That suits a bold learner. A cautious one, which tuning picks when the signal is weak, predicts
nearer to the share of events in its rows. So the weaker the signal, the nearer the rows stay to a
plain sample.
"""

from collections.abc import Callable

import numpy as np
import xgboost
from scipy.stats import mannwhitneyu
from sklearn.linear_model import LogisticRegression

from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.guided.examples import Examples, predict
from tabdistill_lib.methods.guided.recipe import CLASSIFICATION
from tabdistill_lib.methods.guided.students import Forest
from tabdistill_lib.methods.sampling import inclusion_chances, systematic_sample, weighted_sample
from tabdistill_lib.progress import progress

FEWEST_EVENTS = 5

_FOLDS, _MOST_TAUGHT_EVENTS, _OTHERS_PER_EVENT = 5, 2_000, 10
_BOOSTING = {"objective": "binary:logistic", "max_bin": 64}
_TEACHER = {"eta": 0.08, "max_depth": 4, "subsample": 0.7, "colsample_bynode": 0.4, "lambda": 3}
_START, _ROUNDS, _MEMORY, _FOREST_SHARE = 0.4, 10, 0.4, 0.35
# Of the true rate. Learners that train for longer than the students predict lower.
_AIMS = (1.05, 1.15)
# The teacher's AUROC at which a signal counts as weak, and as strong.
_WEAK_AND_STRONG = (0.75, 0.9)
# A cautious booster cannot split fewer events, and predicts their share for every row.
_FEWEST_TO_SPLIT, _MOST_EXCESS = 12, 1.3
_FEWEST_ROWS_A_ROUND, _ROWS_A_ROUND_PER_PICK = 30_000, 4

Student = Callable[[Examples, np.ndarray], np.ndarray]


class Risks:
    """Each row's chance of being an event, by boosters that see every event and some other rows."""

    def __init__(self, examples: Examples, weights: np.ndarray, rng: np.random.Generator) -> None:
        events, others = (rng.permutation(np.flatnonzero(examples.labels == y)) for y in (1, 0))
        n_folds = _FOLDS if len(events) < _MOST_TAUGHT_EVENTS else 2
        fold_of = np.empty(len(examples), dtype=int)
        fold_of[np.r_[events, others]] = np.arange(len(examples)) % n_folds
        pooled, unseen = np.zeros((2, len(examples)))
        for fold in progress(range(n_folds), "teacher"):
            own = events[fold_of[events] != fold][:_MOST_TAUGHT_EVENTS]
            rest = others[fold_of[others] != fold]
            rest = rest[
                weighted_sample(weights[rest], min(len(rest), _OTHERS_PER_EVENT * len(own)), rng)
            ]
            settings = _BOOSTING | _TEACHER | {"seed": draw_seed(rng)}
            booster = xgboost.train(settings, examples.take(np.r_[own, rest]).binned(64), 80)
            margins = booster.inplace_predict(examples.points, predict_type="margin")
            pooled += margins / n_folds
            unseen[fold_of == fold] = margins[fold_of == fold]
        ranked = mannwhitneyu(unseen[events], unseen[others[:20_000]], alternative="greater")
        self.are_informative = ranked.pvalue < 0.1
        auroc = ranked.statistic / (len(events) * len(others[:20_000]))
        self.strength = float(np.interp(auroc, _WEAK_AND_STRONG, (0, 1)))
        # The boosters saw too many events, which this line from margin to risk undoes.
        line = LogisticRegression(C=1e3, tol=1e-8).fit(
            unseen[:, None], examples.labels, weights / weights.mean()
        )
        self.out_of_fold, pooled = (line.predict_proba(m[:, None])[:, 1] for m in (unseen, pooled))
        self.taught = (self.out_of_fold + pooled) / 2


def choose_for_events(
    examples: Examples,
    weights: np.ndarray,
    risks: Risks,
    n_rows: int,
    fewest_events: int,
    student: Student | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """The positions of `n_rows` rows that need no weights."""
    is_event, risk = examples.labels == 1, risks.out_of_fold
    rate = np.average(is_event, weights=weights)
    # Drawn by risk alone, and not by label, rows keep each risk true.
    sizes = weights * np.sqrt(risk * (1 - risk))
    share = sizes[is_event].sum() / sizes.sum()
    aim = np.interp(risks.strength, (0, 1), _AIMS)
    n_first = max(1, round(_START * n_rows))
    chosen = systematic_sample(inclusion_chances(sizes, n_first), np.lexsort((risk, is_event)), rng)
    remembered = np.full(len(examples), np.nan)
    totals = n_first + np.rint((n_rows - n_first) * np.linspace(0, 1, _ROUNDS + 1) ** 0.8)
    for count in progress([int(step) for step in np.diff(totals) if step], "choosing rows"):
        free = np.delete(np.arange(len(examples)), chosen)
        n_seen = max(_FEWEST_ROWS_A_ROUND, _ROWS_A_ROUND_PER_PICK * n_rows)
        events, others = (
            rng.permutation(free[is_event[free] == y])[:n_seen] for y in (True, False)
        )
        seen, taken = np.r_[events, others], examples.take(chosen)
        now = (
            student(taken, examples.points[seen])[:, 0]
            if student
            else _students(taken, examples.points[seen], rng)
        )
        # The free rows lack the chosen ones' risk, so the teacher is the measure, on the same rows.
        thinning = np.bincount(is_event[free], minlength=2) / np.maximum(
            [len(others), len(events)], 1
        )
        counted = weights[seen] * thinning[examples.labels[seen]]
        too_high = np.clip(counted @ now / (counted @ risks.taught[seen]) / aim, 0.2, 5)
        before = remembered[seen]
        remembered[seen] = now = np.where(np.isnan(before), now, now + _MEMORY * (before - now))
        lack = (risks.taught[seen] - now) / (risks.taught[seen] + now + rate) ** 0.35

        n_after, n_kept = len(chosen) + count, is_event[chosen].sum()
        wanted = (share * n_after - n_kept) / too_high**2
        share /= too_high**0.15
        most = count // 2
        if share * n_rows < _FEWEST_TO_SPLIT:
            most = min(most, int(_MOST_EXCESS * rate * n_after) - n_kept)
        fewest = max(np.ceil(fewest_events * n_after / n_rows) - n_kept, count - len(others), 0)
        n_events = int(min(max(min(wanted + rng.random(), most), fewest), len(events), count))
        too_low, over = lack[: len(events)].clip(0) ** 2, (-lack[len(events) :]).clip(0) ** 2
        plain = risk[others] ** 0.3
        mixed = risks.strength * _as_shares(over) + (1 - risks.strength) * _as_shares(plain)
        for rows, need, n_new in ((events, too_low, n_events), (others, mixed, count - n_events)):
            if n_new:
                chosen = np.r_[chosen, rows[weighted_sample(need, n_new, rng)]]
    return chosen


def _as_shares(values: np.ndarray) -> np.ndarray:
    return values / (values.sum() or 1)


def _students(rows: Examples, points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if not rows.labels.any():
        return np.zeros(len(points))
    settings = _BOOSTING | {"eta": 0.25, "subsample": 0.8, "seed": draw_seed(rng)}
    boosted = predict(xgboost.train(settings, rows.binned(64), 30), points)
    forest = Forest(rows, CLASSIFICATION, 1.7, rng).predict(points)[0]
    return (boosted + _FOREST_SHARE * (forest - boosted))[:, 0]

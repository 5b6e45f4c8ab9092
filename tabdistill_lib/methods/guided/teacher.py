"""The teacher: boosted trees that have seen the whole table."""

import numpy as np
import xgboost

from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.guided.examples import Examples, predict
from tabdistill_lib.methods.guided.recipe import MOST_EFFORT
from tabdistill_lib.progress import progress

_MOST_WATCHED_ROWS = 5_000
_WIDE, _MOST_COLUMNS, _ROWS_TO_SCREEN_BY = 700, 200, 5_000


class Teacher:
    """One early-stopped booster for each fold, trained on the other folds.

    `pooled` is their mean on the table's own rows. `out_of_fold` is what the one booster that
    never saw a row makes of it, which is weaker but cannot have learnt that row's noise.
    """

    def __init__(self, examples: Examples, effort: float, rng: np.random.Generator) -> None:
        n_folds = min(round(0.5 + 1.5 * effort), len(examples))
        # Less effort means fewer, bolder trees.
        boldness = (MOST_EFFORT / effort) ** 0.9
        settings = examples.boosting(
            eta=0.15 * boldness,
            max_depth=7 if effort > 1.5 else 6,
            min_child_weight=2,
            subsample=0.8,
            colsample_bynode=0.6,
            max_bin=128,
            seed=draw_seed(rng),
        )
        fold_of = rng.permutation(len(examples)) % n_folds
        self.boosters = []
        self.pooled = np.zeros((len(examples), examples.n_outputs), dtype=np.float32)
        self.out_of_fold = np.empty_like(self.pooled)
        for fold in progress(range(n_folds), "teacher"):
            unseen = np.flatnonzero(fold_of == fold)
            booster = _early_stopped(
                settings,
                examples.take(np.flatnonzero(fold_of != fold)),
                examples.take(rng.permutation(unseen)[:_MOST_WATCHED_ROWS]),
                round(200 / boldness),
            )
            predicted = predict(booster, examples.points)
            self.pooled += predicted / n_folds
            self.out_of_fold[unseen] = predicted[unseen]
            self.boosters.append(booster)

    def predict(self, points: np.ndarray) -> np.ndarray:
        return np.mean([predict(booster, points) for booster in self.boosters], axis=0)


def useful_columns(examples: Examples, rng: np.random.Generator) -> np.ndarray | None:
    """Of a very wide table, the columns that a quick booster gains most by. Otherwise None."""
    if examples.points.shape[1] <= _WIDE:
        return None
    sample = examples.take(rng.permutation(len(examples))[:_ROWS_TO_SCREEN_BY])
    settings = sample.boosting(
        eta=0.3, max_depth=4, colsample_bytree=0.3, max_bin=32, seed=draw_seed(rng)
    )
    booster = xgboost.train(settings, sample.binned(32), max(3, 60 // sample.n_outputs))
    # Columns that it never split on go by their covariance with the target.
    worth = np.abs(sample.points.T @ (sample.outputs() - sample.outputs().mean(axis=0))).max(axis=1)
    worth = worth / (worth.max() or 1) - 1
    for name, gain in booster.get_score(importance_type="total_gain").items():
        worth[int(name[1:])] = gain
    return np.sort(np.argsort(-worth, kind="stable")[:_MOST_COLUMNS])


def _early_stopped(settings: dict, seen: Examples, unseen: Examples, most: int) -> xgboost.Booster:
    training = seen.binned(settings["max_bin"])
    watched = [(xgboost.DMatrix(unseen.points, unseen.labels), "unseen")]
    booster = xgboost.train(
        settings, training, most, evals=watched, early_stopping_rounds=10, verbose_eval=False
    )
    return booster[: booster.best_iteration + 1]

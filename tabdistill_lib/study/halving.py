"""scikit-learn's successive halving on the full table: the rival of a search on a small one."""

import warnings
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.model_selection import HalvingGridSearchCV, PredefinedSplit

from tabdistill_lib.evaluation.scoring import Arrays
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.learners.catalog import LEARNERS

# How many settings each search starts with. The short ones are cheap, and so there are more.
SEARCHES = (50, 50, 50, 50, 200, 200)


def order_of_settings(search: int, seed: int) -> np.ndarray:
    """The places in XGBoost's wide grid, in the order in which every strategy tries them."""
    return np.random.default_rng([seed, search]).permutation(
        len(LEARNERS["xgboost"].settings("wide"))
    )


def halving(rows: pd.DataFrame, split: Split, seed: int) -> dict[str, float]:
    """Each search's CPU seconds, and the place of its pick in the grid."""
    data, learner = Arrays(rows, split, scaled=True), LEARNERS["xgboost"]
    target, truth, grid = data.target, data.validation_truth, learner.settings("wide")
    points = np.vstack([data.train, data.held[: len(truth)]])
    labels = np.r_[
        data.labels, truth if target.classes else split.train.labels_of(split.validation)
    ]
    folds = PredefinedSplit(np.repeat([-1, 0], [len(data.train), len(truth)]))
    found: dict[str, float] = {}
    for search, size in enumerate(SEARCHES):
        places = order_of_settings(search, seed)[:size]
        halver = HalvingGridSearchCV(
            learner.build(target.task, {}, seed),
            [{name: [value] for name, value in grid[place].items()} for place in places],
            cv=folds,
            scoring=_minus_squared_error,
            refit=False,
            return_train_score=False,
            random_state=seed,
        )
        started = process_time()
        with warnings.catch_warnings():
            # An early round's few rows may lack a class. Halving then drops that setting.
            warnings.simplefilter("ignore")
            halver.fit(points, labels)
        found[f"halving_{search}_seconds"] = process_time() - started
        found[f"halving_{search}_pick"] = grid.index(halver.best_params_)
    return found


def _minus_squared_error(model: Any, points: np.ndarray, labels: np.ndarray) -> float:
    """The Brier score or the MSE, by which the other strategies choose too."""
    if not hasattr(model, "predict_proba"):
        return -float(np.square(model.predict(points) - labels).mean())
    shares = model.predict_proba(points)
    return -float(np.square(shares - (labels[:, None] == np.arange(shares.shape[1]))).mean())

"""Score one training table: fit each setting, choose on validation rows, report on test rows."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from time import perf_counter, process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor

from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.learners.catalog import WIDE_GRIDS, GridSize, as_learner
from tabdistill_lib.learners.fits import SeparateFits
from tabdistill_lib.learners.predicting import class_shares, learning, weight_scales
from tabdistill_lib.metrics.prediction import LOWER_IS_BETTER, prediction_scores
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.encoding import TableEncoder
from tabdistill_lib.tables.limits import check_memory


@dataclass(frozen=True)
class Evaluation:
    """The setting with the best validation Brier score or MSE, and the whole grid."""

    settings: dict[str, Any]
    scores: dict[str, float]  # on test rows
    truth: np.ndarray  # test labels: class codes, or values in the target's units
    predicted: np.ndarray  # test probabilities by class, or values
    validation_truth: np.ndarray
    validation_predicted: np.ndarray
    train_seconds: float  # of one fit
    grid: pd.DataFrame  # columns: settings, metric, validation, test


def evaluate(
    rows: pd.DataFrame,
    split: Split,
    learner: Any,
    *,
    weights: np.ndarray | None = None,
    grid: GridSize = "compact",
    scaled: bool = True,
    seed: int = 0,
    more_metrics: Collection[str] = (),
    only: dict[str, Any] | None = None,
) -> Evaluation:
    """Train on `rows`, a table with the split's columns, as a user who had only `rows` would.

    The scale of its `weights` is one more setting. The full table has its own weights.
    `only` keeps the grid to the settings that an earlier evaluation chose.
    """
    learner = as_learner(learner)
    data = Arrays(rows, split, scaled)
    scales = weight_scales(split.train.weights if rows is split.train.rows else weights)
    points = [(own, scale) for own in learner.settings(grid) for scale in scales]
    points = [point for point in points if _named(*point) == only] or points
    started = perf_counter()
    kind = learner.fits if len(points) > 1 and data.can_learn else SeparateFits
    fits = kind(data.train, data.labels, data.held)
    shared_seconds = perf_counter() - started
    best: list[tuple[Any, ...]] = []
    lines: list[list[tuple[Any, ...]]] = [[] for _ in points]
    in_turn = sorted(enumerate(points), key=lambda point: fits.turn(point[1][0]))
    for position, (own, scale) in progress(in_turn, learner.name):
        model = learner.build(split.train.target.task, own, seed)
        if not data.can_learn:
            model = DummyClassifier() if data.target.classes else DummyRegressor()
        started, cpu_started = perf_counter(), process_time()
        with learning(learner.name, len(rows)):
            model = fits.fit(model, scales[scale])
            seconds = shared_seconds + perf_counter() - started
            fitted_at = process_time()
            on_validation, on_test = data.predict(model, fits.inputs())
        # What trying this point costs a search, which predicts no test row.
        share = len(on_validation) / len(data.held)
        cost = fitted_at - cpu_started + share * (process_time() - fitted_at)
        validation = prediction_scores(
            data.validation_truth, on_validation, split.validation_weights, more_metrics
        )
        test = prediction_scores(data.test_truth, on_test, split.test_weights, more_metrics)
        settings = _named(own, scale)
        lines[position] = [(settings, metric, validation[metric], test[metric]) for metric in test]
        if grid in WIDE_GRIDS:
            lines[position].append((settings, "seconds", cost, cost))
        loss = next(validation[metric] for metric in validation if metric in LOWER_IS_BETTER)
        best.append(((loss, position), settings, test, on_validation, on_test, seconds))
        best = [min(best, key=lambda fit: fit[0])]
    _, settings, test, on_validation, on_test, seconds = best[0]
    whole_grid = pd.DataFrame(chain(*lines), columns=["settings", "metric", "validation", "test"])
    return Evaluation(
        settings,
        test,
        data.test_truth,
        on_test,
        data.validation_truth,
        on_validation,
        seconds,
        whole_grid,
    )


def _named(own: dict[str, Any], scale: str) -> dict[str, Any]:
    return own | ({"weights": scale} if scale else {})


class Arrays:
    """The three sets of rows as matrices, encoded as the training rows alone dictate."""

    def __init__(self, rows: pd.DataFrame, split: Split, scaled: bool) -> None:
        table, self.target = split.train, split.train.target
        parts = (rows, split.validation, split.test)
        features = [table.features_of(rows), *split.held_features]
        encoder = TableEncoder(features[0], table.surveys)
        check_memory(
            16.0 * sum(map(len, parts)) * encoder.width, "Scoring", "Score a random part of it."
        )
        self.train, *held = (
            encoder.matrix(encoder.encode(own, len(part)), scaled=scaled, dtype=np.float32)
            for own, part in zip(features, parts, strict=True)
        )
        self.held = np.vstack(held)  # validation rows, then test rows
        self.labels, validation, test = map(table.labels_of, parts)
        if self.target.classes:
            # Classes that no training row has share one more column, which is never predicted.
            other = len(self.target.classes)
            validation, test = (np.where(each < 0, other, each) for each in (validation, test))
            self.present, self.labels = np.unique(self.labels, return_inverse=True)
        else:
            validation, test = map(self.target.in_own_units, (validation, test))
        self.validation_truth, self.test_truth = validation, test
        self.can_learn = bool(self.train.shape[1] and np.ptp(self.labels))

    def predict(self, model: Any, held: np.ndarray) -> list[np.ndarray]:
        """Predictions for the validation rows and for the test rows."""
        at = [len(self.validation_truth)]
        if not self.target.classes:
            return np.split(self.target.in_own_units(model.predict(held).ravel()), at)
        shares = np.split(
            class_shares(model, held, self.validation_truth[:, None] == self.present), at
        )
        truths = (self.validation_truth, self.test_truth)
        return [self._over_all_classes(*pair) for pair in zip(shares, truths, strict=True)]

    def _over_all_classes(self, shares: np.ndarray, truth: np.ndarray) -> np.ndarray:
        probabilities = np.zeros((len(shares), max(len(self.target.classes), truth.max() + 1)))
        probabilities[:, self.present] = shares
        return probabilities

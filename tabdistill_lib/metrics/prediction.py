"""Scores of predictions. Class labels are column numbers of the probabilities."""

from collections.abc import Callable, Collection

import numpy as np
from sklearn import config_context, metrics

CLASSIFICATION_METRICS = ("accuracy", "balanced_accuracy", "auroc", "brier")
# They see a rare class. A study stores them only on request.
RARE_CLASS_METRICS = ("average_precision", "log_loss", "predicted_rate")
REGRESSION_METRICS = ("r2", "mse", "pearson")
LOWER_IS_BETTER = frozenset({"brier", "log_loss", "mse"})
# A class that a model never saw has no probability, and would make the log loss infinite.
LEAST_PROBABILITY = 1e-7


def prediction_scores(
    truth: np.ndarray,
    predicted: np.ndarray,
    weights: np.ndarray | None = None,
    more: Collection[str] = (),
) -> dict[str, float]:
    """The task's metrics, and `more` for classes. `predicted` is probabilities, or values."""
    with config_context(assume_finite=True, skip_parameter_validation=True):
        if predicted.ndim == 1:
            return regression_scores(truth, predicted, weights)
        return classification_scores(truth, predicted, weights, more)


def classification_scores(
    truth: np.ndarray,
    probabilities: np.ndarray,
    weights: np.ndarray | None = None,
    more: Collection[str] = (),
) -> dict[str, float]:
    """AUROC and average precision are means over the `ranked_classes`, each against the rest.

    The Brier score is halved: from 0 to 1 for any number of classes, and as is usual for two.
    `predicted_rate` is the last class's mean probability over its true share.
    """
    is_class = truth[:, None] == np.arange(probabilities.shape[1])

    def mean_over_classes(metric: Callable[..., float]) -> float:
        pairs = [
            (is_class[:, c], probabilities[:, c]) for c in ranked_classes(truth, probabilities)
        ]
        return float(np.mean([metric(*pair, sample_weight=weights) for pair in pairs] or np.nan))

    squared_error = metrics.mean_squared_error(is_class, probabilities, sample_weight=weights)
    scores = {
        "accuracy": float(np.average(probabilities.argmax(axis=1) == truth, weights=weights)),
        "balanced_accuracy": float(np.nanmean(class_recalls(truth, probabilities, weights))),
        "auroc": mean_over_classes(metrics.roc_auc_score),
        "brier": squared_error * probabilities.shape[1] / 2,
    }
    if "average_precision" in more:
        scores["average_precision"] = mean_over_classes(metrics.average_precision_score)
    if "log_loss" in more:
        surprise = -np.log(probabilities[is_class].clip(LEAST_PROBABILITY))
        scores["log_loss"] = float(np.average(surprise, weights=weights))
    if "predicted_rate" in more:
        rates = (
            np.average(each[:, truth.max()], weights=weights) for each in (probabilities, is_class)
        )
        scores["predicted_rate"] = float(np.divide(*rates))
    return scores


def ranked_classes(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """Those that occur or, of two, the second: classes are numbered from the commonest down."""
    present = np.unique(truth)
    return present[1:] if probabilities.shape[1] == 2 or len(present) < 2 else present


def regression_scores(
    truth: np.ndarray, predicted: np.ndarray, weights: np.ndarray | None = None
) -> dict[str, float]:
    """R², MSE and Pearson's r. A constant prediction has r = 0; a constant truth has no R²."""
    varies, pearson = np.ptp(truth) > 0, 0.0
    if varies and np.ptp(predicted) > 0:
        moments = np.cov(truth, predicted, aweights=weights)
        pearson = moments[0, 1] / np.sqrt(moments[0, 0]) / np.sqrt(moments[1, 1])
    return {
        "r2": metrics.r2_score(truth, predicted, sample_weight=weights) if varies else np.nan,
        "mse": metrics.mean_squared_error(truth, predicted, sample_weight=weights),
        "pearson": float(pearson),
    }


def class_recalls(
    truth: np.ndarray, probabilities: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """The share of each class's rows that are predicted right; NaN for a class without rows."""
    given = np.ones(len(truth)) if weights is None else weights
    right, rows = (
        np.bincount(truth, each, probabilities.shape[1])
        for each in (given * (probabilities.argmax(axis=1) == truth), given)
    )
    return np.divide(right, rows, out=np.full(len(rows), np.nan), where=rows > 0)


def calibration_curve(
    truth: np.ndarray,
    probabilities: np.ndarray,
    weights: np.ndarray | None = None,
    n_bins: int = 10,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Mean confidence, share right and row count in equal-width bins of the top probability."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    bins = np.minimum((confidence * n_bins).astype(int), n_bins - 1)
    counts = np.bincount(bins, weights)
    used, given = counts > 0, 1 if weights is None else weights
    said, happened = (
        np.bincount(bins, each * given)[used] / counts[used] for each in (confidence, right)
    )
    return said, happened, counts[used]


def calibration_error(
    truth: np.ndarray, probabilities: np.ndarray, weights: np.ndarray | None = None
) -> float:
    """The mean gap between confidence and the share right (expected calibration error)."""
    said, happened, counts = calibration_curve(truth, probabilities, weights)
    return float(np.average(np.abs(said - happened), weights=counts))

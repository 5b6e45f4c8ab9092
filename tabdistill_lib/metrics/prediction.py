"""Scores of predictions. Class labels are column numbers of the probabilities."""

import numpy as np
from sklearn import config_context, metrics

CLASSIFICATION_METRICS = ("accuracy", "balanced_accuracy", "auroc", "brier")
REGRESSION_METRICS = ("r2", "mse", "pearson")
LOWER_IS_BETTER = frozenset({"brier", "mse"})


def prediction_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Every metric of the task: `predicted` is probabilities by class, or one value a row."""
    if predicted.ndim == 1:
        return regression_scores(truth, predicted)
    return classification_scores(truth, predicted)


def classification_scores(truth: np.ndarray, probabilities: np.ndarray) -> dict[str, float]:
    """The Brier score is halved: from 0 to 1 for any number of classes, and usual for two."""
    is_class = truth[:, None] == np.arange(probabilities.shape[1])
    present = np.flatnonzero(is_class.any(axis=0))
    # With two classes, both areas are the same.
    ranked = present[1:] if probabilities.shape[1] == 2 else present
    with config_context(assume_finite=True, skip_parameter_validation=True):
        areas = [
            metrics.roc_auc_score(is_class[:, label], probabilities[:, label])
            for label in (ranked if len(present) > 1 else [])
        ]
        squared_error = metrics.mean_squared_error(is_class, probabilities)
    return {
        "accuracy": float(np.mean(probabilities.argmax(axis=1) == truth)),
        "balanced_accuracy": float(np.nanmean(class_recalls(truth, probabilities))),
        "auroc": float(np.mean(areas)) if areas else np.nan,
        "brier": squared_error * probabilities.shape[1] / 2,
    }


def regression_scores(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """R², MSE and Pearson's r. A constant prediction has r = 0; a constant truth has no R²."""
    varies = np.ptp(truth) > 0
    pearson = np.corrcoef(truth, predicted)[0, 1] if varies and np.ptp(predicted) > 0 else 0.0
    return {
        "r2": metrics.r2_score(truth, predicted) if varies else np.nan,
        "mse": metrics.mean_squared_error(truth, predicted),
        "pearson": float(pearson),
    }


def class_recalls(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """The share of each class's rows that are predicted right; NaN for a class without rows."""
    labels, predicted = np.arange(probabilities.shape[1]), probabilities.argmax(axis=1)
    return metrics.recall_score(truth, predicted, labels=labels, average=None, zero_division=np.nan)


def calibration_curve(
    truth: np.ndarray, probabilities: np.ndarray, n_bins: int = 10
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Mean confidence, share right and row count in equal-width bins of the top probability."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    bins = np.minimum((confidence * n_bins).astype(int), n_bins - 1)
    counts = np.bincount(bins)
    used = counts > 0
    said, happened = (np.bincount(bins, each)[used] / counts[used] for each in (confidence, right))
    return said, happened, counts[used]


def calibration_error(truth: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean gap between confidence and the share right (expected calibration error)."""
    said, happened, counts = calibration_curve(truth, probabilities)
    return float(np.average(np.abs(said - happened), weights=counts))

"""Intervals for scores, and for paired differences between them.

Each score is, to first order, a mean of one term for each test row: its influence. Two models
scored on the same rows differ by the mean of the differences, so pairing is a subtraction. For
AUROC this is the method of DeLong, DeLong and Clarke-Pearson (1988).
"""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from tabdistill_lib.metrics.prediction import (
    LEAST_PROBABILITY,
    class_recalls,
    prediction_scores,
    ranked_classes,
)

LEVEL = 0.95


@dataclass(frozen=True)
class Estimate:
    """A mean over repeats, with what it takes to say how sure it is."""

    repeats: np.ndarray  # the score of each repeat
    influence: np.ndarray  # for each independent test unit; their sum is the mean's error
    repeat_variance: float = 0.0
    repeat_freedom: int = 0

    @classmethod
    def of_repeats(cls, repeats: list["Estimate"]) -> "Estimate":
        values = np.array([each.value for each in repeats])
        influence = np.mean([each.influence for each in repeats], axis=0)
        variance = values.var(ddof=1) / len(values) if len(values) > 1 else 0.0
        return cls(values, influence, float(variance), len(values) - 1)

    @property
    def value(self) -> float:
        return float(self.repeats.mean())

    @property
    def standard_error(self) -> float:
        return float(np.sqrt(np.square(self.influence).sum() + self.repeat_variance))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            np.array([self.value - other.value]),
            self.influence - other.influence,
            self.repeat_variance + other.repeat_variance,
            max(self.repeat_freedom, other.repeat_freedom),
        )

    def interval(self) -> tuple[float, float]:
        """Student's interval, with Satterthwaite's degrees of freedom for the two variances."""
        error = self.standard_error
        if not error > 0:
            return self.value, self.value
        repeat_share = self.repeat_variance / error**2
        freedom = 1 / (
            repeat_share**2 / max(1, self.repeat_freedom)
            + (1 - repeat_share) ** 2 / max(1, len(self.influence) - 1)
        )
        half = float(stats.t.ppf((1 + LEVEL) / 2, freedom)) * error
        return self.value - half, self.value + half


def estimates(
    truth: np.ndarray,
    predicted: np.ndarray,
    groups: np.ndarray | None = None,
    weights: np.ndarray | None = None,
) -> dict[str, Estimate]:
    """Every metric of one model. Rows of one of the `groups` (0, 1, ...) count as one unit."""
    scores = prediction_scores(truth, predicted, weights, ("average_precision", "log_loss"))
    shares = np.full(len(truth), 1 / len(truth)) if weights is None else weights / weights.sum()
    terms_of = _regression_terms if predicted.ndim == 1 else _classification_terms
    terms = terms_of(truth, predicted, shares)
    units = np.arange(len(truth)) if groups is None else groups
    return {
        name: Estimate(
            np.array([score]), np.bincount(units, shares * (terms[name] - shares @ terms[name]))
        )
        for name, score in scores.items()
    }


def share_interval(share: float, n_rows: int) -> tuple[float, float]:
    """Wilson's interval, which stays honest for a class with few rows."""
    low, high = stats.binomtest(round(share * n_rows), n_rows).proportion_ci(LEVEL, "wilson")
    return min(float(low), share), max(float(high), share)


def _classification_terms(
    truth: np.ndarray, probabilities: np.ndarray, shares: np.ndarray
) -> dict[str, np.ndarray]:
    right, of_classes = probabilities.argmax(axis=1) == truth, np.bincount(truth, shares)
    labels = ranked_classes(truth, probabilities)
    pairs = (_ranking_terms(truth == label, probabilities[:, label], shares) for label in labels)
    auroc, precision = sum(pairs, np.zeros((2, len(truth)))) / max(1, len(labels))
    from_recall = right - class_recalls(truth, probabilities, shares)[truth]
    own = probabilities[np.arange(len(truth)), truth]
    return {
        "accuracy": right.astype(float),
        "balanced_accuracy": from_recall / of_classes[truth] / np.count_nonzero(of_classes),
        "auroc": auroc,
        "brier": np.square(probabilities).sum(axis=1) / 2 - own,
        "average_precision": precision,
        "log_loss": -np.log(own.clip(LEAST_PROBABILITY)),
    }


def _ranking_terms(inside: np.ndarray, scores: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """For one class against the rest: each row's terms of the AUROC and the average precision."""
    place = np.unique(scores, return_inverse=True)[1]
    hits, misses = (np.bincount(place, shares * side) for side in (inside, ~inside))
    hit, miss = hits / hits.sum(), misses / misses.sum()
    outranks, is_outranked = miss.cumsum() - miss / 2, 1 - hit.cumsum() + hit / 2
    area = hit @ outranks
    of_area = (outranks - area) / hits.sum(), (is_outranked - area) / misses.sum()
    above = (hits + misses)[::-1].cumsum()[::-1]
    precision = hits[::-1].cumsum()[::-1] / above
    # A row moves the precision at every threshold that it is above.
    helps, harms = ((hit * each / above).cumsum() for each in (1 - precision, -precision))
    of_precision = (precision - hit @ precision) / hits.sum() + helps, harms
    return np.array(
        [np.where(inside, one[place], other[place]) for one, other in (of_area, of_precision)]
    )


def _regression_terms(
    truth: np.ndarray, predicted: np.ndarray, shares: np.ndarray
) -> dict[str, np.ndarray]:
    errors = np.square(truth - predicted)
    actual, guessed = (each - shares @ each for each in (truth, predicted))
    variance = shares @ actual**2 or 1
    actual, guessed = actual / variance**0.5, guessed / ((shares @ guessed**2) ** 0.5 or 1)
    pearson = shares @ (actual * guessed)
    return {
        "r2": (shares @ errors * actual**2 - errors) / variance,
        "mse": errors,
        "pearson": actual * guessed - pearson * (actual**2 + guessed**2) / 2,
    }

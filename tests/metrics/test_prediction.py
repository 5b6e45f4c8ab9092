import numpy as np
import pytest
from scipy.special import softmax
from sklearn import metrics

from tabdistill_lib.metrics.intervals import Estimate, estimates, share_interval
from tabdistill_lib.metrics.prediction import (
    RARE_CLASS_METRICS,
    calibration_error,
    prediction_scores,
)


def draw(n_classes, n=600):
    rng = np.random.default_rng(n_classes)
    if not n_classes:
        truth = rng.normal(size=n)
        return truth, 0.6 * truth + rng.normal(0, 0.5, n)
    truth = rng.choice(n_classes, n, p=softmax(np.arange(n_classes) / 2))
    logits = (np.eye(n_classes)[truth] + rng.normal(size=(n, n_classes))).round(1)
    return truth, softmax(logits, axis=1)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_classification_agrees_with_scikit_learn(n_classes):
    truth, shares = draw(n_classes)
    ranked = shares[:, 1] if n_classes == 2 else shares
    assert prediction_scores(truth, shares) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(truth, shares.argmax(axis=1)),
            "balanced_accuracy": metrics.balanced_accuracy_score(truth, shares.argmax(axis=1)),
            "auroc": metrics.roc_auc_score(truth, ranked, multi_class="ovr"),
            "brier": metrics.brier_score_loss(truth, shares, scale_by_half=True),
        }
    )


def test_regression_by_hand():
    scores = prediction_scores(np.array([1.0, 2, 3]), np.array([1.0, 3, 2]))
    assert scores == pytest.approx({"r2": 0, "mse": 2 / 3, "pearson": 0.5})
    assert prediction_scores(np.array([1.0, 2, 3]), np.full(3, 2.0))["pearson"] == 0


def test_calibration_error_by_hand():
    shares = np.array([[0.95, 0.05]] * 2 + [[0.25, 0.75]] * 4)
    assert calibration_error(np.array([0, 1, 1, 1, 1, 0]), shares) == pytest.approx(0.45 / 3)


@pytest.mark.parametrize("n_classes", [0, 2, 4])
def test_standard_errors_agree_with_the_bootstrap(n_classes):
    truth, predicted = draw(n_classes)
    resamples = np.random.default_rng(0).integers(len(truth), size=(800, len(truth)))
    again = [
        prediction_scores(truth[rows], predicted[rows], more=RARE_CLASS_METRICS)
        for rows in resamples
    ]
    for metric, estimate in estimates(truth, predicted).items():
        spread = np.std([scores[metric] for scores in again])
        assert estimate.standard_error == pytest.approx(spread, rel=0.1), metric


def test_rows_copied_within_a_group_add_no_certainty():
    truth, shares = draw(2)
    rows = np.repeat(np.arange(len(truth)), 4)
    once = estimates(truth, shares)["accuracy"].standard_error
    assert estimates(truth[rows], shares[rows])["accuracy"].standard_error == pytest.approx(
        once / 2
    )
    assert estimates(truth[rows], shares[rows], rows)["accuracy"].standard_error == pytest.approx(
        once
    )


def test_pairing_cancels_the_test_rows_and_keeps_the_repeats():
    one = estimates(*draw(2))["auroc"]
    assert (one - one).interval() == (0, 0)
    repeats = Estimate.of_repeats([Estimate(np.array([v]), np.zeros(9)) for v in (1.0, 2.0, 3.0)])
    assert repeats.interval() == pytest.approx((2 - 2.4841, 2 + 2.4841), abs=1e-3)


def test_a_perfect_recall_of_few_rows_is_unsure():
    assert share_interval(1.0, 3) == pytest.approx((3 / (3 + 1.96**2), 1), abs=1e-3)


def test_a_weight_counts_as_that_many_rows():
    rng = np.random.default_rng(0)
    counts = rng.integers(1, 4, 200)
    for truth, predicted in (
        (rng.integers(0, 3, 200), rng.dirichlet([1, 1, 1], 200)),
        (rng.normal(size=200), rng.normal(size=200)),
    ):
        copies = np.arange(200).repeat(counts)
        repeated = estimates(truth[copies], predicted[copies], groups=copies)
        for name, weighted in estimates(truth, predicted, weights=counts.astype(float)).items():
            assert weighted.value == pytest.approx(repeated[name].value)
            assert weighted.standard_error == pytest.approx(repeated[name].standard_error)


def test_the_rare_class_metrics_by_hand():
    truth, risk = np.array([1, 0, 1, 0, 0]), np.array([0.8, 0.6, 0.4, 0.2, 0.0])
    scores = prediction_scores(truth, np.c_[1 - risk, risk], more=RARE_CLASS_METRICS)
    assert scores["average_precision"] == pytest.approx((1 + 2 / 3) / 2)
    assert scores["log_loss"] == pytest.approx(-np.log(0.8 * 0.4 * 0.4 * 0.8) / 5)
    assert scores["predicted_rate"] == pytest.approx(1)

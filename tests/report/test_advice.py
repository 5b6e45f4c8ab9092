"""The recommendation, from scores that are set by hand."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.metrics.worth import random_rows_worth
from tabdistill_lib.report.advice import advise
from tabdistill_lib.report.setting import Setting
from tabdistill_lib.report.tables import loss_table, score_table

SETTING = Setting("", "", {}, ("r2",), [], False, [], {"guided": ("go --rows ", " now")})


def scores_of(validation_losses=(0.05, 0.009, 0), loss_high=0.0):
    sizes = pd.DataFrame({"ratio": [0.01, 0.05, 0.25], "rows": [10, 50, 250]})
    return pd.concat(
        [
            sizes.assign(method="guided", value=0.7, validation_loss=validation_losses),
            sizes.assign(method="random", value=[0.4, 0.6, 0.8], validation_loss=np.nan),
            pd.DataFrame([{"method": "full", "ratio": 1, "rows": 1000, "value": 0.9}]),
        ],
        ignore_index=True,
    ).assign(
        **dict.fromkeys(["full", "random", "validation", "lead_low", "lead_high"], 0.9),
        **{"loss": 0.0, "loss_low": 0.0, "loss_high": loss_high, "low": 0.0, "high": 1.0},
        **{"learner": "linear", "metric": "r2", "note": "", "label": ""},
    )


@pytest.mark.parametrize(
    ("given", "opening"),
    [
        ({}, "Use guided at 5% (50 rows): it is the smallest tried that loses under 1%"),
        ({"loss_high": 0.03}, "Use guided at 5% (50 rows) if a loss of up to 3.0% is acceptable"),
        ({"validation_losses": [0.3, 0.2, 0.1]}, "Keep the full table"),
        ({"validation_losses": [np.nan] * 3}, "No recommendation"),
    ],
)
def test_validation_rows_choose_and_the_test_interval_sets_the_claim(given, opening):
    assert advise(scores_of(**given), SETTING).headline.startswith(opening)


def test_it_gives_the_learners_reason_the_worth_and_the_command():
    scores = scores_of()
    weaker = scores.assign(learner="knn", validation=0.5)
    text = str(advise(pd.concat([weaker, scores], ignore_index=True), SETTING))
    assert (
        "the learner linear, which did best" in text and "0.500 for knn, 0.900 for linear" in text
    )
    assert "worth about 110 random rows" in text  # halfway from 50 to 250, by logarithms
    assert text.endswith("go --rows 50 now")
    assert "worse" not in text


def test_it_says_what_gets_worse():
    scores = scores_of()
    others = [
        scores.assign(metric="calibration_error", value=0.072, full=0.02),
        scores.assign(metric="recall", label="ill", value=0.3, full=0.6),
        scores.assign(metric="recall", label="well", value=0.89),
    ]
    text = str(advise(pd.concat([scores, *others], ignore_index=True), SETTING))
    assert "Calibration error goes from 0.020 to 0.072." in text
    assert "Recall of class ill goes from 0.600 to 0.300." in text
    assert "class well" not in text


def test_every_size_has_its_loss_and_each_metric_its_direction():
    scores = scores_of(loss_high=0.03)
    assert loss_table(scores, ["r2"])["R²"].tolist() == ["0.0%\n0.0% to 3.0%"] * 6
    both = pd.concat([scores, scores.assign(metric="mse")], ignore_index=True)
    assert list(score_table(both)) == ["R²\nhigher is better", "MSE\nlower is better"]


@pytest.mark.parametrize(("score", "rows"), [(0.1, 10), (0.55, 10**1.5), (0.7, 10**3.5), (1, 1e4)])
def test_the_worth_stays_within_the_sizes_tried(score, rows):
    found = random_rows_worth([10, 10_000, 100, 1000], [0.5, 0.85, 0.6, 0.55], score)
    assert found == pytest.approx(rows)

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from tabdistill_lib import TabdistillError
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.learners.catalog import LEARNERS


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize(("target", "metric"), [("y", "auroc"), ("z", "r2")])
def test_every_learner_learns(mixed, learner, target, metric):
    split = make_split(mixed, target)
    assert evaluate(split.train.rows, split, learner).scores[metric] > 0.65


def test_the_papers_grids():
    sizes = {name: len(learner.settings("paper")) for name, learner in LEARNERS.items()}
    assert (sizes["random-forest"], sizes["xgboost"], sizes["svm"]) == (20, 36, 20)
    for learner in LEARNERS.values():
        assert all(point in learner.settings("paper") for point in learner.settings("compact"))


def test_validation_rows_choose_and_test_rows_change_nothing(mixed):
    table, test = mixed.iloc[:90], mixed.iloc[90:]
    spoilt = test.assign(z=200 - test.z, x=test.x * 1000, colour="mauve")
    splits = [make_split(table, "z", test=rows) for rows in (test, spoilt)]
    first, second = (evaluate(split.train.rows, split, "svm", grid="paper") for split in splits)
    np.testing.assert_array_equal(first.validation_predicted, second.validation_predicted)
    mse = first.grid[first.grid.metric == "mse"]
    assert first.settings == second.settings == mse.settings[mse.validation.idxmin()]
    assert first.scores["mse"] == mse.test[mse.validation.idxmin()]


def test_mse_is_in_the_targets_units(mixed):
    split = make_split(mixed[["x", "z"]], "z")
    train, test = split.train.rows, split.test
    errors = np.polyval(np.polyfit(train.x, train.z, 1), test.x) - test.z
    scores = evaluate(train, split, LinearRegression()).scores
    assert scores["mse"] == pytest.approx((errors**2).mean(), rel=1e-4)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_table_that_lacks_classes_is_still_scored(learner):
    labels = np.repeat([0, 1, 2], 100)
    table = pd.DataFrame(
        {"x": labels * 10 + np.random.default_rng(0).normal(size=300), "y": labels}
    )
    split = make_split(table, "y")
    for kept in ([0, 2], [1]):
        scored = evaluate(split.train.rows[split.train.rows.y.isin(kept)], split, learner)
        assert scored.scores["accuracy"] == pytest.approx(len(kept) / 3, abs=0.02)


def test_a_class_that_only_test_rows_have(mixed):
    test = mixed.iloc[100:].assign(y=["other", *mixed.y.iloc[101:]])
    split = make_split(mixed.iloc[:100], "y", test=test[test.columns[::-1]])
    scored = evaluate(split.train.rows, split, "linear")
    assert (scored.truth[0], scored.predicted[0, 2]) == (2, 0)


def test_the_three_parts_share_no_row(mixed):
    split = make_split(mixed, "y")
    parts = [split.train.rows, split.validation, split.test]
    assert [len(part) for part in parts] == [77, 19, 24]
    assert sorted(pd.concat(parts).index) == sorted(mixed.index)


def test_groups_stay_whole(mixed):
    split = make_split(mixed, "y", group="count")
    groups = [set(part["count"]) for part in (split.train.rows, split.validation, split.test)]
    assert sum(map(len, groups)) == mixed["count"].nunique()


def test_later_rows_are_held_out(mixed):
    table = mixed.assign(day=pd.Timestamp("2024-01-01") + pd.to_timedelta(mixed["count"], "D"))
    split = make_split(table, "y", time="day")
    assert split.train.rows.day.max() < split.validation.day.min()
    assert split.validation.day.max() < split.test.day.min()


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t.head(10), {}, "at least 20 rows"),
        (lambda t: t.assign(y="no"), {}, "'y' has one value"),
        (lambda t: t.assign(site="A"), {"group": "site"}, "'site' has too few values"),
        (lambda t: t, {"time": "colour"}, "'colour' holds neither dates nor numbers"),
        (lambda t: t.assign(x=t.x.mask(t.flag)), {"time": "x"}, "'x' is missing in"),
        (lambda t: t, {"test": pd.DataFrame({"y": ["no"]})}, "lacks the column 'x'"),
    ],
)
def test_splits_that_cannot_be_made(mixed, change, options, message):
    with pytest.raises(TabdistillError, match=message):
        make_split(change(mixed), "y", **options)

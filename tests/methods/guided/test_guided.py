import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import distill, load_dataset, make_method
from tabdistill_lib.evaluation.exposure import exposure_by_halves
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.methods.guided import choosers
from tabdistill_lib.methods.guided.examples import Examples
from tabdistill_lib.methods.guided.gains import estimate_gains
from tabdistill_lib.methods.guided.linear import LinearAnchor
from tabdistill_lib.methods.guided.recipe import REGRESSION


def split_of(name):
    data = load_dataset(name)
    return make_split(data.train, data.target, test=data.test, task=data.task)


def scores(split, method, ratio, learners, seed=0):
    table = split.train
    small = distill(table.rows, table.target.name, ratio=ratio, method=method, seed=seed)
    return {learner: evaluate(small, split, learner).scores for learner in learners}


@pytest.mark.parametrize("method", ["guided", "guided-synthetic"])
def test_it_beats_random_on_magic(method):
    split, learners = split_of("magic"), ["xgboost", "linear"]
    ours, random = (scores(split, each, 0.05, learners) for each in (method, "random"))
    assert ours["xgboost"]["accuracy"] > random["xgboost"]["accuracy"] + 0.005
    assert ours["xgboost"]["auroc"] > random["xgboost"]["auroc"] + 0.005
    assert ours["xgboost"]["brier"] < random["xgboost"]["brier"] - 0.005
    assert ours["linear"]["auroc"] > random["linear"]["auroc"] - 0.005


def test_it_beats_random_on_a_regression():
    split, learners = split_of("airfoil"), ["xgboost", "linear"]
    ours, random = (scores(split, each, 0.15, learners) for each in ("guided", "random"))
    assert ours["xgboost"]["r2"] > random["xgboost"]["r2"] + 0.02
    assert ours["linear"]["r2"] > random["linear"]["r2"] - 0.02


def test_gains_by_hand():
    """Rows 0 to 2 share a leaf whose mean residual is 1, and row 3 is alone and fitted."""
    rows = Examples(np.zeros((4, 1), "f4"), np.array([0.0, 2, -1, 0]), 0)
    taught, zeros = np.array([[0], [2], [1], [0]], "f4"), np.zeros((4, 1), "f4")
    gains = estimate_gains(
        rows, 1, taught, zeros[:, 0], zeros, np.array([[0, 0, 0, 1]] * 2), REGRESSION
    )
    reach = np.array([1.5**0.8] * 3 + [1])
    own, penalty = REGRESSION.own_share, REGRESSION.overshoot_penalty
    expected = [0, 4 * (1 + own) - 4 * penalty, -2 - penalty, 0]
    np.testing.assert_allclose(gains.gain, expected * reach / reach.mean(), rtol=1e-5)


def test_the_mean_gradients_length_is_what_a_linear_fit_loses():
    rng = np.random.default_rng(0)
    points = (rng.normal(size=(20_000, 3)) * [1, 2, 5]).astype("f4")
    table = Examples(points, points.sum(axis=1) + rng.normal(size=20_000), 0)
    subset = table.take(np.flatnonzero(table.labels - points.sum(axis=1) > -0.5))
    whitened, residuals = LinearAnchor(table, rng).factors(subset)
    fits = [np.linalg.lstsq(np.c_[e.points, np.ones(len(e))], e.labels)[0] for e in (table, subset)]
    lost = np.mean((np.c_[points, np.ones(20_000)] @ (fits[0] - fits[1])) ** 2)
    assert np.square(whitened.T @ residuals / len(subset)).sum() == pytest.approx(lost, rel=0.03)


@pytest.mark.parametrize("method", ["guided", "guided-synthetic"])
def test_every_class_keeps_a_row(method, capsys):
    points = np.random.default_rng(0).normal(size=(1500, 2))
    labels = np.r_[2, 3, 4, 4, (points[4:, 0] * points[4:, 1] > 0).astype(int)]
    assert set(distill(points, labels, n_rows=60, method=method, rounds=6).target) == set(range(5))
    assert "random sample" not in capsys.readouterr().err


def test_on_noise_it_returns_the_random_sample_and_says_so(capsys):
    rng = np.random.default_rng(0)
    given = {"table": rng.normal(size=(2000, 4)), "target": rng.integers(0, 2, 2000), "ratio": 0.05}
    assert distill(**given).equals(distill(**given, method="random"))
    assert "guided returned a stratified random sample" in capsys.readouterr().err


def test_a_choice_that_loses_to_random_is_dropped(mixed, monkeypatch, capsys):
    def one_class(lesson, n_rows, *_):
        return np.flatnonzero(lesson.examples.labels == 0)[:n_rows]

    monkeypatch.setattr(choosers, "choose_rows", one_class)
    assert distill(mixed, "y", n_rows=30).equals(distill(mixed, "y", n_rows=30, method="random"))
    assert "did not beat random rows on validation rows" in capsys.readouterr().err


def test_made_up_rows_copy_no_real_row_and_lie_no_nearer_than_fresh_ones():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(0, 6, (3000, 5)))
    table["y"] = table.sum(axis=1) + rng.normal(size=3000) > 12
    small = distill(table, "y", n_rows=300, method="guided-synthetic", rounds=3)
    assert small.merge(table, on=list(range(5))).empty

    method = make_method("guided-synthetic", rounds=3)
    (measures,) = exposure_by_halves(method, split_of("magic"), [0.09])
    assert (measures["dcr"], measures["membership"]) == pytest.approx((0.5, 0.5), abs=0.06)


def test_a_table_that_holds_every_possible_row(capsys):
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (400, 3)))
    small = distill(table, table[0] & table[1], n_rows=40, method="guided-synthetic", rounds=3)
    assert (small.target == small[0] & small[1]).mean() > 0.9
    assert "nearly every row that its columns allow" in capsys.readouterr().err


@pytest.mark.parametrize("part", ["teacher", "neighbours", "penalties", "linear"])
def test_each_ablation_changes_the_choice(part, monkeypatch):
    errors = iter([0, 1, 0, 1])  # its own choice wins the check
    monkeypatch.setattr(choosers.Greedy, "_validation_errors", lambda *_: np.full(9, next(errors)))
    data = load_dataset("airfoil")
    whole, ablated = (
        set(distill(data.train, data.target, n_rows=60, rounds=3, without=each).index)
        for each in ("nothing", part)
    )
    assert len(ablated) == 60
    assert ablated != whole


def test_without_its_check_it_never_falls_back(monkeypatch):
    monkeypatch.setattr(choosers.Greedy, "_validation_errors", lambda *_: np.ones(9))
    data = load_dataset("airfoil")
    sample = distill(data.train, data.target, n_rows=60, method="random")
    checked, unchecked = (
        distill(data.train, data.target, n_rows=60, rounds=3, without=each)
        for each in ("nothing", "check")
    )
    assert checked.equals(sample)
    assert not unchecked.equals(sample)

"""Rare events, weights and the user's own learner."""

import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMClassifier
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.neighbors import KNeighborsRegressor
from xgboost import XGBClassifier

from tabdistill_lib import TabdistillError, compare, distill, load_dataset, make_method
from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.methods.guided.examples import is_clearly_less


def events(n_rows, seed=0, offset=-6.3):
    """About 1% are events, by a risk that four of eight columns set."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(n_rows, 8))
    risk = expit(offset + x[:, 0] + x[:, 1] * (x[:, 2] > 0) + np.abs(x[:, 3]))
    return pd.DataFrame(x).add_prefix("x").assign(y=(rng.random(n_rows) < risk).astype(int))


def judged(rows, fresh):
    """XGBoost's AUROC, and its mean prediction over the true rate."""
    model = XGBClassifier(max_depth=3, learning_rate=0.1)
    model.fit(rows.filter(like="x"), rows.y, sample_weight=rows.get("w"))
    risk = model.predict_proba(fresh.filter(like="x"))[:, 1]
    return np.array([roc_auc_score(fresh.y, risk), risk.mean() / fresh.y.mean()])


@pytest.mark.parametrize(("weights", "least"), [(None, 0.3), ("w", 0.85)])
def test_it_closes_the_gap_and_predicts_the_true_rate(weights, least):
    table, fresh = events(30_000), events(60_000, seed=1)

    def mean_of(**how):
        return np.mean(
            [judged(distill(table, "y", ratio=0.05, seed=s, **how), fresh) for s in (0, 1, 2)], 0
        )

    (ours, rate), random = mean_of(weights=weights), mean_of(method="random")[0]
    assert (ours - random) / (judged(table, fresh)[0] - random) > least
    assert 0.75 < rate < 1.33


@pytest.mark.parametrize("offset", [-7, -5.5, -4.3], ids=["0.5%", "2%", "6%"])
@pytest.mark.parametrize("ratio", [0.002, 0.02, 0.3, 0.85])
def test_never_fewer_events_than_random_keeps(offset, ratio):
    table = events(4000, offset=offset)
    ours, random = (
        distill(table, "y", ratio=ratio, **how) for how in ({"rounds": 4}, {"method": "random"})
    )
    assert len(ours) == len(random)
    assert ours.y.sum() >= random.y.sum()


@pytest.mark.parametrize("ratio", [0.02, 0.1, 0.8])
def test_nor_of_any_rare_class_among_several(ratio):
    table = events(5000, offset=-5.5)
    table["y"] = np.where(table.y, 3, np.digitize(table.x4, [0, 2]))
    table.loc[:2, "y"] = 4
    ours, random = (
        distill(table, "y", ratio=ratio, **how) for how in ({"rounds": 6}, {"method": "random"})
    )
    assert ours.index.is_unique and len(ours) == len(random)
    assert (ours.y.value_counts()[[2, 3, 4]] >= random.y.value_counts()[[2, 3, 4]]).all()


def test_the_summary_says_where_weights_would_do_better(capsys):
    distill(events(10_000), "y", ratio=0.05)
    assert "With weights" in capsys.readouterr().err
    small = distill(table := events(10_000), "y", ratio=0.05, weights="w")
    assert "With weights" not in capsys.readouterr().err
    assert small.groupby("y").w.sum().tolist() == pytest.approx(table.y.value_counts().tolist())
    assert small.y.sum() == table.y.sum()


@pytest.mark.parametrize("target", ["y", "x0", "sign"])
@pytest.mark.parametrize("method", ["guided", "random"])
def test_a_replay_buffer_keeps_each_batchs_share(target, method):
    buffer = None
    for batch in range(12):
        new = events(1500, seed=batch).assign(sign=lambda t: t.x0 + t.x1 > 0, batch=f"b{batch}")
        how = {"weights": "w", "kinds": {"batch": "identifier"}, "method": method, "verbose": False}
        buffer = distill(pd.concat([buffer, new]), target, n_rows=1000, **how)
    shares = buffer.groupby("batch").w.sum() / 1500
    assert shares.sum() == pytest.approx(12)
    assert shares.between(0.6, 1.5).all() and len(shares) == 12


def test_with_a_rare_class_measures_that_see_it_decide():
    report = compare(events(6000), "y", methods=[], ratios=0.1, learners="linear", repeats=1)
    assert report.setting.deciding_metrics == ("auroc", "average_precision")
    assert "Average precision on test rows" in str(report.recommendation)
    assert {"log_loss", "predicted_rate"} <= set(report.metric)


@pytest.mark.parametrize(("learner", "lead"), [("svm", 0.02), (KNeighborsRegressor(3), 0.02)])
def test_rows_chosen_for_a_learner_suit_it(learner, lead):
    data = load_dataset("airfoil")
    split = make_split(data.train, data.target, test=data.test)

    def r2(**how):
        tables = (
            distill(split.train.rows, data.target, ratio=0.12, seed=s, **how) for s in (0, 1, 2)
        )
        return np.mean([evaluate(rows, split, learner).scores["r2"] for rows in tables])

    assert r2(learner=learner) > r2(method="random") + lead


@pytest.mark.parametrize("offset", [-6, -2])
def test_lightgbm_as_the_learner(offset, capsys):
    table = events(4000, offset=offset)
    named, plain = (
        distill(table, "y", n_rows=400, rounds=3, learner=each) for each in (LGBMClassifier(), None)
    )
    assert len(named) == 400 and not named.equals(plain)
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("learner", "cause"),
    [("xgbost", "Did you mean 'xgboost'"), (KNeighborsRegressor(), "does not do classification")],
)
def test_a_learner_that_will_not_do(mixed, learner, cause):
    with pytest.raises(TabdistillError, match=cause):
        make_method("guided", learner=learner).fit(mixed, "y")


@pytest.mark.parametrize("n_rows", [6_000, 30_000], ids=["a few events", "more"])
def test_on_a_weak_signal_a_cautious_learner_predicts_near_the_true_rate(n_rows):
    """Such a learner hardly splits, so it predicts about the share of events in its rows."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n_rows, 8))).add_prefix("x")
    table["y"] = (rng.random(n_rows) < expit(-4.9 + 0.8 * table.x0)).astype(int)
    rates = []
    for seed in range(3):
        small = distill(table, "y", ratio=0.05, seed=seed)
        model = XGBClassifier(learning_rate=0.05, min_child_weight=5)
        model.fit(small.filter(like="x"), small.y)
        rates.append(model.predict_proba(table.filter(like="x"))[:, 1].mean() / table.y.mean())
    assert 0.75 < np.mean(rates) < 1.4


def test_noise_alone_is_no_clear_gain():
    rng = np.random.default_rng(0)
    errors = rng.exponential(size=(200, 2, 400))
    assert 0.08 < np.mean([is_clearly_less(*pair) for pair in errors]) < 0.25
    assert all(is_clearly_less(ours / 2, theirs) for ours, theirs in errors)

"""Searches at equal time."""

import json

import pandas as pd
import pytest

from tabdistill_lib.learners.catalog import LEARNERS
from tabdistill_lib.papers.analysis.searching import rank_agreement, strategies
from tabdistill_lib.papers.chapters.findings import tuning_on_a_small_table
from tabdistill_lib.study import halving
from tabdistill_lib.study.cells import Outcome, Source
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.sources import load_source
from tests.papers.made_up import study

GRID = [json.dumps(each) for each in LEARNERS["xgboost"].settings("wide")]


def record_with(guided_seconds):
    """Later settings are better. `guided` ranks them rightly, and `random` the wrong way round."""

    def outcome_of(cell):
        if cell.kind == "table":
            took = guided_seconds if cell.method == "guided" else 0
            return Outcome("done", measures={"fit_seconds": took, "sample_seconds": 0})
        if cell.kind == "halving":
            searches = range(len(halving.SEARCHES))
            found = {
                f"halving_{at}_{n}": v for at in searches for n, v in (("seconds", 10), ("pick", 7))
            }
            return Outcome("done", measures=found)
        sign, seconds = 1 if cell.method == "random" else -1, 1 if cell.method == "full" else 0.01
        lines = [
            (settings, False, metric, value, value)
            for at, settings in enumerate(GRID)
            for metric, value in (("brier", sign * at), ("auroc", at / 100), ("seconds", seconds))
        ]
        return Outcome("done", scores=lines)

    return study(outcome_of, "search", methods=["guided"], ratios=[0.05], measures=["halving"])


def test_each_strategy_gets_halvings_time():
    record = record_with(guided_seconds=1)
    gains = strategies(record).groupby("label").gain.mean()
    tried = [halving.order_of_settings(at, 0)[:10].max() for at in range(len(halving.SEARCHES))]
    assert gains.to_dict() == pytest.approx(
        {
            "successive halving": 7,
            "all rows": pd.Series(tried).mean(),
            "guided": 199,
            "guided (best 3 refitted)": 199,
            "random": 0,
            "random (best 3 refitted)": 2,
        }
    )
    agreement = rank_agreement(record).groupby("label").agreement.mean()
    assert agreement.to_dict() == pytest.approx({"guided": 1, "random": -1})


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(1, "beat halving by 192.0 points"), (11, "trailed halving by 7.0 points")],
)
def test_the_advice_on_tuning_follows_the_searches(seconds, said):
    assert said in tuning_on_a_small_table(strategies(record_with(guided_seconds=seconds)))


def test_distilling_counts_against_the_time():
    assert not strategies(record_with(guided_seconds=11)).query("label == 'guided'").gain.any()


@pytest.mark.parametrize("dataset", ["airfoil", "magic"])
def test_halving_picks_one_of_the_settings_that_it_was_given(monkeypatch, dataset):
    monkeypatch.setattr(halving, "SEARCHES", (6,))
    split = load_source(Source(dataset, 600, 100)).split
    found = halving.halving(split.train.rows, split, 0)
    assert found["halving_0_pick"] in halving.order_of_settings(0, 0)[:6]
    assert found["halving_0_seconds"] > 0


def test_the_wide_grid_opens_with_xgboosts_defaults():
    defaults = {"colsample_bytree": 1, "learning_rate": 0.3, "max_depth": 6, "min_child_weight": 1}
    assert json.loads(GRID[0]) == defaults
    assert (len(GRID), len(LEARNERS["xgboost"].settings("widest"))) == (200, 1000)


def test_noise_has_the_shape_that_was_asked_for():
    part = {"name": "p", "datasets": ["n"], "ratios": [0.5]}
    profile = load_profile(
        {"datasets": {"n": {"training_rows": 400, "columns": 7}}, "parts": [part]}
    )
    train = load_source(Source("n"), profile).split.train
    assert (len(train), train.encoder.width) == (400, 7)

"""Statistics across datasets, and the rule for verdicts, against answers worked out by hand."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.papers.analysis import statistics as st
from tabdistill_lib.papers.claims.verdicts import FAILS, HOLDS, UNSURE, Check, deciding, leads


def test_few_tables_get_students_interval():
    ours = st.mean_interval(pd.Series([1.0, 2.0, 3.0, np.nan]))
    half = 4.3027 / np.sqrt(3)
    assert (ours.value, ours.tables) == (2, 3)
    assert (ours.low, ours.high) == pytest.approx((2 - half, 2 + half), abs=1e-3)
    assert np.isnan(st.mean_interval(pd.Series([1.0, 2.0])).low)


def test_a_skewed_sample_gets_the_bootstraps_far_end():
    ours = st.mean_interval(pd.Series([0.0] * 99 + [100.0]))
    assert ours.high >= 3 > 1 + 1.984  # Student's ends at 2.984
    assert ours.low == pytest.approx(-0.984, abs=1e-3)


def test_intervals_cover_the_mean_about_as_often_as_they_say():
    samples = np.random.default_rng(0).normal(size=(300, 6))
    intervals = [st.mean_interval(pd.Series(sample)) for sample in samples]
    assert 0.92 < np.mean([each.low < 0 < each.high for each in intervals]) < 0.98


def test_ratios_average_geometrically():
    ours = st.ratio_interval(pd.Series([1, 10, 100, np.inf, 0]))
    assert (ours.value, ours.tables) == (pytest.approx(10), 3)


def test_a_correlation_pairs_by_dataset():
    x = pd.Series(np.arange(8.0), index=list("abcdefgh"))
    ours = st.correlation_interval(x, -2 * x[::-1].drop("a"))
    assert (ours.value, ours.high, ours.tables) == (pytest.approx(-1), pytest.approx(-1), 7)
    assert np.isnan(st.correlation_interval(x, 0 * x).value)


@pytest.mark.parametrize(("k", "quantile"), [(2, 1.960), (5, 2.728), (10, 3.164)])
def test_the_critical_difference_follows_demsars_table(k, quantile):
    expected = quantile * np.sqrt(k * (k + 1) / 84)
    assert st.critical_difference(k, 14) == pytest.approx(expected, rel=1e-3)


def test_ranks_and_their_groups():
    losses = pd.DataFrame({"a": [1, 1, 0], "b": [2, 1, np.nan], "c": [3, 5, 0]})
    assert st.mean_ranks(losses).to_dict() == {"a": 1.25, "b": 1.75, "c": 3}
    assert st.rank_groups(pd.Series([1, 1.5, 2, 2.8, 5]), 1) == [(1, 2), (2, 2.8)]


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(1, 2, HOLDS), (-1, 2, UNSURE), (2, 4, UNSURE), (-2, -1, FAILS), (4, 5, FAILS)],
)
def test_the_rule(low, high, verdict):
    assert Check("", st.Interval((low + high) / 2, low, high, 9), 0, 3).verdict == verdict


def test_leads_are_paired_and_a_claim_is_as_good_as_its_worst_part():
    hard = np.array([0, 30, 5, 60.0])
    losses = pd.DataFrame({"ours": hard, "worse": hard + [1, 1.1, 0.9, 1], "better": hard - 1})  # noqa: RUF005
    assert deciding(leads(losses, ["ours"], ["worse"])).verdict == HOLDS
    assert deciding(leads(losses, ["ours"], ["worse", "absent"])).verdict == UNSURE
    worst = deciding(leads(losses, ["ours"], ["worse", "absent", "better"]))
    assert (worst.verdict, worst.what) == (FAILS, "Lead of ours over better")

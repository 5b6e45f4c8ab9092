"""Statistics across datasets, against answers worked out by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

from tabdistill_lib.papers.analysis.samples import Correlation, Mean, Ratio


def test_a_mean_gets_students_interval():
    ours = Mean(pd.Series([1.0, 2.0, 3.0, np.nan])).interval()
    half = 4.3027 / np.sqrt(3)
    assert (ours.value, ours.datasets) == (2, 3)
    assert (ours.low, ours.high) == pytest.approx((2 - half, 2 + half), abs=1e-3)
    assert np.isnan(Mean(pd.Series([1.0])).interval().low)


def test_ratios_average_geometrically():
    ours = Ratio(pd.Series([1, 10, 100, np.inf, 0])).interval()
    assert (ours.value, ours.datasets) == (pytest.approx(10), 3)


def test_a_correlation_pairs_by_dataset_and_gets_fishers_interval():
    x, y = (pd.Series(each) for each in np.random.default_rng(0).normal(size=(2, 9)))
    ours, theirs = Correlation(y[::-1].drop(0), x).interval(), pearsonr(x[1:], y[1:])
    assert (ours.value, ours.datasets) == (pytest.approx(theirs.statistic), 8)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval()))
    assert np.isnan(Correlation(x, 0 * x).interval().value)

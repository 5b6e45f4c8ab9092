"""Shared work gives the scores of separate fits."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib.evaluation.scoring import evaluate
from tabdistill_lib.evaluation.splits import make_split
from tabdistill_lib.learners import fits
from tabdistill_lib.learners.catalog import LEARNERS


def both_ways(rows, split, name, grid):
    assert LEARNERS[name].fits is not fits.SeparateFits
    learners = LEARNERS[name], replace(LEARNERS[name], fits=fits.SeparateFits)
    shared, separate = (evaluate(rows, split, each, grid=grid, seed=3) for each in learners)
    pd.testing.assert_frame_equal(shared.grid, separate.grid, rtol=1e-7)
    assert shared.settings == separate.settings
    np.testing.assert_allclose(shared.predicted, separate.predicted, rtol=1e-6)


@pytest.mark.parametrize("target", ["y", "colour", "z"], ids=["two classes", "three", "quantity"])
def test_the_same_scores_at_every_point(mixed, target):
    split = make_split(mixed, target)
    both_ways(split.train.rows, split, "svm", "paper")


def test_the_same_scores_when_the_small_table_lacks_a_class(mixed):
    split = make_split(mixed, "colour")
    both_ways(split.train.rows.query("colour != 'green'"), split, "svm", "compact")


def test_a_kernel_that_would_not_fit_is_not_made(mixed, monkeypatch):
    monkeypatch.setattr(fits, "available_memory", lambda: 1000)
    monkeypatch.setattr(fits, "euclidean_distances", None)
    split = make_split(mixed, "y")
    both_ways(split.train.rows, split, "svm", "compact")

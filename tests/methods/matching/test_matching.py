import math

import numpy as np
import pandas as pd
import pytest
import torch

from tabdistill_lib import make_method
from tabdistill_lib.methods.matching.losses import attention_loss, distribution_loss, gradient_loss
from tabdistill_lib.methods.matching.points import Points
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.coded import Coded

SHORT_RUNS = [
    ("distribution-matching", {"iterations": 200}),
    ("attention-matching", {"iterations": 200}),
    ("gradient-matching", {"iterations": 40, "matches": 4, "inner_steps": 3}),
]


def floats(values):
    return torch.tensor(values, dtype=torch.float32)


def test_the_distribution_loss_by_hand():
    # The means are (2, 3) and (0, 7).
    assert distribution_loss(floats([[1, 2], [3, 4]]), floats([[0, 7]])).item() == 4 + 16


def test_the_attention_loss_by_hand():
    # Real maps: (3, 4) / 5 and (0, 1), with mean (0.3, 0.9). The made-up map is (1, 0).
    real = floats([[[1, 1, -1], [2, 0, 0]], [[0, 0, 0], [0, 5, 0]]])
    made = floats([[[0, 7, 0], [0, 0, 0]]])
    loss = attention_loss([real, real, made], [made, made, made])
    assert loss.item() == pytest.approx(2 * math.hypot(0.7, 0.9))


def test_the_gradient_loss_by_hand():
    # (1, 2, 2) and (0, 3, 4) have lengths 3 and 5, and their product is 14.
    loss = gradient_loss([floats([[1, 2]]), floats([2])], [floats([[0, 3]]), floats([4])])
    assert loss.item() == pytest.approx(1 - 14 / 15, abs=1e-6)


def test_a_category_mismatch_counts_as_one_in_the_real_space():
    rows = Coded(np.zeros((3, 1)), np.array([[0, 0], [1, 0], [0, 2]]), (2, 3))
    labels = np.zeros(3, dtype=int)
    problem = Problem(rows, labels, 1, labels, np.ones(1))
    real = Points(problem, problem, 1, torch.device("cpu")).real
    assert (real[1:] - real[0]).norm(dim=1).tolist() == pytest.approx([1, 1])


@pytest.fixture(scope="module")
def slopes():
    """The classes differ only in how two columns go together, which shuffling destroys."""
    rng = np.random.default_rng(0)
    u, sign = rng.normal(size=600), np.repeat([1, -1], [400, 200])
    return pd.DataFrame({"u": u, "v": sign * u + 0.2 * rng.normal(size=600), "y": sign})


def correlations(table):
    return np.array([rows.u.corr(rows.v) for _, rows in table.groupby("y")])


@pytest.mark.parametrize("space", ["real", "latent"])
@pytest.mark.parametrize(("method", "options"), SHORT_RUNS)
def test_matching_recovers_what_the_starting_rows_lack(method, options, space, slopes):
    fitted = make_method(
        method, space=space, autoencoder={"steps": 200}, learning_rate=0.1, **options
    )
    small = fitted.fit(slopes, "y").sample(90)
    assert small.y.value_counts().to_dict() == {1: 60, -1: 30}
    assert (correlations(small) * [-1, 1] > 0.75).all()
    start = fitted.set_params(learning_rate=0, iterations=1).fit(slopes, "y").sample(90)
    assert (np.abs(correlations(start)) < 0.45).all()


@pytest.mark.parametrize(("method", "options"), SHORT_RUNS)
def test_a_regressions_rows_follow_their_targets(method, options, slopes):
    table = slopes[["u"]].assign(y=3 * slopes.u + 10)
    short = {**options, "iterations": options["iterations"] // 8}
    small = make_method(method, space="real", **short).fit(table, "y").sample(40)
    assert small.u.corr(small.y) > 0.9
    tenths = np.searchsorted(table.y.quantile(np.arange(1, 10) / 10), small.y)
    assert np.bincount(tenths).tolist() == [4] * 10


def test_the_real_space_learns_numbers_and_leaves_categories(two_modes):
    fitted = make_method("distribution-matching", space="real", iterations=100).fit(two_modes, "y")
    small = fitted.result(20)
    start = fitted.set_params(learning_rate=0).result(20)
    assert small.rows.side.equals(start.rows.side)
    assert (small.rows.u != start.rows.u).all()
    assert np.mean(small.losses[-20:]) < np.mean(start.losses[-20:]) / 2


def test_the_published_preset_lowers_the_loss(slopes):
    fitted = make_method("distribution-matching", space="real", preset="published", iterations=100)
    losses = fitted.fit(slopes, "y").result(90).losses
    assert np.mean(losses[-20:]) < np.mean(losses[:3]) / 2

"""Each generator must give back what is known of the distribution that it was fitted to."""

import numpy as np
import pandas as pd
import pytest

from tabdistill_lib import make_method


@pytest.fixture
def two_classes():
    rng = np.random.default_rng(0)
    high = rng.random(1000) < 0.3
    return pd.DataFrame({"x": rng.normal(size=1000) + 8 * high, "y": np.where(high, "hi", "lo")})


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("gmm", {}),
        ("tvae", {"epochs": 60, "batch_size": 100}),
        ("ctgan", {"epochs": 100, "batch_size": 100}),
    ],
)
def test_labels_go_with_their_features(two_classes, name, options):
    made = make_method(name, **options).fit(two_classes, "y").sample(1000)
    assert ((made.x > 4) == (made.y == "hi")).mean() > 0.8
    assert 0.15 < (made.y == "hi").mean() < 0.55


def test_gmm_as_published_draws_labels_apart(two_classes):
    made = make_method("gmm", as_published=True).fit(two_classes, "y").sample(3000)
    assert abs(made.x.corr(made.y == "hi")) < 0.06
    assert (made.x > 4).mean() == pytest.approx(0.3, abs=0.04)


@pytest.mark.parametrize("name", ["gmm", "gaussian-copula"])
def test_a_gaussians_mean_and_covariance(name):
    mean, covariance = [10, -5, 0], [[4, 1.6, -1], [1.6, 1, 0], [-1, 0, 2]]
    table = pd.DataFrame(np.random.default_rng(0).multivariate_normal(mean, covariance, 3000))
    made = make_method(name).fit(table, 2).sample(5000)
    np.testing.assert_allclose(made.mean(), mean, atol=0.15)
    np.testing.assert_allclose(made.cov(), covariance, atol=0.3)


@pytest.mark.parametrize(("name", "batches"), [("ctgan", 3), ("tvae", 4)])
def test_steps_are_updates_whatever_the_tables_size(two_classes, name, batches):
    fitted = make_method(name, steps=12, batch_size=300).fit(two_classes, "y")
    assert fitted.model_.epochs * batches == 12

"""Each selection method against an answer worked out another way."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore

from tabdistill_lib import distill, make_method
from tabdistill_lib.methods.coresets import facility_location, k_center
from tabdistill_lib.methods.sampling import weighted_sample

RNG = np.random.default_rng(0)


def plain_gonzalez(points, n_picks, start):
    picks, distances = [start], np.full(len(points), np.inf)
    while len(picks) < n_picks:
        distances = np.minimum(distances, ((points - points[picks[-1]]) ** 2).sum(axis=1))
        picks.append(distances.argmax())
    return picks


@pytest.mark.parametrize(
    "points",
    [
        RNG.normal(size=(3000, 12)),
        RNG.standard_t(2, size=(3000, 2)),
        1e8 + RNG.normal(size=(3000, 5)),
        RNG.normal(size=(3000, 5)) + 1e4 * RNG.integers(0, 2, (3000, 1)),
        1e30 * RNG.normal(size=(3000, 3)),
    ],
    ids=["gaussian", "heavy tails", "far from zero", "tight clusters far apart", "huge"],
)
def test_k_center_makes_the_plain_loops_picks(points, monkeypatch):
    # Small rounds, so that most rows lie outside each one, as on a large table.
    monkeypatch.setattr(k_center, "_REFRESHED", 300)
    monkeypatch.setattr(k_center, "_SHORTLIST", 50)
    assert k_center.farthest_first(points, 1200, 7).tolist() == plain_gonzalez(points, 1200, 7)


def test_k_center_takes_every_distinct_row_before_a_duplicate():
    points = np.tile(RNG.normal(size=(5, 3)), (2000, 1))
    picks = k_center.farthest_first(points, 1500, 0)
    assert sorted(picks[:5] % 5) == [0, 1, 2, 3, 4]
    assert len(set(picks)) == 1500


def test_k_center_scales_columns_unless_as_published():
    table = pd.DataFrame({"big": 1e4 * RNG.normal(size=300), "small": RNG.normal(size=300)})
    for published, points in [(False, zscore(table.to_numpy())), (True, table.to_numpy())]:
        small = distill(table, [0, 1] * 150, n_rows=20, method="k-center", as_published=published)
        assert any(set(plain_gonzalez(points, 20, s)) == set(small.index) for s in small.index)


def test_k_center_per_class():
    labels = [0] * 180 + [1] * 20
    small = distill(RNG.normal(size=(200, 2)), labels, ratio=0.1, method="k-center", per_class=True)
    assert small.target.value_counts().to_dict() == {0: 18, 1: 2}


def test_leverage_is_the_hat_matrixs_diagonal():
    points, labels = RNG.normal(size=(80, 4)) @ RNG.normal(size=(4, 4)), [0, 1] * 40
    centred = points - points.mean(axis=0)
    hat = centred @ np.linalg.inv(centred.T @ centred) @ centred.T
    top_two = np.linalg.svd(zscore(points), full_matrices=False).U[:, :2]
    for options, expected in [
        ({}, np.diag(hat)),
        ({"n_components": 2}, (top_two**2).sum(axis=1)),
        ({"as_published": True}, (centred**2).sum(axis=1)),
    ]:
        scores = make_method("leverage", **options).fit(points, labels).scores_
        np.testing.assert_allclose(scores, expected, rtol=1e-6)


def test_weighted_sampling_is_in_proportion():
    rng, weights = np.random.default_rng(0), np.array([1.0, 3.0, 6.0, 0.0])
    draws = [weighted_sample(weights, 1, rng)[0] for _ in range(4000)]
    np.testing.assert_allclose(np.bincount(draws, minlength=4) / 4000, weights / 10, atol=0.025)


def test_a_weighted_sample_comes_in_row_order_on_every_processor():
    rows = weighted_sample(np.ones(5000), 500, np.random.default_rng(0))
    assert len(rows) == 500 and (np.diff(rows) > 0).all()


def test_facility_location_is_the_brute_force_greedy():
    points = zscore(RNG.normal(size=(200, 3)))
    distances = cdist(points, points, "sqeuclidean")
    similarity, picks = distances.max() - distances, []
    for _ in range(15):
        worth = [similarity[[*picks, row]].max(axis=0).sum() for row in range(len(points))]
        picks.append(int(np.argmax(worth)))
    assert facility_location.greedy_facilities(points, 15)[0].tolist() == picks
    small = distill(points, [0, 1] * 100, n_rows=15, method="facility-location")
    assert small.index.tolist() == sorted(picks)


def test_facility_location_in_blocks_is_near_the_exact_one(monkeypatch):
    points = zscore(RNG.normal(size=(4000, 3)))

    def cost(method):
        rows = distill(points, [0, 1] * 2000, n_rows=400, method=method).index
        return cdist(points, points[rows], "sqeuclidean").min(axis=1).sum()

    exact = cost("facility-location")
    monkeypatch.setattr(facility_location, "_EXACT_ROWS", 1000)
    assert exact < cost("facility-location") < 1.1 * exact < 0.7 * cost("random")


@pytest.mark.parametrize("per_class", [False, True])
def test_k_centers_plain_loop_gives_the_same_rows(mixed, per_class):
    quick, plain = (
        distill(mixed, "y", n_rows=40, method="k-center", per_class=per_class, plain_loop=each)
        for each in (False, True)
    )
    assert quick.equals(plain)

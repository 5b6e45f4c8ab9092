import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.cluster import KMeans

from tabdistill_lib import distill
from tabdistill_lib.methods.clustering.clusters import cluster_means, lloyd

BLOB = np.repeat([0, 1, 2], 40)


@pytest.fixture
def blobs():
    """Three far blobs. The outer two are mostly "out", so both class centroids lie midway."""
    rng = np.random.default_rng(0)
    points = rng.normal(size=(120, 2)) + 50 * BLOB[:, None]
    labels = np.where((BLOB == 1) ^ (np.arange(120) % 10 == 0), "in", "out")
    return pd.DataFrame(points, columns=["a", "b"]).assign(y=labels)


def test_k_means_gives_each_blobs_mean_and_vote(blobs):
    small = distill(blobs, "y", n_rows=3, method="k-means").sort_values("a")
    np.testing.assert_allclose(small[["a", "b"]], blobs[["a", "b"]].groupby(BLOB).mean())
    assert small.y.tolist() == ["out", "in", "out"]


def test_k_means_gives_a_quantity_its_mean(blobs):
    table = blobs.assign(y=np.random.default_rng(1).random(120))
    small = distill(table, "y", n_rows=3, method="k-means").sort_values("a")
    np.testing.assert_allclose(small.y, table.y.groupby(BLOB).mean())


def test_k_means_as_published_takes_the_nearest_class_centroid(blobs):
    small = distill(blobs, "y", n_rows=3, method="k-means", as_published=True).sort_values("a")
    centroids = blobs.groupby("y").mean()
    expected = centroids.index[cdist(small[["a", "b"]], centroids).argmin(axis=1)]
    assert small.y.tolist() == expected.tolist() != ["out", "in", "out"]


def test_k_medoids_gives_each_blobs_medoid(blobs):
    points = zscore(blobs[["a", "b"]].to_numpy())
    blocks = [np.flatnonzero(blob == BLOB) for blob in range(3)]
    medoids = [rows[cdist(points[rows], points[rows]).sum(axis=1).argmin()] for rows in blocks]
    assert distill(blobs, "y", n_rows=3, method="k-medoids").index.tolist() == medoids


def test_many_clusters_are_as_tight_as_scikit_learns():
    points = np.random.default_rng(0).normal(size=(4000, 8)).astype(np.float32)
    clusters = lloyd(points, 300, 25, np.random.default_rng(0))
    inertia = ((points - cluster_means(points, clusters, 300)[clusters]) ** 2).sum()
    assert (
        inertia < 1.02 * KMeans(300, init="random", n_init=1, random_state=0).fit(points).inertia_
    )


def test_k_means_as_published_clusters_columns_in_their_own_units():
    rng = np.random.default_rng(0)
    side = np.repeat([0, 1], 200)
    table = pd.DataFrame({"wide": 1000 * rng.normal(size=400), "y": side})
    table["narrow"] = side + rng.normal(size=400) / 100
    gaps = [
        np.ptp(distill(table, "y", n_rows=2, method="k-means", as_published=each).narrow)
        for each in (False, True)
    ]
    assert gaps[0] > 0.9 and gaps[1] < 0.2

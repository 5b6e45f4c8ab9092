"""Lloyd's algorithm, made to give exactly the clusters asked for."""

import numpy as np
from scipy import sparse
from sklearn.cluster import kmeans_plusplus

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.distances import as_centres, nearest_centre
from tabdistill_lib.progress import progress

# k-means++ costs a pass a centre. With more centres than this, a random start does about as well.
_MOST_CAREFUL_STARTS = 256


def lloyd(
    points: np.ndarray,
    k: int,
    max_iter: int,
    rng: np.random.Generator,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """Each point's cluster. None of the `k` clusters is empty, even among duplicate rows."""
    if k > len(points):
        raise TabdistillError(f"Cannot make {k:,} clusters of {len(points):,} rows.")
    points = points - points.mean(axis=0)
    if k <= _MOST_CAREFUL_STARTS:
        sample = points[rng.permutation(len(points))[: max(10_000, 40 * k)]]
        centres = kmeans_plusplus(sample, k, random_state=draw_seed(rng))[0]
    else:
        centres = points[rng.choice(len(points), k, replace=False)]
    clusters = np.full(len(points), -1)
    for _ in progress(range(max_iter), "k-means"):
        nearest = nearest_centre(points, as_centres(centres, points.dtype.type))
        _fill_empty(points, centres, nearest)
        if np.array_equal(nearest, clusters):
            break
        clusters, centres = nearest, cluster_means(points, nearest, k, weights)
    return clusters


def cluster_means(
    values: np.ndarray, clusters: np.ndarray, k: int, weights: np.ndarray | None = None
) -> np.ndarray:
    totals = np.bincount(clusters, weights, minlength=k)[clusters]
    shares = ((1 if weights is None else weights) / totals).astype(values.dtype)
    return (
        sparse.csc_array((shares, clusters, np.arange(len(values) + 1)), (k, len(values))) @ values
    )


def _fill_empty(points: np.ndarray, centres: np.ndarray, clusters: np.ndarray) -> None:
    """Give each empty cluster one of the worst-served points, without emptying another."""
    empty = np.flatnonzero(np.bincount(clusters, minlength=len(centres)) == 0)
    if len(empty):
        best_first = np.argsort(np.square(points - centres[clusters]).sum(axis=1), kind="stable")
        keepers = np.unique(clusters[best_first], return_index=True)[1]
        clusters[np.delete(best_first, keepers)[-len(empty) :]] = empty

"""Cluster medoids: real rows at the heart of their clusters."""

import numpy as np
from pydantic import PositiveInt
from scipy.spatial.distance import cdist

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.clustering.clusters import lloyd
from tabdistill_lib.methods.distances import as_centres, nearest_centre
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.budget import members_of

_MOST_CANDIDATES = 128
_CHUNK = 8192


class KMedoids(Selector):
    """From k-means clusters, alternately take each cluster's medoid and reassign the rows.

    A medoid has the least summed distance to its cluster. In a cluster of over 128 rows, only the
    128 nearest to its mean are tried.
    """

    traits = Traits(
        name="k-medoids",
        about="The central row of each cluster",
        reads_labels=False,
        version=1,
        weights=True,
    )

    max_iter: PositiveInt = 10

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        points = self.problem_.matrix(np.float32)
        clusters = lloyd(points, n_rows, self.max_iter, rng, self.problem_.weights)
        for _ in progress(range(self.max_iter), self.traits.name):
            medoids = np.array([rows[_medoid(points[rows])] for rows in members_of(clusters)])
            nearest = nearest_centre(points, as_centres(points[medoids], np.float32))
            nearest[medoids] = np.arange(n_rows)  # duplicate medoids would share a cluster
            if np.array_equal(nearest, clusters):
                break
            clusters = nearest
        return medoids


def _medoid(points: np.ndarray) -> int:
    candidates = np.arange(len(points))
    if len(points) > _MOST_CANDIDATES:
        from_mean = np.square(points - points.mean(axis=0)).sum(axis=1)
        candidates = np.argsort(from_mean)[:_MOST_CANDIDATES]
    totals = sum(
        cdist(points[candidates], points[start : start + _CHUNK]).sum(axis=1)
        for start in range(0, len(points), _CHUNK)
    )
    return int(candidates[np.argmin(totals)])

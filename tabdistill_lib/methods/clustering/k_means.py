"""Cluster means as made-up rows."""

import numpy as np
from pydantic import PositiveInt
from scipy import sparse

from tabdistill_lib.methods.base import Made, Synthesizer
from tabdistill_lib.methods.clustering.clusters import cluster_means, lloyd
from tabdistill_lib.methods.distances import as_centres, nearest_centre
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.coded import Coded


class KMeans(Synthesizer):
    """One row for each cluster: its mean numbers, its commonest categories, its vote or mean label.

    `as_published` follows paper A's code, which takes the class of the nearest class centroid.
    A cluster of one row is that row, so this method does not keep real rows from view.
    """

    traits = Traits(
        name="k-means",
        about="One mean row for each cluster",
        reads_labels=False,
        version=1,
    )

    max_iter: PositiveInt = 25
    as_published: bool = False

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Made:
        problem = self.problem_
        points = problem.matrix(np.float32)
        clusters = lloyd(points, n_rows, self.max_iter, rng)
        votes = [_vote(codes, clusters, rng) for codes in problem.rows.codes.T]
        rows = Coded(
            cluster_means(problem.rows.numbers, clusters, n_rows),
            np.array(votes, dtype=np.int32).reshape(len(votes), n_rows).T,
            problem.rows.level_counts,
        )
        if not problem.n_classes:
            return rows, cluster_means(problem.labels, clusters, n_rows)
        if self.as_published:
            centroids = as_centres(cluster_means(points, problem.labels, problem.n_classes), float)
            return rows, nearest_centre(cluster_means(points, clusters, n_rows), centroids)
        return rows, _vote(problem.labels, clusters, rng)


def _vote(codes: np.ndarray, clusters: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each cluster's commonest code. The jitter breaks ties without favouring any code."""
    counts = sparse.coo_array((np.ones(len(codes)), (clusters, codes))).tocsr()
    counts.data += rng.random(counts.nnz) / 2
    return counts.argmax(axis=1)

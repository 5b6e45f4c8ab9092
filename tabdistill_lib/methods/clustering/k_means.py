"""Cluster means as made-up rows."""

from functools import partial

import numpy as np
from pydantic import PositiveInt
from scipy import sparse

from tabdistill_lib.methods.base import Made, Synthesizer
from tabdistill_lib.methods.clustering.clusters import cluster_means, lloyd
from tabdistill_lib.methods.distances import as_centres, nearest_centre
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.coded import Coded


class KMeans(Synthesizer):
    """One row for each cluster: its mean numbers, its commonest categories, its vote or mean label.

    `as_published` follows the Comparison paper's code, which clusters columns in their own units
    and takes the class of the nearest class centroid.
    A cluster of one row is that row, so this method does not keep real rows from view.
    """

    traits = Traits(
        name="k-means",
        about="One mean row for each cluster",
        reads_labels=False,
        version=2,
        weights=True,
    )

    max_iter: PositiveInt = 25
    as_published: bool = False

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        problem, given = self.problem_, self.problem_.weights_or_ones
        points = problem.matrix(np.float32, scaled=not self.as_published)
        clusters = lloyd(points, n_rows, self.max_iter, rng, problem.weights)
        means = partial(cluster_means, clusters=clusters, k=n_rows, weights=problem.weights)
        votes = [_vote(codes, clusters, given, rng) for codes in problem.rows.codes.T]
        codes = np.array(votes, dtype=np.int32).reshape(len(votes), n_rows).T
        rows = Coded(means(problem.rows.numbers), codes, problem.rows.level_counts)
        if not problem.n_classes:
            labels = means(problem.labels)
        elif self.as_published:
            centroids = as_centres(cluster_means(points, problem.labels, problem.n_classes), float)
            labels = nearest_centre(means(points), centroids)
        else:
            labels = _vote(problem.labels, clusters, given, rng)
        return Result((rows, labels), weights=np.bincount(clusters, given))


def _vote(
    codes: np.ndarray, clusters: np.ndarray, weights: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Each cluster's weightiest code. The jitter breaks ties without favouring any code."""
    counts = sparse.coo_array((weights, (clusters, codes))).tocsr()
    counts.data += rng.random(counts.nnz) * weights.min() / 2
    return counts.argmax(axis=1)

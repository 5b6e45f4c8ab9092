"""Leverage-score sampling."""

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import inclusion_chances, weighted_sample
from tabdistill_lib.methods.traits import Traits


class Leverage(Selector):
    """Sample rows in proportion to their leverage (Florea and Barnoviciu, section 4.2.2).

    `as_published` follows that paper's code, which takes the squared norm of the PCA scores of
    unscaled columns: the distance from the mean.
    """

    traits = Traits(
        name="leverage",
        about="Samples rows in proportion to their leverage",
        reads_labels=False,
        version=1,
        weights=True,
    )

    n_components: PositiveInt = 20
    as_published: bool = False

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        points = problem.matrix(scaled=not self.as_published)
        points -= points.mean(axis=0)
        variances, axes = np.linalg.eigh(points.T @ points)
        top = np.flatnonzero(variances > 1e-12 * variances[-1])[-self.n_components :]
        axes = axes[:, top] if self.as_published else axes[:, top] / np.sqrt(variances[top])
        projected = points @ axes  # by default, the top left singular vectors
        self.scores_ = np.einsum("ij,ij->i", projected, projected)

    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        given = self.problem_.weights_or_ones
        rows = weighted_sample(self.scores_ * given, n_rows, rng)
        # Those chances are exact for a systematic draw, and near enough for this one.
        chances = (
            inclusion_chances(self.scores_ * given, n_rows) if self.weights is not None else None
        )
        return Result(rows, weights=None if chances is None else given[rows] / chances[rows])

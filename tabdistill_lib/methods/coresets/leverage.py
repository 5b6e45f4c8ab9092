"""Leverage-score sampling."""

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.sampling import weighted_sample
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

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        return weighted_sample(self.scores_, n_rows, rng)

"""A Gaussian mixture as a generator."""

import warnings

import numpy as np
from pydantic import PositiveInt
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from tabdistill_lib.methods.base import Made, Synthesizer, draw_seed
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.labelled import LabelledTable

# A component fitted to fewer rows than this would repeat them.
_FEWEST_ROWS_PER_COMPONENT = 10


class GMM(Synthesizer):
    """Fit full-covariance Gaussians to features and label together, and sample them.

    `as_published` follows the Comparison paper's code, which fits the features alone and draws
    labels that are independent of them.
    """

    traits = Traits(
        name="gmm",
        about="Samples a Gaussian mixture",
        version=1,
        keeps="model",
        magnifies_rounding=True,
    )

    n_components: PositiveInt = 10
    as_published: bool = False

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, width = len(table), table.encoder.width
        return 48.0 * n_rows * (width + self.n_components) + 40.0 * self.n_components * width**2

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        rows = problem.rows if self.as_published else problem.joint()
        self._layout = rows.take(np.arange(0))
        self._labels = np.sort(problem.labels) if self.as_published else None
        n_components = min(self.n_components, max(1, len(problem) // _FEWEST_ROWS_PER_COMPONENT))
        self.mixture_ = GaussianMixture(n_components, reg_covar=1e-4, random_state=draw_seed(rng))
        with warnings.catch_warnings():
            # Among duplicate rows, the k-means start finds fewer clusters, which does no harm.
            warnings.filterwarnings("ignore", "Number of distinct clusters", ConvergenceWarning)
            self.mixture_.fit(rows.to_matrix())

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Made:
        points = self.mixture_.set_params(random_state=draw_seed(rng)).sample(n_rows)[0]
        rows = self._layout.from_matrix(rng.permutation(points))
        if self._labels is not None:
            return rows, rng.choice(self._labels, n_rows)
        return self.problem_.split_joint(rows)

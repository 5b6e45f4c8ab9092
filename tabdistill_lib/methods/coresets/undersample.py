"""The usual answer to a rare class: keep all of it, and few of the rest."""

import numpy as np

from tabdistill_lib.methods.coresets.random import Random
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import by_importance, shares_by
from tabdistill_lib.methods.traits import Traits


class Undersample(Random):
    """As many random rows of each class as of the others, as far as it has them.

    Without weights, a model of these rows predicts a rare class far too often. A regression's
    classes are the tenths of its target.
    """

    traits = Traits(
        name="undersample",
        about="As many random rows of each class as of the others",
        version=1,
        exact=False,
        spaces=("real",),
        weights=True,
    )

    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        problem = self.problem_
        shares = shares_by(np.ones(problem.strata.max() + 1), problem.strata, n_rows)
        return by_importance(
            problem, np.ones(len(problem)), rng.permutation(len(problem)), shares, rng
        )

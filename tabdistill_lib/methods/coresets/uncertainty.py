"""Uncertainty sampling (Lewis and Gale, 1994), in one pass."""

import numpy as np

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.guided.examples import Examples
from tabdistill_lib.methods.guided.teacher import Teacher
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.traits import Traits


class Uncertainty(Selector):
    """Keep the rows that boosted trees are least sure about, and one of each class.

    For classes, that is by the likeliest class's probability, from trees that never saw the row.
    For a regression, it is by how much the trees of two halves of the table disagree.
    """

    traits = Traits(
        name="uncertainty", about="The rows that boosted trees are least sure about", version=1
    )

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        self._doubt = 1e-9 * rng.random(len(problem))
        if np.ptp(problem.labels):
            teacher = Teacher(Examples.of(problem), 1, rng)
            shares = teacher.out_of_fold
            if not problem.n_classes:
                self._doubt += np.abs(shares - teacher.pooled)[:, 0]
            else:
                self._doubt += 1 - np.maximum(shares.max(axis=1), 1 - shares.sum(axis=1))

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        order = np.argsort(-self._doubt, kind="stable")
        is_first = np.zeros(len(order), dtype=bool)
        if self.problem_.n_classes:
            is_first[np.unique(self.problem_.labels[order], return_index=True)[1]] = True
        return np.r_[order[is_first], order[~is_first]][:n_rows]

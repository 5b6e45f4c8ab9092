"""Kernel inducing points (Nguyen, Chen and Lee, 2021)."""

from typing import Any

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from tabdistill_lib.learners.catalog import as_learner
from tabdistill_lib.methods.base import Made, Synthesizer, draw_seed
from tabdistill_lib.methods.distances import as_centres, compact_blocks, nearest_centre
from tabdistill_lib.methods.guided.examples import Examples, memory_needed
from tabdistill_lib.methods.guided.own_learner import OwnLearner
from tabdistill_lib.methods.guided.real import Guided
from tabdistill_lib.methods.kernel.descent import Kernel, descend
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.budget import hold_out
from tabdistill_lib.tables.labelled import LabelledTable

_LARGEST_BLOCK = 700
_KERNELS = (
    Kernel(2**-3, 0.1),
    Kernel(2**-3, 0.02),
    Kernel(2**-3, 0.4),
    Kernel(2**-5, 0.05),
    Kernel(2**-7, 0.02),
)
_LATER_RATES = (0.7, 0.5, 0.3, 0.2)  # of the first stage's


class KIP(Synthesizer):
    """Move `guided`'s rows until RBF kernel ridge regression on them predicts the whole table.

    Numbers move, and a regression's labels; categories stay. The rows suit an SVM and no tree, and
    lie near the real rows that they started from. The kernel's `gamma` and `ridge` are chosen by
    how `learner`, an SVM unless given, does on held-out rows. Over 700 rows, it works in blocks.
    """

    traits = Traits(
        name="kip",
        about="Rows moved until a kernel model of them predicts the whole table",
        version=3,
        exact=False,
        spaces=("real",),
        magnifies_rounding=True,
    )

    learner: Any = None
    steps: PositiveInt = 200
    gamma: PositiveFloat | None = None
    ridge: PositiveFloat | None = None

    def _memory_needed(self, table: LabelledTable) -> float:
        return 2 * memory_needed(len(table), table.encoder.width, len(table.target.classes))

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        is_held = hold_out(problem.strata, min(max(1, len(problem) // 8), 4000), rng)
        self._offered = problem.take(np.flatnonzero(~is_held))
        self._starts = Guided(seed=self.seed, rounds=8)
        self._starts._learn(self._offered)
        held = Examples.of(problem.take(np.flatnonzero(is_held if is_held.any() else ~is_held)))
        self._judge = OwnLearner(as_learner(self.learner or "svm"), held, draw_seed(rng))

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        offered, table = self._offered, Examples.of(self._offered)
        if n_rows < len(offered):
            start = table.take(self._starts._select(n_rows, rng).rows)
        else:
            start = table.take(np.resize(rng.permutation(len(table)), n_rows))
        # A column of two values is a category by another name.
        numbers = offered.rows.numbers
        movable = np.zeros(table.points.shape[1], dtype=bool)
        movable[: numbers.shape[1]] = (
            (numbers > numbers.min(axis=0)) & (numbers < numbers.max(axis=0))
        ).any(axis=0)
        kernels = list(
            dict.fromkeys(Kernel(self.gamma or k.gamma, self.ridge or k.ridge) for k in _KERNELS)
        )

        def stage(
            rows: Examples, kernel: Kernel, rate: float
        ) -> tuple[np.ndarray, Examples, Kernel]:
            moved = self._settled(self._moved(rows, table, movable, kernel, rate, rng))
            return self._judge.best(moved)[0], moved, kernel

        trials = [stage(start, kernel, 1.0) for kernel in progress(kernels, "kernels")]
        error, best, kernel = min(trials, key=lambda trial: trial[0].mean())
        # Rows can come to suit the ridge regression alone, so a stage stands only if it helps.
        for rate in progress(_LATER_RATES, "stages"):
            error, best, _ = min(
                (error, best, kernel), stage(best, kernel, rate), key=lambda each: each[0].mean()
            )
        if self._judge.best(start)[0].mean() < error.mean():
            best = start
        rows = offered.rows.from_matrix(best.points)
        note = "These rows lie near real ones, and suit a kernel model but no tree."
        if n_copies := np.isin(
            self.decoder_.settle(rows).hashes(decimals=4), offered.rows.hashes(decimals=4)
        ).sum():
            note += f" {n_copies:,} of them have the very features of a real row."
        return Result(
            (rows, best.labels),
            (note,),
            measures={"gamma": kernel.gamma, "ridge": kernel.ridge},
        )

    def _moved(
        self,
        start: Examples,
        table: Examples,
        movable: np.ndarray,
        kernel: Kernel,
        rate: float,
        rng: np.random.Generator,
    ) -> Examples:
        """Each block of points serves the rows that are nearest to one of them."""
        points, labels = start.points.copy(), start.labels.copy()
        nearest = nearest_centre(table.points, as_centres(points, np.float32))
        for block in progress(list(compact_blocks(points, _LARGEST_BLOCK)), "moving rows"):
            served = table.take(np.flatnonzero(np.isin(nearest, block)))
            if len(served):
                moved = descend(
                    start.take(block),
                    served,
                    movable,
                    kernel,
                    max(1, self.steps // (1 + len(_LATER_RATES))),
                    rate,
                    rng,
                )
                points[block], labels[block] = moved.points, moved.labels
        return Examples(points, labels, start.n_classes)

    def _settled(self, rows: Examples) -> Examples:
        coded = self.decoder_.settle(self._offered.rows.from_matrix(rows.points))
        return Examples(
            coded.to_matrix(np.float32), self.decoder_.settle_labels(rows.labels), rows.n_classes
        )

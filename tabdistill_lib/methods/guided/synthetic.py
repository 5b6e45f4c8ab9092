"""Guided selection among made-up rows."""

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.methods.base import Made, Synthesizer
from tabdistill_lib.methods.guided.examples import Examples, memory_needed
from tabdistill_lib.methods.guided.linear import LinearAnchor
from tabdistill_lib.methods.guided.pool import ColumnChain
from tabdistill_lib.methods.guided.recipe import effort_for, recipe_for
from tabdistill_lib.methods.guided.selection import Lesson, choose_rows
from tabdistill_lib.methods.guided.teacher import Teacher
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.budget import split_budget
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.labelled import LabelledTable

_SMALLEST_POOL, _POOL_PER_PICK = 30_000, 4
# Where fewer draws than this are new, the table already holds about every row that is possible.
_LEAST_NEW_SHARE = 0.02


class GuidedSynthetic(Synthesizer):
    """Make up a large pool of rows, let a teacher label it, and choose from it as `guided` does.

    No row repeats a training row's features, unless the table has hardly any other rows left.
    A larger `leaf_size` keeps rows farther from the real ones, and makes them less like them.
    """

    traits = Traits(
        name="guided-synthetic",
        about="As guided, among made-up rows that a model of all rows labels",
        version=2,
        exact=False,
        spaces=("real",),
    )

    rounds: PositiveInt | None = None
    leaf_size: PositiveInt = 150

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, width, n_classes = len(table), table.encoder.width, len(table.target.classes)
        return memory_needed(n_rows, width, n_classes) + 2 * memory_needed(_SMALLEST_POOL, width, 0)

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        joint = problem.joint()
        n_columns = joint.numbers.shape[1] + joint.codes.shape[1]
        label = n_columns - 1 if problem.n_classes else joint.numbers.shape[1] - 1
        # The label goes first, so that every column is drawn in keeping with it.
        order = np.r_[label, np.delete(np.arange(n_columns), label)]
        self._chain = ColumnChain(joint, order, self.leaf_size, rng)
        self._taken = np.sort(problem.rows.hashes())
        examples = Examples.of(problem)
        self._effort, self._teacher = effort_for(examples), None
        if np.ptp(problem.labels):
            self._teacher = Teacher(examples, self._effort, rng)
            self._anchor = LinearAnchor(examples, rng)

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        problem = self.problem_
        size = max(min(_SMALLEST_POOL, 20 * len(problem)), _POOL_PER_PICK * n_rows)
        drawn = self._pool(size, n_rows, rng)
        pool = drawn.rows
        if self._teacher is None:
            return drawn.with_rows(
                (pool.take(np.arange(n_rows)), np.full(n_rows, problem.labels[0]))
            )
        points = pool.to_matrix(np.float32)
        taught = self._teacher.predict(points)
        labels = _draw_classes(taught, rng) if problem.n_classes else taught[:, 0].astype(float)
        examples = Examples(points, labels, problem.n_classes)
        lesson = Lesson(
            examples,
            strata=labels if problem.n_classes else np.zeros(len(pool), dtype=int),
            taught=taught,
            noise=np.zeros(len(pool), dtype=np.float32),
            anchor=self._anchor,
            effort=self._effort,
            recipe=recipe_for(examples),
        )
        shares = split_budget(n_rows, np.bincount(problem.strata))
        fewest = {label: shares[label] for label in problem.rare_classes}
        chosen = rng.permutation(choose_rows(lesson, n_rows, self.rounds, rng, fewest))
        return drawn.with_rows((pool.take(chosen), labels[chosen]))

    def _pool(self, size: int, n_rows: int, rng: np.random.Generator) -> Result[Coded]:
        """Rows as they will be written, rounded and in range, since only those can be copies."""
        drawn = self.problem_.split_joint(self._chain.sample(size, rng))[0]
        pool = self.decoder_.settle(drawn)
        new = np.flatnonzero(~np.isin(pool.hashes(), self._taken))
        if len(new) < _LEAST_NEW_SHARE * size:
            note = (
                "The table holds nearly every row that its columns allow, so the output repeats "
                "some of them, as any fresh rows would."
            )
            return Result(pool, (note,))
        enough = max(len(new), 2 * n_rows, 2 * self.problem_.n_classes)
        return Result(pool.take(np.resize(new, enough)))


def _draw_classes(taught: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Labels by the teacher's odds, so that a student can learn those. Each class gets a row."""
    shares = np.c_[1 - taught, taught] if taught.shape[1] == 1 else taught
    labels = (shares.cumsum(axis=1)[:, :-1] < rng.random((len(shares), 1))).sum(axis=1)
    for missing in np.setdiff1d(np.arange(shares.shape[1]), labels):
        can_spare = np.bincount(labels)[labels] > 1
        labels[np.where(can_spare, shares[:, missing], -1).argmax()] = missing
    return labels

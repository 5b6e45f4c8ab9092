"""The default method."""

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.methods.base import Selector, draw_seed
from tabdistill_lib.methods.guided.examples import Examples, memory_needed
from tabdistill_lib.methods.guided.linear import LinearAnchor
from tabdistill_lib.methods.guided.recipe import Part, effort_for, recipe_for
from tabdistill_lib.methods.guided.selection import Lesson, choose_rows
from tabdistill_lib.methods.guided.students import Students
from tabdistill_lib.methods.guided.teacher import Teacher
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.budget import hold_out, stratified_sample
from tabdistill_lib.tables.labelled import LabelledTable

_FEWEST_ROWS = 50


class Guided(Selector):
    """Choose the real rows that make small models predict as one trained on all rows does.

    Some rows are held out to check the result. Where it does not beat a stratified random sample
    on those, that sample is returned instead, and the summary says so. `rounds` is 12 to 36 by
    the table's size, unless set. `without` takes one part away, for an ablation.
    """

    traits = Traits(
        name="guided",
        about="Rows that make small models predict as one trained on all rows does",
        version=1,
    )

    rounds: PositiveInt | None = None
    without: Part = "nothing"

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, width, n_classes = len(table), table.encoder.width, len(table.target.classes)
        return memory_needed(n_rows, width, n_classes)

    def _prepare(self, table: LabelledTable) -> None:
        if table.encoder.width:
            super()._prepare(table)
        else:
            self._learn(Problem.of(table))

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        self._obstacle = None
        if not problem.rows.numbers.size + problem.rows.codes.size:
            self._obstacle = "the table has no feature to learn from"
            return
        if not np.ptp(problem.labels):
            self._obstacle = "the target has one value"
            return
        n_held = int(np.clip(len(problem) // 10, min(500, len(problem) // 5), 10_000))
        held = hold_out(problem.strata, n_held, rng)
        if len(problem) < _FEWEST_ROWS or not held.any():
            self._obstacle = "the table has too few rows to check a choice on"
            return
        examples, self._offered = Examples.of(problem), np.flatnonzero(~held)
        self._held, effort = examples.take(np.flatnonzero(held)), effort_for(examples)
        offered = examples.take(self._offered)
        del examples  # the largest array, now held twice
        teacher, outputs = Teacher(offered, effort, rng), offered.outputs()
        guess = _error(outputs.mean(axis=0), self._held)
        if _error(teacher.predict(self._held.points), self._held) >= guess:
            self._obstacle = "even a model of all rows does not predict the target"
            return
        share = recipe_for(offered).out_of_fold_share
        taught = share * teacher.out_of_fold + (1 - share) * teacher.pooled
        noise = np.square(outputs - teacher.out_of_fold).sum(axis=1)
        if self.without == "teacher":
            taught, noise = outputs.astype(taught.dtype), np.zeros_like(noise)
        self._lesson = Lesson(
            offered,
            problem.strata[self._offered],
            taught=taught,
            noise=noise,
            anchor=LinearAnchor(offered, rng),
            effort=effort,
            without=self.without,
        )

    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        # Drawn first, so that it is the very sample that the method "random" gives.
        sample = stratified_sample(self.problem_.strata, n_rows, rng)
        obstacle = self._obstacle
        if obstacle is None and n_rows >= len(self._offered):
            obstacle = "so large a share leaves no rows to check a choice on"
        if obstacle is None:
            chosen = choose_rows(self._lesson, n_rows, self.rounds, rng)
            # The rival may not hold validation rows either, so it is drawn anew.
            rival, seed = stratified_sample(self._lesson.strata, n_rows, rng), draw_seed(rng)
            is_better = self._validation_error(chosen, seed) < self._validation_error(rival, seed)
            if is_better or self.without == "check":
                return Result(self._offered[chosen])
            obstacle = "its own choice did not beat random rows on validation rows"
        note = f"guided returned a stratified random sample: {obstacle}."
        return Result(sample, (note,), fell_back=True)

    def _validation_error(self, rows: np.ndarray, seed: int) -> float:
        lesson = self._lesson
        students = Students(
            lesson.examples.take(rows), 1.5 * lesson.effort, np.random.default_rng(seed)
        )
        forest, booster, _ = students.predict(self._held.points)
        return _error(forest, self._held) + _error(booster, self._held)


def _error(predicted: np.ndarray, examples: Examples) -> float:
    return float(np.square(predicted - examples.outputs()).mean())

"""The default method."""

from typing import Any

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.learners.catalog import as_learner
from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.guided.choosers import ByWeight, Chooser, ForEvents, Greedy, Obstacle
from tabdistill_lib.methods.guided.examples import memory_needed
from tabdistill_lib.methods.guided.recipe import Part
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import random_rows
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.labelled import LabelledTable


class Guided(Selector):
    """Choose the real rows that make small models predict as one trained on all rows does.

    Some rows are held out to check the result. Where it does not beat a stratified random sample
    on those, that sample is returned instead, and the summary says so. A rare class never gets
    fewer rows than that sample would give it.

    `learner` is the model to choose the rows for: a name, `module:Class` or an estimator. `rounds`
    is 12 to 36 by the table's size, unless set. `without` takes one part away, for an ablation.
    """

    traits = Traits(
        name="guided",
        about="Rows that make small models predict as one trained on all rows does",
        version=4,
        exact=False,
        weights=True,
    )

    learner: Any = None
    rounds: PositiveInt | None = None
    without: Part = "nothing"

    def check(self) -> None:
        super().check()
        if self.learner is not None:
            as_learner(self.learner)

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, width, n_classes = len(table), table.encoder.width, len(table.target.classes)
        return memory_needed(n_rows, width, n_classes)

    def _prepare(self, table: LabelledTable) -> None:
        if table.encoder.width:
            super()._prepare(table)
        else:
            self._learn(Problem.of(table))

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        self._chooser: Chooser | str
        try:
            self._chooser = self._chooser_for(problem, rng)
        except Obstacle as obstacle:
            self._chooser = str(obstacle)

    def _chooser_for(self, problem: Problem, rng: np.random.Generator) -> Chooser:
        if not problem.rows.numbers.size + problem.rows.codes.size:
            raise Obstacle("the table has no feature to learn from")
        if not np.ptp(problem.labels):
            raise Obstacle("the target has one value")
        learner = None if self.learner is None else as_learner(self.learner)
        is_weighted = self.weights is not None
        if problem.has_rare_events or (
            is_weighted and problem.n_classes == 2 and problem.rare_classes
        ):
            return ForEvents(problem, learner, is_weighted, rng)
        if problem.weights is not None:
            return ByWeight(problem, rng)
        return Greedy(problem, learner, self.rounds, self.without, rng)

    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        # Drawn first, so that it is the very sample that the method "random" gives.
        sample = random_rows(self.problem_, n_rows, rng)
        try:
            if isinstance(self._chooser, str):
                raise Obstacle(self._chooser)
            return self._chooser.choose(sample.rows, rng)
        except Obstacle as obstacle:
            note = f"guided returned a stratified random sample: {obstacle}."
            return Result(sample.rows, (note,), fell_back=True, weights=sample.weights)

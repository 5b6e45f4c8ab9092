"""What `guided` learns from a table once, and how it then chooses rows: by the sort of table."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from tabdistill_lib.learners.catalog import Learner
from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.guided.examples import Examples, is_clearly_less
from tabdistill_lib.methods.guided.linear import LinearAnchor
from tabdistill_lib.methods.guided.own_learner import OwnLearner
from tabdistill_lib.methods.guided.rare import FEWEST_EVENTS, Risks, choose_for_events
from tabdistill_lib.methods.guided.recipe import Part, effort_for, for_boosters, recipe_for
from tabdistill_lib.methods.guided.selection import Lesson, choose_rows
from tabdistill_lib.methods.guided.students import Students
from tabdistill_lib.methods.guided.teacher import Teacher, useful_columns
from tabdistill_lib.methods.guided.weighted import surprising_rows, weighted_events
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import weighted_sample
from tabdistill_lib.tables.budget import hold_out, stratified_sample

_NO_SIGNAL = "even a model of all rows does not predict the target"
_FEWEST_ROWS = 50
_ROUNDS_WITH_OWN_LEARNER = 12


class Obstacle(Exception):
    """Why no choice can be better than a random sample."""


class Chooser(ABC):
    @abstractmethod
    def choose(self, sample: np.ndarray, rng: np.random.Generator) -> Result[np.ndarray]:
        """As many rows as the random `sample` has, and no fewer of any rare class."""


class Greedy(Chooser):
    """Chooses by each recipe that may suit the learner, and lets held-out rows decide."""

    def __init__(
        self,
        problem: Problem,
        learner: Learner | None,
        rounds: int | None,
        without: Part,
        rng: np.random.Generator,
    ) -> None:
        n_held = int(np.clip(len(problem) // 10, min(500, len(problem) // 5), 10_000))
        is_held = hold_out(problem.strata, n_held, rng)
        if len(problem) < _FEWEST_ROWS or not is_held.any():
            raise Obstacle("the table has too few rows to check a choice on")
        self._problem, self._rounds, self._without = problem, rounds, without
        self._offered, examples = np.flatnonzero(~is_held), Examples.of(problem)
        held, offered = examples.take(np.flatnonzero(is_held)), examples.take(self._offered)
        del examples  # the largest array, now held twice
        self._learner = learner
        self._own = OwnLearner(learner, held, draw_seed(rng)) if learner else None
        self._whole, columns = offered, useful_columns(offered, rng)
        self._held, offered = held.keep(columns), offered.keep(columns)
        effort, recipe = effort_for(self._whole), recipe_for(offered, without)
        teacher, outputs = Teacher(offered, effort, rng), offered.outputs()
        missed = self._held.errors(teacher.predict(self._held.points))
        if missed.mean() >= held.errors(outputs.mean(axis=0)).mean():
            raise Obstacle(_NO_SIGNAL)
        share = recipe.out_of_fold_share
        taught = share * teacher.out_of_fold + (1 - share) * teacher.pooled
        noise = np.square(outputs - teacher.out_of_fold).sum(axis=1)
        if without == "teacher":
            taught, noise = outputs.astype(taught.dtype), np.zeros_like(noise)
        strata, anchor = problem.strata[self._offered], LinearAnchor(offered, rng)
        self._lesson = Lesson(offered, strata, taught, noise, anchor, effort, recipe)

    def choose(self, sample: np.ndarray, rng: np.random.Generator) -> Result[np.ndarray]:
        problem, n_rows = self._problem, len(sample)
        if n_rows >= len(self._offered):
            raise Obstacle("so large a share leaves no rows to check a choice on")
        fewest = {c: int((problem.labels[sample] == c).sum()) for c in problem.rare_classes}
        # The rival may not hold validation rows either, so it is drawn anew.
        rival, seed = stratified_sample(self._lesson.strata, n_rows, rng), draw_seed(rng)
        choices = [
            choose_rows(lesson, n_rows, rounds, rng, fewest)
            for lesson, rounds in self._plans(rival)
        ]
        errors = [self._validation_errors(rows, seed) for rows in choices]
        # The usual recipe is known to suit most learners, so noise alone does not unseat it.
        best = -1 if is_clearly_less(errors[-1], errors[0]) else 0
        ours, theirs = errors[best], self._validation_errors(rival, seed)
        is_beaten = is_clearly_less(theirs, ours) if self._own else theirs.mean() <= ours.mean()
        if is_beaten and self._without != "check":
            raise Obstacle("its own choice did not beat random rows on validation rows")
        chosen = self._offered[choices[best]]
        return Result(_topped_up(chosen, sample, problem), weights=np.ones(n_rows))

    def _plans(self, rival: np.ndarray) -> list[tuple[Lesson, int | None]]:
        lesson, own = self._lesson, self._own
        plans = [(lesson, self._rounds)]
        if own is None or self._learner is None:
            return plans
        if self._learner.is_made_of_trees:
            return [*plans, (replace(lesson, recipe=for_boosters(lesson.recipe)), self._rounds)]
        whole, settings = self._whole, own.best(self._whole.take(rival))[1]

        def student(chosen: np.ndarray, rows: np.ndarray) -> np.ndarray:
            return own.predict(whole.take(chosen), settings, whole.points[rows])

        return [
            *plans,
            (replace(lesson, student=student), self._rounds or _ROUNDS_WITH_OWN_LEARNER),
        ]

    def _validation_errors(self, rows: np.ndarray, seed: int) -> np.ndarray:
        if self._own:
            return self._own.best(self._whole.take(rows))[0]
        lesson, rng = self._lesson, np.random.default_rng(seed)
        students = Students(lesson.examples.take(rows), lesson.recipe, 1.5 * lesson.effort, rng)
        return np.sum(
            [self._held.errors(p) for p in students.predictions(self._held.points)], axis=0
        )


class ForEvents(Chooser):
    """Events are too few to hold any out, so the teacher's folds are the only check."""

    def __init__(
        self, problem: Problem, learner: Learner | None, weighted: bool, rng: np.random.Generator
    ) -> None:
        self._problem, self._weighted = problem, weighted
        self._examples = examples = Examples.of(problem)
        if examples.labels.sum() < FEWEST_EVENTS:
            raise Obstacle("the rare class has too few rows to learn from")
        self._risks = Risks(examples, problem.weights_or_ones, rng)
        if not (self._risks.are_informative or weighted):
            raise Obstacle(_NO_SIGNAL)
        calibrating = examples.take(
            weighted_sample(problem.weights_or_ones, min(len(problem), 4000), rng)
        )
        self._own = OwnLearner(learner, calibrating, draw_seed(rng)) if learner else None

    def choose(self, sample: np.ndarray, rng: np.random.Generator) -> Result[np.ndarray]:
        problem, examples, n_rows = self._problem, self._examples, len(sample)
        if n_rows < 4:
            raise Obstacle("so few rows leave no room to choose")
        if self._weighted:
            return weighted_events(problem, examples, self._risks, n_rows, rng)
        student = None
        if own := self._own:
            settings = own.best(examples.take(sample))[1]
            student = lambda rows, points: own.predict(rows, settings, points)  # noqa: E731
        fewest, weights = examples.labels[sample].sum(), problem.weights_or_ones
        chosen = choose_for_events(examples, weights, self._risks, n_rows, fewest, student, rng)
        n_kept, n_events = examples.labels[chosen].sum(), examples.labels.sum()
        if 2 * n_kept > min(n_events, n_rows // 2):
            return Result(chosen)
        note = (
            f"These rows hold {n_kept:,} of the rare class. With weights (--weights NAME, or "
            f"weights=) they could hold up to {min(n_events, n_rows // 2):,}, and a model would "
            "learn that class much better."
        )
        return Result(chosen, (note,))


class ByWeight(Chooser):
    """For rows that already have weights, whose shares a greedy choice would not keep."""

    def __init__(self, problem: Problem, rng: np.random.Generator) -> None:
        if len(problem) < _FEWEST_ROWS:
            raise Obstacle("the table has too few rows to learn from")
        self._problem, examples = problem, Examples.of(problem)
        self._predicted = Teacher(examples, effort_for(examples), rng).out_of_fold

    def choose(self, sample: np.ndarray, rng: np.random.Generator) -> Result[np.ndarray]:
        return surprising_rows(self._problem, self._predicted, len(sample), rng)


def _topped_up(chosen: np.ndarray, sample: np.ndarray, problem: Problem) -> np.ndarray:
    """With the sample's rows of any rare class that is short, as holding rows out can leave it."""
    labels, owed = problem.labels, []
    for label in problem.rare_classes:
        own = sample[labels[sample] == label]
        owed += np.setdiff1d(own, chosen)[
            : max(0, len(own) - (labels[chosen] == label).sum())
        ].tolist()
    # The commonest class makes room, with the rows that were chosen last.
    spare = np.argsort(labels[chosen[::-1]], kind="stable")[: len(owed)]
    return np.r_[np.delete(chosen[::-1], spare), np.array(owed, dtype=int)]

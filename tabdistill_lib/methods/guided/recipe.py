"""The constants of guided selection: one set for each task, and none for any one table."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tabdistill_lib.methods.guided.examples import Examples

MOST_EFFORT = 3.0


@dataclass(frozen=True)
class Recipe:
    """Found by random search on the validation rows of nine tables (docs/guided.md)."""

    out_of_fold_share: float  # of the teacher's answer; the rest is its pooled one
    own_share: float  # of a row's residual; the rest is its neighbours'
    overshoot_penalty: float  # on a label far from the students' prediction
    noise_penalty: float  # on a label far from the teacher's out-of-fold prediction
    linear_weight: float  # of a linear model's loss beside the trees'
    student_rate: float
    student_min_weight: float


CLASSIFICATION = Recipe(0.1, 0.42, 0.27, 0.05, 0.2, 0.2, 0.2)
REGRESSION = Recipe(0.8, 0.25, 0.64, 0.05, 1.5, 0.15, 2.0)


Part = Literal["nothing", "teacher", "neighbours", "penalties", "linear", "check"]
_WITHOUT = {
    "neighbours": {"own_share": 1.0},
    "penalties": {"overshoot_penalty": 0.0, "noise_penalty": 0.0},
    "linear": {"linear_weight": 0.0},
}


def recipe_for(examples: Examples, without: Part = "nothing") -> Recipe:
    recipe = CLASSIFICATION if examples.n_classes else REGRESSION
    return replace(recipe, **_WITHOUT.get(without, {}))


def effort_for(examples: Examples) -> float:
    """From 1 on a large table, where time counts, to 3 on one that takes seconds anyway."""
    work = examples.points.size * examples.n_outputs
    return float(np.clip(min(100_000 / len(examples), 60e6 / work), 1, MOST_EFFORT))

"""The constants of guided selection: by task and sort of learner, and never by table."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tabdistill_lib.methods.guided.examples import Examples

MOST_EFFORT = 3.0
# A booster grows a tree for each class, so with more than this its cost swamps all else.
MANY_CLASSES = 20


@dataclass(frozen=True)
class Recipe:
    """Found on the validation rows of the development tables (docs/guided.md)."""

    out_of_fold_share: float  # of the teacher's answer; the rest is its pooled one
    own_share: float  # of a row's residual; the rest is its neighbours'
    overshoot_penalty: float  # on a label far from the students' prediction
    noise_penalty: float  # on a label far from the teacher's out-of-fold prediction
    linear_weight: float  # of a linear model's loss beside the trees'
    student_rate: float
    student_min_weight: float
    booster_share: float = 0.5  # of the students' prediction; the rest is the forest's
    tried_share: float = 0.25  # of the columns, at each split in the forest
    booster_leaves: int = 0  # how many of the booster's trees say who is whose neighbour


CLASSIFICATION = Recipe(0.1, 0.42, 0.27, 0.05, 0.2, 0.2, 0.2, booster_leaves=6)
REGRESSION = Recipe(0.6, 0.45, 0.45, 0.05, 1.5, 0.15, 2.0)

Part = Literal["nothing", "teacher", "neighbours", "penalties", "linear", "check"]
_WITHOUT: dict[str, dict[str, float]] = {
    "neighbours": {"own_share": 1.0},
    "penalties": {"overshoot_penalty": 0.0, "noise_penalty": 0.0},
    "linear": {"linear_weight": 0.0},
}


def recipe_for(examples: Examples, without: Part = "nothing") -> Recipe:
    recipe = CLASSIFICATION if examples.n_classes else REGRESSION
    return replace(recipe, **_WITHOUT.get(without, {}))  # type: ignore[arg-type]


def for_boosters(recipe: Recipe) -> Recipe:
    """Rows need not suit a linear model, nor much a forest."""
    if recipe.booster_leaves:
        return replace(
            recipe, linear_weight=0.0, own_share=0.35, booster_share=0.75, booster_leaves=8
        )
    return replace(recipe, linear_weight=0.3, booster_share=0.85, tried_share=0.6)


def effort_for(examples: Examples) -> float:
    """From 1 on a large table, where time counts, to 3 on one that takes seconds anyway."""
    work = examples.points.size * examples.n_outputs
    by_shape = min(1.5 * MANY_CLASSES / examples.n_outputs, 2_000 / examples.points.shape[1])
    return float(np.clip(min(100_000 / len(examples), 60e6 / work, by_shape), 1, MOST_EFFORT))

"""The students: small models, trained on the rows chosen so far."""

import numpy as np
import xgboost
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from tabdistill_lib.methods.base import draw_seed
from tabdistill_lib.methods.guided.examples import Examples, predict
from tabdistill_lib.methods.guided.recipe import MANY_CLASSES, Recipe

_BINS = 64
# A tree costs more than its rows' share as they grow, so each sees at most this many.
_LARGEST_BAG = 6_000


class Forest:
    """`size` 1 is 6 trees."""

    def __init__(
        self, examples: Examples, recipe: Recipe, size: float, rng: np.random.Generator
    ) -> None:
        self._trees = [
            _grow_tree(examples, recipe.tried_share, rng) for _ in range(round(6 * size))
        ]

    def predict(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The predictions, and each row's leaf in each tree."""
        leaves = np.array([tree.apply(points, check_input=False) for tree in self._trees], "i4")
        votes = (
            tree.tree_.value[:, :, 0].astype(np.float32)[leaf]
            for tree, leaf in zip(self._trees, leaves, strict=True)
        )
        return sum(votes, np.zeros(1, np.float32)) / len(leaves), leaves


class Students:
    """A forest and, unless there are many classes, a booster. `size` 1 is 24 boosting rounds."""

    def __init__(
        self, examples: Examples, recipe: Recipe, size: float, rng: np.random.Generator
    ) -> None:
        self._recipe, self._size, self._booster = recipe, size, None
        self._forest = Forest(examples, recipe, size, rng)
        if examples.n_classes <= MANY_CLASSES:
            settings = examples.boosting(
                eta=recipe.student_rate * max(1, 1.7 / size),
                min_child_weight=recipe.student_min_weight,
                subsample=0.8,
                max_bin=_BINS,
                seed=draw_seed(rng),
            )
            n_rounds = round((24 if examples.n_outputs == 1 else 16) * size)
            self._booster = xgboost.train(settings, examples.binned(_BINS), n_rounds)

    def predictions(self, points: np.ndarray) -> list[np.ndarray]:
        """Of each student."""
        boosted = [predict(self._booster, points)] if self._booster else []
        return [self._forest.predict(points)[0], *boosted]

    def predict(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Their joint prediction, and each row's leaves, which say who its neighbours are."""
        recipe, (predicted, leaves) = self._recipe, self._forest.predict(points)
        if self._booster is None:
            return predicted, leaves
        predicted += recipe.booster_share * (predict(self._booster, points) - predicted)
        if recipe.booster_leaves and self._size > 1.2:
            early = self._booster[: round(0.7 * self._booster.num_boosted_rounds()) + 1]
            own = early.predict(xgboost.DMatrix(points), pred_leaf=True).reshape(len(points), -1)
            spread = np.linspace(0, own.shape[1] - 1, recipe.booster_leaves).astype(int)
            leaves = np.vstack([leaves, own[:, spread].T.astype("i4")])
        return predicted, leaves


def _grow_tree(
    examples: Examples, tried_share: float, rng: np.random.Generator
) -> DecisionTreeRegressor:
    """A regression tree on one-hot labels splits as the Gini index would."""
    drawn = rng.integers(len(examples), size=min(len(examples), _LARGEST_BAG))
    rows, repeats = np.unique(drawn, return_counts=True)
    bag = examples.take(rows)
    tree = DecisionTreeRegressor(max_features=tried_share, random_state=draw_seed(rng))
    with config_context(skip_parameter_validation=True):
        return tree.fit(bag.points, bag.outputs().astype(float), repeats, check_input=False)

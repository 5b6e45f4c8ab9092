"""Fit many settings of one learner, doing only once the work that they have in common."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xgboost
from sklearn import config_context
from sklearn.base import is_classifier
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tabdistill_lib.tables.limits import available_memory

_MOST_KERNEL_BYTES = 1.6e9  # for the distances and one kernel


class SeparateFits:
    """Shares nothing. `held` is the rows to predict."""

    def __init__(self, train: np.ndarray, labels: np.ndarray, held: np.ndarray) -> None:
        self.train, self.labels, self.held = train, labels, held

    def turn(self, settings: Mapping[str, Any]) -> float:
        """Settings are fitted in rising order of this."""
        return 0.0

    def fit(self, model: Any) -> Any:
        return model.fit(self.train, self.labels)

    def inputs(self) -> np.ndarray:
        """The held rows as the model fitted last takes them."""
        return self.held


class SharedBins(SeparateFits):
    """XGBoost's settings all train on one binned matrix."""

    def __init__(self, train: np.ndarray, labels: np.ndarray, held: np.ndarray) -> None:
        super().__init__(train, labels, held)
        self._binned = xgboost.QuantileDMatrix(train, labels)

    def fit(self, model: Any) -> Any:
        options = model.get_xgb_params()
        if is_classifier(model) and self.labels.max() > 1:
            options |= {"objective": "multi:softprob", "num_class": self.labels.max() + 1}
        booster = xgboost.Booster(options, [self._binned])
        # Not xgboost.train, whose callbacks and final copy are felt on a small table.
        for step in range(model.n_estimators):
            booster.update(self._binned, step)
        return (_BoostedClasses if is_classifier(model) else _BoostedValues)(booster)


class _BoostedValues:
    def __init__(self, booster: xgboost.Booster) -> None:
        self.predict = booster.inplace_predict


class _BoostedClasses(_BoostedValues):
    def predict_proba(self, rows: np.ndarray) -> np.ndarray:
        shares = self.predict(rows)
        return shares if shares.ndim == 2 else np.c_[1 - shares, shares]


class SharedDraws(SeparateFits):
    """A forest's settings share each tree's seed and draw of rows, made as scikit-learn does.

    On a small table, making those anew takes longer than growing the trees.
    """

    def __init__(self, train: np.ndarray, labels: np.ndarray, held: np.ndarray) -> None:
        super().__init__(train, labels, held)
        self._draws: dict[int, np.ndarray] = {}

    def fit(self, model: Any) -> Any:
        n_rows = len(self.train)
        kind = DecisionTreeClassifier if is_classifier(model) else DecisionTreeRegressor
        seeds = np.random.RandomState(model.random_state).randint(
            2**31 - 1, size=model.n_estimators
        )
        trees = []
        with config_context(skip_parameter_validation=True):
            for seed in seeds.tolist():
                if seed not in self._draws:
                    self._draws[seed] = np.random.RandomState(seed).randint(0, n_rows, n_rows)
                in_bag = self._draws[seed][: max(int(model.max_samples * n_rows), 1)]
                tree = kind(max_features=model.max_features, random_state=seed)
                counts = np.bincount(in_bag, minlength=n_rows)
                trees.append(tree.fit(self.train, self.labels, counts, check_input=False))
        return (_ForestOfClasses if is_classifier(model) else _ForestOfValues)(trees)


class _ForestOfValues:
    def __init__(self, trees: list[Any]) -> None:
        self._trees = trees

    def predict(self, rows: np.ndarray) -> np.ndarray:
        total: Any = sum(tree.tree_.predict(rows) for tree in self._trees)
        return total / len(self._trees)


class _ForestOfClasses(_ForestOfValues):
    predict_proba = _ForestOfValues.predict


class SharedKernel(SeparateFits):
    """An RBF SVM's settings share one distance matrix, and those with one gamma share a kernel."""

    def __init__(self, train: np.ndarray, labels: np.ndarray, held: np.ndarray) -> None:
        super().__init__(train, labels, held)
        needed = 16 * (len(train) + len(held)) * len(train)
        self._has_room = needed <= min(_MOST_KERNEL_BYTES, available_memory() / 2)
        if self._has_room:
            rows = np.vstack([train, held], dtype=float)
            self._squared = euclidean_distances(rows, rows[: len(train)], squared=True)
            np.fill_diagonal(self._squared, 0)
            self._kernel, self._gamma = np.empty_like(self._squared), None

    def turn(self, settings: Mapping[str, Any]) -> float:
        return settings["gamma"]

    def fit(self, model: Any) -> Any:
        if not self._has_room:
            return super().fit(model)
        if model.gamma != self._gamma:
            self._gamma = model.gamma
            np.exp(np.multiply(self._squared, -model.gamma, out=self._kernel), out=self._kernel)
        model.set_params(kernel="precomputed")
        return model.fit(self._kernel[: len(self.train)], self.labels)

    def inputs(self) -> np.ndarray:
        return self._kernel[len(self.train) :] if self._has_room else self.held

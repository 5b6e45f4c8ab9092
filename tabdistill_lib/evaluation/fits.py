"""Fit the settings of one learner: each apart, or for the SVM on a kernel that they share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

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

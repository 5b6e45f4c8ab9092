"""Fit the settings of one learner: each apart, or for the SVM on a kernel that they share."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from joblib import parallel_config
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_info

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.limits import available_memory

_MOST_KERNEL_BYTES = 1.6e9  # for the distances and one kernel


class SeparateFits:
    """Shares nothing. `held` is the rows to predict."""

    def __init__(self, train: np.ndarray, labels: np.ndarray, held: np.ndarray) -> None:
        self.train, self.labels, self.held = train, labels, held

    def turn(self, settings: Mapping[str, Any]) -> float:
        """Settings are fitted in rising order of this."""
        return 0.0

    def fit(self, model: Any, weights: np.ndarray | None = None) -> Any:
        # A forest grows its trees on one thread unless told, and the same trees on any number.
        with parallel_config("threading", n_jobs=_thread_count()):
            return model.fit(self.train, self.labels, **_as_option(model, weights))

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

    def fit(self, model: Any, weights: np.ndarray | None = None) -> Any:
        if not self._has_room:
            return super().fit(model, weights)
        if model.gamma != self._gamma:
            self._gamma = model.gamma
            np.exp(np.multiply(self._squared, -model.gamma, out=self._kernel), out=self._kernel)
        model.set_params(kernel="precomputed")
        return model.fit(self._kernel[: len(self.train)], self.labels, weights)

    def inputs(self) -> np.ndarray:
        return self._kernel[len(self.train) :] if self._has_room else self.held


@cache
def _thread_count() -> int:
    """As many as XGBoost takes, which OMP_NUM_THREADS caps."""
    counts = [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "openmp"]
    return min(counts, default=1)


def _as_option(model: Any, weights: np.ndarray | None) -> dict[str, np.ndarray]:
    """How the model takes weights. In a pipeline they are for the last step."""
    if weights is None:
        return {}
    step, last = model.steps[-1] if isinstance(model, Pipeline) else ("", model)
    if not has_fit_parameter(last, "sample_weight"):
        raise TabdistillError(f"{type(last).__name__} takes no weights. Choose another learner.")
    return {f"{step}__sample_weight" if step else "sample_weight": weights}

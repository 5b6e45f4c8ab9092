"""Fit any learner quietly, and read probabilities from it, whatever it offers."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.exceptions import ConvergenceWarning

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.interrupts import stoppable


class LearnerError(TabdistillError):
    """A learner refused a table, as one that wants 20 neighbours does 10 rows."""


@contextmanager
def learning(name: str, n_rows: int) -> Iterator[None]:
    # LightGBM prints a line for each tree, and is fitted many times.
    with stoppable(), warnings.catch_warnings(), redirect_stdout(io.StringIO()):
        # The protocols fix the iterations and the in-bag shares, however few the rows.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "Using the fractional value max_samples")
        warnings.filterwarnings("ignore", "The number of unique classes is greater")
        warnings.filterwarnings("ignore", "X does not have valid feature names")  # LightGBM's own
        try:
            yield
        except ValueError as error:
            reason = str(error).partition("\n")[0]
            raise LearnerError(f"{name} failed on {n_rows:,} rows: {reason}") from error


def class_shares(model: Any, rows: np.ndarray, is_class: np.ndarray) -> np.ndarray:
    """Each row's probability of each class that the model knows.

    `is_class` marks the classes of the first rows. An SVM's margins become probabilities by one
    temperature, which is fitted on those.
    """
    if hasattr(model, "predict_proba"):
        return model.predict_proba(rows)
    if not hasattr(model, "decision_function"):
        return np.eye(is_class.shape[1])[model.predict(rows)]
    margins = model.decision_function(rows)
    margins = margins if margins.ndim == 2 else np.c_[-margins, margins]

    def log_loss(log_sharpness: float) -> float:
        known = margins[: len(is_class)]
        return -log_softmax(known * np.exp(log_sharpness), axis=1)[is_class].sum()

    sharpness = np.exp(minimize_scalar(log_loss, bounds=(-5, 5)).x)
    return softmax(margins.astype(float) * sharpness, axis=1)


def weight_scales(weights: np.ndarray | None) -> dict[str, np.ndarray | None]:
    """The weights at each scale that is worth trying, by its name.

    A learner's penalties are set for rows of weight 1. Whether a row that stands for twenty
    should outweigh them twenty times depends on the table.
    """
    if weights is None or (weights == 1).all():
        return {"": None}
    mean = weights.mean()
    return {"mean 1": weights / mean, "halfway": weights / mean**0.5, "as given": weights}

"""The rows of each class that a small network is least sure about."""

import math
import warnings

import numpy as np
from pydantic import PositiveInt
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from tabdistill_lib.methods.base import Selector, draw_seed
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.budget import members_of, split_budget

_BATCH_SIZE = 200
_UPDATES, _MOST_EPOCHS = 2000, 100
_ROWS_AT_ONCE = 10_000


class LeastConfidence(Selector):
    """Keep the rows whose likeliest class has the lowest probability.

    The proxy is the Condensation paper's MLP. A regression's classes are the tenths of its target.
    """

    traits = Traits(
        name="least-confidence",
        about="The rows of each class that a small network is least sure about",
        version=1,
        weights=True,
    )

    epochs: PositiveInt | None = None  # None: about 2,000 updates, and at most 100 epochs

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        self.confidence_ = np.ones(len(problem))
        if not np.ptp(problem.strata):
            return
        points = problem.matrix(np.float32)
        batch_size = min(_BATCH_SIZE, len(points))
        epochs = self.epochs or min(_MOST_EPOCHS, math.ceil(_UPDATES * batch_size / len(points)))
        proxy = MLPClassifier(
            (100, 100), batch_size=batch_size, max_iter=epochs, random_state=draw_seed(rng)
        )
        with warnings.catch_warnings():
            # The proxy is meant to stop early, and its classes may be small.
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes is greater")
            proxy.fit(points, problem.strata)
        for start in range(0, len(points), _ROWS_AT_ONCE):
            span = slice(start, start + _ROWS_AT_ONCE)
            self.confidence_[span] = proxy.predict_proba(points[span]).max(axis=1)

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        # Shuffled, so that ties do not go by the order of the rows.
        members = [rng.permutation(rows) for rows in members_of(self.problem_.strata)]
        shares = split_budget(n_rows, np.array([len(rows) for rows in members]))
        return np.concatenate(
            [
                rows[np.argsort(self.confidence_[rows], kind="stable")[:share]]
                for rows, share in zip(members, shares, strict=True)
            ]
        )

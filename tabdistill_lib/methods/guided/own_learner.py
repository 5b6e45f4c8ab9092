"""The user's learner, as the judge of a choice and as a student."""

from typing import Any

import numpy as np

from tabdistill_lib.learners.catalog import Learner
from tabdistill_lib.learners.predicting import LearnerError, class_shares, learning
from tabdistill_lib.methods.guided.examples import Examples

_MOST_JUDGED_ROWS = 4_000


class OwnLearner:
    """It is judged on `held` rows, at the best point of its grid, as its user would tune it."""

    def __init__(self, learner: Learner, held: Examples, seed: int) -> None:
        self._learner, self._seed = learner, seed
        self._held = held.take(np.arange(len(held))[:: len(held) // _MOST_JUDGED_ROWS + 1])
        self._task: Any = "classification" if held.n_classes else "regression"
        self.model(learner.settings("none")[0])

    def model(self, settings: dict[str, Any]) -> Any:
        return self._learner.build(self._task, settings, self._seed)

    def best(self, rows: Examples) -> tuple[float, dict[str, Any]]:
        """Its least squared error after training on `rows`, and the settings that give it."""
        tried = self._learner.settings("compact")
        errors = [self.error(rows, settings) for settings in tried]
        return min(errors), tried[int(np.argmin(errors))]

    def error(self, rows: Examples, settings: dict[str, Any]) -> float:
        return self._held.error(self.predict(rows, settings, self._held.points[:0], with_held=True))

    def predict(
        self, rows: Examples, settings: dict[str, Any], points: np.ndarray, with_held: bool = False
    ) -> np.ndarray:
        """As the students do. Where it cannot learn from so few rows, it predicts their mean."""
        held, first = self._held, 0 if with_held else len(self._held)
        points = np.vstack([held.points, points])
        present, labels = np.unique(rows.labels, return_inverse=True)
        try:
            with learning(self._learner.name, len(rows)):
                if not rows.n_classes:
                    model = self.model(settings).fit(rows.points, rows.labels)
                    return model.predict(points[first:]).reshape(-1, 1).astype(np.float32)
                shares = np.zeros((len(points), rows.n_classes), dtype=np.float32)
                model = self.model(settings).fit(rows.points, labels)
                shares[:, present] = class_shares(model, points, held.labels[:, None] == present)
                return shares[first:, -rows.n_outputs :]
        except LearnerError:
            if len(rows) > 100 and len(present) > 1:
                raise
            return np.tile(rows.outputs().mean(axis=0), (len(points) - first, 1))

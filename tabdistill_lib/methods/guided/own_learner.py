"""The user's learner, as the judge of a choice and as a student."""

from typing import Any

import numpy as np

from tabdistill_lib.learners.catalog import Learner
from tabdistill_lib.learners.fits import SeparateFits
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

    def best(self, rows: Examples) -> tuple[np.ndarray, dict[str, Any]]:
        """Its errors on the held rows after training on `rows`, and the settings that it takes."""
        tried = self._learner.settings("compact")
        fits = self._fits(self._learner.fits, rows, self._held.points)
        errors = [
            (self._held.errors(self._predicted(fits, rows, settings)), settings)
            for settings in sorted(tried, key=fits.turn)
        ]
        return min(errors, key=lambda each: each[0].mean())

    def predict(self, rows: Examples, settings: dict[str, Any], points: np.ndarray) -> np.ndarray:
        """As the students do."""
        fits = self._fits(SeparateFits, rows, np.vstack([self._held.points, points]))
        return self._predicted(fits, rows, settings)[len(self._held) :]

    def _fits(self, kind: type[SeparateFits], rows: Examples, points: np.ndarray) -> SeparateFits:
        labels = np.unique(rows.labels, return_inverse=True)[1] if rows.n_classes else rows.labels
        return kind(rows.points, labels, points)

    def _predicted(
        self, fits: SeparateFits, rows: Examples, settings: dict[str, Any]
    ) -> np.ndarray:
        """Where it cannot learn from so few rows, it predicts their mean."""
        present = np.unique(rows.labels)
        try:
            with learning(self._learner.name, len(rows)):
                model, inputs = fits.fit(self.model(settings)), fits.inputs()
                if not rows.n_classes:
                    return model.predict(inputs).reshape(-1, 1).astype(np.float32)
                shares = np.zeros((len(inputs), rows.n_classes), dtype=np.float32)
                is_class = self._held.labels[:, None] == present
                shares[:, present] = class_shares(model, inputs, is_class)
                return shares[:, -rows.n_outputs :]
        except LearnerError:
            if len(rows) > 100 and len(present) > 1:
                raise
            return np.tile(rows.outputs().mean(axis=0), (len(fits.held), 1))

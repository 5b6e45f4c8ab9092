"""The rows that rare classes are owed."""

from collections.abc import Mapping

import numpy as np

from tabdistill_lib.methods.guided.examples import Examples


class Quotas:
    """Keeps rare classes from being starved, as a squared error would have them."""

    def __init__(self, examples: Examples, fewest: Mapping[int, int], n_rows: int) -> None:
        self._labels, self._fewest, self._n_rows = examples.labels, fewest, n_rows
        self._wanted = {label: float(count) for label, count in fewest.items()}

    def candidates(self, free: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        own = (
            rng.permutation(free[self._labels[free] == c])[: 4 * n] for c, n in self._fewest.items()
        )
        return np.concatenate([free[:0], *own])

    def heed(self, predicted: np.ndarray, taught: np.ndarray) -> None:
        """A class that the students predict too seldom gets more rows, up to thrice as many."""
        for label, fewest in self._fewest.items():
            column = min(label, predicted.shape[1] - 1)
            is_low = predicted[:, column].mean() < 0.85 * taught[:, column].mean()
            self._wanted[label] = np.clip(
                self._wanted[label] * (1.08 if is_low else 0.96), fewest, 3 * fewest
            )

    def owed(
        self,
        labels: np.ndarray,
        gain: np.ndarray,
        n_chosen: int,
        count: int,
        rng: np.random.Generator,
    ) -> np.ndarray:
        """The rows that this round must take: first to keep the promise, then to mend the rates."""
        due, extra = [np.arange(0)], []
        done = (n_chosen + count) / self._n_rows
        for label, fewest in self._fewest.items():
            own = n_chosen + np.flatnonzero(labels[n_chosen:] == label)
            n_kept = (labels[:n_chosen] == label).sum()
            n_due, n_wanted = (
                max(0, int(np.ceil(n * done - 1e-9)) - n_kept)
                for n in (fewest, self._wanted[label])
            )
            merit = np.argsort(np.argsort(gain[own])) / max(1, len(own)) + 0.3 * rng.random(
                len(own)
            )
            best = own[np.argsort(-merit)]
            due.append(best[:n_due])
            extra.append(best[n_due:n_wanted])
        return np.concatenate([*due, *extra])[:count]

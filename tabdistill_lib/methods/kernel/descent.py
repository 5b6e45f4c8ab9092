"""Move a few points until kernel ridge regression on them predicts many rows."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from tabdistill_lib.methods.guided.examples import Examples, row_products

_BATCH, _RATE, _JITTER = 1024, 0.05, 4.0


@dataclass(frozen=True)
class Kernel:
    gamma: float  # in exp(-gamma |x - z|²)
    ridge: float

    def between(self, rows: np.ndarray, points: np.ndarray) -> np.ndarray:
        """In their own precision: scikit-learn's goes through float64, at thrice the time."""
        exponents = rows @ (2 * self.gamma * points.T)
        exponents -= self.gamma * row_products(rows, rows)[:, None]
        exponents -= self.gamma * row_products(points, points)
        return np.exp(exponents, out=exponents)


def gradients(
    points: np.ndarray,
    targets: np.ndarray,
    rows: np.ndarray,
    wanted: np.ndarray,
    kernel: Kernel,
    hinge: bool,
) -> tuple[np.ndarray, np.ndarray]:
    """Of |K(rows, points) (K(points, points) + ridge I)⁻¹ targets - wanted|² / 2, in the first two.

    With `hinge`, overshooting on the right side of zero is no error, as it is none for an SVM.
    """
    among, across = kernel.between(points, points), kernel.between(rows, points)
    factor = cho_factor(
        among + kernel.ridge * np.eye(len(points), dtype=among.dtype), check_finite=False
    )
    duals = cho_solve(factor, targets, check_finite=False)
    errors = across @ duals - wanted
    if hinge:
        errors[errors * wanted > 0] = 0
    of_targets = cho_solve(factor, across.T @ errors, check_finite=False)
    # Each kernel value's share of the error pulls its two points along the line between them.
    outer, inner = (errors @ duals.T) * across, -(of_targets @ duals.T)
    inner = (inner + inner.T) * among
    pulls = (
        outer.T @ rows + inner @ points - (outer.sum(axis=0) + inner.sum(axis=1))[:, None] * points
    )
    return 2 * kernel.gamma * pulls, of_targets


def descend(
    start: Examples,
    table: Examples,
    movable: np.ndarray,
    kernel: Kernel,
    steps: int,
    pace: float,
    rng: np.random.Generator,
) -> Examples:
    """By Adam, at a falling rate. Only the `movable` columns move, and a regression's labels."""
    centre = _as_targets(table).mean(axis=0)
    points, targets, wanted = (
        start.points.copy(),
        _as_targets(start) - centre,
        _as_targets(table) - centre,
    )
    limits = [
        (each.min(axis=0), each.max(axis=0))
        for each in (np.vstack([table.points, points]), np.vstack([wanted, targets]))
    ]
    free = movable, not table.n_classes
    means, squares = [0.0, 0.0], [0.0, 0.0]
    for step in range(steps):
        # One exact ridge is easy to exploit, in ways that no other kernel model shares.
        jittered = Kernel(kernel.gamma, kernel.ridge * _JITTER ** rng.uniform(-1, 1))
        batch = rng.integers(len(table), size=min(_BATCH, 2 * len(table)))
        slopes = gradients(
            points, targets, table.points[batch], wanted[batch], jittered, bool(table.n_classes)
        )
        rate = (
            _RATE
            * pace
            * (1 + np.cos(np.pi * step / steps))
            * (1 - 0.99 ** (step + 1)) ** 0.5
            / (1 - 0.9 ** (step + 1))
        )
        for at, (values, slope) in enumerate(zip((points, targets), slopes, strict=True)):
            means[at] = 0.9 * means[at] + 0.1 * slope
            squares[at] = 0.99 * squares[at] + 0.01 * slope**2
            values -= float(rate) * free[at] * means[at] / (np.sqrt(squares[at]) + 1e-4)
            np.clip(values, *limits[at], out=values)
    labels = start.labels if table.n_classes else (targets + centre)[:, 0].astype(float)
    return Examples(points, labels, table.n_classes)


def _as_targets(examples: Examples) -> np.ndarray:
    return examples.outputs() * np.float32(2**0.5 if examples.n_classes == 2 else 1)

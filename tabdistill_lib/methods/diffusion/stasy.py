"""STaSy (Kim et al., 2023): a variance-exploding SDE on one-hot rows, with self-paced learning."""

import math

import numpy as np
import torch
from scipy.integrate import RK45
from torch import Tensor

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.diffusion.networks import ScoreNetwork
from tabdistill_lib.methods.diffusion.plan import Plan
from tabdistill_lib.methods.diffusion.process import Process
from tabdistill_lib.methods.neural.runtime import as_floats, require_finite
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.tables.coded import Coded, matrix_width

_SMALLEST_SIGMA, _LARGEST_SIGMA = 0.01, 10.0
_FIRST_QUANTILES = (0.3, 0.95)
_SELF_PACED_SHARE = 1 / 3  # of the training; every row has full weight after it
_SPREAD = 0.5  # of a column: numbers are scaled to it, and no one-hot column has more
_GAIN = 2  # smaller inputs leave the ELUs nearly linear for much of a short run
_TOLERANCE = 1e-3


class STaSyProcess(Process):
    def __init__(self, rows: Coded, n_classes: int, plan: Plan) -> None:
        super().__init__(rows, n_classes, plan)
        self._scores, self._layout = NormalScores(rows.numbers), rows.take(np.arange(0))
        self._width = matrix_width(rows.numbers.shape[1], rows.level_counts)
        # Sampling starts from noise around 0, so the rows are moved there.
        self._centre = self._matrix(rows).mean(axis=0, dtype=float)
        self.network = ScoreNetwork(self._width, n_classes, plan.width)

    def tensors(self, rows: Coded, device: torch.device) -> tuple[Tensor, ...]:
        return (as_floats(self._matrix(rows) - self._centre, device),)

    def noise_in(self, noisy: Tensor, sigma: Tensor, classes: Tensor) -> Tensor:
        """-sigma times the score. The network corrects what it would be for Gaussian rows."""
        spread = (sigma**2 + _SPREAD**2).sqrt()
        correction = self.network(_GAIN * noisy / spread, sigma[:, 0].log(), classes)
        return (sigma * noisy / spread + _SPREAD * correction) / spread

    def loss(self, rows: tuple[Tensor, ...], classes: Tensor, done: float) -> Tensor:
        (clean,) = rows
        time = torch.rand_like(clean[:, :1])
        sigma = _SMALLEST_SIGMA * (_LARGEST_SIGMA / _SMALLEST_SIGMA) ** time
        noise = torch.randn_like(clean)
        losses = (self.noise_in(clean + sigma * noise, sigma, classes) - noise).square().mean(dim=1)
        pace = min(1.0, done / _SELF_PACED_SHARE)
        return (self_paced_weights(losses.detach(), pace) * losses).mean()

    def generate(self, classes: Tensor) -> Coded:
        """Solve the probability flow ODE, dx / dlog(sigma) = sigma noise, by RK45."""

        def slope(log_sigma: float, flat: np.ndarray) -> np.ndarray:
            rows = as_floats(flat.reshape(len(classes), -1), classes.device)
            sigma = rows.new_full((1, 1), math.exp(log_sigma))
            change = sigma * self.noise_in(rows, sigma, classes)
            require_finite(change, "STaSy")
            return change.cpu().numpy().ravel()

        start = _LARGEST_SIGMA * torch.randn(len(classes) * self._width).numpy()
        first, last = math.log(_LARGEST_SIGMA), math.log(_SMALLEST_SIGMA)
        solver = RK45(slope, first, start, last, rtol=_TOLERANCE, atol=_TOLERANCE)
        while solver.status == "running":
            if failure := solver.step():
                raise TabdistillError(f"STaSy's sampler failed. {failure} Train it for longer.")
        denoised = solver.y - slope(last, solver.y)
        rows = self._layout.from_matrix(denoised.reshape(len(classes), -1) + self._centre)
        numbers = self._scores.inverse_transform(rows.numbers / _SPREAD)
        return Coded(numbers, rows.codes, rows.level_counts)

    def _matrix(self, rows: Coded) -> np.ndarray:
        numbers = self._scores.transform(rows.numbers) * _SPREAD
        return Coded(numbers, rows.codes, rows.level_counts).to_matrix(np.float32)


def self_paced_weights(losses: Tensor, pace: float) -> Tensor:
    """1 up to one quantile of the losses, 0 past another, and a straight line between.

    The quantiles start at 0.3 and 0.95, and rise as a logarithm to 1, where `pace` is 1.
    """
    starts = losses.new_tensor(_FIRST_QUANTILES)
    shares = starts + torch.log1p(pace * ((1 - starts).exp() - 1))
    easy, hard = losses.quantile(shares.clamp(max=1))
    between = ((hard - losses) / (hard - easy).clamp(min=1e-12)).clamp(0, 1)
    return torch.where((losses <= easy) | (pace >= 1), 1.0, between)

"""TabSyn (Zhang et al., 2024): the diffusion of Karras et al. (2022) on latent points."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor

from tabdistill_lib.methods.diffusion.networks import Denoiser
from tabdistill_lib.methods.diffusion.plan import Plan
from tabdistill_lib.methods.diffusion.process import Process
from tabdistill_lib.methods.latent.settings import TOKEN_WIDTH
from tabdistill_lib.methods.neural.runtime import as_floats
from tabdistill_lib.tables.coded import Coded

SIGMA_DATA = 0.5
_LOG_SIGMA_MEAN, _LOG_SIGMA_SPREAD = -1.2, 1.2
_LARGEST_SIGMA, _SMALLEST_SIGMA, _RHO = 80.0, 0.002, 7
_CHURN = 1.0  # S_churn in TabSyn's code


class TabSynProcess(Process):
    def __init__(self, rows: Coded, n_classes: int, plan: Plan) -> None:
        super().__init__(rows, n_classes, plan)
        n_inputs = rows.numbers.shape[1]
        self._centre, self._steps = rows.numbers.mean(axis=0), plan.sampling_steps
        # The published model halves latents of about unit spread. Ours may be wider, so each
        # token is brought to the spread that the loss assumes.
        tokens = np.arange(n_inputs) // TOKEN_WIDTH
        variances = np.bincount(tokens, rows.numbers.var(axis=0)) / np.bincount(tokens)
        self._scale = np.sqrt(np.where(variances > 0, variances, 1))[tokens] / SIGMA_DATA
        self.network = Denoiser(n_inputs, n_inputs, n_classes, plan.width)

    def tensors(self, rows: Coded, device: torch.device) -> tuple[Tensor, ...]:
        return (as_floats((rows.numbers - self._centre) / self._scale, device),)

    def denoise(self, noisy: Tensor, sigma: Tensor, classes: Tensor) -> Tensor:
        """The clean row's estimate, scaled so that the network's input and target are of size 1."""
        spread = (sigma**2 + SIGMA_DATA**2).sqrt()
        output = self.network(noisy / spread, sigma[:, 0].log(), classes)
        return (SIGMA_DATA / spread) ** 2 * noisy + sigma * SIGMA_DATA / spread * output

    def loss(self, rows: tuple[Tensor, ...], classes: Tensor, done: float) -> Tensor:
        (clean,) = rows
        sigma = (torch.randn_like(clean[:, :1]) * _LOG_SIGMA_SPREAD + _LOG_SIGMA_MEAN).exp()
        denoised = self.denoise(clean + sigma * torch.randn_like(clean), sigma, classes)
        return denoising_loss(clean, denoised, sigma)

    def generate(self, classes: Tensor) -> Coded:
        noise = torch.randn(len(classes), len(self._centre), device=classes.device)
        points = heun_sample(
            lambda rows, sigma: self.denoise(rows, rows.new_full((1, 1), sigma), classes),
            noise,
            self._steps,
            _CHURN,
        )
        numbers = points.cpu().numpy() * self._scale + self._centre
        return Coded(numbers, np.empty((len(classes), 0), dtype=np.int32), ())


def denoising_loss(clean: Tensor, denoised: Tensor, sigma: Tensor) -> Tensor:
    """The squared error, weighted by (sigma² + sigma_data²) / (sigma sigma_data)²."""
    weight = (sigma**2 + SIGMA_DATA**2) / (sigma * SIGMA_DATA) ** 2
    return (weight * (denoised - clean).square()).mean()


def heun_sample(
    denoise: Callable[[Tensor, float], Tensor], noise: Tensor, steps: int, churn: float = 0.0
) -> Tensor:
    """Follow dx/dsigma = (x - denoise(x, sigma)) / sigma down to 0, by Heun's method.

    With `churn`, fresh noise raises sigma a little before each step (Karras et al., algorithm 2).
    """
    roots = np.linspace(_LARGEST_SIGMA ** (1 / _RHO), _SMALLEST_SIGMA ** (1 / _RHO), steps)
    sigmas, rise = (roots**_RHO).tolist(), min(1 + churn / steps, 2**0.5)
    rows = noise * sigmas[0]
    for lower, following in pairwise([*sigmas, 0.0]):
        sigma = lower * rise
        rows = rows + (sigma**2 - lower**2) ** 0.5 * torch.randn_like(rows)
        slope = (rows - denoise(rows, sigma)) / sigma
        if following:
            guess = rows + (following - sigma) * slope
            slope = (slope + (guess - denoise(guess, following)) / following) / 2
        rows = rows + (following - sigma) * slope
    return rows

"""TabDDPM (Kotelnikov et al., 2023): Gaussian diffusion on numbers, multinomial on categories."""

from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from tabdistill_lib.methods.diffusion.multinomial import Multinomial
from tabdistill_lib.methods.diffusion.networks import Denoiser
from tabdistill_lib.methods.diffusion.plan import Plan
from tabdistill_lib.methods.diffusion.process import Process
from tabdistill_lib.methods.neural.runtime import as_floats, as_indices
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.tables.coded import Coded

TIMESTEPS = 1000
_LARGEST_SCORE = 3.3  # no normal score lies beyond


class TabDDPMProcess(Process):
    """Sampling may skip timesteps: both posteriors hold between any two (Nichol and Dhariwal)."""

    weight_decay = 5e-4

    def __init__(self, rows: Coded, n_classes: int, plan: Plan) -> None:
        super().__init__(rows, n_classes, plan)
        self._scores, self._level_counts = NormalScores(rows.numbers), rows.level_counts
        self._n_numbers, self._steps = rows.numbers.shape[1], min(plan.sampling_steps, TIMESTEPS)
        self.kept = nn.Buffer(cosine_schedule(TIMESTEPS))
        self.categories = Multinomial(rows.level_counts)
        n_inputs = self._n_numbers + self.categories.n_levels
        self.network = Denoiser(n_inputs, n_inputs, n_classes, plan.width)

    def tensors(self, rows: Coded, device: torch.device) -> tuple[Tensor, ...]:
        numbers = self._scores.transform(rows.numbers)
        return as_floats(numbers, device), as_indices(rows.codes, device)

    def loss(self, rows: tuple[Tensor, ...], classes: Tensor, done: float) -> Tensor:
        """The noise's squared error, plus the categories' variational bound for each column."""
        (numbers, codes), categories = rows, self.categories
        time = torch.randint(1, TIMESTEPS + 1, (len(classes),), device=classes.device)
        kept, before = self.kept[time, None], self.kept[time - 1, None]
        noise = torch.randn_like(numbers)
        noisy_numbers = kept.sqrt() * numbers + (1 - kept).sqrt() * noise
        noisy_levels = categories.one_hot(categories.corrupt(codes, kept))
        guessed_noise, guessed_levels = self._guess(noisy_numbers, noisy_levels, time, classes)
        truth, guess = (
            categories.posterior(noisy_levels, clean, kept / before, before)
            for clean in (categories.one_hot(codes), guessed_levels)
        )
        squared_error = (guessed_noise - noise).square().sum() / max(1, noise.numel())
        # One timestep stands for the bound's sum over all of them.
        return squared_error + TIMESTEPS * categories.divergence(truth, guess)

    def generate(self, classes: Tensor) -> Coded:
        categories, device = self.categories, classes.device
        numbers = torch.randn(len(classes), self._n_numbers, device=device)
        codes = categories.draw(categories.uniform.expand(len(classes), -1))
        times = torch.linspace(TIMESTEPS, 0, self._steps + 1, device=device).round().long()
        for time, earlier in pairwise(times):
            kept, before = self.kept[time], self.kept[earlier]
            levels = categories.one_hot(codes)
            noise, clean_levels = self._guess(numbers, levels, time[None], classes)
            clean = (numbers - (1 - kept).sqrt() * noise) / kept.sqrt()
            mean, variance = gaussian_posterior(
                numbers, clean.clamp(-_LARGEST_SCORE, _LARGEST_SCORE), kept, before
            )
            numbers = mean + variance.sqrt() * torch.randn_like(mean)
            codes = categories.draw(
                categories.posterior(levels, clean_levels, kept / before, before)
            )
        return Coded(
            self._scores.inverse_transform(numbers.cpu().numpy()),
            codes.cpu().numpy().astype(np.int32),
            self._level_counts,
        )

    def _guess(
        self, numbers: Tensor, levels: Tensor, time: Tensor, classes: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The noise in the numbers, and the shares of the clean levels."""
        output = self.network(torch.cat([numbers, levels], dim=1), time.float(), classes)
        noise, logits = output.tensor_split([self._n_numbers], dim=1)
        return noise, self.categories.softmax(logits)


def cosine_schedule(timesteps: int) -> Tensor:
    """The share of the signal that is kept after 0, 1, ... `timesteps` steps."""
    curve = np.cos((np.linspace(0, 1, timesteps + 1) + 0.008) / 1.008 * np.pi / 2) ** 2
    kept_by_step = np.maximum(curve[1:] / curve[:-1], 0.001)
    return torch.from_numpy(np.r_[1.0, kept_by_step.cumprod()]).float()


def gaussian_posterior(
    noisy: Tensor, clean: Tensor, kept: Tensor, before: Tensor
) -> tuple[Tensor, Tensor]:
    """The mean and variance of the earlier row, which kept `before` of the signal."""
    step_kept = kept / before
    mean = before.sqrt() * (1 - step_kept) * clean + step_kept.sqrt() * (1 - before) * noisy
    return mean / (1 - kept), (1 - step_kept) * (1 - before) / (1 - kept)

"""Train a diffusion model, and stop before it learns its rows by heart."""

import math
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor

from tabdistill_lib.methods.diffusion.plan import Plan
from tabdistill_lib.methods.diffusion.process import Process
from tabdistill_lib.methods.neural.runtime import seeded
from tabdistill_lib.methods.neural.training import batches, train

_AVERAGE_OVER_SHARE = 0.01  # of the steps
_HELD_SHARE, _MOST_HELD = 0.1, 1024
_CHECKS, _PATIENCE = 50, 8
_DRAWS_IN_CHECK, _DRAWS_AT_ONCE = 4096, 512


def fit_process(
    process: Process, rows: tuple[Tensor, ...], classes: Tensor, plan: Plan
) -> tuple[Process, list[float]]:
    """A frozen process whose weights are a moving average, and each step's loss.

    Unless the plan fixes the length, it is the one that did best on rows held out of training.
    """
    kept, held = _hold_out(classes, 0 if plan.is_fixed else _HELD_SHARE)
    steps, batch_size = plan.schedule(len(kept))
    order = batches(len(kept), batch_size)
    average = deepcopy(process).requires_grad_(False)
    pairs = list(zip(average.parameters(), process.parameters(), strict=True))
    checks = _Checks(average, tuple(part[held] for part in rows), classes[held])

    def loss_at(step: int) -> Tensor:
        at = kept[next(order)]
        return process.loss(tuple(part[at] for part in rows), classes[at], step / steps)

    @torch.no_grad()
    def after_step(step: int) -> bool:
        for mean, weights in pairs:
            mean.lerp_(weights, min(1.0, 1 / (_AVERAGE_OVER_SHARE * steps)))
        is_due = (steps - 1 - step) % math.ceil(steps / _CHECKS) == 0
        return len(held) > 0 and is_due and checks.have_stalled()

    losses = train(
        process.parameters(),
        loss_at,
        steps=steps,
        rate=plan.learning_rate,
        label="Training",
        weight_decay=process.weight_decay,
        after_step=after_step,
    )
    return checks.best, losses


def _hold_out(classes: Tensor, share: float) -> tuple[Tensor, Tensor]:
    """Positions to train on, and to check on. Every class keeps a row for training."""
    order = torch.randperm(len(classes)).numpy()
    firsts = np.unique(classes.cpu().numpy()[order], return_index=True)[1]
    held = np.delete(order, firsts)[: min(math.ceil(share * len(order)), _MOST_HELD)]
    return torch.from_numpy(np.setdiff1d(order, held)), torch.from_numpy(held)


class _Checks:
    """Keeps a copy of the process from when its loss on the held-out rows was lowest."""

    def __init__(self, process: Process, rows: tuple[Tensor, ...], classes: Tensor) -> None:
        self.best = self._process = process
        self._rows, self._classes = rows, classes
        self._lowest, self._stalled = math.inf, 0

    def have_stalled(self) -> bool:
        draws = (torch.arange(_DRAWS_IN_CHECK) % len(self._classes)).split(_DRAWS_AT_ONCE)
        # Every check adds the same noise, so that only the weights differ between them.
        with seeded(0, self._classes.device):
            loss = sum(
                self._process.loss(tuple(part[at] for part in self._rows), self._classes[at], 1.0)
                for at in draws
            )
        self._stalled += 1
        if loss < self._lowest:
            self.best, self._lowest, self._stalled = deepcopy(self._process), float(loss), 0
        return self._stalled >= _PATIENCE

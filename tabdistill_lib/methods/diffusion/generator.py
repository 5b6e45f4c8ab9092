"""Any diffusion model as a generator of labelled rows."""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from tabdistill_lib.methods.diffusion.fitting import fit_process
from tabdistill_lib.methods.diffusion.plan import Plan
from tabdistill_lib.methods.diffusion.process import Process
from tabdistill_lib.methods.neural.labels import allot_rows
from tabdistill_lib.methods.neural.runtime import as_indices, require_finite, seeded
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.coded import Coded

_ROWS_AT_ONCE = {"cpu": 512}  # small enough to stay in the cache
_ROWS_AT_ONCE_ON_GPU = 8192


class Generator:
    """A trained process. A class is its condition; a regression's target is one more number."""

    def __init__(
        self, kind: type[Process], problem: Problem, plan: Plan, seed: int, device: torch.device
    ) -> None:
        self._problem, self._device = problem.labels_alone(), device
        self._name = kind.__name__.removesuffix("Process")
        rows = problem.rows
        if not problem.n_classes:
            self._target = NormalScores(problem.labels[:, None])
            rows = replace(problem, labels=self._target.transform(problem.labels[:, None])).joint()
        with seeded(seed, device):
            process = kind(rows, max(1, problem.n_classes), plan).to(device)
            data = process.tensors(rows, device), self._classes(problem.labels)
            self.process, self.losses = fit_process(process, *data, plan)

    def sample(self, n_rows: int, rng: np.random.Generator) -> tuple[Coded, np.ndarray]:
        problem, device = self._problem, self._device
        labels = problem.labels[rng.permutation(allot_rows(problem, n_rows, rng))]
        groups = self._classes(labels).split(_ROWS_AT_ONCE.get(device.type, _ROWS_AT_ONCE_ON_GPU))
        with seeded(int(rng.integers(2**31)), device):
            parts = [self.process.generate(classes) for classes in progress(groups, "Sampling")]
        numbers = np.vstack([part.numbers for part in parts])
        require_finite(torch.from_numpy(numbers), self._name)
        rows = Coded(numbers, np.vstack([part.codes for part in parts]), parts[0].level_counts)
        if problem.n_classes:
            return rows, labels
        rows, scores = problem.split_joint(rows)
        return rows, self._target.inverse_transform(scores[:, None])[:, 0]

    def _classes(self, labels: np.ndarray) -> Tensor:
        return as_indices(labels if self._problem.n_classes else 0 * labels, self._device)

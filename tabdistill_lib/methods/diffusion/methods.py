"""Paper B's three diffusion generators. PyTorch loads when one of them is fitted."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

import numpy as np

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.base import Traits, draw_seed
from tabdistill_lib.methods.diffusion import plan
from tabdistill_lib.methods.neural.base import NeuralSynthesizer
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.coded import Coded


class _Diffusion(NeuralSynthesizer):
    """Trains once for all sizes, and leaves each step's loss in `losses_`."""

    presets: ClassVar[dict[str, plan.Plan]]

    steps: int | None = None
    epochs: int | None = None
    width: int | None = None
    batch_size: int | None = None

    @abstractmethod
    def _process(self) -> Any: ...

    def check(self) -> None:
        super().check()
        if self.steps is not None and self.epochs is not None:
            raise TabdistillError(f"Give {self.traits.name} either steps or epochs, not both.")

    def _memory_needed(self, n_rows: int, width: int, n_classes: int) -> float:
        sizes, n_levels = self._plan(self.presets), sum(self.table_.encoder.level_counts)
        # A batch and the outer layers may hold a column for every level, or four for every number.
        widest = n_levels + 4 * width
        n_weights = 10 * sizes.width**2 + 6 * sizes.width * (widest + n_classes)
        batch = max(min(sizes.batch_size, n_rows), 512) * (widest + 4 * sizes.width)
        return super()._memory_needed(n_rows, width, n_classes) + 20.0 * n_weights + 80.0 * batch

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from tabdistill_lib.methods.diffusion.generator import Generator
        from tabdistill_lib.methods.neural.runtime import choose_device

        sizes, device = self._plan(self.presets), choose_device(self.device)
        self.generator_ = Generator(self._process(), problem, sizes, draw_seed(rng), device)
        self.losses_ = self.generator_.losses
        self.n_parameters_ = sum(part.numel() for part in self.generator_.process.parameters())

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> tuple[Coded, np.ndarray]:
        return self.generator_.sample(n_rows, rng)


class TabSyn(_Diffusion):
    """Diffusion in the autoencoder's latent space (Zhang et al., 2024)."""

    traits = Traits(
        name="tabsyn",
        about="Diffusion in an autoencoder's latent space",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.TABSYN

    space: Literal["latent"] = "latent"
    sampling_steps: int | None = None

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import tabsyn

        return tabsyn.TabSynProcess


class TabDDPM(_Diffusion):
    """Gaussian diffusion on numbers and multinomial on categories (Kotelnikov et al., 2023)."""

    traits = Traits(
        name="tabddpm",
        about="Gaussian diffusion on numbers, multinomial on categories",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.TABDDPM

    sampling_steps: int | None = None

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import tabddpm

        return tabddpm.TabDDPMProcess


class STaSy(_Diffusion):
    """A score-based model with self-paced learning (Kim et al., 2023)."""

    traits = Traits(
        name="stasy",
        about="Score-based diffusion on one-hot rows, easy rows first",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.STASY

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import stasy

        return stasy.STaSyProcess

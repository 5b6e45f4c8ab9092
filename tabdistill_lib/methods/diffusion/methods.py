"""Paper B's three diffusion generators. PyTorch loads when one of them is fitted."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.base import Made, draw_seed
from tabdistill_lib.methods.diffusion import plan
from tabdistill_lib.methods.neural.base import NeuralSynthesizer
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.labelled import LabelledTable


class _Diffusion(NeuralSynthesizer):
    """Trains once for all sizes."""

    presets: ClassVar[dict[str, plan.Plan]]

    steps: PositiveInt | None = None
    epochs: PositiveInt | None = None
    width: PositiveInt | None = None
    batch_size: PositiveInt | None = None

    @abstractmethod
    def _process(self) -> Any: ...

    def check(self) -> None:
        super().check()
        if self.steps is not None and self.epochs is not None:
            raise TabdistillError(f"Give {self.traits.name} either steps or epochs, not both.")

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, width, n_classes = len(table), table.encoder.width, len(table.target.classes)
        sizes, n_levels = self._plan(self.presets), sum(table.encoder.level_counts)
        # A batch and the outer layers may hold a column for every level, or four for every number.
        widest = n_levels + 4 * width
        n_weights = 10 * sizes.width**2 + 6 * sizes.width * (widest + n_classes)
        batch = max(min(sizes.batch_size, n_rows), 512) * (widest + 4 * sizes.width)
        return super()._memory_needed(table) + 20.0 * n_weights + 80.0 * batch

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from tabdistill_lib.methods.diffusion.generator import Generator
        from tabdistill_lib.methods.neural.runtime import choose_device

        sizes, device = self._plan(self.presets), choose_device(self.device)
        self.generator_ = Generator(self._process(), problem, sizes, draw_seed(rng), device)

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        generator = self.generator_
        measures = {"parameters": sum(part.numel() for part in generator.process.parameters())}
        return Result(generator.sample(n_rows, rng), measures=measures, losses=generator.losses)


class TabSyn(_Diffusion):
    """Diffusion in the autoencoder's latent space (Zhang et al., 2024)."""

    traits = Traits(
        name="tabsyn",
        about="Diffusion in an autoencoder's latent space",
        extra="torch",
        version=2,
        spaces=("latent",),
        keeps="model",
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.TABSYN

    sampling_steps: PositiveInt | None = None

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import tabsyn

        return tabsyn.TabSynProcess


class TabDDPM(_Diffusion):
    """Gaussian diffusion on numbers and multinomial on categories (Kotelnikov et al., 2023)."""

    traits = Traits(
        name="tabddpm",
        about="Gaussian diffusion on numbers, multinomial on categories",
        extra="torch",
        version=1,
        keeps="model",
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.TABDDPM

    sampling_steps: PositiveInt | None = None

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import tabddpm

        return tabddpm.TabDDPMProcess


class STaSy(_Diffusion):
    """A score-based model with self-paced learning (Kim et al., 2023)."""

    traits = Traits(
        name="stasy",
        about="Score-based diffusion on one-hot rows, easy rows first",
        extra="torch",
        version=1,
        keeps="model",
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.STASY

    def _process(self) -> Any:
        from tabdistill_lib.methods.diffusion import stasy

        return stasy.STaSyProcess

"""Three generators from the Synthetic Data Vault (SDV), with the label as one more column."""

import math
import sys
import warnings
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config
from pydantic import PositiveInt

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.base import Made, Synthesizer, draw_seed
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.labelled import LabelledTable

_TABLE = "table"
_MODES_PER_NUMBER = 11


class _SDVSynthesizer(Synthesizer):
    """SDV sees coded columns under plain names, so its own guesses at their kinds play no part."""

    @abstractmethod
    def _build(self, metadata: Any, n_rows: int) -> Any: ...

    def _device(self) -> Any:
        from tabdistill_lib.methods.neural.runtime import choose_device

        return choose_device(getattr(self, "device", "cpu"))

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from sdv.metadata import Metadata

        joint = problem.joint()
        self._layout = joint.take(np.arange(0))
        numbers = pd.DataFrame(joint.numbers).add_prefix("number")
        codes = pd.DataFrame(joint.codes).astype(str).add_prefix("code")
        columns = {name: {"sdtype": "numerical"} for name in numbers}
        columns |= {name: {"sdtype": "categorical"} for name in codes}
        with _contained(draw_seed(rng), self._device()):
            self.model_ = self._build(
                Metadata.load_from_dict({"tables": {_TABLE: {"columns": columns}}}), len(problem)
            )
            self.model_.fit({_TABLE: numbers.join(codes)})

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Made:
        with _contained(draw_seed(rng), self._device()):
            self.model_.reset_sampling()
            self.model_._set_random_state(draw_seed(rng))  # or every seed gives the same rows
            drawn = self.model_.sample(n_rows)[_TABLE]
        numbers, codes = drawn.filter(like="number"), drawn.filter(like="code")
        joint = replace(
            self._layout, numbers=numbers.to_numpy(float), codes=codes.to_numpy().astype(np.int32)
        )
        return self.problem_.split_joint(joint)


class GaussianCopula(_SDVSynthesizer):
    """Each column's own distribution, joined by a Gaussian copula."""

    traits = Traits(
        name="gaussian-copula",
        about="Samples a Gaussian copula",
        extra="sdv",
        version=1,
        keeps="model",
        magnifies_rounding=True,
    )

    def _build(self, metadata: Any, n_rows: int) -> Any:
        from sdv.single_table import GaussianCopulaSynthesizer

        return GaussianCopulaSynthesizer(metadata, enforce_rounding=False)


class _NeuralSynthesizer(_SDVSynthesizer):
    epochs: PositiveInt = 300
    # Updates, in place of `epochs`: an epoch of a small table is a single one.
    steps: PositiveInt | None = None
    batch_size: PositiveInt = 500
    device: str = "auto"

    def _memory_needed(self, table: LabelledTable) -> float:
        n_rows, n_classes = len(table), len(table.target.classes)
        # SDV one-hot encodes every level, and each number's modes.
        encoder = table.encoder
        columns = sum(encoder.level_counts) + n_classes + _MODES_PER_NUMBER * len(encoder.scales)
        return 28.0 * n_rows * columns + 16.0 * columns**2

    def _shared_settings(self, steps_per_epoch: int) -> dict[str, Any]:
        return {
            "enforce_rounding": False,
            "epochs": math.ceil(self.steps / steps_per_epoch) if self.steps else self.epochs,
            "batch_size": self.batch_size,
            "enable_gpu": self._device().type != "cpu",
            "verbose": sys.stderr.isatty(),
        }


class CTGAN(_NeuralSynthesizer):
    """The conditional tabular GAN of Xu et al. (2019), with SDV's defaults.

    `as_published` takes the Comparison paper's 200 epochs, batch of 512 and pac of 8 instead.
    """

    traits = Traits(
        name="ctgan",
        about="Samples a conditional GAN",
        extra="sdv",
        version=1,
        keeps="model",
        magnifies_rounding=True,
    )

    pac: PositiveInt = 10
    as_published: bool = False

    def _build(self, metadata: Any, n_rows: int) -> Any:
        from sdv.single_table import CTGANSynthesizer

        settings = self._shared_settings(max(n_rows // self.batch_size, 1)) | {"pac": self.pac}
        if self.as_published:
            settings |= {"epochs": 200, "batch_size": 512, "pac": 8}
        if settings["batch_size"] % 2 or settings["batch_size"] % settings["pac"]:
            raise TabdistillError("ctgan needs a batch_size that is even and a multiple of pac.")
        return CTGANSynthesizer(metadata, **settings)


class TVAE(_NeuralSynthesizer):
    """The tabular variational autoencoder of Xu et al. (2019), with SDV's defaults."""

    traits = Traits(
        name="tvae",
        about="Samples a variational autoencoder",
        extra="sdv",
        version=1,
        keeps="model",
        magnifies_rounding=True,
    )

    def _build(self, metadata: Any, n_rows: int) -> Any:
        from sdv.single_table import TVAESynthesizer

        return TVAESynthesizer(
            metadata, **self._shared_settings(math.ceil(n_rows / self.batch_size))
        )


@contextmanager
def _contained(seed: int, device: Any) -> Iterator[None]:
    """Seed the global generators that SDV draws from, restore them, and start no workers."""
    import torch

    state = np.random.get_state()  # noqa: NPY002
    # SDV takes only a yes or no for the GPU, and then uses the current one.
    current = torch.cuda.device(device) if device.type == "cuda" else nullcontext()
    with current, torch.random.fork_rng(), parallel_config("sequential"), warnings.catch_warnings():
        # Its advice on metadata and convergence is about choices that users cannot change here.
        warnings.simplefilter("ignore")
        np.random.seed(seed)  # noqa: NPY002
        torch.manual_seed(seed)
        try:
            yield
        finally:
            np.random.set_state(state)  # noqa: NPY002

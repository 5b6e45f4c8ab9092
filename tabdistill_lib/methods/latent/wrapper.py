"""Any method, run on an autoencoder's latent points. PyTorch loads when one is fitted."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import clone

from tabdistill_lib.extras import require_extra
from tabdistill_lib.methods.base import Distiller, Made, Selector, Synthesizer
from tabdistill_lib.methods.latent.settings import TOKEN_WIDTH, read_settings
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.labelled import LabelledTable


class Latent(Distiller):
    """Encodes the table, lets `method` work on the points, and decodes what that makes."""

    version: ClassVar[int] = 1  # of the autoencoder

    method: Any = None
    autoencoder: Mapping[str, Any] | None = None
    device: str = "auto"

    @property
    def traits(self) -> Traits:  # type: ignore[override]
        return replace(self.method.traits, magnifies_rounding=True)

    def set_params(self, **options: Any) -> Self:
        """The method's options go by their own names too."""
        theirs = self.method.own_options().keys() - self.get_params(deep=False).keys()
        named = {f"method__{name}" if name in theirs else name: v for name, v in options.items()}
        return super().set_params(**named)

    def own_options(self) -> dict[str, Any]:
        return self.method.own_options() | {"autoencoder": self.autoencoder, "device": self.device}

    def check(self) -> None:
        self.method.check()
        super().check()
        read_settings(self.autoencoder)
        require_extra("torch", "The latent space")

    def _memory_needed(self, table: LabelledTable) -> float:
        return self.method._memory_needed(table)

    def _problem_of(self, table: LabelledTable) -> Problem:
        from tabdistill_lib.methods.latent.codec import Codec
        from tabdistill_lib.methods.neural.runtime import choose_device

        real = super()._problem_of(table)
        made_of = read_settings(self.autoencoder), self.seed, choose_device(self.device)
        self.codec_: Codec = table.shared.get(made_of, lambda: Codec(real.rows, *made_of))
        points = self.codec_.encode(real.rows)
        rows = Coded(points, np.empty((len(points), 0), dtype=np.int32), ())
        return replace(real, rows=rows, scales=np.ones(points.shape[1]), token_width=TOKEN_WIDTH)

    def _learn(self, problem: Problem) -> None:
        shared = {"seed": self.seed, "device": self.device, "weights": self.weights}
        known = self.method.get_params(deep=False)
        self.method_ = clone(self.method).set_params(**{n: shared[n] for n in shared if n in known})
        self.method_._learn(problem)
        self.problem_ = self.method_.problem_


class LatentSelector(Latent, Selector):
    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        chosen = Result.of(self.method_._select(n_rows, rng))
        return chosen.with_rows(chosen.rows, **self.codec_.costs)


class LatentSynthesizer(Latent, Synthesizer):
    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        made = Result.of(self.method_._synthesize(n_rows, rng))
        points, labels = made.rows
        return made.with_rows((self.codec_.decode(points.numbers), labels), **self.codec_.costs)


def in_latent_space(method: Distiller) -> Latent:
    wrapper = LatentSelector if method.real_rows else LatentSynthesizer
    options = method.get_params(deep=False)
    shared = options.keys() & wrapper().get_params(deep=False).keys() - {"method"}
    return wrapper(method=method, **{name: options[name] for name in shared})

"""Paper B's three matching methods. PyTorch loads when one of them runs."""

from typing import ClassVar, Literal

import numpy as np

from tabdistill_lib.methods.base import Traits, draw_seed
from tabdistill_lib.methods.latent.settings import TOKEN_WIDTH
from tabdistill_lib.methods.matching import plan
from tabdistill_lib.methods.matching.start import starting_rows
from tabdistill_lib.methods.neural.base import NeuralSynthesizer
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.limits import check_memory

_BYTES_PER_MADE_ROW = 8000  # the proxy's layers, with their first and second derivatives


class _Matching(NeuralSynthesizer):
    """Each class, or each tenth of a regression's target, is matched apart.

    The work depends on the size, so it happens in `sample`, which leaves each step's loss in
    `losses_`. A `learning_rate` of 0 gives the starting rows.
    """

    presets: ClassVar[dict[str, plan.Plan]]

    space: Literal["real", "latent"] = "latent"
    start: Literal["shuffled", "real"] = "shuffled"
    iterations: int | None = None
    real_batch: int | None = None

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from tabdistill_lib.methods.neural.runtime import choose_device

        self.device_ = choose_device(self.device)

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> tuple[Coded, np.ndarray]:
        from tabdistill_lib.methods.matching.descent import descend
        from tabdistill_lib.methods.matching.points import Points
        from tabdistill_lib.methods.neural.runtime import seeded

        name, problem = self.traits.name, self.problem_
        width = TOKEN_WIDTH if self.space == "latent" else 1
        check_memory(
            n_rows * (_BYTES_PER_MADE_ROW + 48.0 * width * self.table_.encoder.width),
            f"{name} of {n_rows:,} rows",
            "Ask for fewer rows.",
        )
        start = starting_rows(problem, n_rows, width, rng, shuffled=self.start == "shuffled")
        self.losses_: list[float] = []
        self.n_parameters_ = start.rows.numbers.size
        if not problem.rows.numbers.shape[1]:
            self.notes_.append(
                "In the real space only numbers are learned, and the table has none: these are "
                "the starting rows. The latent space learns categories too."
            )
            return start.rows, start.labels
        with seeded(draw_seed(rng), self.device_):
            points = Points(problem, start, width, self.device_)
            self.losses_ = descend(points, name, self._plan(self.presets))
        return points.rows(), start.labels


class DistributionMatching(_Matching):
    """Match mean embeddings under random networks (Zhao and Bilen, 2023)."""

    traits = Traits(
        name="distribution-matching",
        about="Rows whose mean features under random networks match each class's",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.DISTRIBUTION


class AttentionMatching(_Matching):
    """Match token-wise attention maps under random networks (Sajedi et al., 2023)."""

    traits = Traits(
        name="attention-matching",
        about="Rows whose attention maps under random networks match each class's",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.ATTENTION


class GradientMatching(_Matching):
    """Match the gradients of a network as it trains on the made-up rows (Zhao et al., 2021)."""

    traits = Traits(
        name="gradient-matching",
        about="Rows that give a network in training the gradients that each class gives",
        reads_labels=True,
        extra="torch",
    )
    presets = plan.GRADIENT

    matches: int | None = None
    inner_steps: int | None = None

"""Paper B's three matching methods. PyTorch loads when one of them runs."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import PositiveInt

from tabdistill_lib.methods.base import Made, draw_seed
from tabdistill_lib.methods.matching import plan
from tabdistill_lib.methods.matching.start import starting_rows
from tabdistill_lib.methods.neural.base import NeuralSynthesizer
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.coded import matrix_width
from tabdistill_lib.tables.limits import check_memory

_BYTES_PER_MADE_ROW = 8000  # the proxy's layers, with their first and second derivatives


class _Matching(NeuralSynthesizer):
    """Each class, or each tenth of a regression's target, is matched apart.

    The work depends on the size, so it happens in `sample`. A `learning_rate` of 0 gives the
    starting rows.
    """

    presets: ClassVar[dict[str, plan.Plan]]

    start: Literal["shuffled", "real"] = "shuffled"
    iterations: PositiveInt | None = None
    real_batch: PositiveInt | None = None

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from tabdistill_lib.methods.neural.runtime import choose_device

        self.device_ = choose_device(self.device)

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        from tabdistill_lib.methods.matching.descent import descend
        from tabdistill_lib.methods.matching.points import Points
        from tabdistill_lib.methods.neural.runtime import seeded

        name, problem = self.traits.name, self.problem_
        width = problem.token_width
        n_inputs = matrix_width(problem.rows.numbers.shape[1], problem.rows.level_counts)
        check_memory(
            n_rows * (_BYTES_PER_MADE_ROW + 48.0 * n_inputs),
            f"{name} of {n_rows:,} rows",
            "Ask for fewer rows.",
        )
        start = starting_rows(problem, n_rows, width, rng, shuffled=self.start == "shuffled")
        measures = {"parameters": start.rows.numbers.size}
        if not problem.rows.numbers.shape[1]:
            note = (
                "In the real space only numbers are learned, and the table has none: these are "
                "the starting rows. The latent space learns categories too."
            )
            return Result((start.rows, start.labels), (note,), measures=measures)
        with seeded(draw_seed(rng), self.device_):
            points = Points(problem, start, width, self.device_)
            losses = descend(points, name, self._plan(self.presets))
        return Result((points.rows(), start.labels), measures=measures, losses=losses)


class DistributionMatching(_Matching):
    """Match mean embeddings under random networks (Zhao and Bilen, 2023)."""

    traits = Traits(
        name="distribution-matching",
        about="Rows whose mean features under random networks match each class's",
        extra="torch",
        version=1,
        spaces=("latent", "real"),
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.DISTRIBUTION


class AttentionMatching(_Matching):
    """Match token-wise attention maps under random networks (Sajedi et al., 2023)."""

    traits = Traits(
        name="attention-matching",
        about="Rows whose attention maps under random networks match each class's",
        extra="torch",
        version=1,
        spaces=("latent", "real"),
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.ATTENTION


class GradientMatching(_Matching):
    """Match the gradients of a network as it trains on the made-up rows (Zhao et al., 2021)."""

    traits = Traits(
        name="gradient-matching",
        about="Rows that give a network in training the gradients that each class gives",
        extra="torch",
        version=1,
        spaces=("latent", "real"),
        avoids_copies=True,
        magnifies_rounding=True,
    )
    presets = plan.GRADIENT

    matches: PositiveInt | None = None
    inner_steps: PositiveInt | None = None

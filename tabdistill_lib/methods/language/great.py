"""GReaT (Borisov et al., 2023). PyTorch and transformers load when it is fitted."""

import numpy as np
from pydantic import NonNegativeFloat, PositiveInt

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.base import Made, draw_seed
from tabdistill_lib.methods.language import plan
from tabdistill_lib.methods.language.columns import grammar_of, rows_of, values_of
from tabdistill_lib.methods.neural.base import NeuralSynthesizer
from tabdistill_lib.methods.neural.labels import allot_rows
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.traits import Traits

# Free sampling is repeated for the rows that failed, for as long as this share of it is valid.
_LEAST_VALID_SHARE = 0.2
_MOST_ROUNDS = 30
_FEWEST_TO_JUDGE = 20


class GReaT(NeuralSynthesizer):
    """Fine-tune a language model on "column is value" clauses in shuffled order, and sample it.

    A result's measure `valid_share` is the share of free attempts that gave a valid row, and
    `constrained_rows` counts the rows that were written under constraint instead.
    """

    traits = Traits(
        name="great",
        about="A language model fine-tuned on rows written as sentences",
        extra="great",
        version=1,
        spaces=("real",),
        keeps="model",
        avoids_copies=True,
        magnifies_rounding=True,
    )

    model: str = "distilbert/distilgpt2"
    steps: PositiveInt | None = None
    epochs: PositiveInt | None = None
    batch_size: PositiveInt | None = None
    temperature: NonNegativeFloat = 0.7
    constrain: bool = True
    target_first: bool | None = None

    def check(self) -> None:
        super().check()
        if self.steps is not None and self.epochs is not None:
            raise TabdistillError("Give great either steps or epochs, not both.")
        if self.temperature < 0.01:
            raise TabdistillError(f"The temperature must be from 0.01; got {self.temperature!r}.")

    def _fit(self, problem: Problem, rng: np.random.Generator) -> None:
        from tabdistill_lib.methods.language.writer import Writer
        from tabdistill_lib.methods.neural.runtime import choose_device

        self.writer_ = Writer(
            self.model,
            grammar_of(self.decoder_, problem),
            values_of(problem),
            self._plan(plan.GREAT),
            draw_seed(rng),
            choose_device(self.device),
        )
        self.has_learnt_target_ = self.writer_.has_learnt_target(rng)
        self._labels = problem.labels_alone()
        self.writer_.corpus.forget_rows()

    def _synthesize(self, n_rows: int, rng: np.random.Generator) -> Result[Made]:
        prompts = self._labels.labels[rng.permutation(allot_rows(self._labels, n_rows, rng))]
        values = np.empty((n_rows, len(self.writer_.corpus.values)))
        pending, n_tried = np.arange(n_rows), 0
        for _ in range(_MOST_ROUNDS):
            values[pending] = self.writer_.write(
                prompts[pending], self.temperature, rng, constrained=False
            )
            n_tried += len(pending)
            pending = pending[np.isnan(values[pending]).any(axis=1)]
            valid_share = (n_rows - len(pending)) / n_tried
            is_weak = n_tried >= _FEWEST_TO_JUDGE and valid_share < _LEAST_VALID_SHARE
            if is_weak or not len(pending):
                break
        outcome = f"{valid_share:.0%} of the language model's {n_tried:,} attempts were valid."
        if len(pending):
            if not self.constrain:
                raise TabdistillError(f"{outcome} Train it for more steps, or allow constrain.")
            values[pending] = self.writer_.write(
                prompts[pending], self.temperature, rng, constrained=True
            )
            outcome += (
                f" In {len(pending):,} of the rows it could only choose among each column's "
                "real values."
            )
        notes = [outcome]
        if not self.has_learnt_target_:
            notes.append(
                "The language model shows no sign of having learnt how the target goes with the "
                "other columns, so these rows may teach a model nothing. Train it for more steps."
            )
        measures = {
            "valid_share": valid_share,
            "constrained_rows": len(pending),
            "has_learnt_target": self.has_learnt_target_,
            "parameters": sum(part.numel() for part in self.writer_.model.parameters()),
        }
        made = rows_of(values, self.problem_)
        return Result(made, tuple(notes), measures=measures, losses=self.writer_.losses)

"""The base class of the PyTorch methods. Imports no PyTorch."""

from dataclasses import fields, replace
from typing import Any, Literal, TypeVar

from pydantic import NonNegativeFloat

from tabdistill_lib.methods.base import Synthesizer

Plan = TypeVar("Plan", bound=Any)


class NeuralSynthesizer(Synthesizer):
    """Sizes come from a preset, which options override."""

    preset: Literal["cpu", "published"] = "cpu"
    learning_rate: NonNegativeFloat | None = None
    device: str = "auto"

    def _plan(self, presets: dict[str, Plan]) -> Plan:
        """The chosen preset, with each of its fields that an option of the same name sets."""
        plan = presets[self.preset]
        given = {field.name: getattr(self, field.name, None) for field in fields(plan)}
        changes = {name: value for name, value in given.items() if value is not None}
        if "epochs" in changes:
            changes["steps"] = None  # a preset's steps would otherwise outrank the option
        return replace(plan, **changes)

"""The autoencoder's settings: a preset, and changes to it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from pydantic import PositiveFloat, PositiveInt

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.methods.options import check_option

TOKEN_WIDTH = 4

# Without `epochs`, a small table stops after this many passes, short of `steps`.
_MOST_EPOCHS = 1000
# A wider table than this gets smaller batches, so that a step costs about the same.
_TOKENS_OF_FULL_BATCH = 24
_SMALLEST_BATCH = 8


@dataclass(frozen=True)
class Settings:
    preset: str
    steps: PositiveInt | None  # updates, where `epochs` is None
    epochs: PositiveInt | None
    batch_size: PositiveInt | None  # None: 128 rows, and fewer on a wide table
    learning_rate: PositiveFloat
    first_beta: PositiveFloat = 1e-2
    last_beta: PositiveFloat = 1e-5

    def rows_per_batch(self, n_rows: int, n_tokens: int) -> int:
        fitted = max(_SMALLEST_BATCH, min(128, 128 * _TOKENS_OF_FULL_BATCH // n_tokens))
        return min(n_rows, self.batch_size or fitted)

    def total_steps(self, n_rows: int, n_tokens: int) -> int:
        per_epoch = math.ceil(n_rows / self.rows_per_batch(n_rows, n_tokens))
        if self.epochs is not None:
            return self.epochs * per_epoch
        assert self.steps is not None
        return min(self.steps, _MOST_EPOCHS * per_epoch)


_PRESETS = {
    "cpu": Settings("cpu", steps=4000, epochs=None, batch_size=None, learning_rate=1e-2),
    "published": Settings(
        "published", steps=None, epochs=4000, batch_size=4096, learning_rate=1e-3
    ),
}


def read_settings(given: Mapping[str, Any] | None) -> Settings:
    """The option `autoencoder`, checked. Needs no PyTorch."""
    changes = {name: value for name, value in (given or {}).items() if value is not None}
    preset = changes.pop("preset", "cpu")
    if preset not in list(_PRESETS):
        raise unknown_name("autoencoder preset", preset, _PRESETS)
    for name, value in changes.items():
        if name not in (known := [field.name for field in fields(Settings)]):
            raise unknown_name("autoencoder setting", name, known)
        check_option(Settings, name, value, "The autoencoder's")
    if "steps" in changes:
        if "epochs" in changes:
            raise TabdistillError("Give the autoencoder either steps or epochs, not both.")
        changes["epochs"] = None
    settings = replace(_PRESETS[preset], **changes)
    if settings.last_beta > settings.first_beta:
        raise TabdistillError(
            f"The autoencoder's last_beta ({settings.last_beta}) must be at most its first_beta "
            f"({settings.first_beta})."
        )
    return settings

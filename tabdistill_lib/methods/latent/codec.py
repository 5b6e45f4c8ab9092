"""A trained, frozen autoencoder, between coded rows and latent points."""

from time import process_time

import numpy as np
import torch

from tabdistill_lib.methods.latent.network import Autoencoder
from tabdistill_lib.methods.latent.settings import TOKEN_WIDTH, Settings
from tabdistill_lib.methods.latent.training import fit_autoencoder
from tabdistill_lib.methods.neural.runtime import as_floats, as_indices, seeded
from tabdistill_lib.methods.neural.scaling import NormalScores
from tabdistill_lib.tables.coded import Coded
from tabdistill_lib.tables.limits import check_memory

_TOKENS_AT_ONCE = 8192
_BYTES_PER_TRAINED_TOKEN = 8000  # six feed-forward blocks, with their gradients


class Codec:
    def __init__(self, rows: Coded, settings: Settings, seed: int, device: torch.device) -> None:
        started = process_time()
        self._level_counts, self._device = rows.level_counts, device
        self._n_tokens = rows.numbers.shape[1] + len(rows.level_counts)
        self._check_memory(len(rows), settings.rows_per_batch(len(rows), self._n_tokens))
        self._scores = NormalScores(rows.numbers)
        with seeded(seed, device):
            self.model = Autoencoder(rows.numbers.shape[1], rows.level_counts).to(device)
            fit_autoencoder(self.model, *self._tensors(rows), settings)
        self.costs = {
            "autoencoder_seconds": process_time() - started,
            "autoencoder_parameters": sum(part.numel() for part in self.model.parameters()),
        }

    def encode(self, rows: Coded) -> np.ndarray:
        """Each row's latent mean, with a column's token in four neighbouring dimensions."""
        numbers, codes = (part.split(self._rows_at_once) for part in self._tensors(rows))
        means = [self.model.encode(*part).cpu() for part in zip(numbers, codes, strict=True)]
        return torch.cat(means).flatten(1).double().numpy()

    def decode(self, points: np.ndarray) -> Coded:
        latents = as_floats(points, self._device).unflatten(1, (self._n_tokens, TOKEN_WIDTH))
        scores = []
        codes = np.empty((len(points), len(self._level_counts)), dtype=np.int32)
        for start in range(0, len(points), self._rows_at_once):
            span = slice(start, start + self._rows_at_once)
            numbers, logits = self.model.decode(latents[span])
            scores.append(numbers.cpu().numpy())
            for column, of_levels in enumerate(logits):
                codes[span, column] = of_levels.argmax(dim=1).cpu().numpy()
        return Coded(self._scores.inverse_transform(np.vstack(scores)), codes, self._level_counts)

    @property
    def _rows_at_once(self) -> int:
        return max(1, _TOKENS_AT_ONCE // (self._n_tokens + sum(self._level_counts) // 128))

    def _tensors(self, rows: Coded) -> tuple[torch.Tensor, torch.Tensor]:
        """A level that was never seen stands in as the commonest."""
        numbers, codes = self._scores.transform(rows.numbers), np.maximum(rows.codes, 0)
        return as_floats(numbers, self._device), as_indices(codes, self._device)

    def _check_memory(self, n_rows: int, batch_size: int) -> None:
        per_batch_row = _BYTES_PER_TRAINED_TOKEN * self._n_tokens + 16 * sum(self._level_counts)
        check_memory(
            24.0 * n_rows * self._n_tokens * TOKEN_WIDTH + batch_size * per_batch_row,
            f"The autoencoder on {n_rows:,} rows by {self._n_tokens:,} columns",
            "Lower its batch_size, or work in the real space.",
        )

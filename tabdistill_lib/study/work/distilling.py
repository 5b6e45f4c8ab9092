"""Make a method's tables, and time it in CPU seconds."""

from collections.abc import Mapping
from time import process_time
from typing import Any

import pandas as pd

from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.latent.space import forget_autoencoders, latent_space
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.registry import make_method
from tabdistill_lib.tables.budget import row_budget
from tabdistill_lib.tables.labelled import LabelledTable


class Bench:
    """Fits methods on one table. Those in the latent space must share their autoencoder."""

    def __init__(self, table: LabelledTable, seed: int) -> None:
        self._table, self._seed = table, seed
        self._autoencoder: dict[str, float] = {}
        forget_autoencoders()

    def fit(self, name: str, options: Mapping[str, Any]) -> None:
        self._method = method = make_method(name, seed=self._seed, **options)
        _load_libraries(method)
        if method.space == "latent" and not self._autoencoder:
            self._autoencoder = self._train_autoencoder(method)
        started = process_time()
        method.fit_labelled(self._table)
        self._fit_seconds = process_time() - started

    def sample(self, ratio: float) -> tuple[pd.DataFrame, dict[str, float], list[str]]:
        """The last method's table, with its measures and notes. It has a row for every class."""
        table, method = self._table, self._method
        size = max(row_budget(len(table), len(table), ratio, None), len(table.target.classes))
        started = process_time()
        rows = method.sample(size)
        measures = {
            "rows": float(len(rows)),
            "fit_seconds": self._fit_seconds,
            "sample_seconds": process_time() - started,
        }
        if hasattr(method, "n_parameters_"):
            measures["parameters"] = float(method.n_parameters_)
        if method.space == "latent":
            measures |= self._autoencoder
        return rows, measures, method.notes_

    def _train_autoencoder(self, method: Distiller) -> dict[str, float]:
        started = process_time()
        space = latent_space(
            Problem.of(self._table),
            seed=self._seed,
            device=method.device,
            settings=method.autoencoder,
        )
        weights = sum(part.numel() for part in space.codec.model.parameters())
        return {"autoencoder_seconds": process_time() - started, "autoencoder_parameters": weights}


def _load_libraries(method: Distiller) -> None:
    """Or the first method that a process runs would be charged for seconds of imports."""
    if method.traits.extra or method.space == "latent":
        import torch

        torch.optim.Adam([torch.zeros(1)])
    if method.traits.extra == "sdv":
        import sdv.single_table  # noqa: F401

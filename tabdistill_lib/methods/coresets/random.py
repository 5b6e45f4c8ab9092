"""The baseline that every other method has to beat."""

import numpy as np

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.budget import stratified_sample
from tabdistill_lib.tables.labelled import LabelledTable


class Random(Selector):
    """A random sample, stratified by class or by the target's deciles."""

    traits = Traits(
        name="random",
        about="A stratified random sample",
        version=1,
        spaces=("real",),
    )

    def _prepare(self, table: LabelledTable) -> None:
        """The features are never encoded."""
        self._strata = table.strata

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        return stratified_sample(self._strata, n_rows, rng)

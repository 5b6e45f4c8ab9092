"""The baseline that every other method has to beat."""

import numpy as np

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.methods.sampling import random_rows
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.tables.labelled import LabelledTable


class Random(Selector):
    """A random sample, stratified by class or by the target's deciles."""

    traits = Traits(
        name="random",
        about="A stratified random sample",
        version=1,
        exact=False,
        spaces=("real",),
        weights=True,
    )

    def _prepare(self, table: LabelledTable) -> None:
        self._learn(Problem.of(table, with_features=False))

    def _select(self, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
        return random_rows(self.problem_, n_rows, rng)

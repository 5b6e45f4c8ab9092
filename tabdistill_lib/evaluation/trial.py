"""One trial: distil training rows to the size that a ratio means, and time that.

`compare`, `smallest`, the studies and the benchmarks all go this way, and then call `evaluate`.
"""

from copy import copy
from dataclasses import dataclass, replace
from time import process_time

import numpy as np
import pandas as pd
from sklearn.base import clone

from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.result import Result
from tabdistill_lib.tables.budget import row_budget
from tabdistill_lib.tables.labelled import LabelledTable


@dataclass(frozen=True)
class Trial:
    """A method that is fitted once, and serves every size."""

    method: Distiller
    table: LabelledTable
    fit_seconds: float  # of CPU, less any work that other methods can share

    @classmethod
    def of(cls, method: Distiller, table: LabelledTable, seed: int) -> "Trial":
        started = process_time() - table.shared.seconds
        weights = method.weights if table.weights_name is None else table.weights_name
        fitted = clone(method).set_params(seed=seed, weights=weights).fit_labelled(table)
        return cls(fitted, table, process_time() - table.shared.seconds - started)

    def again(self, seed: int) -> "Trial":
        """With another seed. A method that chooses rows keeps what it has learnt of the table."""
        if not self.method.real_rows:
            return Trial.of(self.method, self.table, seed)
        return replace(self, method=copy(self.method).set_params(seed=seed))

    def at_ratio(self, ratio: float) -> Result[pd.DataFrame]:
        return self.at_size(trial_size(self.table, ratio))

    def at_size(self, n_rows: int) -> Result[pd.DataFrame]:
        """The small table, with its size and its CPU seconds among the measures."""
        started = process_time()
        small = self.method.result(n_rows)
        return small.with_rows(
            small.rows,
            rows=n_rows,
            fell_back=small.fell_back,
            fit_seconds=self.fit_seconds,
            sample_seconds=process_time() - started,
        )


def trial_size(table: LabelledTable, ratio: float) -> int:
    """`ratio` of the rows, and at least a row for each class."""
    return max(row_budget(len(table), len(table), ratio, None), len(table.target.classes))


def seconds_of(small: Result[pd.DataFrame]) -> float:
    """All that it took to make, had it shared nothing."""
    return float(
        np.sum([value for name, value in small.measures.items() if name.endswith("seconds")])
    )

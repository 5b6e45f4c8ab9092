"""A column that says how many rows each row stands for."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.frames import find_column
from tabdistill_lib.tables.profile import ColumnProfile


def weights_in(table: pd.DataFrame, name: Hashable) -> np.ndarray | None:
    """Those in the column `name`, if the table has it.

    A missing weight counts as 1, so that new rows can be appended to weighted ones.
    """
    if name is None or name not in table.columns:
        return None
    column = ColumnProfile(table.iloc[:, find_column(table, name, "column of weights")])
    if column.numbers is None:
        raise TabdistillError(f"The weights {column.name!r} must be numbers.")
    weights = np.where(np.isnan(column.numbers), 1.0, column.numbers)
    if len(wrong := weights[(weights < 0) | np.isinf(weights)]):
        raise TabdistillError(
            f"The weights {column.name!r} must be from 0 and finite; got {wrong[0]:g}."
        )
    if not weights.any():
        raise TabdistillError(f"The weights {column.name!r} are all 0.")
    return weights

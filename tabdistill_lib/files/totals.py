"""Spot a row of totals below the data."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import RawTable
from tabdistill_lib.files.columns import type_column
from tabdistill_lib.files.options import ReadOptions

_LABEL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|totale|totaal)\s*:?", re.IGNORECASE)


def ends_in_totals(raw: RawTable, options: ReadOptions) -> bool:
    """Whether the last row is labelled as a total, and holds the sum of some column."""
    last = [cells[-1].as_py().strip() for cells in raw.columns.values()]
    if len(raw.lines) < 3 or not any(map(_LABEL.fullmatch, last)):
        return False
    for name, cells in raw.columns.items():
        with suppress(TabdistillError):
            column = pd.Series(type_column(name, cells, raw.lines, options, True).values)
            if column.dtype.kind in "if":
                numbers = column.to_numpy(float, na_value=np.nan)
                if numbers[-1] and np.isclose(np.nansum(numbers[:-1]), numbers[-1], rtol=1e-3):
                    return True
    return False

"""Leave out a row of totals below the data."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import Layout
from tabdistill_lib.files.columns import type_column
from tabdistill_lib.files.options import ReadOptions

_LABEL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|totale|totaal)\s*:?", re.IGNORECASE)

Batches = Callable[[Counter[str]], Iterator[pa.Table]]


def without_totals(
    batches: Batches, layout: Layout, options: ReadOptions, skipped: Counter[str]
) -> Iterator[pa.Table]:
    """Less the last row, if that is labelled as a total and holds the sum of some column."""
    last = None
    for batch in filter(len, batches(skipped)):
        if last is not None:
            yield last
        last = batch
    if last is None:
        return
    cells = {str(at): last[str(at)][-1].as_py().strip() for at in range(layout.width)}
    if any(map(_LABEL.fullmatch, cells.values())) and _holds_a_sum(batches, cells, options):
        layout.notes.append(f"left out the row of totals in line {last['line'][-1].as_py():,}")
        last = last[: len(last) - 1]
    yield last


def _holds_a_sum(batches: Batches, cells: dict[str, str], options: ReadOptions) -> bool:
    """It takes a pass of its own, which only a file with such a label pays for."""
    sums = {place: 0.0 for place, cell in cells.items() if any(map(str.isdigit, cell))}
    ends, n_rows = {}, 0
    for batch in filter(len, batches(Counter())):
        n_rows += len(batch)
        for place in sums:
            numbers = np.full(1, np.nan)
            with suppress(TabdistillError):
                column = pd.Series(
                    type_column(place, batch[place], batch["line"].to_numpy(), options, True).values
                )
                numbers = (
                    column.to_numpy(float, na_value=np.nan)
                    if column.dtype.kind in "if"
                    else numbers
                )
            sums[place], ends[place] = sums[place] + np.nansum(numbers), numbers[-1]
    return n_rows > 2 and any(
        end and np.isclose(sums[at] - end, end, rtol=1e-3) for at, end in ends.items()
    )

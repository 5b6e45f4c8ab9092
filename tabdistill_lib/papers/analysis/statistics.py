"""Statistics of a table that has datasets down and methods across."""

from dataclasses import asdict

import pandas as pd

from tabdistill_lib.papers.analysis.samples import Mean, Ratio


def column_intervals(table: pd.DataFrame, geometric: bool = False) -> pd.DataFrame:
    """A line for each column, over the datasets that lack none."""
    of = Ratio if geometric else Mean
    lines = {name: asdict(of(values).interval()) for name, values in table.dropna().items()}
    return pd.DataFrame.from_dict(lines, "index", columns=["value", "low", "high", "datasets"])

"""A study's results in memory."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

TABLE_NOT_MADE = "Its table was not made. "  # opens the reason of a cell that failed for that


@dataclass(frozen=True, eq=False)
class Record:
    """The profile that was run, and four tidy tables. docs/study.md lists their columns."""

    profile: dict[str, Any]
    cells: pd.DataFrame
    scores: pd.DataFrame
    measures: pd.DataFrame
    datasets: pd.DataFrame

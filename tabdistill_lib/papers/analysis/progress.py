"""How far a study has come: what is still to run, and what has changed since it ran."""

import pandas as pd

from tabdistill_lib.methods.registry import method_names
from tabdistill_lib.study.cells import Cell, Source
from tabdistill_lib.study.keys import version_of
from tabdistill_lib.study.views import pick


def runs_to_come(cells: pd.DataFrame) -> int:
    """The cells that are planned, and have not run."""
    return int((cells["status"] == "pending").sum())


def changed_methods(cells: pd.DataFrame) -> list[str]:
    """The library's methods whose output may no longer be what was recorded."""
    made = pick(cells, kind="table", status="done", method=method_names())
    lines = made[["method", "options", "version"]].drop_duplicates().to_numpy()
    return sorted(
        {
            method
            for method, options, version in lines
            if version != version_of(Cell(Source(""), "table", method, options, 1, 0))
        }
    )

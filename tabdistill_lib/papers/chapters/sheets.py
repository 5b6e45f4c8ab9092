"""Tables for a page: short ones as they are, and long ones to sort and search."""

from functools import cache
from typing import Any

import pandas as pd

from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.tables import Shown
from tabdistill_lib.study.views import by_dataset

_MOST_ON_ONE_PAGE = 35


def short(table: pd.DataFrame, decimals: int = 1) -> Shown:
    """Rounded, and without the names of its axes."""
    bare = table.rename_axis(
        index=[None] * table.index.nlevels, columns=[None] * table.columns.nlevels
    )
    return Shown(bare, decimals=decimals)


def live_table(lines: pd.DataFrame, value: str = "value", across: str = "learner") -> Shown:
    """One dataset's lines, with methods down."""
    table = by_dataset(lines.assign(dataset=lines["label"]), value, across)
    table = table.reindex(lines["label"].unique()).rename(index={"full": "full table"})
    if across == "ratio":
        table = table.sort_index(axis=1, ascending=False).rename(columns=percent)
    return short(table)


def sortable(table: pd.DataFrame, decimals: int = 1) -> None:
    """Show a table whose columns sort. Its script is in the page, so it needs no network."""
    import itables

    _add_script()
    paged = len(table) > _MOST_ON_ONE_PAGE
    layout: Any = {"topStart": "search" if paged else None, "topEnd": None}
    layout |= {} if paged else {"bottomStart": None, "bottomEnd": None}
    itables.show(
        table.rename_axis(columns=None).apply(_as_text, decimals=decimals),
        showIndex=False,
        paging=paged,
        pageLength=15,
        layout=layout,
        maxBytes=0,
        classes="display compact",
        style="width:100%",
    )


def _as_text(column: pd.Series, decimals: int) -> pd.Series:
    """The page still sorts these as numbers, and a gap shows as a blank."""
    if not pd.api.types.is_numeric_dtype(column):
        return column
    layout = f"{{:,.{decimals if pd.api.types.is_float_dtype(column) else 0}f}}"
    return column.map(layout.format, na_action="ignore").astype(object).where(column.notna(), "")


@cache
def _add_script() -> None:
    """Once for each page."""
    import itables

    itables.init_notebook_mode(all_interactive=False, connected=False)

"""Tables for a page: short ones as they are, and long ones to sort and search."""

from functools import cache
from typing import Any

import pandas as pd

from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.studies.views import by_dataset
from tabdistill_lib.report.tables import Shown

_MOST_ON_ONE_PAGE = 30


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
    return short(table.rename(columns=percent) if across == "ratio" else table)


def sortable(table: pd.DataFrame, decimals: int = 1) -> None:
    """Show a table whose columns sort. Its script is in the page, so it needs no network."""
    import itables

    _add_script()
    paged = len(table) > _MOST_ON_ONE_PAGE
    layout: Any = {"topStart": "search" if paged else None, "topEnd": None}
    layout |= {} if paged else {"bottomStart": None, "bottomEnd": None}
    with pd.option_context("display.float_format", f"{{:,.{decimals}f}}".format):
        itables.show(
            table.rename_axis(columns=None),
            showIndex=False,
            paging=paged,
            pageLength=15,
            layout=layout,
            maxBytes=0,
            classes="display compact nowrap",
            style="width:100%",
        )


@cache
def _add_script() -> None:
    """Once for each page."""
    import itables

    itables.init_notebook_mode(all_interactive=False, connected=False)

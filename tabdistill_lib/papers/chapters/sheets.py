"""Tables for a page: short ones as they are, and long ones to sort, filter and export."""

from functools import cache
from typing import Any

import itables
import pandas as pd

from tabdistill_lib.papers.chapters.notes import NO_FORMULAS
from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.tables import Shown
from tabdistill_lib.study.views import by_dataset

_MOST_ON_ONE_PAGE = 20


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


def sortable(table: pd.DataFrame, name: str, decimals: int = 1) -> None:
    """Show a table that exports as `name`.csv. Its script is in the page itself."""
    if "dataset" in table:
        # A dataset's rows belong together, whichever experiment each came from.
        table = table.iloc[table["dataset"].factorize()[0].argsort(kind="stable")]
    if not table.empty:
        _add_script()
        itables.show(_as_text(table, decimals), **_options(table, name))


def sortable_html(table: pd.DataFrame, name: str, decimals: int = 1) -> str:
    """The same for a page that is no notebook, and that loads `table_script` itself."""
    options = _options(table, name)
    return itables.to_html_datatable(_as_text(table, decimals), connected=False, **options)


def table_script() -> str:
    html = itables.javascript.generate_init_offline_itables_html(itables.options.dt_bundle)
    return html.partition("<script>")[2].partition("</script>")[0]


def _options(table: pd.DataFrame, name: str) -> dict[str, Any]:
    is_paged = len(table) > _MOST_ON_ONE_PAGE
    export = {"extend": "csvHtml5", "text": "Export CSV", "filename": name, "bom": True}
    # A spreadsheet must not run a user's text as a formula, and must still read -3 as a number.
    as_text = itables.JavascriptFunction(
        "function (cell) { const text = new DOMParser().parseFromString(cell, 'text/html')"
        ".body.textContent; return /^[-=+@]/.test(text) && isNaN(text) ? `'${text}` : text; }"
    )
    export |= {"footer": False, "exportOptions": {"format": {"body": as_text}}}
    layout: dict[str, Any] = {"topStart": None, "topEnd": {"buttons": [export]}}
    return {
        "showIndex": False,
        "paging": is_paged,
        "pageLength": 15,
        "layout": layout | ({} if is_paged else {"bottomStart": None, "bottomEnd": None}),
        "columnControl": [{"target": "tfoot", "content": ["search"]}],
        "text_in_header_can_be_selected": False,  # or only the small arrows would sort
        "maxBytes": 0,
        "classes": f"display compact {NO_FORMULAS}",
        "style": "width:100%",
    }


def _as_text(table: pd.DataFrame, decimals: int) -> pd.DataFrame:
    """The page still sorts and filters these as numbers, and a gap shows as a blank."""

    def written(column: pd.Series) -> pd.Series:
        if not pd.api.types.is_numeric_dtype(column):
            return column
        layout = f"{{:z.{decimals if pd.api.types.is_float_dtype(column) else 0}f}}"
        text = column.astype(float).map(layout.format, na_action="ignore")
        return text.astype(object).where(column.notna(), "")

    return table.rename_axis(columns=None).apply(written)


@cache
def _add_script() -> None:
    """Once for each page."""
    itables.init_notebook_mode(all_interactive=False, connected=False)

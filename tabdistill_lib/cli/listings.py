"""The commands that only list things."""

from typing import TYPE_CHECKING, Any

import click

from tabdistill_lib.cli import options

if TYPE_CHECKING:
    import pandas as pd


@click.command()
@click.argument("name", required=False)
def methods(name: str | None) -> None:
    """List the methods, or describe the one called NAME."""
    from inspect import getdoc

    from tabdistill_lib.methods.registry import method_class, method_table

    if name is None:
        _print(method_table())
        return
    method = method_class(name)
    click.echo(f"{getdoc(method)}\n\nOptions, each set by --option NAME=VALUE:")
    for option, default in method().own_options().items():
        click.echo(f"  {option}={default}")


@click.command()
def datasets() -> None:
    """List the papers' datasets, and where each would be loaded from."""
    from tabdistill_lib.datasets import catalog

    _print(
        catalog()[["title", "task", "rows", "target", "found"]].rename(columns={"title": "name"})
    )


@click.command()
@click.argument("file")
@options.kind_option
@options.read_options
def columns(file: str, kinds: dict[Any, str], **reading: Any) -> None:
    """Show the kind of each column of FILE."""
    import pandas as pd

    from tabdistill_lib.files import open_table
    from tabdistill_lib.tables.kinds import column_kinds

    opened = open_table(file, **options.reader_settings(**reading))
    listing = {
        "column": list(map(repr, opened.table.columns)),
        "kind": column_kinds(opened.table, kinds).to_numpy(),
        "missing": opened.table.isna().sum().to_numpy(),
    }
    _print(pd.DataFrame(listing))
    for note in opened.notes:
        click.echo(note, err=True)


def _print(table: "pd.DataFrame") -> None:
    lines = [list(table.columns), *table.astype(str).to_numpy().tolist()]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for cells in lines:
        click.echo("  ".join(map(str.ljust, cells, widths)).rstrip())

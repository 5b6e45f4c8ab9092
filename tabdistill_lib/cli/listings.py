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
    defaults = {"space": method.traits.spaces[0]} | method().own_options()
    for option, default in defaults.items():
        click.echo(f"  {option}={default}")
    if "latent" in method.traits.spaces:
        click.echo("With space=latent it also takes autoencoder and device.")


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
    """Show the kind of each column of FILE, and why any is no feature."""
    import pandas as pd

    from tabdistill_lib.files import open_table
    from tabdistill_lib.tables.encoding import why_unused
    from tabdistill_lib.tables.kinds.survey import survey
    from tabdistill_lib.tables.profile import profiles_of

    opened = open_table(file, **options.reader_settings(**reading))
    profiles = profiles_of(opened.table)
    surveys = survey(profiles, kinds)
    listing = {
        "column": list(map(repr, opened.table.columns)),
        "kind": [each.kind for each in surveys],
        "missing": opened.table.isna().sum().to_numpy(),
        "not used": [reason or "" for reason in map(why_unused, profiles, surveys)],
    }
    _print(pd.DataFrame(listing))
    for note in opened.notes:
        click.echo(note, err=True)


def _print(table: "pd.DataFrame") -> None:
    lines = [list(table.columns), *table.astype(str).to_numpy().tolist()]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for cells in lines:
        click.echo("  ".join(map(str.ljust, cells, widths)).rstrip())

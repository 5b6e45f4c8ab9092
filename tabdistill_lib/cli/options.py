"""The options that several commands share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import click

Command = Callable[..., None]


def _pairs(_: click.Context, option: click.Parameter, given: Iterable[str]) -> dict[str, str]:
    if malformed := [pair for pair in given if "=" not in pair]:
        raise click.BadParameter(f"{malformed[0]!r} is not {option.metavar}.")
    return dict(pair.rsplit("=", 1) for pair in given)


def _settings(context: click.Context, option: click.Parameter, given: Any) -> dict[str, Any]:
    """`epochs=5` gives a number, `per_class=true` a truth value, and `space=latent` text."""
    settings: dict[str, Any] = {}
    for name, text in _pairs(context, option, given).items():
        try:
            settings[name] = json.loads(text.lower() if text in ("True", "False") else text)
        except json.JSONDecodeError:
            settings[name] = text
    return settings


def listed(_: click.Context, __: click.Parameter, given: Iterable[str]) -> list[str]:
    """The items of an option that may be repeated, or separated by commas."""
    return [item.strip() for each in given for item in each.split(",") if item.strip()]


def _group(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


kind_option = click.option(
    "--kind",
    "kinds",
    metavar="COL=KIND",
    multiple=True,
    callback=_pairs,
    help="Override a column's kind: number, integer, category, boolean, date, identifier or text.",
)
method_option = click.option(
    "--option",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_settings,
    help="Set an option of the method.",
)
table_options = _group(
    click.argument("file"),
    click.option("--target", metavar="COL", help="The column to predict. A dataset knows its own."),
    click.option(
        "--task",
        type=click.Choice(["classification", "regression"]),
        help="Inferred from the target if left out.",
    ),
    kind_option,
    click.option("--drop", metavar="COL", multiple=True, help="Neither use nor write this column."),
    click.option("--weights", metavar="COL", help="How many rows each row stands for, in and out."),
    click.option("--seed", default=0, show_default=True, help="The same seed, the same result."),
)
split_options = _group(
    click.option("--test", metavar="FILE", help="Score on these rows, not on a held-out fifth."),
    click.option("--group", metavar="COL", help="Hold out whole groups, such as patients."),
    click.option("--time", metavar="COL", help="Hold out the latest rows."),
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Read a large input on this Dask cluster."
)
read_options = _group(
    click.option("--no-header", is_flag=True, help="The file has no header: columns are 0, 1, ..."),
    click.option("--header-line", type=int, metavar="N", help="The line that names the columns."),
    click.option("--separator", metavar="CHAR", help="Between cells."),
    click.option("--decimal", metavar="CHAR", help="The decimal mark: a point or a comma."),
    click.option("--encoding", metavar="NAME", help="Such as cp1250."),
    click.option("--day-first/--month-first", default=None, help="What 01/02/2024 means."),
    click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
    click.option("--missing", metavar="TEXT", multiple=True, help="Read this as a missing value."),
    click.option(
        "--text-column", "text_columns", metavar="COL", multiple=True, help="Keep as text."
    ),
)


def reader_settings(no_header: bool, **given: Any) -> dict[str, Any]:
    """`read_options` as `read_table` takes them."""
    settings = {name: value for name, value in given.items() if value not in (None, ())}
    return settings | {"header": not no_header}

"""`tabdistill distill`."""

from typing import Any

import click

from tabdistill_lib.cli import options
from tabdistill_lib.errors import unknown_name


@click.command(short_help="Write a small table that trains nearly as well.")
@click.option(
    "-o", "--output", metavar="FILE", required=True, help="Such as small.csv or small.parquet."
)
@options.table_options
@click.option("--ratio", type=float, help="The share of rows to keep, such as 0.05.")
@click.option("--rows", "n_rows", type=int, help="The number of rows to keep.")
@click.option(
    "--max-loss", type=float, help="Find the smallest table within this loss, such as 0.01."
)
@click.option(
    "--method",
    default="guided",
    show_default=True,
    help="See `tabdistill methods`, or module:Class.",
)
@options.method_option
@click.option(
    "--learner", metavar="NAME", help="The model that the rows are for: a name or module:Class."
)
@click.option("--metric", metavar="NAME", help="Which loss. [default: those that suit the target]")
@options.split_options
@options.scheduler_option
@options.read_options
def distill(
    file: str,
    output: str,
    target: str | None,
    task: str | None,
    kinds: dict[Any, str],
    drop: tuple[str, ...],
    weights: str | None,
    seed: int,
    scheduler: str | None,
    ratio: float | None,
    n_rows: int | None,
    max_loss: float | None,
    method: str,
    settings: dict[str, Any],
    **others: Any,
) -> None:
    """Distil FILE (a file, folder, glob, - or dataset's name) to --ratio, --rows or --max-loss."""
    from tabdistill_lib.api import distilling
    from tabdistill_lib.api.inputs import open_input
    from tabdistill_lib.files import check_output
    from tabdistill_lib.methods.base import COMMON_OPTIONS
    from tabdistill_lib.methods.registry import make_method
    from tabdistill_lib.tables.budget import check_size

    search = {name: others.pop(name) for name in ("learner", "metric", "test", "group", "time")}
    search = {name: value for name, value in search.items() if value is not None}
    if [ratio, n_rows, max_loss].count(None) != 2:
        raise click.UsageError("Give one of --ratio, --rows and --max-loss.")
    if max_loss is None:
        check_size(ratio, n_rows)
        if "learner" in search:
            settings["learner"] = search.pop("learner")
        if search:
            raise click.UsageError(f"--{next(iter(search))} goes with --max-loss.")
    if common := settings.keys() & COMMON_OPTIONS:
        raise unknown_name(f"{method} option", common.pop(), make_method(method).own_options())
    distiller = make_method(
        method, weights=weights, ratio=ratio, n_rows=n_rows, seed=seed, task=task, **settings
    )
    check_output(output, filter(None, [file, search.get("test")]))

    reading = options.reader_settings(**others)
    source = open_input(file, target, **reading)
    source = source.loaded(distiller if max_loss is None else None, weights, seed, scheduler)
    for note in source.notes:
        click.echo(f"{source.title}: {note}", err=True)
    given = {"task": task, "kinds": kinds, "drop": source.named(drop), "method": distiller}
    if max_loss is None:
        small = distilling.distill(**source.for_distilling(**given))
    else:
        from tabdistill_lib.api.searching import smallest

        small = smallest(
            **source.for_scoring(**given, **search, seed=seed, read=reading), max_loss=max_loss
        )
    for line in [*source.write(small, distiller, output), f"Wrote {output}"]:
        click.echo(line, err=True)

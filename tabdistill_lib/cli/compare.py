"""`tabdistill compare`."""

from pathlib import Path
from typing import Any

import click

from tabdistill_lib.cli import options


def _list_option(name: str, default: str) -> Any:
    return click.option(
        f"--{name}s",
        f"--{name}",
        metavar="A,B",
        multiple=True,
        default=[default],
        show_default=default,
        callback=options.listed,
    )


@click.command(short_help="Report what smaller tables lose.")
@click.option("-o", "--output", metavar="FILE", help="An .html report, or the scores as a table.")
@options.table_options
@_list_option("method", "guided")
@_list_option("ratio", "0.01,0.05,0.25")
@_list_option("learner", "xgboost,random-forest,linear")
@click.option("--repeats", default=3, show_default=True, help="Distillations of each table.")
@click.option(
    "--grid",
    type=click.Choice(["compact", "paper", "none"]),
    default="compact",
    help="Of settings.",
)
@click.option("--privacy/--no-privacy", default=True, help="Measure what outputs give away.")
@options.split_options
@options.scheduler_option
@options.read_options
def compare(
    file: str,
    output: str | None,
    target: str | None,
    task: str | None,
    kinds: dict[Any, str],
    drop: tuple[str, ...],
    ratios: list[str],
    test: str | None,
    **others: Any,
) -> None:
    """Score methods on FILE, a path or a dataset's name, beside the full table and random."""
    from tabdistill_lib.api import comparing
    from tabdistill_lib.api.inputs import open_input
    from tabdistill_lib.files import check_output, write_rows

    passed_on = (
        "methods",
        "learners",
        "repeats",
        "grid",
        "privacy",
        "group",
        "time",
        "weights",
        "scheduler",
        "seed",
    )
    settings = {name: others.pop(name) for name in passed_on}
    shares = [click.FLOAT(ratio) for ratio in ratios]
    is_page = Path(output or "").suffix.lower() in (".html", ".htm")
    if output:
        check_output(output, filter(None, [file, test]), table=not is_page)
    reading = options.reader_settings(**others)
    source = open_input(file, target, **reading)
    settings |= {"test": test, "read": reading, "ratios": shares}
    settings |= {"task": task, "kinds": kinds, "drop": source.named(drop)}
    comparison = comparing.compare(**source.for_scoring(**settings))
    for note in source.notes:
        click.echo(f"{source.title}: {note}", err=True)
    click.echo(f"{comparison.setting}\n{comparison.recommendation}")
    if output:
        if is_page:
            comparison.save_html(output, source.title, source.notes)
        else:
            for note in write_rows(comparison.assign(dataset=source.title), output):
                click.echo(note, err=True)
        click.echo(f"Wrote {output}", err=True)

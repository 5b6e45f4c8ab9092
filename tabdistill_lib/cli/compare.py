"""`tabdistill compare`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tabdistill_lib.cli import options

# Of the options that `distill` shares, those that mean something else there, or need --max-loss.
_NOT_CARRIED = {"file", "output", "test", "group", "time"}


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
@click.option("--repeats", type=int, help="Of each table.  [default: 3 for the smallest sizes]")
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
    from tabdistill_lib.methods.registry import make_method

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
    typed = {
        make_method(each).traits.name: each
        for each in ("random", *settings["methods"])
        if each != "full"
    }
    calls = {name: _command(file, each) for name, each in typed.items()}
    comparison.setting = replace(comparison.setting, calls=calls)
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


def _command(file: str, method: str) -> tuple[str, str]:
    """`tabdistill distill` with the options that were given here, around its number of rows."""
    from tabdistill_lib.cli.distill import distill
    from tabdistill_lib.files import free_name

    given, words = click.get_current_context().params, ["tabdistill", "distill"]
    words.append(f"./{file}" if file.startswith("-") and file != "-" else file)
    for option in distill.params:
        value = None if option.name in _NOT_CARRIED else given.get(str(option.name))
        if isinstance(value, bool):
            words += option.opts[:1] if value else option.secondary_opts[:1]
        elif isinstance(value, dict):
            words += [word for pair in value.items() for word in (option.opts[0], "=".join(pair))]
        elif value:
            values = value if isinstance(value, tuple) else [value]
            words += [word for each in values for word in (option.opts[0], str(each))]
    before = shlex.join([*words, "--method", method, "--rows"])
    return f"{before} ", " " + shlex.join(["-o", str(free_name("small.csv"))])

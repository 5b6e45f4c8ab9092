"""`tabdistill study` and `tabdistill verify`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabdistill_lib.cli import options
from tabdistill_lib.errors import TabdistillError, unknown_name

if TYPE_CHECKING:
    from tabdistill_lib.study.plan import Planned
    from tabdistill_lib.study.runner import Study

_MOST_REASONS_SHOWN = 10
_FOLDER = click.Path(file_okay=False, path_type=Path)
_jobs = click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Local processes.  [default: one for each core]"
)


@click.command(short_help="Run the papers' studies, or what is left of them.")
@click.argument("profile", default="quick")
@click.option("-o", "--output", type=_FOLDER, help="The results' folder.  [default: study-PROFILE]")
@click.option("--dry-run", is_flag=True, help="Count the cells. Loads and writes nothing.")
@_jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option(
    "--only",
    metavar="A,B",
    multiple=True,
    callback=options.listed,
    help="Run just these parts, datasets or methods for now.",
)
def study(
    profile: str,
    output: Path | None,
    dry_run: bool,
    jobs: int | None,
    scheduler: str | None,
    only: list[str],
) -> None:
    """Run PROFILE: quick (the default), recorded, paper, or a .toml file of your own.

    Each finished cell is stored at once, so the same command resumes a study that was stopped.
    """
    from tabdistill_lib.study.plan import plan
    from tabdistill_lib.study.profile import load_profile
    from tabdistill_lib.study.runner import Study
    from tabdistill_lib.study.workers import cluster_workers, local_workers

    if jobs and scheduler:
        raise TabdistillError("Give --jobs or --scheduler: a cluster has its own workers.")
    chosen = load_profile(profile)
    wanted = _narrowed(plan(chosen), only)
    if dry_run:
        _count(wanted)
        return
    with cluster_workers(scheduler) if scheduler else local_workers(jobs) as workers:
        opened = Study(chosen, (output or Path(f"study-{chosen.name}")).expanduser())
        missing = opened.missing(set(wanted).__contains__)
        click.echo(f"{len(missing):,} cells to run.", err=True)
        opened.run(missing, workers)
    _summarise(opened, wanted)


def _narrowed(planned: list["Planned"], names: list[str]) -> list["Planned"]:
    """Names of one sort add up, and the sorts narrow each other."""
    labels = [(each.part, each.cell.source.dataset, each.cell.method) for each in planned]
    known = [set(sort) for sort in zip(*labels, strict=True)]
    if unknown := set(names).difference(*known):
        raise unknown_name("part, dataset or method", min(unknown), sorted(set().union(*known)))
    allowed = [sort.intersection(names) or sort for sort in known]
    kept = [
        each
        for each, own in zip(planned, labels, strict=True)
        if all(name in sort for name, sort in zip(own, allowed, strict=True))
    ]
    if not kept:
        raise TabdistillError(f"No cell belongs to all of {', '.join(names)}.")
    return kept


def _count(planned: list["Planned"]) -> None:
    for part, count in Counter(each.part for each in planned).items():
        click.echo(f"{count:>9,}  {part}")
    cells = {each.cell for each in planned}
    n_datasets = len({cell.source.dataset for cell in cells})
    click.echo(f"{len(cells):>9,}  different cells in all, on {n_datasets} datasets")


def _summarise(opened: "Study", wanted: list["Planned"]) -> None:
    from tabdistill_lib.study.record import TABLE_NOT_MADE

    cells = dict.fromkeys(each.cell for each in wanted)
    outcomes = {cell: opened.outcomes[cell] for cell in cells}
    counts = Counter(outcome.status for outcome in outcomes.values())
    click.echo(f"{opened.folder}: " + ", ".join(f"{n:,} {what}" for what, n in counts.items()))
    causes: dict[str, str] = {}
    for cell, outcome in outcomes.items():
        if outcome.status != "done" and not outcome.reason.startswith(TABLE_NOT_MADE):
            causes.setdefault(outcome.reason, f"{cell}: {outcome.status}. {outcome.reason}")
    for cause in list(causes.values())[:_MOST_REASONS_SHOWN]:
        click.echo(cause, err=True)
    if n_left := len(cells) - counts["done"]:
        raise TabdistillError(f"{n_left:,} cells did not finish. Run it again to retry them.")


@click.command(short_help="Recompute a sample of a study's cells, and compare.")
@click.argument("results", type=_FOLDER, default="results")
@click.option("--cells", "count", type=click.IntRange(1), default=24, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Of the sample.")
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    default=0.001,
    show_default=True,
    help="The most that any score may differ; as a share of it for the MSE.",
)
@click.option(
    "--most-seconds", default=20.0, show_default=True, help="Leave out cells that took longer."
)
@click.option("--all-methods", is_flag=True, help="Generators too. Needs the recorded processor.")
@_jobs
def verify(
    results: Path,
    count: int,
    seed: int,
    tolerance: float,
    most_seconds: float,
    all_methods: bool,
    jobs: int | None,
) -> None:
    """Distil and score cells of the study in RESULTS anew, and fail if they differ.

    It draws from the datasets that need no download.
    """
    from tabdistill_lib.study.results import read_results
    from tabdistill_lib.study.verify import recheck, sample_cells
    from tabdistill_lib.study.workers import local_workers

    record = read_results(results)
    with local_workers(jobs) as workers:
        cells = sample_cells(record, count, most_seconds, seed, all_methods)
        checks = recheck(record, cells, workers)
    for check in checks:
        verdict = "ok" if check.difference <= tolerance else "DIFFERS"
        remark = " Its code or data has changed since." * check.is_outdated
        click.echo(
            f"{verdict:<8}{check.difference:<9.1e}{check.cell}.{remark} {check.reason}".strip()
        )
    if n_different := sum(check.difference > tolerance for check in checks):
        raise TabdistillError(f"{n_different} of {len(checks)} cells differ by over {tolerance:g}.")
    click.echo(f"All {len(checks)} cells agree within {tolerance:g}.")

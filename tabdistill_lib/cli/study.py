"""`tabdistill study`, `tabdistill verify` and `tabdistill book`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from tabdistill_lib.cli import options
from tabdistill_lib.errors import TabdistillError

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
@click.option("--discard", is_flag=True, help="Drop finished cells that the profile no longer has.")
def study(profile: str, dry_run: bool, **settings: Any) -> None:
    """Run PROFILE: quick (the default), recorded, paper, or a .toml file of your own.

    Each finished cell is stored at once, so the same command resumes a study that was stopped.
    """
    from tabdistill_lib.study.launch import run_study
    from tabdistill_lib.study.plan import narrowed, plan
    from tabdistill_lib.study.profile import load_profile

    if not dry_run:
        run_study(profile, **settings)
        return
    planned = narrowed(plan(load_profile(profile)), settings["only"])
    for part, count in Counter(each.part for each in planned).items():
        click.echo(f"{count:>9,}  {part}")
    cells = {each.cell for each in planned}
    n_datasets = len({cell.source.dataset for cell in cells})
    click.echo(f"{len(cells):>9,}  different cells in all, on {n_datasets} datasets")


@click.command(short_help="Build a short book of a study's results.")
@click.argument("results", type=_FOLDER)
@click.option("-o", "--output", type=_FOLDER, help="The pages' folder.  [default: RESULTS/book]")
def book(results: Path, output: Path | None) -> None:
    """Build an overview of the study in RESULTS, and a page for each of its datasets."""
    from tabdistill_lib.study.own_book import build_book
    from tabdistill_lib.study.results import read_results

    click.echo(f"Wrote {build_book(read_results(results), output or results / 'book')}")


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
    from tabdistill_lib.study.verify import Verifier
    from tabdistill_lib.study.workers import local_workers

    verifier = Verifier(results)
    if verifier.outdated:
        click.echo(f"Changed since, and so left out: {', '.join(verifier.outdated)}.")
    with local_workers(jobs) as workers:
        checks = verifier.recheck(verifier.sample(count, most_seconds, seed, all_methods), workers)
    for check in checks:
        verdict = "ok" if check.difference <= tolerance else "DIFFERS"
        click.echo(f"{verdict:<8}{check.difference:<9.1e}{check.cell}. {check.reason}".strip())
    if n_different := sum(check.difference > tolerance for check in checks):
        raise TabdistillError(f"{n_different} of {len(checks)} cells differ by over {tolerance:g}.")
    click.echo(f"All {len(checks)} cells agree within {tolerance:g}.")

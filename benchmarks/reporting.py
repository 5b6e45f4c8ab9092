"""Print each figure beside its target."""

import os
from pathlib import Path

from tabdistill_lib import run_study
from tabdistill_lib.study import provenance
from tabdistill_lib.study.record import Record

FOLDER = Path(__file__).parent


def run_profile(name: str) -> Record:
    """Run whatever of a benchmark's profile is missing or outdated."""
    return run_study(FOLDER / "profiles" / f"{name}.toml", FOLDER / "results" / name)


def report(
    what: str,
    figure: float,
    unit: str = "",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    line = f"{what:<78}{figure:>9,.4g} {unit:<4}"
    if at_least is not None:
        line += f" target at least {at_least:g}: {'met' if figure >= at_least else 'MISSED'}"
    if at_most is not None:
        line += f" target at most {at_most:g}: {'met' if figure <= at_most else 'MISSED'}"
    print(line.rstrip(), flush=True)


def describe_run() -> str:
    """The commit, the processor and the threads."""
    threads = os.environ.get("OMP_NUM_THREADS", "all")
    return f"commit {provenance.commit()}; {provenance.hardware()}; threads: {threads}"

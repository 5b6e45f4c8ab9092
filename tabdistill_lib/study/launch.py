"""Run a study from start to end, and say how it went."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.study.plan import Planned, narrowed, plan
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.record import TABLE_NOT_MADE, Record
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.workers import cluster_workers, local_workers

_MOST_REASONS_SHOWN = 10


def run_study(
    profile: str | Path | Mapping[str, Any],
    output: str | Path | None = None,
    *,
    only: Sequence[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    discard: bool = False,
) -> Record:
    """Run what a study still lacks, as `tabdistill study` does, and return its results.

    `profile` is a shipped profile's name, a .toml file, or a mapping of the same shape, whose
    methods may be estimators. If a cell did not finish, the results are written and then an error
    says so.
    """
    if jobs and scheduler:
        raise TabdistillError("Give --jobs or --scheduler: a cluster has its own workers.")
    chosen = load_profile(profile)
    wanted, folder = narrowed(plan(chosen), only), Path(output or f"study-{chosen.name}")
    with (
        cluster_workers(scheduler) if scheduler else local_workers(jobs) as workers,
        Study(chosen, folder.expanduser(), discard) as study,
    ):
        for name, split in {s.dataset: each.split for s, each in study.data.items()}.items():
            if name in chosen.datasets:
                unused = ", ".join(split.train.unused) or "none"
                _say(f"{name}: {split.description}. Columns not used: {unused}")
        missing = study.missing(set(wanted).__contains__)
        _say(f"{len(missing):,} cells to run.")
        study.run(missing, workers)
    _summarise(study, wanted)
    return study.record()


def _summarise(study: Study, wanted: list[Planned]) -> None:
    outcomes = {each.cell: study.outcomes[each.cell] for each in wanted}
    counts = Counter(outcome.status for outcome in outcomes.values())
    print(f"{study.folder}: " + ", ".join(f"{n:,} {what}" for what, n in counts.items()))
    causes: dict[str, str] = {}
    for cell, outcome in outcomes.items():
        if outcome.status != "done" and not outcome.reason.startswith(TABLE_NOT_MADE):
            causes.setdefault(outcome.reason, f"{cell}: {outcome.status}. {outcome.reason}")
    for cause in list(causes.values())[:_MOST_REASONS_SHOWN]:
        _say(cause)
    if n_left := len(outcomes) - counts["done"]:
        raise TabdistillError(f"{n_left:,} cells did not finish. Run it again to retry them.")


def _say(line: str) -> None:
    print(line, file=sys.stderr)

"""What a worker does at one go. A job carries its data, so workers need no shared disk."""

import json
from dataclasses import dataclass
from itertools import groupby
from time import process_time

import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.study import provenance
from tabdistill_lib.study.cells import Cell, Outcome
from tabdistill_lib.study.keys import code_of
from tabdistill_lib.study.work.distilling import Bench
from tabdistill_lib.study.work.measuring import MEASURES
from tabdistill_lib.study.work.scoring import grid_scores


@dataclass(frozen=True)
class Job:
    """Tables that share a fit or an autoencoder, or else one measure of `rows`."""

    cells: list[Cell]
    code: list[str]  # each cell's, as the sender has it
    split: Split
    rows: pd.DataFrame | None = None


def run_job(job: Job) -> list[Outcome]:
    """An outcome for each cell, in their order."""
    if job.code != [code_of(cell) for cell in job.cells]:
        reason = "The worker's copy of tabdistill differs from the one that started the study."
        return [Outcome("failed", reason) for _ in job.cells]
    outcomes = _make_tables(job) if job.cells[0].kind == "table" else [_measure(job)]
    for outcome in outcomes:
        outcome.versions, outcome.hardware = provenance.versions(), provenance.hardware()
    return outcomes


def failure(error: BaseException) -> Outcome:
    kind = "" if isinstance(error, TabdistillError) else f"{type(error).__name__}: "
    return Outcome("failed", kind + str(error).strip().partition("\n")[0])


def _make_tables(job: Job) -> list[Outcome]:
    bench, outcomes = Bench(job.split.train, job.cells[0].seed), []
    for (method, options), group in groupby(job.cells, lambda cell: (cell.method, cell.options)):
        ratios = [cell.ratio for cell in group]
        try:
            bench.fit(method, json.loads(options))
        except Exception as error:
            outcomes += [failure(error) for _ in ratios]
        else:
            outcomes += [_sample(bench, ratio, len(ratios)) for ratio in ratios]
    for outcome in outcomes:
        outcome.seconds += outcome.measures.get("autoencoder_seconds", 0) / len(outcomes)
    return outcomes


def _sample(bench: Bench, ratio: float, n_sharing: int) -> Outcome:
    try:
        rows, measures, notes = bench.sample(ratio)
    except Exception as error:
        return failure(error)
    seconds = measures["fit_seconds"] / n_sharing + measures["sample_seconds"]
    return Outcome("done", seconds=seconds, notes=" ".join(notes), measures=measures, rows=rows)


def _measure(job: Job) -> Outcome:
    (cell,), split = job.cells, job.split
    rows = split.train.rows if job.rows is None else job.rows
    outcome, started = Outcome("done"), process_time()
    try:
        if cell.kind == "score":
            settings = cell.learner, cell.grid, cell.scaled, cell.seed
            outcome.scores = grid_scores(rows, split, *settings)
        else:
            outcome.measures = MEASURES[cell.kind](rows, split, cell.seed)
    except Exception as error:
        return failure(error)
    outcome.seconds = process_time() - started
    return outcome

"""What a worker does at one go. A job carries its data, so workers need no shared disk."""

import json
from dataclasses import dataclass
from itertools import groupby
from time import process_time

import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.evaluation.trial import Trial
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.latent.wrapper import Latent
from tabdistill_lib.methods.registry import make_method, method_class
from tabdistill_lib.study import provenance
from tabdistill_lib.study.cells import WEIGHTS, Cell, Outcome
from tabdistill_lib.study.keys import code_of
from tabdistill_lib.study.measures import MEASURES, grid_scores


@dataclass(frozen=True)
class Job:
    """Tables that share a fit or an autoencoder, or else one measure of `rows`."""

    cells: list[Cell]
    code: list[str]  # as the sender has it
    methods: dict[str, type[Distiller]]
    split: Split
    rows: pd.DataFrame | None = None

    @classmethod
    def of(cls, cells: list[Cell], split: Split, rows: pd.DataFrame | None = None) -> "Job":
        methods = {cell.method: method_class(cell.method) for cell in cells if cell.kind == "table"}
        return cls(cells, _code(cells), methods, split, rows)


def run_job(job: Job) -> list[Outcome]:
    """An outcome for each cell, in their order."""
    if job.code != _code(job.cells):
        reason = "The worker's copy of the code differs from the one that started the study."
        return [Outcome("failed", reason) for _ in job.cells]
    outcomes = _make_tables(job) if job.cells[0].kind == "table" else [_measure(job)]
    for outcome in outcomes:
        outcome.versions, outcome.hardware = provenance.versions(), provenance.hardware()
    return outcomes


def failure(error: BaseException) -> Outcome:
    kind = "" if isinstance(error, TabdistillError) else f"{type(error).__name__}: "
    return Outcome("failed", kind + str(error).strip().partition("\n")[0])


def _code(cells: list[Cell]) -> list[str]:
    """A class from a script or a notebook travels with the job, so it cannot differ."""
    return [code_of(c) for c in cells if c.kind != "table" or not c.method.startswith("__main__:")]


def _make_tables(job: Job) -> list[Outcome]:
    outcomes = []
    for (name, options), group in groupby(job.cells, lambda cell: (cell.method, cell.options)):
        cells = list(group)
        try:
            method = make_method(job.methods[name], **json.loads(options))
            _load_libraries(method)
            trial = Trial.of(method, job.split.train, cells[0].seed)
        except Exception as error:
            outcomes += [failure(error) for _ in cells]
        else:
            outcomes += [_sample(trial, cell.ratio, len(cells)) for cell in cells]
    for outcome in outcomes:
        outcome.seconds += outcome.measures.get("autoencoder_seconds", 0) / len(outcomes)
    return outcomes


def _sample(trial: Trial, ratio: float, n_sharing: int) -> Outcome:
    try:
        small = trial.at_ratio(ratio)
    except Exception as error:
        return failure(error)
    measures = {name: float(value) for name, value in small.measures.items()}
    seconds = measures["fit_seconds"] / n_sharing + measures["sample_seconds"]
    notes, rows = " ".join(small.notes), small.rows
    if small.weights is not None:
        rows = rows.assign(**{WEIGHTS: small.weights})
    return Outcome("done", seconds=seconds, notes=notes, measures=measures, rows=rows)


def _measure(job: Job) -> Outcome:
    (cell,), split = job.cells, job.split
    rows, weights = split.train.rows if job.rows is None else job.rows, None
    if job.rows is not None and WEIGHTS in rows.columns:
        rows, weights = rows.iloc[:, :-1], rows[WEIGHTS].to_numpy()
    outcome, started = Outcome("done"), process_time()
    try:
        if cell.kind == "score":
            outcome.scores = grid_scores(rows, split, cell, weights)
        else:
            outcome.measures = MEASURES[cell.kind].of(rows, split, cell.seed)
    except Exception as error:
        return failure(error)
    outcome.seconds = process_time() - started
    return outcome


def _load_libraries(method: Distiller) -> None:
    """Or the first method that a process runs would be charged for seconds of imports."""
    if method.traits.extra or isinstance(method, Latent):
        import torch

        torch.optim.Adam([torch.zeros(1)])
    if method.traits.extra == "sdv":
        import sdv.single_table  # noqa: F401

"""A small study of one table, run while a chapter executes."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.api.inputs import open_input
from tabdistill_lib.datasets import Dataset
from tabdistill_lib.evaluation.splits import Split
from tabdistill_lib.evaluation.trial import trial_size
from tabdistill_lib.methods.base import Distiller
from tabdistill_lib.methods.registry import make_method
from tabdistill_lib.papers.chapters.notes import Note, verbatim
from tabdistill_lib.papers.chapters.recorded import failures
from tabdistill_lib.papers.chapters.wording import as_code, listed
from tabdistill_lib.study.cells import Cell, Source
from tabdistill_lib.study.dispatch import compute
from tabdistill_lib.study.ledger import Ledger
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import Part, Profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.sources import prepare
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.tidy import to_record
from tabdistill_lib.study.views import gaps
from tabdistill_lib.study.workers import this_process

LIVE = "live"  # the name of the part, and of the dataset
# Chapters that are given one folder here share their cells.
SHARED_CELLS = "TABDISTILL_BOOK_CELLS"

_SOURCE = Source(LIVE, train_cap=3000, test_cap=2000)
_STAND_INS = {"classification": "magic", "regression": "airfoil"}
SHORT_AUTOENCODER = {"autoencoder": {"steps": 600}}
_SHORT_TRAINING: dict[str, dict[str, Any]] = {
    "ctgan": {"epochs": 25},
    "tvae": {"epochs": 25},
    "distribution-matching": {"iterations": 300} | SHORT_AUTOENCODER,
    "attention-matching": {"iterations": 300} | SHORT_AUTOENCODER,
    "gradient-matching": {"iterations": 20} | SHORT_AUTOENCODER,
    "tabsyn": {"steps": 600} | SHORT_AUTOENCODER,
    "tabddpm": {"steps": 600},
    "stasy": {"steps": 1000},
}


class Live:
    """The table that the book is built for, capped. Another stands in if its `task` is wrong."""

    def __init__(self, dataset: str, target: Any, ratio: float, task: str | None = None) -> None:
        self._remarks: list[str] = []
        data = _as_dataset(dataset, target)
        if task and data.task != task:
            self._remarks = [
                f"{verbatim(data.title)} is not a {task} dataset, so this one stands in for it."
            ]
            data = _as_dataset(_STAND_INS[task], None)
        self._loaded = prepare(data, _SOURCE)
        self.title, self.split, self.ratio = verbatim(data.title), self._loaded.split, ratio
        self.metric = "accuracy" if data.task == "classification" else "R²"
        self.ranking_metric = "AUROC" if data.task == "classification" else "R²"
        store = Store(Path(os.environ.get(SHARED_CELLS) or self._scratch_folder()))
        self._ledger = Ledger(store, {_SOURCE: self._loaded})
        self._tables: dict[str, Cell] = {}
        self._record: Record | None = None

    def run(self, methods: list[str], learners: list[str], **settings: Any) -> Record:
        """`settings` are those of a profile's part. Grids are compact unless they say otherwise."""
        given: dict[str, Any] = {"ratios": [self.ratio], "grid": "compact"} | settings
        part = Part(
            name=LIVE,
            datasets=[LIVE],
            methods=methods,
            learners=learners,
            train_rows=_SOURCE.train_cap,
            test_rows=_SOURCE.test_cap,
            **given,
        )
        profile = Profile(name=LIVE, options=_SHORT_TRAINING, parts=[part])
        planned = plan(profile)
        cells = list(dict.fromkeys(each.cell for each in planned))
        with this_process() as workers:
            list(compute(self._ledger.missing(cells), self._ledger, workers, np.inf))
        outcomes = {cell: outcome for cell in cells if (outcome := self._ledger.outcome(cell))}
        self._tables = {
            each.cell.method + f" ({each.variant})" * bool(each.variant): each.cell
            for each in planned
            if each.cell.kind == "table" and outcomes[each.cell].status == "done"
        }
        facts = {_SOURCE: self._loaded.facts}
        self._record = to_record(profile.model_dump(), planned, outcomes, facts)
        return self._record

    def matrices(self) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        """The encoded rows of the full table, and of each small one of the last run."""
        train = self.split.train
        small = {label: self._ledger.rows(cell) for label, cell in self._tables.items()}
        return train.matrix_of(train.rows), {n: train.matrix_of(r) for n, r in small.items()}

    def fitted(self, method: str) -> Distiller:
        """The estimator itself, for a chapter that looks inside it."""
        options = _SHORT_TRAINING.get(method, {})
        return make_method(method, **options).fit_labelled(self.split.train)

    def note(self) -> Note:
        """What the last run was, how large, and what of it failed."""
        sizes = map(len, (self.split.train, self.split.validation, self.split.test))
        rows = "{:,} training rows, {:,} validation rows and {:,} test rows".format(*sizes)
        sentences = [f"Computed for this page on {self.title}, with {rows}.", *self._remarks]
        if self._record is not None:
            tables = self._record.cells.query("kind == 'table'")
            counts = [f"{trial_size(self.split.train, r):,}" for r in sorted(set(tables["ratio"]))]
            sentences.append(f"The small tables have {listed(counts)} rows.")
            if cut := [method for method in tables["method"].unique() if method in _SHORT_TRAINING]:
                sentences.append(f"To save time, training is cut short for {as_code(cut)}.")
            sentences += failures(gaps(self._record).assign(dataset=self.title))
        return Note("Live", " ".join(sentences))

    def _scratch_folder(self) -> str:
        folder = tempfile.mkdtemp()
        weakref.finalize(self, shutil.rmtree, folder)
        return folder


def reconstruction(method: Any, split: Split) -> list[str]:
    """How well a fitted latent method's autoencoder gives back rows that it never saw."""
    given = split.train.encode(split.test)
    points = method.codec_.encode(given)
    back = method.codec_.decode(points)
    sentences = [f"The autoencoder turns each row into {points.shape[1]} latent values."]
    if given.codes.size:
        right = (back.codes == given.codes).mean()
        sentences.append(f"From those it restores {right:.1%} of the test rows' categories.")
    if given.numbers.size:
        error = np.abs(back.numbers - given.numbers).mean()
        sentences.append(f"It misses a number by {error:.2f} standard deviations on average.")
    return sentences


def _as_dataset(name: str, target: Any) -> Dataset:
    source = open_input(name, target)
    split = source.split()
    train, test, task = source.table, source.test, split.train.target.task
    if test is None:
        train, test = pd.concat([split.train.rows, split.validation]), split.test
    column: Any = source.target
    return Dataset(LIVE, train, test, column, task, source.kinds, "", "", None, source.title)

"""Run what a study still lacks, and write its results."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from time import monotonic

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.study import tidy
from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.clock import Clock, Forecast
from tabdistill_lib.study.dispatch import compute
from tabdistill_lib.study.ledger import Ledger
from tabdistill_lib.study.plan import Planned, plan
from tabdistill_lib.study.profile import Profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.results import CELLS, claim_folder, write_results
from tabdistill_lib.study.sources import Loaded, load_source
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.workers import Workers

_SECONDS_BETWEEN_WRITES = 300


class Study(ExitStack):
    """A profile and its folder, which is locked until the study is closed.

    Opening one loads the datasets and finds what is already done. It is refused if the folder has
    finished cells that this profile would drop, unless told to `discard` them.
    """

    def __init__(self, profile: Profile, folder: Path, discard: bool = False) -> None:
        super().__init__()
        self.profile, self.folder, self.planned = profile, folder, plan(profile)
        self._cells = list(dict.fromkeys(each.cell for each in self.planned))
        with ExitStack() as opening:
            earlier = opening.enter_context(claim_folder(folder, profile.stored(folder)))
            self._open(earlier, discard)
            self.push(opening.pop_all())

    def _open(self, earlier: Record | None, discard: bool) -> None:
        self.data, absent = _load({cell.source for cell in self._cells}, self.profile)
        recorded, facts = (
            (tidy.outcomes_in(earlier), tidy.facts_in(earlier)) if earlier else ({}, {})
        )
        self._facts = facts | {source: loaded.facts for source, loaded in self.data.items()}
        # An outdated result stands until its cell has run again, as do those of absent datasets.
        self._finished = {cell: each for cell, each in recorded.items() if each.status == "done"}
        wanted = {
            c
            for c in self._cells
            if facts.get(c.source, {}).get("content")
            == self._facts.get(c.source, {}).get("content")
        }
        if (lost := [cell for cell in self._finished if cell not in wanted]) and not discard:
            raise TabdistillError(
                f"{self.folder} holds {len(lost):,} finished cells that this profile lacks or has "
                f"other data for, such as {lost[0]}. Name another folder, or pass --discard."
            )
        self._finished = {cell: each for cell, each in self._finished.items() if cell in wanted}
        self._ledger = Ledger(Store(self.folder / CELLS), self.data)
        # The results may have come without their cells, as they do in a clone.
        for outcome in recorded.values():
            if not self._ledger.store.knows(outcome.key):
                self._ledger.store.put(outcome)
        self.outcomes: dict[Cell, Outcome] = {}
        for cell in self._cells:
            if cell.source in absent:
                self.outcomes[cell] = recorded.get(cell) or Outcome("skipped", absent[cell.source])
            elif stored := self._ledger.outcome(cell):
                self.outcomes[cell] = stored

    def missing(self, wanted: Callable[[Planned], bool] = lambda _: True) -> list[Cell]:
        """The cells that can run here and are not done: new, outdated or failed."""
        cells = dict.fromkeys(each.cell for each in self.planned if wanted(each))
        return self._ledger.missing(cell for cell in cells if cell.source in self.data)

    def run(self, cells: list[Cell], workers: Workers) -> None:
        """Compute them. The results are written every few minutes, and however the run ends."""
        finished = compute(cells, self._ledger, workers, self.profile.timeout_minutes)
        rows = {source: len(loaded.split.train) for source, loaded in self.data.items()}
        forecast, written = Forecast(cells, self._finished | self.outcomes, rows), monotonic()
        try:
            with closing(Clock(forecast, len(cells))) as clock:
                for cell, outcome in finished:
                    self.outcomes[cell] = outcome
                    clock.tick(cell, outcome, workers.count())
                    if monotonic() - written > _SECONDS_BETWEEN_WRITES:
                        write_results(self.folder, self.record())
                        written = monotonic()
        finally:
            write_results(self.folder, self.record())

    def record(self) -> Record:
        done = {cell: each for cell, each in self.outcomes.items() if each.status == "done"}
        outcomes = self.outcomes | self._finished | done
        return tidy.to_record(self.profile.stored(self.folder), self.planned, outcomes, self._facts)


def _load(sources: set[Source], profile: Profile) -> tuple[dict[Source, Loaded], dict[Source, str]]:
    """Those that load, and why each of the others does not."""
    data, absent = {}, {}
    for source in sorted(sources, key=lambda source: source.dataset):
        try:
            data[source] = load_source(source, profile)
        except TabdistillError as error:
            absent[source] = str(error)
    return data, absent

"""Run what a study still lacks, and write its results."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from time import monotonic

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.study import tidy
from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.clock import Clock, Forecast
from tabdistill_lib.study.dispatch import compute, with_missing_tables
from tabdistill_lib.study.keys import key_of
from tabdistill_lib.study.plan import Planned, plan
from tabdistill_lib.study.profile import Profile
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.results import CELLS, claim_folder, write_results
from tabdistill_lib.study.sources import Loaded, load_source
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.workers import Workers

_SECONDS_BETWEEN_WRITES = 300


class Study:
    """A profile and its folder. Opening one loads the datasets and finds what is already done."""

    def __init__(self, profile: Profile, folder: Path) -> None:
        self.profile, self.folder, self.planned = profile, folder, plan(profile)
        earlier = claim_folder(folder, profile.model_dump())
        self._store = Store(folder / CELLS)
        # The results may have come without their cells, as they do in a clone.
        for key, outcome in (tidy.outcomes_in(earlier) if earlier else {}).items():
            if not self._store.knows(key):
                self._store.put(key, outcome)
        cells = list(dict.fromkeys(each.cell for each in self.planned))
        self._data, absent = _load({cell.source for cell in cells})
        # A dataset that this machine cannot load keeps the results that it has.
        self._keys = {
            cell: key
            for cell, key in (tidy.keys_in(earlier) if earlier else {}).items()
            if cell.source in absent
        }
        self._facts = tidy.facts_in(earlier) if earlier else {}
        self._facts |= {source: loaded.facts for source, loaded in self._data.items()}
        self.outcomes: dict[Cell, Outcome] = {}
        for cell in cells:
            if cell.source in self._data:
                self._keys[cell] = key_of(cell, self._data[cell.source].content)
            if cell in self._keys and (stored := self._store.outcome(self._keys[cell])):
                self.outcomes[cell] = stored
            elif cell.source in absent:
                self.outcomes[cell] = Outcome("skipped", absent[cell.source])

    def missing(self, wanted: Callable[[Planned], bool] = lambda _: True) -> list[Cell]:
        """The cells that can run here and are not done, failures included."""
        done = {cell for cell, outcome in self.outcomes.items() if outcome.status == "done"}
        cells = dict.fromkeys(each.cell for each in self.planned if wanted(each))
        left = [cell for cell in cells if cell not in done and cell.source in self._data]
        return with_missing_tables(left, self._keys, self._store)

    def run(self, cells: list[Cell], workers: Workers) -> None:
        """Compute them. The results are written every few minutes, and however the run ends."""
        limit, written = self.profile.timeout_minutes, monotonic()
        finished = compute(cells, self._keys, self._data, self._store, workers, limit)
        rows = {source: len(loaded.split.train) for source, loaded in self._data.items()}
        try:
            with closing(Clock(Forecast(cells, self.outcomes, rows), len(cells))) as clock:
                for cell, outcome in finished:
                    self.outcomes[cell] = outcome
                    clock.tick(cell, outcome, workers.count())
                    if monotonic() - written > _SECONDS_BETWEEN_WRITES:
                        write_results(self.folder, self.record())
                        written = monotonic()
        finally:
            write_results(self.folder, self.record())

    def record(self) -> Record:
        settings = self.profile.model_dump()
        return tidy.to_record(settings, self.planned, self._keys, self.outcomes, self._facts)


def _load(sources: set[Source]) -> tuple[dict[Source, Loaded], dict[Source, str]]:
    """Those that load, and why each of the others does not."""
    data, absent = {}, {}
    for source in sorted(sources, key=lambda source: source.dataset):
        try:
            data[source] = load_source(source)
        except TabdistillError as error:
            absent[source] = str(error)
    return data, absent

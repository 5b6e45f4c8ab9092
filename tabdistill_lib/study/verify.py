"""Compute a sample of a study's cells again, from the data up, and compare."""

import tempfile
from collections import defaultdict
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import numpy as np

from tabdistill_lib.datasets import catalog
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.registry import method_class
from tabdistill_lib.study import tidy
from tabdistill_lib.study.cells import Cell, Outcome
from tabdistill_lib.study.dispatch import compute
from tabdistill_lib.study.keys import data_key, is_latent, version_of
from tabdistill_lib.study.ledger import Ledger
from tabdistill_lib.study.profile import load_profile
from tabdistill_lib.study.results import read_results
from tabdistill_lib.study.sources import load_source
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.workers import Workers


@dataclass(frozen=True)
class Recheck:
    cell: Cell
    difference: float  # infinite if it failed, or gave other lines
    reason: str


class Verifier:
    """Of the study in `folder`. Outdated cells are left out, since they are known to differ."""

    def __init__(self, folder: Path) -> None:
        record = read_results(folder)
        self._profile, self._facts = load_profile(record.profile, folder), tidy.facts_in(record)
        done = {c: each for c, each in tidy.outcomes_in(record).items() if each.status == "done"}
        self._current = {c: each for c, each in done.items() if each.version == version_of(c)}
        stale = done.keys() - self._current.keys()
        # The methods, learners and measures that have changed since.
        self.outdated = sorted(
            {c.method if c.kind == "table" else c.learner or c.kind for c in stale}
        )

    def sample(self, count: int, most_seconds: float, seed: int, all_methods: bool) -> list[Cell]:
        """Finished measures of tables that need no download, with each method in turn."""
        at_hand = set(catalog().query("found not in ['download', 'absent', 'damaged']")["name"])
        cells, by_method = [c for c in self._current if c.kind != "table"], defaultdict(list)
        for cell in (cells[at] for at in np.random.default_rng(seed).permutation(len(cells))):
            seconds = self._current[cell].seconds
            if cell.table:
                made = self._current.get(cell.table)
                is_touchy = method_class(cell.method).traits.magnifies_rounding or is_latent(cell)
                if (
                    not made
                    or made.content != self._current[cell].content
                    or is_touchy > all_methods
                ):
                    continue
                seconds += sum(value for name, value in made.measures.items() if "seconds" in name)
            if seconds <= most_seconds and cell.source.dataset in {
                *at_hand,
                *self._profile.datasets,
            }:
                by_method[cell.method].append(cell)
        in_turn = [cell for turn in zip_longest(*by_method.values()) for cell in turn if cell]
        if not in_turn:
            raise TabdistillError(
                f"No finished cell is up to date, takes under {most_seconds:g} s and has its "
                "dataset at hand."
            )
        return in_turn[:count]

    def recheck(self, cells: list[Cell], workers: Workers) -> list[Recheck]:
        data = {s: load_source(s, self._profile) for s in dict.fromkeys(c.source for c in cells)}
        with tempfile.TemporaryDirectory() as scratch:
            ledger = Ledger(Store(Path(scratch)), data)
            fresh = dict(
                compute(ledger.missing(cells), ledger, workers, self._profile.timeout_minutes)
            )
        changed = {s for s in data if data_key(data[s].facts) != data_key(self._facts[s])}
        return [
            Recheck(cell, np.inf, "Its data, or the way that is read, has changed since.")
            if cell.source in changed
            else Recheck(cell, difference(self._current[cell], fresh[cell]), fresh[cell].reason)
            for cell in cells
        ]


def difference(recorded: Outcome, fresh: Outcome) -> float:
    """The largest over all values: absolute, or relative for the MSE and for values beyond 1."""
    before, now = _values(recorded), _values(fresh)
    if before.keys() != now.keys():
        return np.inf
    gaps = [0.0]
    for name, value in before.items():
        if not (np.isnan(value) and np.isnan(now[name])):
            scale = abs(value) or 1 if "mse" in name else max(1, abs(value))
            gaps.append(abs(now[name] - value) / scale)
    return float(np.nan_to_num(np.max(gaps), nan=np.inf, posinf=np.inf))


def _values(outcome: Outcome) -> dict[tuple[str, ...], float]:
    """All but the times, which no two runs share."""
    values: dict[tuple[str, ...], float] = {(name,): v for name, v in outcome.measures.items()}
    for settings, _, metric, validation, test in outcome.scores:
        values[settings, metric, "validation"], values[settings, metric, "test"] = validation, test
    return {name: v for name, v in values.items() if not any("seconds" in each for each in name)}

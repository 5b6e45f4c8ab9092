"""Compute a sample of a study's cells again, from the data up, and compare."""

import json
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
from tabdistill_lib.study.dispatch import compute, with_missing_tables
from tabdistill_lib.study.keys import key_of
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.sources import load_source
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.workers import Workers


@dataclass(frozen=True)
class Recheck:
    cell: Cell
    difference: float  # infinite if it failed, or gave other lines
    reason: str
    is_outdated: bool  # its code or data has changed since it was recorded


def sample_cells(
    record: Record, count: int, most_seconds: float, seed: int, all_methods: bool = False
) -> list[Cell]:
    """Finished measures of tables that need no download, with each method in turn."""
    at_hand = set(catalog().query("found not in ['download', 'absent', 'damaged']")["name"])
    keys, outcomes = tidy.keys_in(record), tidy.outcomes_in(record)
    done = {c: outcomes[k] for c, k in keys.items() if k in outcomes and not outcomes[k].reason}
    cells, by_method = list(done), defaultdict(list)
    for at in np.random.default_rng(seed).permutation(len(cells)):
        cell = cells[at]
        if not all_methods and _magnifies_rounding(cell):
            continue
        if cell.kind != "table" and cell.source.dataset in at_hand:
            steps = done[cell.table].measures if cell.table in done else {}
            making = sum(value for name, value in steps.items() if name.endswith("seconds"))
            if done[cell].seconds + making <= most_seconds:
                by_method[cell.method].append(cell)
    in_turn = [cell for turn in zip_longest(*by_method.values()) for cell in turn if cell]
    if not in_turn:
        raise TabdistillError(
            f"No finished cell takes under {most_seconds:g} s and has its dataset at hand."
        )
    return in_turn[:count]


def _magnifies_rounding(cell: Cell) -> bool:
    """A generator's training turns another processor's last digit into another table."""
    if cell.table is None:
        return False
    method = method_class(cell.method)(**json.loads(cell.options))
    return bool(method.traits.extra) or method.space == "latent" or cell.method == "gmm"


def recheck(record: Record, cells: list[Cell], workers: Workers) -> list[Recheck]:
    recorded_keys, recorded = tidy.keys_in(record), tidy.outcomes_in(record)
    data = {source: load_source(source) for source in dict.fromkeys(c.source for c in cells)}
    needed = [*cells, *(cell.table for cell in cells if cell.table)]
    keys = {cell: key_of(cell, data[cell.source].content) for cell in needed}
    with tempfile.TemporaryDirectory() as scratch:
        store, limit = Store(Path(scratch)), record.profile["timeout_minutes"]
        left = with_missing_tables(cells, keys, store)
        fresh = dict(compute(left, keys, data, store, workers, limit))
    return [
        Recheck(
            cell,
            difference(recorded[recorded_keys[cell]], fresh[cell]),
            fresh[cell].reason,
            keys[cell] != recorded_keys[cell],
        )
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
    values: dict[tuple[str, ...], float] = {(name,): v for name, v in outcome.measures.items()}
    for settings, _, metric, validation, test in outcome.scores:
        values[settings, metric, "validation"], values[settings, metric, "test"] = validation, test
    return values

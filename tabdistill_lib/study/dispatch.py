"""Hand cells to workers: tables first, and each table's measures as soon as it is made."""

import json
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from tabdistill_lib.methods.registry import method_class
from tabdistill_lib.study import provenance
from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.jobs import Job, failure
from tabdistill_lib.study.keys import code_of
from tabdistill_lib.study.record import TABLE_NOT_MADE
from tabdistill_lib.study.sources import Loaded
from tabdistill_lib.study.store import Store
from tabdistill_lib.study.workers import Workers


def with_missing_tables(
    cells: Sequence[Cell], keys: Mapping[Cell, str], store: Store
) -> list[Cell]:
    """The cells, each after its table if that must be made again for it."""
    tables = {cell.table for cell in cells if cell.table}
    missing = {table for table in tables if not store.has_rows(keys[table])}
    pairs = ((cell.table, cell) if cell.table in missing else (cell,) for cell in cells)
    return list(dict.fromkeys(cell for pair in pairs for cell in pair if cell))


def compute(
    cells: Sequence[Cell],
    keys: Mapping[Cell, str],
    data: Mapping[Source, Loaded],
    store: Store,
    workers: Workers,
    timeout_minutes: float,
) -> Iterator[tuple[Cell, Outcome]]:
    """Yield each cell once it is stored. A cell's table is among `cells`, or in the store."""
    ready, waiting = _batches(cells)
    running: dict[Future[list[Outcome]], list[Cell]] = {}

    def start(batch: list[Cell]) -> None:
        first, split, rows = batch[0], data[batch[0].source].split, None
        if first.table and first.kind != "table":
            rows = store.rows(keys[first.table], split.train.rows.columns)
        job = Job(batch, [code_of(cell) for cell in batch], split, rows)
        seconds = 60 * timeout_minutes * len({(cell.method, cell.options) for cell in batch})
        running[workers.executor.submit(workers.run, job, seconds)] = batch

    def finish(cell: Cell, outcome: Outcome) -> Iterator[tuple[Cell, Outcome]]:
        outcome.commit = provenance.commit()
        store.put(keys[cell], outcome)
        outcome.rows = None
        yield cell, outcome
        for measure in reversed(waiting.pop(cell, [])):
            if outcome.status == "done":
                ready.appendleft([measure])
            else:
                yield from finish(measure, Outcome(outcome.status, TABLE_NOT_MADE + outcome.reason))

    while ready or running:
        # One spare job, so that no worker idles while a result is stored.
        room = workers.count() + 1
        while ready and len(running) < room:
            start(ready.popleft())
        for future in wait(running, timeout=10, return_when=FIRST_COMPLETED).done:
            batch, error = running.pop(future), future.exception()
            outcomes = [failure(error) for _ in batch] if error else future.result()
            for cell, outcome in zip(batch, outcomes, strict=True):
                yield from finish(cell, outcome)


def _batches(cells: Sequence[Cell]) -> tuple[deque[list[Cell]], dict[Cell, list[Cell]]]:
    """What can start at once, and the measures that wait for each table."""
    batches: dict[Hashable, list[Cell]] = defaultdict(list)
    waiting: dict[Cell, list[Cell]] = {cell: [] for cell in cells if cell.kind == "table"}
    for cell in cells:
        if cell.kind == "table":
            batches[_shared_training(cell)].append(cell)
        elif cell.table and cell.table in waiting:
            waiting[cell.table].append(cell)
        else:
            batches[cell].append(cell)
    by_method = (sorted(b, key=lambda cell: (cell.method, cell.options)) for b in batches.values())
    return deque(by_method), waiting


def _shared_training(cell: Cell) -> Hashable:
    method = method_class(cell.method)(**json.loads(cell.options))
    if method.space == "latent":
        return cell.source, cell.seed, json.dumps([method.autoencoder, method.device])
    return cell.source, cell.seed, cell.method, cell.options

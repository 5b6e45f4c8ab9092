"""Hand cells to workers: tables first, and each table's measures as soon as it is made."""

import json
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from tabdistill_lib.study import provenance
from tabdistill_lib.study.cells import Cell, Outcome
from tabdistill_lib.study.jobs import Job, failure
from tabdistill_lib.study.keys import code_of, is_latent
from tabdistill_lib.study.ledger import Ledger
from tabdistill_lib.study.record import TABLE_NOT_MADE
from tabdistill_lib.study.workers import Workers


def compute(
    cells: Sequence[Cell], ledger: Ledger, workers: Workers, timeout_minutes: float
) -> Iterator[tuple[Cell, Outcome]]:
    """Yield each cell once it is stored. A cell's table is among `cells`, or in the ledger."""
    ready, waiting = _batches(cells)
    running: dict[Future[list[Outcome]], list[Cell]] = {}

    def start(batch: list[Cell]) -> Iterator[tuple[Cell, Outcome]]:
        first, rows = batch[0], None
        if first.kind != "table":
            # Another method, or an earlier version of this one, may have made the same table.
            if (known := ledger.outcome(first)) and known.status == "done":
                yield first, known
                return
            rows = ledger.rows(first.table) if first.table else None
        job = Job.of(batch, ledger.data[first.source].split, rows)
        seconds = 60 * timeout_minutes * len({(cell.method, cell.options) for cell in batch})
        running[workers.executor.submit(workers.run, job, seconds)] = batch

    def finish(cell: Cell, outcome: Outcome) -> Iterator[tuple[Cell, Outcome]]:
        outcome.commit, outcome.code = provenance.commit(), code_of(cell)
        ledger.put(cell, outcome)
        yield cell, outcome
        for measure in reversed(waiting.pop(cell, [])):
            if outcome.status == "done":
                ready.appendleft([measure])
            else:
                yield from finish(measure, Outcome(outcome.status, TABLE_NOT_MADE + outcome.reason))

    while ready or running:
        # One spare job, so that no worker idles while a result is stored.
        while ready and len(running) <= workers.count():
            yield from start(ready.popleft())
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
    if is_latent(cell):
        options = json.loads(cell.options)
        return (
            cell.source,
            cell.seed,
            json.dumps([options.get(n) for n in ("autoencoder", "device")]),
        )
    return cell.source, cell.seed, cell.method, cell.options

"""Which stored outcome answers each cell today."""

from collections.abc import Iterable, Mapping

import pandas as pd

from tabdistill_lib.study.cells import Cell, Outcome, Source
from tabdistill_lib.study.fingerprints import table_hash
from tabdistill_lib.study.keys import data_key, key_of, version_of
from tabdistill_lib.study.migration import UNHASHED
from tabdistill_lib.study.sources import Loaded
from tabdistill_lib.study.store import Store


class Ledger:
    """A measure's key is known only once its table is made, so keys are worked out on demand."""

    def __init__(self, store: Store, data: Mapping[Source, Loaded]) -> None:
        self.store, self.data = store, data

    def outcome(self, cell: Cell) -> Outcome | None:
        return self.store.outcome(self._stamp(cell)[0])

    def is_done(self, cell: Cell) -> bool:
        return (outcome := self.outcome(cell)) is not None and outcome.status == "done"

    def missing(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those that are not done, each after its table if that must be made again for it."""
        left = [cell for cell in cells if not self.is_done(cell)]
        tables = {cell.table for cell in left if cell.table}
        absent = {
            t for t in tables if not (self.is_done(t) and self.store.has_rows(self._stamp(t)[0]))
        }
        pairs = ((cell.table, cell) if cell.table in absent else (cell,) for cell in left)
        return list(dict.fromkeys(cell for pair in pairs for cell in pair if cell))

    def rows(self, table: Cell) -> pd.DataFrame:
        return self.store.rows(
            self._stamp(table)[0], self.data[table.source].split.train.rows.columns
        )

    def put(self, cell: Cell, outcome: Outcome) -> None:
        outcome.key, outcome.version, outcome.content = self._stamp(cell)
        if outcome.rows is not None:
            earlier = self.outcome(cell)
            # The same table again, whose scores would be lost under another name for it.
            is_unhashed = earlier is not None and earlier.content.startswith(UNHASHED)
            outcome.content = (
                earlier.content if earlier and is_unhashed else table_hash(outcome.rows)
            )
        self.store.put(outcome)
        outcome.rows = None

    def _stamp(self, cell: Cell) -> tuple[str, str, str]:
        """Its key, its version, and the content of the table that it measures."""
        content = ""
        if cell.kind != "table" and cell.table:
            made = self.outcome(cell.table)
            content = (made.content if made else "") or self._stamp(cell.table)[0]
        version = version_of(cell)
        return (
            key_of(cell, data_key(self.data[cell.source].facts), version, content),
            version,
            content,
        )

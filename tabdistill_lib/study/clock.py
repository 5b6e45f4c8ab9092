"""Show a study's progress, with the time that is left."""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from time import monotonic

from tqdm import tqdm

from tabdistill_lib.study.cells import Cell, Outcome, Source

_SECONDS_BETWEEN_LOG_LINES = 60
_OVERHEAD_IN_ROWS = 1000  # what a cell costs however small its table


class Forecast:
    """Prices a cell by the finished cells that are most like it, in proportion to its rows."""

    def __init__(
        self, left: Iterable[Cell], finished: Mapping[Cell, Outcome], rows: Mapping[Source, int]
    ) -> None:
        self._rows = rows
        self._rows_left: Counter[tuple[Hashable, ...]] = Counter()
        self._rows_done: Counter[Hashable] = Counter()
        self._seconds: defaultdict[Hashable, float] = defaultdict(float)
        for cell in left:
            self._rows_left[_likenesses(cell)] += self._size(cell)
        for cell, outcome in finished.items():
            self._learn(cell, outcome)

    def finish(self, cell: Cell, outcome: Outcome) -> None:
        self._rows_left[_likenesses(cell)] -= self._size(cell)
        self._learn(cell, outcome)

    def seconds_left(self) -> float:
        """Of CPU."""
        total = 0.0
        for likenesses, n_rows in self._rows_left.items():
            if n_rows and (known := [each for each in likenesses if self._rows_done[each]]):
                total += n_rows * self._seconds[known[0]] / self._rows_done[known[0]]
        return total

    def _learn(self, cell: Cell, outcome: Outcome) -> None:
        for each in _likenesses(cell) if outcome.status == "done" else ():
            self._seconds[each] += outcome.seconds
            self._rows_done[each] += self._size(cell)

    def _size(self, cell: Cell) -> int:
        return _OVERHEAD_IN_ROWS + self._rows.get(cell.source, 0)


def _likenesses(cell: Cell) -> tuple[Hashable, ...]:
    work = (cell.kind, cell.method if cell.kind == "table" else cell.learner, cell.grid)
    return (work, cell.ratio, cell.source), (work, cell.ratio), work, cell.kind, "any"


class Clock:
    """A bar on a terminal, and a line a minute in a log."""

    def __init__(self, forecast: Forecast, total: int) -> None:
        self._forecast, self._total = forecast, total
        self._done = self._failed = 0
        self._logged = monotonic()
        layout = "{percentage:3.0f}%|{bar}| {desc}"
        self._bar = tqdm(total=total, bar_format=layout, disable=None, leave=False)

    def tick(self, cell: Cell, outcome: Outcome, n_workers: int) -> None:
        self._forecast.finish(cell, outcome)
        self._done += 1
        self._failed += outcome.status != "done"
        left = tqdm.format_interval(self._forecast.seconds_left() / n_workers)
        state = (
            f"{self._done:,} of {self._total:,} cells, {self._failed:,} failed, about {left} left"
        )
        self._bar.set_description_str(state, refresh=False)
        self._bar.update()
        if self._bar.disable and monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = monotonic()
            print(state, file=sys.stderr, flush=True)

    def close(self) -> None:
        self._bar.close()

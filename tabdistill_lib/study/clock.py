"""Show a study's progress, with the time that is left."""

import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from time import monotonic

from tqdm import tqdm

from tabdistill_lib.study.cells import Cell, Outcome

_SECONDS_BETWEEN_LOG_LINES = 60


class Forecast:
    """Takes a cell to cost the mean of the finished cells that are most like it."""

    def __init__(self, left: Iterable[Cell], finished: Mapping[Cell, Outcome]) -> None:
        self._left = Counter(map(_likenesses, left))
        self._seconds: dict[Hashable, float] = {}
        self._counts: Counter[Hashable] = Counter()
        for cell, outcome in finished.items():
            self._learn(cell, outcome)

    def finish(self, cell: Cell, outcome: Outcome) -> None:
        self._left[_likenesses(cell)] -= 1
        self._learn(cell, outcome)

    def seconds_left(self) -> float:
        """Of CPU."""
        total = 0.0
        for likenesses, count in self._left.items():
            if known := [each for each in likenesses if self._counts[each]]:
                total += count * self._seconds[known[0]] / self._counts[known[0]]
        return total

    def _learn(self, cell: Cell, outcome: Outcome) -> None:
        for each in _likenesses(cell) if outcome.status == "done" else ():
            self._seconds[each] = self._seconds.get(each, 0) + outcome.seconds
            self._counts[each] += 1


def _likenesses(cell: Cell) -> tuple[Hashable, ...]:
    work = (cell.kind, cell.method if cell.kind == "table" else cell.learner, cell.grid)
    return (work, cell.ratio, cell.source), (work, cell.ratio), work, cell.kind, "any"


class Clock:
    """A bar on a terminal, and a line a minute in a log."""

    def __init__(self, left: list[Cell], finished: Mapping[Cell, Outcome]) -> None:
        self._forecast, self._total = Forecast(left, finished), len(left)
        self._done = self._failed = 0
        self._logged = monotonic()
        layout = "{percentage:3.0f}%|{bar}| {desc}"
        self._bar = tqdm(total=len(left), bar_format=layout, disable=None, leave=False)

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

"""Greedy facility location."""

import numpy as np

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.distances import compact_blocks, squared_distances
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.labelled import LabelledTable

_EXACT_ROWS = 5_000
_ROWS_PER_PICK = 40
_CHUNK = 64


class FacilityLocation(Selector):
    """Keep adding the row that most lowers the summed squared distance to the nearest pick.

    That is greedy facility location with similarity `constant - squared distance`. It is exact up
    to 5,000 rows. A larger table is thinned to 40 rows a pick and cut into compact blocks of that
    size, whose picks are merged by their gains.
    """

    traits = Traits(
        name="facility-location",
        about="Adds the row that best serves all the others",
        reads_labels=False,
        deterministic=True,
        version=1,
        weights=True,
    )

    def _memory_needed(self, table: LabelledTable) -> float:
        return super()._memory_needed(table) + 8 * min(len(table), _EXACT_ROWS) ** 2

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        n_served = max(_EXACT_ROWS, _ROWS_PER_PICK * n_rows)
        # A fixed thinning, so that the method is deterministic at any size.
        served = np.sort(np.random.default_rng(0).permutation(len(self.problem_))[:n_served])
        points = self.problem_.take(served).matrix()
        picks, gains = [], []
        for block in progress(list(compact_blocks(points, _EXACT_ROWS)), self.traits.name):
            # A scattered block earns more than its share, so each offers three times that.
            offer = min(len(block), n_rows, 3 * n_rows * len(block) // len(points) + 1)
            picked, gained = greedy_facilities(points[block], offer)
            picks.append(block[picked])
            gains.append(gained)
        best = np.argsort(-np.concatenate(gains), kind="stable")[:n_rows]
        return served[np.concatenate(picks)[best]]


def greedy_facilities(points: np.ndarray, n_picks: int) -> tuple[np.ndarray, np.ndarray]:
    """The greedy picks in order, and what each gained. The first gain is infinite."""
    distances = squared_distances(points)
    picks, gained = np.empty(n_picks, dtype=np.intp), np.full(n_picks, np.inf)
    picks[0] = distances.sum(axis=1).argmin()
    cost = distances[picks[0]].copy()
    gains = _savings(distances, np.arange(len(points)), np.zeros(len(points)), cost)
    gains[picks[0]] = -np.inf
    for step in range(1, n_picks):
        picks[step] = best = gains.argmax()
        gained[step], gains[best] = gains[best], -np.inf
        # Only the rows that the new pick now serves change anyone's gain.
        moved = np.flatnonzero(distances[best] < cost)
        gains -= _savings(distances, moved, distances[best], cost)
        cost[moved] = distances[best, moved]
    return picks, gained


def _savings(
    distances: np.ndarray, rows: np.ndarray, low: np.ndarray, high: np.ndarray
) -> np.ndarray:
    """What each candidate would save `rows`, counting only costs between `low` and `high`."""
    total = np.full(len(distances), high[rows].sum())
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        costs = distances[chunk]
        total -= np.clip(costs, low[chunk, None], high[chunk, None], out=costs).sum(axis=0)
    return total

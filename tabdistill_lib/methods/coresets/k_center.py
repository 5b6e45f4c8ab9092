"""Gonzalez's farthest-first traversal, which paper A calls G-Coreset."""

import numpy as np

from tabdistill_lib.methods.base import Selector
from tabdistill_lib.methods.distances import as_centres, nearest_centre, squared_distances
from tabdistill_lib.methods.traits import Traits
from tabdistill_lib.progress import progress
from tabdistill_lib.tables.budget import members_of, split_budget

_REFRESHED = 8192
_SHORTLIST = 768
_BLOCK = 256
# float32 ranks centres to about 1e-7 of a row's squared norm, too coarse for distances below this.
_FLOAT32_FLOOR = 1e-2


class KCenter(Selector):
    """Start anywhere, then keep adding the row farthest from those chosen (Gonzalez, 1985).

    `per_class` gives each class its share, as the Condensation paper does. `as_published` leaves
    the columns unscaled, as the Comparison paper's code does. `plain_loop` gives the same rows
    slowly, as that code does.
    """

    traits = Traits(
        name="k-center",
        about="Adds the row farthest from those chosen",
        reads_labels=False,
        version=1,
        weights=True,
    )

    per_class: bool = False
    as_published: bool = False
    plain_loop: bool = False

    def _select(self, n_rows: int, rng: np.random.Generator) -> np.ndarray:
        points = self.problem_.matrix(scaled=not self.as_published)
        traverse = _plain_loop if self.plain_loop else farthest_first
        if not self.per_class:
            return traverse(points, n_rows, int(rng.integers(len(points))))
        members = members_of(self.problem_.strata)
        shares = split_budget(n_rows, np.bincount(self.problem_.strata))
        return np.concatenate(
            [
                rows[traverse(points[rows], share, int(rng.integers(len(rows))))]
                for rows, share in zip(members, shares, strict=True)
                if share
            ]
        )


def _plain_loop(points: np.ndarray, n_picks: int, start: int) -> np.ndarray:
    """Measures every row's distance to every pick."""
    picks, nearest = [start], np.full(len(points), np.inf)
    for _ in progress(range(1, n_picks), "k-center"):
        nearest = np.minimum(nearest, np.linalg.norm(points - points[picks[-1]], axis=1))
        nearest[picks[-1]] = -1
        picks.append(int(nearest.argmax()))
    return np.array(picks)


def farthest_first(points: np.ndarray, n_picks: int, start: int) -> np.ndarray:
    """The plain loop's picks in its order, up to rounding ties.

    A row's distance can only fall, so an outdated one is an upper bound. Each round brings the
    highest bounds up to date, and runs the plain loop on the best of them for as long as no
    other row's bound could beat it. Rows that are well covered are never looked at again.
    """
    cover = _Cover(points, n_picks, start)
    with progress(None, "k-center", total=n_picks) as bar:
        while cover.n_picked < n_picks:
            rows, outside = _largest(cover.bounds, _REFRESHED)
            cover.refresh(rows)
            best, rival = _largest(cover.bounds[rows], _SHORTLIST)
            cover.pick_among(rows[best], max(outside, rival, 0.0))
            bar.update(cover.n_picked - bar.n)
    return cover.picks


def _largest(values: np.ndarray, count: int) -> tuple[np.ndarray, float]:
    """Where the `count` largest values are, and the largest of the others."""
    if len(values) <= count:
        return np.arange(len(values)), 0.0
    order = np.argpartition(values, -count - 1)
    return order[-count:], values[order[-count - 1]]


class _Cover:
    """The picks so far, and each row's squared distance to the first `applied` of them."""

    def __init__(self, points: np.ndarray, n_picks: int, start: int) -> None:
        self.points = points - points.mean(axis=0)
        self.points /= max(self.points.max(), -self.points.min()) or 1
        self.floors = _FLOAT32_FLOOR * np.einsum("ij,ij->i", self.points, self.points)
        self.picks = np.empty(n_picks, dtype=np.intp)
        self.coarse = np.empty((n_picks, points.shape[1] + 1), dtype=np.float32)
        self.fine = np.empty(self.coarse.shape)
        self.bounds = np.full(len(points), np.inf)
        self.applied = np.zeros(len(points), dtype=np.intp)
        self.n_picked = 0
        self._add(np.array([start]))

    def refresh(self, rows: np.ndarray) -> None:
        stale = rows[(self.applied[rows] < self.n_picked) & (self.bounds[rows] > 0)]
        stale = stale[np.argsort(self.applied[stale], kind="stable")]
        for start in range(0, len(stale), _BLOCK):
            block = stale[start : start + _BLOCK]
            first = self.applied[block[0]]
            self._lower(block[self.bounds[block] >= self.floors[block]], self.coarse, first)
            self._lower(block[self.bounds[block] < self.floors[block]], self.fine, first)
        self.applied[stale] = self.n_picked

    def pick_among(self, rows: np.ndarray, limit: float) -> None:
        rows = np.sort(rows[self.bounds[rows] >= limit])
        if not len(rows):
            return
        distances, between = self.bounds[rows], squared_distances(self.points[rows])
        picked: list[np.intp] = []
        for _ in range(len(self.picks) - self.n_picked):
            best = distances.argmax()
            if distances[best] < limit:
                break
            picked.append(best)
            np.minimum(distances, between[best], out=distances)
            distances[best] = -1
        self._add(rows[picked])
        self.bounds[rows], self.applied[rows] = distances, self.n_picked

    def _lower(self, rows: np.ndarray, centres: np.ndarray, first: int) -> None:
        """The product only names the nearest centre. The distance to it is then taken exactly."""
        if len(rows):
            points = self.points[rows]
            nearest = first + nearest_centre(points, centres[first : self.n_picked])
            points -= self.fine[nearest, :-1]
            self.bounds[rows] = np.minimum(self.bounds[rows], np.einsum("ij,ij->i", points, points))

    def _add(self, rows: np.ndarray) -> None:
        span = slice(self.n_picked, self.n_picked + len(rows))
        self.picks[span] = rows
        self.coarse[span] = self.fine[span] = as_centres(self.points[rows], np.float64)
        self.bounds[rows] = -1
        self.n_picked += len(rows)

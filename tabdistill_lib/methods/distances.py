"""Euclidean distances by blocked matrix products, so that no n by n matrix is ever held."""

from collections.abc import Iterator

import numpy as np

# A block of distances this large stays in the processor's cache.
_ROW_BLOCK = 256
_CENTRE_BLOCK = 1024


def squared_distances(points: np.ndarray) -> np.ndarray:
    """All pairs among a few rows."""
    points = points - points.mean(axis=0)
    norms = np.einsum("ij,ij->i", points, points)
    distances = points @ (-2 * points.T)
    distances += norms
    distances += norms[:, None]
    np.fill_diagonal(distances, 0)
    return np.maximum(distances, 0, out=distances)


def as_centres(points: np.ndarray, dtype: type) -> np.ndarray:
    """Rows (c, |c|²), whose product with (-2x, 1) ranks centres by their distance from x."""
    return np.column_stack([points, np.einsum("ij,ij->i", points, points)]).astype(dtype)


def nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each point's nearest among `centres`, which come from `as_centres`."""
    rows = np.ones((len(points), centres.shape[1]), dtype=centres.dtype)
    np.multiply(points, -2, out=rows[:, :-1], casting="same_kind")
    nearest, best = np.zeros(len(rows), dtype=np.intp), np.full(len(rows), np.inf)
    closest, rank = np.empty_like(nearest), np.empty(len(rows), dtype=rows.dtype)
    each = np.arange(_ROW_BLOCK)
    for first in range(0, len(centres), _CENTRE_BLOCK):
        columns = centres[first : first + _CENTRE_BLOCK].T
        if len(rows) > _ROW_BLOCK:  # the copy pays off when it is used more than once
            columns = np.ascontiguousarray(columns)
        for start in range(0, len(rows), _ROW_BLOCK):
            span = slice(start, start + _ROW_BLOCK)
            ranks = rows[span] @ columns
            closest[span] = ranks.argmin(axis=1)
            rank[span] = ranks[each[: len(ranks)], closest[span]]
        np.copyto(nearest, closest + first, where=rank < best)
        np.minimum(best, rank, out=best)
    return nearest


def compact_blocks(
    points: np.ndarray, largest: int, rows: np.ndarray | None = None
) -> Iterator[np.ndarray]:
    """Halve the rows along their first principal axis until each part is small enough."""
    rows = np.arange(len(points)) if rows is None else rows
    if len(rows) <= largest:
        yield rows
        return
    sample = points[rows[:: len(rows) // 1000 or 1]]
    axis = np.linalg.svd(sample - sample.mean(axis=0), full_matrices=False).Vh[0]
    for half in np.array_split(rows[np.argsort(points[rows] @ axis, kind="stable")], 2):
        yield from compact_blocks(points, largest, half)

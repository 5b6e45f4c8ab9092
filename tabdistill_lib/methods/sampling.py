"""Draw rows without replacement, and say how many rows each then stands for."""

import numpy as np

from tabdistill_lib.methods.distances import as_centres, nearest_centre
from tabdistill_lib.methods.problem import Problem
from tabdistill_lib.methods.result import Result
from tabdistill_lib.tables.budget import members_of, split_budget, stratified_sample


def weighted_sample(weights: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """`count` positions, each drawn in proportion to its weight among those left.

    One pass, by the Gumbel top-k trick. Positions without weight are drawn last, at random.
    """
    keys = np.log(np.maximum(weights, 1e-300, dtype=float)) + rng.gumbel(size=len(weights))
    # Sorted, since the order within a partition differs between processors.
    return np.sort(np.argpartition(-keys, count - 1)[:count])


def inclusion_chances(sizes: np.ndarray, count: float) -> np.ndarray:
    """Chances in proportion to `sizes` that sum to `count`, but that none is over 1."""
    sizes = np.maximum(sizes, 1e-12 * sizes.max() or 1, dtype=float)
    rising = np.sort(sizes)
    # If the i largest are certain, this is the size that would just be certain too.
    limits = rising.cumsum()[::-1] / np.maximum(count - np.arange(len(sizes)), 1e-9)
    return np.minimum(sizes / limits[np.argmax(rising[::-1] <= limits * (1 + 1e-12))], 1)


def systematic_sample(
    chances: np.ndarray, order: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Positions drawn by their chances, at even steps along `order`, so no stretch is missed."""
    certain = chances[order] >= 1 - 1e-9
    rest, count = order[~certain], round(chances.sum()) - certain.sum()
    ends = np.cumsum(chances[rest])
    marks = (np.arange(count) + rng.random()) * (ends[-1] / count if count else 0)
    return np.concatenate([order[certain], rest[np.searchsorted(ends, marks)]])


def by_importance(
    problem: Problem,
    importance: np.ndarray,
    order: np.ndarray,
    shares: np.ndarray,
    rng: np.random.Generator,
) -> Result[np.ndarray]:
    """`shares` rows of each stratum, each weighted by one over its chance (Horvitz and Thompson).

    Each stratum's weights are then scaled to its true total.
    """
    given, chosen, weights = problem.weights_or_ones, [], []
    for places, share in zip(members_of(problem.strata[order]), shares, strict=False):
        if share:
            rows = order[places]
            chances = inclusion_chances(importance[rows] * given[rows], share)
            drawn = systematic_sample(chances, np.arange(len(rows)), rng)
            inverse = given[rows[drawn]] / chances[drawn]
            chosen.append(rows[drawn])
            weights.append(inverse * given[rows].sum() / inverse.sum())
    return Result(np.concatenate(chosen), weights=np.concatenate(weights))


def random_rows(problem: Problem, n_rows: int, rng: np.random.Generator) -> Result[np.ndarray]:
    """A stratified sample, in which a row's chance goes by its weight."""
    if problem.weights is None:
        rows = stratified_sample(problem.strata, n_rows, rng)
        sizes, kept = np.bincount(problem.strata), np.bincount(problem.strata[rows])
        return Result(rows, weights=sizes[problem.strata[rows]] / kept[problem.strata[rows]])
    shares = shares_by(np.bincount(problem.strata, problem.weights), problem.strata, n_rows)
    return by_importance(problem, np.ones(len(problem)), np.arange(len(problem)), shares, rng)


def shares_by(wishes: np.ndarray, strata: np.ndarray, n_rows: int) -> np.ndarray:
    """Rows for each stratum in proportion to `wishes`, and never more than it has."""
    sizes, shares = np.bincount(strata), np.zeros(len(wishes), dtype=int)
    is_full = sizes == 0
    while True:
        shares[is_full] = sizes[is_full]
        shares[~is_full] = split_budget(n_rows - sizes[is_full].sum(), wishes[~is_full])
        if (shares <= sizes).all():
            return shares
        is_full |= shares > sizes


def nearest_weights(problem: Problem, chosen: np.ndarray) -> np.ndarray:
    """Each chosen row stands for the rows of its stratum that are nearer to it than to another."""
    points, owners = problem.matrix(np.float32), np.empty(len(problem), dtype=np.intp)
    for stratum, rows in enumerate(members_of(problem.strata)):
        own = np.flatnonzero(problem.strata[chosen] == stratum)
        own = own if len(own) else np.arange(len(chosen))
        owners[rows] = own[
            nearest_centre(points[rows], as_centres(points[chosen[own]], np.float32))
        ]
    owners[chosen] = np.arange(len(chosen))
    return np.bincount(owners, problem.weights_or_ones)

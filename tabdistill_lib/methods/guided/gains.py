"""How much adding a row would bring the students nearer to the teacher."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from tabdistill_lib.methods.guided.examples import Examples, row_products
from tabdistill_lib.methods.guided.recipe import Recipe

_REACH_POWER = 0.8


@dataclass(frozen=True)
class Gains:
    """For each row of a round."""

    gain: np.ndarray
    pull: np.ndarray  # its label less the students' prediction
    reach: np.ndarray  # how many rows' predictions it would move, relative to the mean
    leaves: np.ndarray  # trees by rows


def estimate_gains(
    rows: Examples,
    n_chosen: int,
    taught: np.ndarray,
    noise: np.ndarray,
    predicted: np.ndarray,
    leaves: np.ndarray,
    recipe: Recipe,
) -> Gains:
    """The first `n_chosen` rows are those that the students were trained on.

    A new row drags its neighbours' predictions along its pull d. With r their mean residual
    (teacher less students), their squared error falls by about 2 r·d - a |d|² each.
    """
    residual, pull = taught - predicted, rows.outputs() - predicted
    around, reach = _neighbourhoods(residual, leaves, n_chosen)
    residual = recipe.own_share * residual + (1 - recipe.own_share) * around
    if rows.n_classes:
        # An error near 0 or 1 harms the ranking more than its square shows.
        doubt = row_products(taught, 1 - taught) + row_products(predicted, 1 - predicted)
        reach /= np.sqrt(doubt + 0.05)
    reach /= reach.mean()
    gain = row_products(2 * residual - recipe.overshoot_penalty * pull, pull)
    return Gains(reach * (gain - recipe.noise_penalty * noise), pull, reach, leaves)


def _neighbourhoods(
    residual: np.ndarray, leaves: np.ndarray, n_chosen: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each row's neighbours' mean residual, and their number for each chosen row among them.

    Neighbours share a leaf in two trees at once: a new row would split its leaf, and so takes
    over only a part of it.
    """
    total, reach = np.zeros_like(residual), np.zeros(len(residual), dtype=np.float32)
    ones, starts = np.ones_like(reach), np.arange(len(residual) + 1)
    for first, second in zip(leaves, np.roll(leaves, 1, axis=0), strict=True):
        cell = pd.factorize(first.astype(np.int64) * (second.max() + 1) + second)[0]
        sizes = np.bincount(cell).astype(np.float32)
        chosen = np.bincount(cell[:n_chosen], minlength=len(sizes)).astype(np.float32)
        weights = (sizes / (chosen + 1)) ** _REACH_POWER
        sums = sparse.csc_array((ones, cell, starts), (len(sizes), len(cell))) @ residual
        total += (sums * (weights / sizes)[:, None])[cell]
        reach += weights[cell]
    return total / reach[:, None], reach

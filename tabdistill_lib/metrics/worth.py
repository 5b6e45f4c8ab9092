"""How many random rows a small table is worth."""

import numpy as np
from numpy.typing import ArrayLike


def random_rows_worth(sizes: ArrayLike, scores: ArrayLike, score: float) -> float:
    """The size at which random samples first reach `score`, where higher is better.

    Between two `sizes`, the score is taken to rise with the logarithm of the size. The answer
    never lies outside them, so the largest means "at least that" and the smallest "at most that".
    """
    order = np.argsort(sizes)
    logs, reached = np.log(np.asarray(sizes, float))[order], np.asarray(scores, float)[order]
    if not (enough := np.flatnonzero(reached >= score)).size:
        return float(np.exp(logs[-1]))
    around = slice(max(0, enough[0] - 1), enough[0] + 1)
    return float(np.exp(np.interp(score, reached[around], logs[around])))

"""How heavy a table's tails are (Florea and Barnoviciu, section 6.4.1)."""

import numpy as np
from scipy import stats


def tailness(rows: np.ndarray) -> dict[str, float]:
    """The paper's four measures over the columns that vary, and a fifth.

    `mahalanobis_tail` counts rows past their own 99th percentile, so it is about 1% for any
    table. `chi_squared_tail` counts them past the 99th percentile of a Gaussian, and can differ.
    `tail_ratio` explodes for a column whose median is its 1st percentile.
    """
    rows = rows[:, np.ptp(rows, axis=0) > 0]
    low, median, high = np.quantile(rows, [0.01, 0.5, 0.99], axis=0)
    scores = stats.zscore(rows)
    variances, axes = np.linalg.eigh(scores.T @ scores / len(scores))
    # A column that is a sum of others leaves a direction without variance.
    real = variances > 1e-10 * variances.max()
    squared = np.square(scores @ (axes[:, real] / np.sqrt(variances[real]))).sum(axis=1)
    return {
        "skewness": float(np.abs(stats.skew(rows)).mean()),
        "kurtosis": float(stats.kurtosis(rows).clip(0).mean()),
        "tail_ratio": float(np.log1p((high - median) / (median - low + 1e-12)).mean()),
        "mahalanobis_tail": float(np.mean(squared > np.quantile(squared, 0.99))),
        "chi_squared_tail": float(np.mean(squared > stats.chi2.ppf(0.99, real.sum()))),
    }

"""Three methods beside other packages' versions of them."""

import numpy as np
from scipy.stats import zscore
from sklearn.metrics import pairwise_distances_argmin_min

from benchmarks.reporting import report
from benchmarks.speed.measuring import (
    gaussian_table,
    in_new_process,
    seconds_at_five_percent,
    timed,
    timed_distill,
)
from tabdistill_lib.methods.coresets.k_center import farthest_first

# Both rivals do the same work for every pick, so their time is scaled up from this many.
PLAIN_PICKS, FPSAMPLE_PICKS = 500, 3000


def k_center() -> None:
    import fpsample

    table = gaussian_table(227_845)
    points = np.ascontiguousarray(zscore(table.drop(columns="y").to_numpy()))
    plain_seconds, plain_picks = timed(_plain_gonzalez, points, PLAIN_PICKS)
    peer_seconds, peer_picks = timed(fpsample.fps_sampling, points, FPSAMPLE_PICKS, start_idx=0)
    for ratio in (0.1, 0.5):
        seconds, small = timed_distill(table, "k-center", ratio=ratio)
        name, pace = f"`k-center`, 227,845 × 30 to {ratio:.0%}", len(small) / seconds
        report(name, seconds, "s")
        report(
            "  speed, relative to a plain NumPy loop",
            plain_seconds / PLAIN_PICKS * pace,
            "times",
            at_least=100,
        )
        report(
            "  speed, relative to `fpsample`",
            peer_seconds / FPSAMPLE_PICKS * pace,
            "times",
            at_least=5,
        )
    picks = farthest_first(points, len(table) // 10, 0)
    same = np.mean(picks[:PLAIN_PICKS] == plain_picks)
    report(f"  share of the loop's first {PLAIN_PICKS} picks made in order", same, at_least=1)
    shared = np.isin(peer_picks, picks[:FPSAMPLE_PICKS]).mean()
    report(f"  share of fpsample's first {FPSAMPLE_PICKS:,} picks made", shared)
    report(
        "  how far short of the farthest row a pick falls", _shortfall(points, picks), at_most=1e-5
    )


def k_means() -> None:
    import faiss

    table = gaussian_table(50_000)
    points = np.ascontiguousarray(table.drop(columns="y"), dtype=np.float32)
    # A second's work is at the mercy of noise, so each takes its best of five, in turns.
    seconds = peer_seconds = np.inf
    for _ in range(5):
        took, small = timed_distill(table, "k-means", n_rows=1000)
        peer = faiss.Kmeans(points.shape[1], 1000)
        seconds, peer_seconds = min(seconds, took), min(peer_seconds, timed(peer.train, points)[0])
    ours, theirs = (_costs(points, c).sum() for c in (small.drop(columns="y"), peer.centroids))
    report("`k-means`, 50,000 × 30, k = 1,000", seconds, "s")
    report("  time, relative to `faiss`", seconds / peer_seconds, "times", at_most=1.5)
    report("  squared error above that of `faiss`", 100 * (ours / theirs - 1), "%", at_most=1)


def facility_location() -> None:
    from apricot import FacilityLocationSelection

    table = gaussian_table(5_000)
    points = zscore(table.drop(columns="y").to_numpy())
    seconds, small = timed_distill(table, "facility-location", ratio=0.05)
    FacilityLocationSelection(10).fit(points[:200])
    peer_seconds, peer = timed(FacilityLocationSelection(len(small)).fit, points)
    # The objective is the summed similarity, which is the largest squared distance less the cost.
    top = max(np.square(points - point).sum(axis=1).max() for point in points)
    ours, theirs = ((top - _costs(points, points[p])).sum() for p in (small.index, peer.ranking))
    report("`facility-location`, 5,000 × 30 to 5%", seconds, "s")
    report("  speed, relative to `apricot`", peer_seconds / seconds, "times", at_least=1)
    report("  share of the coverage that `apricot` reaches", 100 * ours / theirs, "%", at_least=99)
    seconds, peak = in_new_process(seconds_at_five_percent, "facility-location", 200_000)
    report("`facility-location`, 200,000 × 30 to 5%", seconds, "s")
    report("  peak memory", peak, "GB", at_most=2)


def _plain_gonzalez(points: np.ndarray, n_picks: int) -> list[int]:
    picks, distances = [0], np.full(len(points), np.inf)
    while len(picks) < n_picks:
        distances = np.minimum(distances, ((points - points[picks[-1]]) ** 2).sum(axis=1))
        picks.append(int(distances.argmax()))
    return picks


def _shortfall(points: np.ndarray, picks: np.ndarray) -> float:
    """How far short of the farthest row a pick falls, as a share of that row's distance."""
    costs, worst = np.full(len(points), np.inf), 0.0
    for step in range(500, len(picks), 500):
        costs = np.minimum(costs, _costs(points, points[picks[step - 500 : step]]))
        worst = max(worst, 1 - costs[picks[step]] / costs.max())
    return worst


def _costs(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return pairwise_distances_argmin_min(points, np.asarray(centres, dtype=points.dtype))[1] ** 2

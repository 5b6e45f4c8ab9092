"""How each of paper A's claims is measured."""

from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.papers.analysis import paper_a
from tabdistill_lib.papers.analysis.lineups import (
    CORESETS,
    FRAUD_SHAPED,
    GENERATORS_A,
    NEURAL,
    PAPER_A,
    TAIL_MEASURES,
)
from tabdistill_lib.papers.analysis.samples import Correlation, Mean, Ratio
from tabdistill_lib.papers.claims.checks import MARGIN, Check, about, between, exceeds, lead
from tabdistill_lib.papers.claims.verdicts import Checks, Reading, leads
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, mean_of, pick, scores

_CLASSIFICATION_DATASETS = 17  # in the paper
_NOT_K_MEANS = [*CORESETS, *GENERATORS_A]
_COLLAPSE = 2.0  # times the distance of a random half


def _losses(record: Record, reading: Reading, value: str = "loss", **where: Any) -> pd.DataFrame:
    lines = pick(scores(record, "a", reading == "paper"), **{"metric": "accuracy"} | where)
    return by_dataset(lines, value).reindex(columns=PAPER_A)


def beats(winners: list[str], rivals: list[str], **where: Any) -> Checks:
    return lambda record, reading: leads(_losses(record, reading, **where), winners, rivals)


def beats_as_published(winners: list[str], rivals: list[str]) -> Checks:
    def checks(record: Record, reading: Reading) -> list[Check]:
        losses = _losses(record, reading, learner="xgboost")
        theirs = scores(record, "a-as-published", reading == "paper")
        theirs = pick(theirs, metric="accuracy", learner="xgboost", variant="as published")
        for method in ("k-means", "gmm", *CORESETS):
            losses[method] = mean_of(by_dataset(theirs, "loss", "method"), [method])
        return leads(losses, winners, rivals)

    return checks


def all_lose(record: Record, reading: Reading) -> list[Check]:
    losses = _losses(record, reading)
    return [between(f"The loss of `{m}`, in points", Mean(losses[m]), least=0) for m in PAPER_A]


def least_loss(ratio: float, published: float) -> Checks:
    def checks(record: Record, reading: Reading) -> list[Check]:
        losses = _losses(record, reading, "relative_loss", ratio=ratio).dropna()
        best = losses.mean().fillna(np.inf).idxmin()
        return [about(f"The loss of `{best}`, in percent", Mean(losses[best]), published)]

    return checks


def halving_is_safe(record: Record, reading: Reading) -> list[Check]:
    losses = _losses(record, reading, "relative_loss", ratio=0.5)
    return [between(f"The loss of `{m}`, in percent", Mean(losses[m]), most=5) for m in PAPER_A]


def _learner_scores(record: Record, reading: Reading) -> pd.DataFrame:
    full = pick(scores(record, "a", reading == "paper"), method="full", metric="accuracy")
    return by_dataset(full, "value", "learner").reindex(columns=["xgboost", "random-forest", "svm"])


def trees_are_alike(record: Record, reading: Reading) -> list[Check]:
    full = _learner_scores(record, reading)
    gap = Mean(full["xgboost"] - full["random-forest"])
    return [between("XGBoost's lead over the random forest, in points", gap, -MARGIN, MARGIN)]


def svm_trails(record: Record, reading: Reading) -> list[Check]:
    return leads(-_learner_scores(record, reading), ["xgboost", "random-forest"], ["svm"])


def steadier_than(rivals: list[str]) -> Checks:
    """Levene's comparison of spreads, about the median as in Brown and Forsythe (1974)."""

    def checks(record: Record, reading: Reading) -> list[Check]:
        lines = pick(scores(record, "a", reading == "paper"), metric="accuracy")
        losses = by_dataset(lines, "loss", ["label", "ratio"])
        swings = (losses - losses.median()).abs().T.groupby("label").mean().T
        swings = swings.reindex(columns=PAPER_A)
        what = "The swing of `{}` minus that of `k-center`, in points"
        return [lead(what.format(name), swings[name] - swings["k-center"]) for name in rivals]

    return checks


def _log_distances(record: Record) -> pd.DataFrame:
    far = by_dataset(paper_a.distances(record), "ratio_to_baseline").reindex(columns=PAPER_A)
    return far.where(far > 0).map(np.log)


def geometry_is_best(record: Record, _: Reading) -> list[Check]:
    logs, best = _log_distances(record), ["k-means", "gaussian-copula"]
    gap = mean_of(logs, [name for name in PAPER_A if name not in best]) - mean_of(logs, best)
    return [exceeds("The other five's distance, as a multiple of these two's", gap.map(np.exp))]


def geometry_is_alike(record: Record, _: Reading) -> list[Check]:
    logs = _log_distances(record)
    ratios = logs.sub(mean_of(logs, PAPER_A), axis=0).map(np.exp)
    what = "The distance of `{}`, as a multiple of the seven's mean"
    return [between(what.format(name), Ratio(ratios[name]), 0.5, 2) for name in PAPER_A]


def collapse_is_alike(record: Record, _: Reading) -> list[Check]:
    lines = paper_a.distances(record).dropna(subset="ratio_to_baseline")
    lines = lines.assign(collapsed=100.0 * (lines["ratio_to_baseline"] > _COLLAPSE))
    shares = by_dataset(lines, "collapsed")
    gap = Mean(mean_of(shares, NEURAL) - mean_of(shares, CORESETS))
    return [
        between("The networks' share of collapses minus the coresets', in points", gap, -20, 20)
    ]


def tails_and_loss(record: Record, reading: Reading) -> list[Check]:
    loss = mean_of(_losses(record, reading), PAPER_A).rename("Loss of accuracy, in points")
    sample = Correlation(loss, paper_a.tails(record)["tail_ratio"])
    return [
        Check(
            "The correlation with the loss, for the tail ratio", sample, (-1, -0.25), (-0.5, -0.5)
        )
    ]


def tails_and_spread(record: Record, _: Reading) -> list[Check]:
    full = pick(scores(record, "a"), method="full", metric="accuracy")
    spread = by_dataset(full, "spread").mean(axis=1).rename("Spread, in points")
    tails = paper_a.tails(record)
    what = "The correlation with the spread, for `{}`"
    return [
        between(what.format(name), Correlation(spread, tails[name]), -0.35, 0.35).exact()
        for name in TAIL_MEASURES
    ]


def _spreads(record: Record, value: str, columns: str) -> pd.DataFrame:
    lines = paper_a.spread_growth(pick(scores(record, "a"), metric="accuracy", learner="xgboost"))
    return by_dataset(pick(lines, label=_NOT_K_MEANS), value, columns)


def variance_grows(record: Record, _: Reading) -> list[Check]:
    growth = mean_of(_spreads(record, "growth", "learner"), ["xgboost"])
    return [about("The variance, as a multiple of the full dataset's", Ratio(growth**2), 10)]


def spread_is_flat(record: Record, _: Reading) -> list[Check]:
    spreads = _spreads(record, "spread", "ratio").reindex(columns=[0.05, 0.5])
    growth = Ratio(spreads[0.05] / spreads[0.5])
    return [between("The spread at 5%, as a multiple of that at 50%", growth, most=1.5)]


def _seconds(record: Record, **where: Any) -> pd.DataFrame:
    lines = pick(paper_a.durations(record), **where)
    return by_dataset(lines, "seconds").reindex(columns=PAPER_A)


def better_trade_than(rivals: list[str]) -> Checks:
    """`leverage` gives up no score that matters, and is quicker."""

    def checks(record: Record, reading: Reading) -> list[Check]:
        losses, took, found = _losses(record, reading), _seconds(record, task="classification"), []
        for name in rivals:
            ahead, times = losses[name] - losses["leverage"], took[name] / took["leverage"]
            found += [
                between(f"The lead of `leverage` over `{name}`, in points", Mean(ahead), -MARGIN),
                exceeds(f"The time of `{name}`, as a multiple of that of `leverage`", times),
            ]
        return found

    return checks


def times_are_constant(record: Record, _: Reading) -> list[Check]:
    growth = _seconds(record, ratio=0.5) / _seconds(record, ratio=0.05)
    what = "The time of `{}` at 50%, as a multiple of that at 5%"
    names = ["leverage", *GENERATORS_A]
    return [between(what.format(name), Ratio(growth[name]), 0.5, 2) for name in names]


def _loop_seconds(record: Record, **where: Any) -> pd.Series:
    runs = pick(paper_a.durations(record, "a-loop"), variant="plain loop", **where)
    return runs.groupby("dataset")["seconds"].mean()


def k_center_is_linear(record: Record, _: Reading) -> list[Check]:
    growth = _loop_seconds(record, ratio=0.5) / _loop_seconds(record, ratio=0.05)
    return [about("The plain loop's time at 50%, as a multiple of that at 5%", Ratio(growth), 10)]


def fraud_seconds(record: Record, _: Reading) -> list[Check]:
    took = Mean(_loop_seconds(record, dataset=FRAUD_SHAPED, ratio=0.5))
    return [about("The plain loop's time, in seconds", took, 3061).exact()]


def repeats_agree(record: Record, reading: Reading) -> list[Check]:
    lines = pick(paper_a.seed_spread(record, on_test=reading == "paper"), task="classification")
    spreads = by_dataset(lines, "seed_spread").reindex(columns=PAPER_A)
    spreads /= _CLASSIFICATION_DATASETS**0.5
    what = "How far a seed moves the mean of `{}`, in points"
    return [between(what.format(name), Mean(spreads[name]), most=1) for name in PAPER_A]

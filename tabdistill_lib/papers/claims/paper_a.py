"""Paper A's claims. Unless one says otherwise, it is about that paper's seven methods."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.papers.analysis import paper_a
from tabdistill_lib.papers.analysis.lineups import CORESETS, GAUSSIAN, PAPER_A, TAIL_MEASURES
from tabdistill_lib.papers.analysis.statistics import (
    Interval,
    correlation_interval,
    mean_interval,
    ratio_interval,
)
from tabdistill_lib.papers.claims.verdicts import Check, Claim, about, leads
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, pick, scores

Checks = Callable[[Record, bool], list[Check]]
_CLASSIFICATION_TABLES = 17  # in the paper
_OTHERS = [name for name in PAPER_A if name != "k-means"]


def _losses(
    record: Record, on_test: bool, value: str = "loss", part: str = "a", **where: Any
) -> pd.DataFrame:
    lines = pick(scores(record, part, on_test), **{"metric": "accuracy"} | where)
    return by_dataset(lines, value).reindex(columns=PAPER_A)


def _beats(winners: list[str], rivals: list[str] = PAPER_A, **where: Any) -> Checks:
    return lambda record, on_test: leads(_losses(record, on_test, **where), winners, rivals)


def _all_lose(record: Record, on_test: bool) -> list[Check]:
    losses = _losses(record, on_test)
    return [Check(f"Loss of {name}", mean_interval(losses[name]), 0) for name in PAPER_A]


def _least_loss(ratio: float, published: float) -> Checks:
    def checks(record: Record, on_test: bool) -> list[Check]:
        losses = _losses(record, on_test, "relative_loss", ratio=ratio).dropna()
        best = losses.mean().fillna(np.inf).idxmin()
        return [about(f"Loss of {best}, in %", mean_interval(losses[best]), published)]

    return checks


def _beats_as_published(winners: list[str], rivals: list[str]) -> Checks:
    def checks(record: Record, on_test: bool) -> list[Check]:
        losses = _losses(record, on_test, learner="xgboost")
        theirs = scores(record, "a-as-published", on_test)
        theirs = pick(theirs, metric="accuracy", learner="xgboost", variant="as published")
        for method, column in by_dataset(theirs, "loss", "method").items():
            losses[method] = column
        return leads(losses, winners, rivals)

    return checks


def _geometry(record: Record, _: bool) -> list[Check]:
    far = by_dataset(paper_a.distances(record), "ratio_to_baseline").reindex(columns=PAPER_A)
    best = ["k-means", "gaussian-copula"]
    return [
        Check(f"Distance of {rival} over that of {name}", ratio_interval(far[rival] / far[name]), 1)
        for name in best
        for rival in far.columns.difference(best)
    ]


def _tails_and_loss(record: Record, on_test: bool) -> list[Check]:
    loss = _losses(record, on_test).mean(axis=1, skipna=False)
    ours = correlation_interval(paper_a.tails(record)["tail_ratio"], loss)
    return [Check("Correlation", ours, -1, -0.25)]


def _tails_and_spread(record: Record, _: bool) -> list[Check]:
    full = pick(scores(record, "a"), method="full", metric="accuracy")
    spread, tails = by_dataset(full, "spread").mean(axis=1), paper_a.tails(record)
    return [
        Check(f"Correlation with {name}", correlation_interval(tails[name], spread), -0.35, 0.35)
        for name in TAIL_MEASURES
    ]


def _spreads(record: Record, value: str, columns: str) -> pd.DataFrame:
    lines = paper_a.spread_growth(pick(scores(record, "a"), metric="accuracy", learner="xgboost"))
    # The paper excepts k-means.
    return by_dataset(pick(lines, label=_OTHERS), value, columns)


def _spread_grows(record: Record, _: bool) -> list[Check]:
    growth = _spreads(record, "growth", "learner").mean(axis=1, skipna=False)
    return [about("Growth", ratio_interval(growth), 10)]


def _spread_is_flat(record: Record, _: bool) -> list[Check]:
    spreads = _spreads(record, "spread", "ratio").reindex(columns=[0.05, 0.5])
    ours = ratio_interval(spreads[0.05] / spreads[0.5])
    return [Check("Spread at 5% over that at 50%", ours, 1 / 1.5, 1.5)]


def _best_trade(record: Record, on_test: bool) -> list[Check]:
    losses = _losses(record, on_test)
    took = by_dataset(paper_a.durations(record), "seconds").reindex(columns=PAPER_A)
    checks = []
    for rival in (name for name in PAPER_A if name != "leverage"):
        lead = mean_interval(losses[rival] - losses["leverage"])
        speed = ratio_interval(took[rival] / took["leverage"])
        checks += [
            Check(f"Lead of leverage over {rival}", lead, -1),
            Check(f"Time of {rival} over that of leverage", speed, 0.5),
        ]
    return checks


def _fraud_seconds(record: Record, _: bool) -> list[Check]:
    runs = pick(paper_a.durations(record), dataset="credit_card_fraud", label="k-center", ratio=0.5)
    took = runs["seconds"].dropna()
    ours = Interval(took.mean(), took.min(), took.max(), min(1, len(took)))
    return [about("Seconds", ours, 3061)]


def _repeats_agree(record: Record, on_test: bool) -> list[Check]:
    lines = pick(paper_a.seed_spread(record, on_test=on_test), task="classification")
    of_mean = (
        by_dataset(lines, "seed_spread").reindex(columns=PAPER_A) / _CLASSIFICATION_TABLES**0.5
    )
    return [Check(f"For {name}", mean_interval(of_mean[name]), most=1) for name in PAPER_A]


_LEADS_ALL = "It leads each of the other six, in points of {}."
_FACTOR = "The least mean loss is within a factor of two of that."

CLAIMS = [
    Claim("classification", "Every method loses.", "All seven",
          "Each one's mean loss of accuracy is above zero.", _all_lose),
    Claim("classification", "The least loss at half size is about 4% of accuracy.", "4%",
          _FACTOR, _least_loss(0.5, 4)),
    Claim("classification", "The least loss at 5% is about 12.5% of accuracy.", "12.5%",
          _FACTOR, _least_loss(0.05, 12.5)),
    Claim("classification", "Coresets are best.", "First and second of seven",
          "Both lead each of the other five, in points of accuracy.", _beats(CORESETS)),
    Claim("classification", "k-center (G-Coreset) is best at 50%.", "First of seven",
          _LEADS_ALL.format("accuracy"), _beats(["k-center"], ratio=0.5)),
    Claim("classification", "leverage is best overall.", "First of seven",
          _LEADS_ALL.format("accuracy"), _beats(["leverage"])),
    Claim("classification", "k-center is best on balanced accuracy.", "First of seven",
          _LEADS_ALL.format("balanced accuracy"), _beats(["k-center"], metric="balanced_accuracy")),
    Claim("classification", "k-means is worst.", "Last of seven",
          "Each of the other six leads it, in points of accuracy.", _beats(_OTHERS, ["k-means"])),
    Claim("protocol", "k-means is worst, with the rules of the paper's code.", "Last of seven",
          "Each of the other six leads it, in points of XGBoost's accuracy.",
          _beats_as_published(_OTHERS, ["k-means"])),
    Claim("protocol", "Coresets are best, with the rules of the paper's code.",
          "First and second of seven",
          "Both lead each of the other five, in points of XGBoost's accuracy.",
          _beats_as_published(CORESETS, PAPER_A)),
    Claim("classification", "The Gaussian generators are poor.", "Well behind the coresets",
          "Both coresets lead both, in points of accuracy.", _beats(CORESETS, GAUSSIAN)),
    Claim("classification", "tvae beats ctgan.", "Ahead",
          "It leads, in points of accuracy.", _beats(["tvae"], ["ctgan"])),
    Claim("regression", "leverage is best in regression too.", "First of six",
          "It leads the other five that the paper ran there, in points of Pearson's r.",
          _beats(["leverage"], _OTHERS, metric="pearson")),
    Claim("geometry", "k-means and the copula keep geometry best.", "First and second of seven",
          "Each of the other five lies farther off than both: a ratio above 1.", _geometry, ".2f"),
    Claim("tails-and-loss", "The tail ratio correlates near −0.5 with loss.", "−0.5",
          "Its correlation with the seven's mean loss is below −0.25.", _tails_and_loss, ".2f"),
    Claim("baselines", "No measure of tailness correlates above 0.35 with stability.", "Below 0.35",
          "Each of the four lies between −0.35 and 0.35.", _tails_and_spread, ".2f"),
    Claim("nature", "The spread over the grid grows about tenfold.", "10 times",
          "XGBoost's grows by a factor of 5 to 20.", _spread_grows),
    Claim("nature", "That spread barely depends on the ratio.", "Almost constant",
          "From 50% to 5% it changes by less than a factor of 1.5.", _spread_is_flat, ".2f"),
    Claim("duration", "leverage has the best trade of time and score.", "Best of seven",
          "No other method leads it by a point of accuracy, or takes under half its time.",
          _best_trade),
    Claim("duration", "k-center takes 3,061 s for half of Credit Card Fraud.", "3,061 s",
          "Our runs on that table are within a factor of two of that.", _fraud_seconds, ",.0f"),
    Claim("stability", "Five repeats agree.", "Virtually no change",
          "Seeds move each method's mean accuracy over 17 tables by under a point (a table's "
          "standard deviation over √17).", _repeats_agree, ".2f"),
]  # fmt: skip

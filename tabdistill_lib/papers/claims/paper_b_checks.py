"""How each of paper B's claims is measured. "Matching" is the mean of its three methods."""

from typing import Any

import pandas as pd

from tabdistill_lib.papers.analysis import paper_b
from tabdistill_lib.papers.analysis.lineups import (
    DIFFUSION,
    GENERATORS,
    LEARNERS_B,
    MATCHING,
    MATCHING_FROM_REAL,
)
from tabdistill_lib.papers.analysis.paper_b import PARTS
from tabdistill_lib.papers.analysis.samples import Mean, Ratio
from tabdistill_lib.papers.claims.checks import MARGIN, Check, at_least, between, exceeds, lead
from tabdistill_lib.papers.claims.verdicts import Checks, Reading
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, mean_of, measures, pick

LARGER, TINY = [0.05, 0.1], [0.0005]


def _matching(reading: Reading) -> list[str]:
    """The image papers that it follows start from real rows, so that is how its authors would."""
    return MATCHING if reading == "shuffled" else MATCHING_FROM_REAL


def _losses(record: Record, reading: Reading, value: str = "loss", **where: Any) -> pd.DataFrame:
    table = paper_b.by_method(record, value, scaled=reading != "paper", **where)
    return table.assign(
        matching=mean_of(table, _matching(reading)),
        great=mean_of(table, ["great"]).where(table.index.isin(paper_b.where_great_learns(record))),
    )


def _lead(losses: pd.DataFrame, rivals: list[str]) -> pd.Series:
    """Not by way of `random`, whose luck would not cancel for a rival that has fewer seeds."""
    return mean_of(losses, rivals) - losses["matching"]


def beats(rivals: list[str], ratios: list[float]) -> Checks:
    def checks(record: Record, reading: Reading) -> list[Check]:
        what = "Matching's lead over `{}`, in points"
        losses = _losses(record, reading, ratio=ratios)
        return [lead(what.format(name), _lead(losses, [name])) for name in rivals]

    return checks


def published_lead(rivals: list[str], ratios: list[float]) -> float:
    """The same mean that we take, of the paper's own tables."""
    lines = pick(paper_b.published(), learner="mlp", ratio=ratios)
    table = lines.pivot(index=["dataset", "ratio"], columns="label", values="auroc")
    return float(
        (mean_of(table, MATCHING) - mean_of(table, rivals)).groupby("dataset").mean().mean()
    )


def beats_by_as_much(rivals: list[str], ratios: list[float]) -> Checks:
    def checks(record: Record, reading: Reading) -> list[Check]:
        ours = Mean(_lead(_losses(record, reading, ratio=ratios), rivals))
        return [at_least("Matching's lead, in points", ours, published_lead(rivals, ratios))]

    return checks


_LATENT = "The latent space's lead over the raw columns, in points"


def _latent_lead(record: Record, reading: Reading) -> pd.Series:
    losses = _losses(record, reading, ratio=LARGER)
    raw = "real space" if reading == "shuffled" else "real space, real start"
    return mean_of(losses, [f"{MATCHING[0]} ({raw})"]) - mean_of(losses, _matching(reading)[:1])


def latent_wins(record: Record, reading: Reading) -> list[Check]:
    return [lead(_LATENT, _latent_lead(record, reading))]


def latent_wins_by_as_much(record: Record, reading: Reading) -> list[Check]:
    return [at_least(_LATENT, Mean(_latent_lead(record, reading)), 13.3)]


def loses_little(record: Record, reading: Reading) -> list[Check]:
    losses = _losses(record, reading, "relative_loss", ratio=0.1)
    return [between("Matching's loss, in percent", Mean(losses["matching"]), most=2)]


def generators_are_like_random(record: Record, reading: Reading) -> list[Check]:
    ahead, what = _losses(record, reading, "lead", ratio=LARGER), "The lead of `{}` over `random`"
    return [
        between(what.format(name) + ", in points", Mean(mean_of(ahead, [name])), -MARGIN, MARGIN)
        for name in DIFFUSION
    ]


def _costs(record: Record, value: str) -> pd.DataFrame:
    return by_dataset(pick(paper_b.costs(record, PARTS), ratio=0.1), value)


def is_quicker(cost: str, with_great: bool, published: float) -> Checks:
    def checks(record: Record, reading: Reading) -> list[Check]:
        took = _costs(record, cost)
        theirs = mean_of(took, GENERATORS if with_great else DIFFUSION)
        times = Ratio(theirs / mean_of(took, _matching(reading)))
        return [at_least("The generators' time, as a multiple of matching's", times, published)]

    return checks


def has_fewer_parameters(record: Record, reading: Reading) -> list[Check]:
    theirs = by_dataset(measures(record, "b-sizes", "parameters"), "parameters", "method")
    ours = mean_of(_costs(record, "parameters"), _matching(reading))
    times = Ratio(mean_of(theirs, DIFFUSION) / ours)
    return [at_least("The generators' parameters, as a multiple of matching's", times, 15.5)]


def has_like_dcr(record: Record, reading: Reading) -> list[Check]:
    dcr = _costs(record, "dcr")
    gap = Mean(mean_of(dcr, _matching(reading)) - mean_of(dcr, DIFFUSION))
    return [between("Matching's DCR minus the generators', in points", gap, most=5)]


def transfers(record: Record, reading: Reading) -> list[Check]:
    mlp, *others = (
        _losses(record, reading, ratio=0.1, learner=learner)["matching"] for learner in LEARNERS_B
    )
    what = "The loss with `{}` minus that with the MLP, in points"
    return [
        between(what.format(name), Mean(loss - mlp), most=MARGIN)
        for name, loss in zip(LEARNERS_B[1:], others, strict=True)
    ]


def _searches(record: Record, reading: Reading, value: str) -> pd.Series:
    lines = paper_b.searches(record, "b-long-search")
    return mean_of(by_dataset(lines, value), _matching(reading))


def search_is_quicker(record: Record, reading: Reading) -> list[Check]:
    what = "The full search's time, as a multiple of distilling and searching"
    return [exceeds(what, _searches(record, reading, "speed_up"))]


def search_is_as_good(record: Record, reading: Reading) -> list[Check]:
    lost = Mean(_searches(record, reading, "regret"))
    return [between("The AUROC lost by its settings, in points", lost, most=0.5)]

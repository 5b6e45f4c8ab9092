"""Paper B's claims. "Matching" is the mean of its three methods, and scores are its MLP's AUROC."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from tabdistill_lib.papers.analysis import paper_b
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, LEARNERS_B, MATCHING, SELECTORS
from tabdistill_lib.papers.analysis.statistics import mean_interval, ratio_interval
from tabdistill_lib.papers.claims.verdicts import Check, Claim, about, leads
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, pick

Checks = Callable[[Record, bool], list[Check]]
_LARGER = [0.05, 0.1]


def _mean_of(table: pd.DataFrame, labels: list[str]) -> pd.Series:
    return table.reindex(columns=labels).mean(axis=1, skipna=False)


def _losses(record: Record, unscaled: bool, value: str = "loss", **where: Any) -> pd.DataFrame:
    lines = pick(paper_b.aurocs(record, scaled=not unscaled), **{"learner": "mlp"} | where)
    table = by_dataset(lines, value)
    return table.assign(matching=_mean_of(table, MATCHING))


def _beats(winner: str, rivals: list[str], ratios: list[float]) -> Checks:
    return lambda record, unscaled: leads(_losses(record, unscaled, ratio=ratios), [winner], rivals)


def _loses_little(record: Record, unscaled: bool) -> list[Check]:
    losses = _losses(record, unscaled, "relative_loss", ratio=0.1)
    return [Check("Loss of matching, in %", mean_interval(losses["matching"]), most=2)]


def _costs(record: Record, value: str) -> tuple[pd.Series, pd.Series]:
    table = by_dataset(pick(paper_b.costs(record), ratio=0.1), value)
    return _mean_of(table, DIFFUSION), _mean_of(table, MATCHING)


def _faster(record: Record, _: bool) -> list[Check]:
    generators, matching = _costs(record, "synthesis")
    return [about("Speed-up", ratio_interval(generators / matching), 5)]


def _like_dcr(record: Record, _: bool) -> list[Check]:
    generators, matching = _costs(record, "dcr")
    return [Check("DCR of matching less theirs", mean_interval(matching - generators), most=5)]


def _transfers(record: Record, unscaled: bool) -> list[Check]:
    mlp, *others = (
        _losses(record, unscaled, ratio=0.1, learner=learner)["matching"] for learner in LEARNERS_B
    )
    return [
        Check(f"Loss with {name} less that with the MLP", mean_interval(loss - mlp), most=2)
        for name, loss in zip(LEARNERS_B[1:], others, strict=True)
    ]


def _searches(record: Record, value: str) -> pd.Series:
    return _mean_of(by_dataset(paper_b.searches(record), value), MATCHING)


def _search_is_faster(record: Record, _: bool) -> list[Check]:
    return [Check("Speed-up", ratio_interval(_searches(record, "speed_up")), 1)]


def _search_is_as_good(record: Record, _: bool) -> list[Check]:
    return [Check("Points lost", mean_interval(_searches(record, "regret")), most=0.5)]


_LEADS_SELECTORS = "It leads random, least-confidence and k-center, in points."

CLAIMS = [
    Claim("spaces", "The latent space beats the real one.", "By 13.3 and 25.6 points on Adult",
          "Distribution matching leads itself in the real space at 5% and 10%, in points.",
          _beats("distribution-matching", ["distribution-matching (real space)"], _LARGER)),
    Claim("coresets", "Matching beats coresets at 5% and 10%.", "By 0 to 23.5 points",
          _LEADS_SELECTORS, _beats("matching", SELECTORS, _LARGER)),
    Claim("coresets", "Matching beats coresets at 0.05%.", "By 5.1 to 13.8 points",
          _LEADS_SELECTORS, _beats("matching", SELECTORS, [0.0005])),
    Claim("generators", "Matching beats the diffusion generators at equal size.",
          "By 3.3 to 22.3 points", "It leads all three at 5% and 10%, in points.",
          _beats("matching", DIFFUSION, _LARGER)),
    Claim("generators", "Matching beats great at equal size.", "Ahead on all three tables",
          "It leads at 5% and 10%, in points.", _beats("matching", ["great"], _LARGER)),
    Claim("coresets", "Matching loses under 2% at 10%.", "Under 2%",
          "Its mean loss is under 2% of the full table's score.", _loses_little),
    Claim("generators", "Matching synthesises about 5 times faster than generators.", "5.5 times",
          "At 10%, its autoencoder included, it is 2.5 to 10 times as fast as diffusion.",
          _faster),
    Claim("privacy", "Matching has a DCR like the generators'.", "65 to 67, against 62 to 69",
          "At 10% it is under 5 points above the diffusion generators'.", _like_dcr),
    Claim("transfer", "Matching transfers across learners.", "Losses of 1 to 4 points on average",
          "At 10%, no other learner loses 2 points more than the MLP.", _transfers),
    Claim("search", "Matching speeds up an XGBoost search, end to end.", "Significantly faster",
          "Distilling and searching take less time than the search on all rows: a ratio above 1.",
          _search_is_faster, ".2f"),
    Claim("search", "The settings that it finds are about as good.", "Very little is lost",
          "On the full table they lose under half a point.", _search_is_as_good, ".2f"),
]  # fmt: skip

"""The one rule that turns measurements into a verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tabdistill_lib.papers.analysis.statistics import Interval, mean_interval
from tabdistill_lib.study.record import Record

HOLDS, FAILS, UNSURE = "holds", "does not hold", "cannot tell"


@dataclass(frozen=True)
class Check:
    """A measured interval, and the range in which it would make the claim true."""

    what: str
    ours: Interval
    least: float = -np.inf
    most: float = np.inf

    @property
    def verdict(self) -> str:
        if self.least < self.ours.low and self.ours.high < self.most:
            return HOLDS
        return FAILS if self.ours.high < self.least or self.most < self.ours.low else UNSURE

    @property
    def margin(self) -> float:
        """How far the estimate lies inside the range."""
        inside = min(self.ours.value - self.least, self.most - self.ours.value)
        return float(np.nan_to_num(inside, nan=-np.inf))


def deciding(checks: Sequence[Check]) -> Check:
    """A claim is as good as its worst check."""
    return min(
        checks, key=lambda check: ((FAILS, UNSURE, HOLDS).index(check.verdict), check.margin)
    )


def about(what: str, ours: Interval, published: float) -> Check:
    """A published size holds within a factor of two, since no setup matches a paper's exactly."""
    return Check(what, ours, published / 2, published * 2)


def leads(losses: pd.DataFrame, winners: Sequence[str], rivals: Sequence[str]) -> list[Check]:
    """That each winner loses less than each rival, paired by dataset."""
    losses = losses.reindex(columns=list(dict.fromkeys([*winners, *rivals])))
    return [
        Check(f"Lead of {winner} over {rival}", mean_interval(losses[rival] - losses[winner]), 0)
        for winner in winners
        for rival in rivals
        if rival not in winners
    ]


@dataclass(frozen=True)
class Claim:
    chapter: str
    text: str
    published: str
    true_if: str
    # Its second argument asks for the paper's own habit: tuning on test rows, or unscaled columns.
    checks: Callable[[Record, bool], list[Check]]
    layout: str = ".1f"


def judge(record: Record, claims: Sequence[Claim]) -> pd.DataFrame:
    """A line for each claim. `as_paper` is the verdict under the paper's own habit."""
    lines = []
    for claim in claims:
        check, theirs = (deciding(claim.checks(record, as_paper)) for as_paper in (False, True))
        lines.append(
            {
                "chapter": claim.chapter,
                "claim": claim.text,
                "published": claim.published,
                "true_if": claim.true_if,
                "ours": f"{check.what}: {check.ours:{claim.layout}}",
                "tables": check.ours.tables,
                "verdict": check.verdict,
                "as_paper": theirs.verdict,
            }
        )
    return pd.DataFrame(lines)

"""A claim, and its verdict from all of its checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from tabdistill_lib.papers.claims.checks import Check, Verdict, lead
from tabdistill_lib.study.record import Record

# "paper" is the paper's own habit: settings tuned on test rows (A), or unscaled columns (B).
# "shuffled" starts matching from shuffled columns, in place of real rows.
Reading = Literal["ours", "paper", "shuffled"]
Checks = Callable[[Record, Reading], list[Check]]

_MOST_DATASETS = 2000


@dataclass(frozen=True)
class Claim:
    name: str  # unique, and its anchor in the book
    chapter: str
    section: str  # of the paper
    text: str
    published: str
    test: str  # what we measure, in a sentence
    checks: Checks
    layout: str = ",.1f"
    parts: Sequence[str] = ("a",)  # of the study


@dataclass(frozen=True)
class Judgement:
    checks: Sequence[Check]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [check.verdict(len(self.checks)) for check in self.checks]

    @property
    def verdict(self) -> Verdict:
        """A claim is as good as its worst check."""
        return _worst(self.verdicts)

    @property
    def deciding(self) -> Check:
        """Of the checks with that verdict, the one that suits the claim least."""

        def room(check: Check) -> float:
            found = check.interval()
            holds = self.verdict == Verdict.HOLDS
            low, high = (found.low, found.high) if holds else (found.value, found.value)
            return float(np.nan_to_num(min(low - check.holds[0], check.holds[1] - high)))

        pairs = zip(self.checks, self.verdicts, strict=True)
        return min((check for check, verdict in pairs if verdict == self.verdict), key=room)

    @property
    def datasets(self) -> pd.Index:
        return pd.Index(sorted({name for c in self.checks for name in c.sample.measured.index}))

    def only(self, datasets: pd.Index) -> "Judgement":
        return Judgement([check.only(datasets) for check in self.checks])

    @cached_property
    def turns_on(self) -> list[str]:
        """The datasets without any one of which the verdict would be another."""
        names = self.datasets
        same = self.verdict, Verdict.UNTESTED
        return [name for name in names if self.only(names.drop(name)).verdict not in same]

    @cached_property
    def datasets_needed(self) -> int | None:
        """How many would decide it, if they showed the same means and spreads. None if too many."""
        counts = np.unique(np.geomspace(len(self.datasets) + 1, _MOST_DATASETS, 50).astype(int))
        for count in map(int, counts):
            if _worst([c.verdict(len(self.checks), count) for c in self.checks]) != Verdict.UNSURE:
                return count
        return None


def leads(losses: pd.DataFrame, winners: Sequence[str], rivals: Sequence[str]) -> list[Check]:
    """That each winner loses less than each rival, paired by dataset."""
    losses = losses.reindex(columns=[*winners, *rivals])
    return [
        lead(f"The lead of `{winner}` over `{rival}`, in points", losses[rival] - losses[winner])
        for winner in winners
        for rival in rivals
    ]


def _worst(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=list(Verdict).index)

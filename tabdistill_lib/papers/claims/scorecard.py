"""Every claim with its verdict, and what a reader should know beside that."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from tabdistill_lib.papers.analysis.lineups import COMPARISON, CONDENSATION, OURS, OWN_DATASETS_B
from tabdistill_lib.papers.analysis.progress import changed_methods, runs_to_come
from tabdistill_lib.papers.claims import paper_a, paper_b
from tabdistill_lib.papers.claims.checks import Verdict
from tabdistill_lib.papers.claims.verdicts import Claim, Judgement, Reading
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick

CLAIMS = {COMPARISON: paper_a.CLAIMS, CONDENSATION: paper_b.CLAIMS}
_READINGS: dict[str, dict[Reading, str]] = {
    COMPARISON: {"paper": "With settings tuned on the test rows, as in the paper's code"},
    CONDENSATION: {
        "paper": "With the MLP on unscaled columns",
        "shuffled": "With matching started from shuffled columns",
    },
}


@dataclass(frozen=True)
class Ruling:
    record: Record
    paper: str
    claim: Claim

    @cached_property
    def judgement(self) -> Judgement:
        return Judgement(self.claim.checks(self.record, "ours"))

    @property
    def verdict(self) -> Verdict:
        return self.judgement.verdict

    @cached_property
    def otherwise(self) -> dict[str, Verdict]:
        """The other ways to read the claim that would give another verdict."""
        others = {
            how: Judgement(self.claim.checks(self.record, reading))
            for reading, how in _READINGS[self.paper].items()
        }
        if self.paper == CONDENSATION:
            others["On the paper's own datasets"] = self.judgement.only(pd.Index(OWN_DATASETS_B))
        usual = self.verdict, Verdict.UNTESTED
        return {how: each.verdict for how, each in others.items() if each.verdict not in usual}

    @cached_property
    def is_provisional(self) -> bool:
        """Whether cells that it may rest on are still to run, or to run again."""
        cells = pick(self.record.cells, part=list(self.claim.parts))
        cells = cells[~cells["method"].isin(OURS)]
        return bool(runs_to_come(cells) or changed_methods(cells))

    @property
    def to_settle(self) -> str:
        """What it would take, if the verdict is open."""
        if self.verdict == Verdict.UNTESTED:
            waits = runs_to_come(pick(self.record.cells, part=list(self.claim.parts)))
            return "Its runs are still to come." if waits else "It needs results on two datasets."
        if self.verdict != Verdict.UNSURE:
            return ""
        if needed := self.judgement.datasets_needed:
            return f"About {needed:,} datasets would decide it, if they were like these."
        return "The estimate lies at the very limit, so no practical number of datasets would do."


def rulings(record: Record, paper: str | None = None, chapter: str | None = None) -> list[Ruling]:
    return [
        Ruling(record, name, claim)
        for name, claims in CLAIMS.items()
        for claim in claims
        if paper in (None, name) and chapter in (None, claim.chapter)
    ]


def scorecard(found: list[Ruling]) -> pd.DataFrame:
    """A line for each claim. Its figures are those of the check that decided it."""
    lines = []
    for ruling in found:
        claim, check = ruling.claim, ruling.judgement.deciding
        ours = check.interval()
        lines.append(
            {"paper": ruling.paper, "section": claim.section, "name": claim.name}
            | {"claim": claim.text, "published": claim.published, "verdict": str(ruling.verdict)}
            | {"provisional": ruling.is_provisional, "test": claim.test, "measure": check.what}
            | {"value": ours.value, "low": ours.low, "high": ours.high, "datasets": ours.datasets}
            | {"checks": len(ruling.judgement.checks), "to_settle": ruling.to_settle}
            | {"turns_on": " ".join(ruling.judgement.turns_on)}
            | {"otherwise": " ".join(f"{how}: {v}." for how, v in ruling.otherwise.items())}
        )
    return pd.DataFrame(lines)

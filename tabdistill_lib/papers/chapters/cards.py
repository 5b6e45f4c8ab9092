"""Verdicts as cards: in a chapter with their evidence, and in the scorecard with a link to it."""

from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tabdistill_lib.papers.chapters.departures import topics_of
from tabdistill_lib.papers.chapters.notes import as_html
from tabdistill_lib.papers.chapters.wording import as_code, in_words, listed
from tabdistill_lib.papers.claims.checks import Verdict
from tabdistill_lib.papers.claims.scorecard import Ruling, rulings
from tabdistill_lib.papers.figures.evidence import plot_evidence
from tabdistill_lib.report.page import as_image
from tabdistill_lib.study.record import Record

_MARKS = {
    Verdict.HOLDS: "✓",
    Verdict.FAILS: "✗",
    Verdict.TIED: "=",
    Verdict.UNSURE: "?",
    Verdict.UNTESTED: "–",
}
_OUTCOMES = {
    Verdict.HOLDS: "held",
    Verdict.FAILS: "did not hold",
    Verdict.TIED: "ended in a tie",
    Verdict.UNSURE: "could not be decided",
    Verdict.UNTESTED: "could not be tested",
}


@dataclass(frozen=True)
class Cards:
    rulings: list[Ruling]
    with_evidence: bool = True

    def _repr_html_(self) -> str:
        templates = Environment(
            loader=PackageLoader("tabdistill_lib.papers.chapters"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
        )
        templates.filters |= {
            "prose": lambda text: Markup(as_html(text)),
            "as_code": as_code,
            "layout": format,
            "mark": _MARKS.get,
            "topics": topics_of,
            "evidence": lambda ruling: as_image(plot_evidence(ruling)),
        }
        template = templates.get_template("cards.html")
        return template.render(rulings=self.rulings, with_evidence=self.with_evidence)


def verdicts(record: Record, chapter: str) -> Cards:
    return Cards(rulings(record, chapter=chapter))


def count_of(found: list[Ruling]) -> str:
    """As in "three held, two did not hold and one ended in a tie"."""
    given = [ruling.verdict for ruling in found]
    written = in_words if len(given) < 20 else str
    return listed(f"{written(given.count(v))} {did}" for v, did in _OUTCOMES.items() if v in given)

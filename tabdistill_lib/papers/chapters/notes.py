"""Computed text for a page. It stays text, whatever a user's file or column is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from typing import Any

import pandas as pd

from tabdistill_lib.papers.analysis.statistics import Interval
from tabdistill_lib.papers.claims.verdicts import FAILS, HOLDS, UNSURE

_MOST_GAPS_TOLD = 6
_MARKS = {HOLDS: ("holds", "✓"), FAILS: ("fails", "✗"), UNSURE: ("unsure", "?")}
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


@dataclass(frozen=True)
class Note:
    """Says whether the figures after it are live or recorded, and what they rest on."""

    kind: str
    text: str

    def _repr_html_(self) -> str:
        classes = f"basis basis-{self.kind.lower()} {_NO_FORMULAS}"
        return f'<p class="{classes}"><b>{self.kind}.</b> {escape(self.text)}</p>'


@dataclass(frozen=True)
class Sentences:
    items: list[str]

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(item)}</li>" for item in self.items)
        return f'<ul class="{_NO_FORMULAS}">{items}</ul>'


@dataclass(frozen=True)
class Verdicts:
    """Judged claims as cards. With `folder`, each links to its chapter there."""

    judged: pd.DataFrame
    folder: str | None = None

    def _repr_html_(self) -> str:
        return "".join(self._card(line) for line in self.judged.to_dict("records"))

    def _card(self, line: dict[Any, Any]) -> str:
        name, mark = _MARKS[line["verdict"]]
        claim = escape(line["claim"])
        if self.folder is not None:
            claim = f'<a href="{self.folder}{line["chapter"]}.html">{claim}</a>'
        count = f", on {line['tables']} table{'s' * (line['tables'] != 1)}" * bool(line["tables"])
        facts = {"Paper": line["published"], "Ours": line["ours"] + count}
        facts["True if"] = line["true_if"]
        if line["as_paper"] != line["verdict"]:
            facts[line["habit"]] = line["as_paper"].capitalize()
        listed = "".join(f"<div><i>{key}:</i> {escape(text)}</div>" for key, text in facts.items())
        return (
            f'<div class="verdict verdict-{name}"><div><span class="badge">{mark} '
            f"{line['verdict']}</span> <b>{claim}</b></div>{listed}</div>"
        )


class _Verbatim(str):
    """`glue` takes a value's repr, which would put quotes and escapes around text."""

    def __repr__(self) -> str:
        return str(self)


def quote(**values: Any) -> None:
    """Offer values to the prose as `{glue:text}`. Numbers get one decimal, and lists commas."""
    from myst_nb import glue

    for name, value in values.items():
        if isinstance(value, list):
            value = listed(value)
        elif isinstance(value, float):
            value = Interval(value, float("nan"), float("nan"), 1)
        text = f"{value:.1f}" if isinstance(value, Interval) else str(value)
        glue(name, _Verbatim(text), display=False)


def listed(names: Iterable[str]) -> str:
    *others, last = [*names] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def gap_sentences(gaps: pd.DataFrame) -> list[str]:
    """What did not finish, and why."""
    if gaps.empty:
        return []
    told = [
        f"{gap['dataset']} ({gap['methods']}): {gap['status']}. {gap['reason']}".strip()
        for gap in gaps.head(_MOST_GAPS_TOLD).to_dict("records")
    ]
    opening = (
        f"{gaps['cells'].sum():,} cells did not finish, and a mean leaves out any table that lacks "
        "one of its terms."
    )
    return [opening, *told, *["The scorecard lists the rest."] * (len(gaps) > _MOST_GAPS_TOLD)]

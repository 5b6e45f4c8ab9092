"""The recorded study, as a chapter opens and describes it."""

from pathlib import Path

import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.registry import method_names
from tabdistill_lib.papers.chapters.notes import Note, Verdicts, gap_sentences
from tabdistill_lib.papers.claims import paper_a, paper_b
from tabdistill_lib.papers.claims.verdicts import judge
from tabdistill_lib.study.cells import Cell, Source
from tabdistill_lib.study.fingerprints import PACKAGE
from tabdistill_lib.study.keys import version_of
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.results import read_results
from tabdistill_lib.study.views import gaps, pick

PARTS = ("a", "a-as-published", "a-repeats", "a-uncapped", "b", "b-search", "guided-ablation")
_PAPERS = {
    "A": (paper_a.CLAIMS, "Tuned on the test rows, as in the paper's code"),
    "B": (paper_b.CLAIMS, "With the MLP on unscaled columns"),
}


def open_results(folder: str | Path | None = None) -> Record:
    """The study in `folder`, or else the clone's own."""
    record = read_results(folder or PACKAGE.parent / "results")
    if absent := [part for part in PARTS if part not in set(record.cells["part"])]:
        raise TabdistillError(
            f"The book needs a study with the parts {', '.join(PARTS)}. This one lacks {absent[0]}."
        )
    if record.scores.empty:
        raise TabdistillError("That study has no finished cell yet.")
    return record


def basis(record: Record, *parts: str) -> Note:
    """What the parts cover, their caps, and what of them did not finish."""
    cells, tables = pick(record.cells, part=parts), pick(record.datasets, part=parts)
    n_seeds = cells["seed"].nunique()
    sentences = [
        f"{cells['dataset'].nunique()} tables, "
        f"{n_seeds} seed{'s' * (n_seeds > 1)}, from the profile {record.profile['name']!r}."
    ]
    at_cap = tables[(tables["train_cap"] > 0) & (tables["train_rows"] >= tables["train_cap"])]
    for cap, group in at_cap.groupby("train_cap"):
        sentences.append(f"{group['dataset'].nunique()} are cut to {cap:,} training rows.")
    if changed := _changed_methods(cells):
        sentences.append(f"The figures of {', '.join(changed)} are from earlier versions of them.")
    return Note("Recorded", " ".join(sentences + gap_sentences(gaps(record, *parts))))


def judged(record: Record, paper: str, chapter: str | None = None) -> pd.DataFrame:
    """Paper "A"'s or "B"'s claims with their verdicts: all, or one chapter's."""
    claims, habit = _PAPERS[paper]
    return judge(record, [c for c in claims if chapter in (None, c.chapter)]).assign(habit=habit)


def verdicts(record: Record, chapter: str) -> Verdicts:
    own = [lines for paper in _PAPERS if len(lines := judged(record, paper, chapter))]
    return Verdicts(pd.concat(own))


def _changed_methods(cells: pd.DataFrame) -> list[str]:
    """The library's methods whose output is no longer what was recorded."""
    made = pick(cells, kind="table", status="done", method=method_names())
    lines = made[["method", "options", "version"]].drop_duplicates().to_numpy()
    return sorted(
        {
            method
            for method, options, version in lines
            if version != version_of(Cell(Source(""), "table", method, options, 1, 0))
        }
    )

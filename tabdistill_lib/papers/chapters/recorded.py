"""The stored studies, as a chapter opens and describes them."""

from pathlib import Path

import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.papers.analysis.progress import changed_methods, runs_to_come
from tabdistill_lib.papers.chapters.notes import Note
from tabdistill_lib.papers.chapters.wording import as_code, counted, in_words
from tabdistill_lib.study.fingerprints import PACKAGE
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.results import read_results
from tabdistill_lib.study.views import gaps, pick

# The book cannot do without these. It says of any other part that it has no results.
PARTS = ("a", "a-as-published", "a-repeats", "a-uncapped", "b", "b-search", "guided-ablation")
_MOST_GAPS_TOLD = 6


def open_results(folder: str | Path | None = None) -> Record:
    """The study in `folder`, or else the recorded one."""
    record = read_results(folder or stored("results"))
    if absent := [part for part in PARTS if part not in set(record.cells["part"])]:
        raise TabdistillError(
            f"The book needs a study with the parts {', '.join(PARTS)}. This one lacks {absent[0]}."
        )
    if record.scores.empty:
        raise TabdistillError("That study has no finished cell yet.")
    return record


def open_benchmark() -> Record:
    return read_results(stored("benchmarks/results/quality"))


def stored(folder: str) -> Path:
    """A clone's folder of results, or the copy that an installed package has of it."""
    packaged = PACKAGE / "stored" / Path(folder).name
    return packaged if packaged.exists() else PACKAGE.parent / folder


def basis(record: Record, lines: pd.DataFrame) -> Note:
    """What these very lines rest on: their datasets, seeds and caps, and what is unfinished."""
    if lines.empty:
        return Note("Recorded", "The stored study has no results for this comparison yet.")
    where = {name: list(lines[name].unique()) for name in ("part", "dataset", "method")}
    seeds = lines[lines["method"] != "full"].groupby(["dataset", "label"])["seed"].nunique()
    fewest, most = (seeds.min(), seeds.max()) if len(seeds) else (1, 1)
    text = counted(most, "seed") if fewest == most else f"{fewest} to {most} seeds"
    sentences = [f"From a stored study: {counted(len(where['dataset']), 'dataset')}, with {text}."]
    facts = pick(record.datasets, part=where["part"], dataset=where["dataset"])
    at_cap = facts[(facts["train_cap"] > 0) & (facts["train_rows"] >= facts["train_cap"])]
    for cap, group in at_cap.groupby("train_cap"):
        count = group["dataset"].nunique()
        every = "it" if count == 1 else "all of them"
        which = every if count == len(where["dataset"]) else f"{in_words(count)} of them"
        sentences.append(f"We cut {which} to {cap:,} training rows.")
    if changed := changed_methods(pick(record.cells, **where)):
        sentences.append(f"Some results of {as_code(changed)} come from an earlier version.")
    if runs_to_come(pick(record.cells, part=where["part"], method=where["method"])):
        sentences.append("More runs are planned, so these figures may still move.")
    return Note("Recorded", " ".join(sentences + failures(gaps(record, *where["part"]))))


def failures(unfinished: pd.DataFrame) -> list[str]:
    """What was tried and did not finish, and why."""
    failed = unfinished[unfinished["status"] != "pending"]
    if failed.empty:
        return []
    told = [
        f"{gap['dataset']} ({gap['methods']}): {gap['status']}. {gap['reason']}".strip()
        for gap in failed.head(_MOST_GAPS_TOLD).to_dict("records")
    ]
    opening = (
        f"{failed['cells'].sum():,} runs did not finish, and a mean leaves out any dataset that "
        "lacks one of its terms."
    )
    return [opening, *told, *["The scorecard lists the rest."] * (len(failed) > _MOST_GAPS_TOLD)]

"""The figures of the recorded study."""

from functools import cache

from benchmarks.docs.markdown import blocks, table
from benchmarks.study_cost import estimate
from tabdistill_lib.papers.analysis.lineups import DIFFUSION, MATCHING_FROM_REAL, NEURAL
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.papers.analysis.searching import strategies
from tabdistill_lib.papers.chapters import findings
from tabdistill_lib.papers.chapters.cards import count_of
from tabdistill_lib.papers.chapters.recorded import open_results
from tabdistill_lib.papers.claims.scorecard import rulings
from tabdistill_lib.study.views import by_dataset, pick

_record = cache(open_results)


def headline() -> str:
    found = rulings(_record())
    is_growing = any(each.is_provisional for each in found)
    return blocks(
        "The book sets the Comparison paper's methods beside a random sample, by accuracy. "
        + findings.comparison_against_random(_record()),
        f"It examines {len(found)} claims of the two papers. Of those, {count_of(found)}."
        + " The study is still growing, so those counts are provisional." * is_growing,
    )


def size() -> str:
    rows = [
        (f"`{part}`", own["dataset"].nunique(), own["seed"].nunique(), f"{len(own):,}")
        for part, own in pick(_record().cells, status="done").groupby("part", sort=False)
    ]
    return blocks(
        table(["Part", "Datasets", "Most seeds", "Cells"], rows),
        *findings.provenance_sentences(_record())[:2],
    )


def tuning() -> str:
    return blocks(findings.tuning_on_a_small_table(strategies(_record())))


def networks() -> str:
    rows, sizes = [], _record().datasets.set_index(["part", "dataset"])["train_rows"]
    for part, labels in (
        ("a", ["gaussian-copula", *NEURAL]),
        ("b", [*MATCHING_FROM_REAL, *DIFFUSION]),
    ):
        took = by_dataset(pick(durations(_record(), part), ratio=0.05, label=labels), "seconds")
        names = ("heart_failure", "adult") if part == "a" else ("wine", "adult")
        rows += [
            (
                f"`{label.partition(' (')[0]}`",
                *(f"{own[n]:,.0f}, on {sizes[part, n]:,} rows" for n in names),
            )
            for label, own in took.reindex(names).items()
        ]
    return table(["Seconds to keep 5%", "A small dataset", "Adult"], rows)


def cost() -> str:
    # Two figures are more than such an estimate can bear out.
    rows = [(name, f"{float(f'{hours:.2g}'):,.0f}") for name, hours in estimate().most_common()]
    return table(["Work", "CPU-hours"], rows)

"""Sentences that are worked out from the results, so that a new run cannot leave them false."""

import json

import pandas as pd

from tabdistill_lib.papers.analysis import beyond, lineups
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.papers.analysis.paper_b import aurocs
from tabdistill_lib.papers.analysis.statistics import Interval, mean_interval, mean_ranks
from tabdistill_lib.papers.chapters.notes import listed
from tabdistill_lib.papers.chapters.recorded import judged
from tabdistill_lib.papers.claims.verdicts import FAILS, HOLDS, UNSURE
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, pick

_QUICK_SECONDS = 0.1


def findings(record: Record) -> list[str]:
    """The front page's five lines."""
    classes = beyond.main_scores(record, task="classification")
    fresh = beyond.untuned(pick(classes, ratio=0.05))
    sample, ours = (pick(fresh, label=name) for name in ("random", "guided"))
    theirs = beyond.sides(beyond.leads_over_random(pick(classes, label=lineups.PAPER_A)))
    rules = beyond.variant_effects(beyond.main_scores(record, "a-as-published")).reindex(
        columns=["k-means (as published)", "gmm (as published)"]
    )
    k_means, gmm = (mean_interval(-column) for _, column in rules.items())
    matching = pick(aurocs(record), learner="mlp", label=lineups.MATCHING)
    larger, tiny = (
        beyond.mean_loss(pick(matching, ratio=ratios), "lead") for ratios in ([0.05, 0.1], 0.0005)
    )
    counts = pd.concat([judged(record, paper) for paper in "AB"])["verdict"].value_counts()
    return [
        f"A random 5% of the rows loses {beyond.mean_loss(sample):.1f} points of accuracy. Against "
        f"it, our method, guided, {_stands(beyond.mean_loss(ours, 'lead'))}, on tables that it was "
        "not developed on.",
        f"Of paper A's seven methods, in accuracy, {_count(theirs['ahead'])} ahead of a random "
        f"sample, {_count(theirs['level'])} too close to it to tell, and "
        f"{_count(theirs['behind'])} behind.",
        f"The label rules in paper A's code cost k-means {k_means:.1f} points of accuracy, and the "
        f"Gaussian mixture {gmm:.1f}.",
        f"At 5% and 10% of the rows, against a random sample, paper B's matching {_stands(larger)} "
        f"of AUROC. At 0.05% it {_stands(tiny)}.",
        f"Of {counts.sum()} claims that we test, {counts.get(HOLDS, 0)} hold in our run, "
        f"{counts.get(FAILS, 0)} do not, and for {counts.get(UNSURE, 0)} we cannot tell.",
    ]


def sides_sentence(what: str, leads: pd.DataFrame, rival: str = "random") -> str:
    found = beyond.sides(leads)
    return (
        f"{what}. Clearly ahead of {rival}: {listed(found['ahead'])}. Clearly behind: "
        f"{listed(found['behind'])}. Too close to tell: {listed(found['level'])}."
    )


def advice(record: Record) -> list[str]:
    """For each need, the method with the best mean rank, and how it stands against random."""
    lines = beyond.untuned(beyond.main_scores(record))
    seconds = by_dataset(durations(record), "seconds").median()
    whole = beyond.untuned(beyond.main_scores(record, "a-uncapped"))
    needs = {
        "For a classification": pick(lines, task="classification"),
        "For a regression": pick(lines, task="regression"),
        "To keep half of the rows": pick(lines, ratio=0.5),
        "For an SVM": pick(lines, learner="svm"),
        "Without the labels to choose by": pick(lines, label=["random", *lineups.UNSUPERVISED]),
        f"In under {_QUICK_SECONDS} s on these tables": pick(
            lines, label=list(seconds.index[seconds < _QUICK_SECONDS])
        ),
        "For 5% of a table with no cap on its rows": whole,
        "For 5% as made-up rows": _generated(record),
    }
    return [f"{need}: {_best(own)}" for need, own in needs.items()]


def provenance_sentences(record: Record) -> list[str]:
    cells = pick(record.cells, status="done").drop_duplicates("key")
    versions = (json.loads(each) for each in cells["versions"].unique())
    return [
        f"{len(cells):,} cells took {cells['seconds'].sum() / 3600:,.1f} CPU-hours.",
        f"Hardware: {'; '.join(cells['hardware'].unique())}.",
        f"Commits: {listed(each[:7] + each[40:] for each in cells['commit'].unique() if each)}.",
        *(", ".join(f"{name} {number}" for name, number in each.items()) for each in versions),
    ]


def _generated(record: Record) -> pd.DataFrame:
    """k-means is not among them, since its smallest clusters are real rows."""
    names = [*lineups.GAUSSIAN, "ctgan", "tvae", "guided-synthetic"]
    where = {"label": names, "learner": "xgboost", "ratio": 0.05}
    parts = [beyond.main_scores(record, part, **where) for part in ("a", "guided-ablation")]
    return beyond.untuned(pd.concat(parts))


def _best(lines: pd.DataFrame) -> str:
    losses = by_dataset(lines, "loss").dropna()
    ranks = mean_ranks(losses).dropna()
    if ranks.empty:
        return "the study has too few finished cells to say."
    first, *others = ranks.index
    order = first + (f", then {others[0]}" if others else "")
    if first == "random":
        return f"{order}."
    lead = beyond.mean_loss(pick(lines, label=first, dataset=list(losses.index)), "lead")
    return f"{order}. Against random rows, {first} {_stands(lead)}, on {lead.tables} tables."


def _stands(lead: Interval) -> str:
    if not lead.tables:
        return "was not measured"
    if lead.low > 0:
        return f"leads by {lead:.1f} points"
    if lead.high < 0:
        return f"trails by {Interval(-lead.value, -lead.high, -lead.low, lead.tables):.1f} points"
    return f"shows no clear difference, with {lead:+.1f} points"


def _count(names: list[str]) -> str:
    if not names:
        return "none is"
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"

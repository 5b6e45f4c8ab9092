"""The findings that several pages quote. Each has one basis, which its sentence names."""

import json

import pandas as pd

from tabdistill_lib.papers.analysis import beyond, lineups, paper_b, searching
from tabdistill_lib.papers.analysis.progress import runs_to_come
from tabdistill_lib.papers.analysis.samples import Mean, Ratio, typeset
from tabdistill_lib.papers.chapters.wording import (
    amount,
    as_code,
    counted,
    in_words,
    listed,
    standing,
    tally,
)
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import by_dataset, complete, mean_of, pick


def random_loss(record: Record, ratio: float) -> str:
    lines = beyond.main_scores(record, task="classification", label="random", ratio=ratio)
    loss = beyond.mean_loss(lines)
    return (
        f"On {loss.datasets} classification datasets, a random {percent(ratio)} of the training "
        f"rows lost {amount(loss, ' points of accuracy')}."
    )


def guided_lead(record: Record) -> str:
    lines = beyond.main_scores(record, task="classification", label="guided", ratio=0.05)
    lead = beyond.mean_loss(beyond.untuned(lines), "lead")
    return (
        f"With 5% of the rows, {standing('`guided`', lead, unit=' points of accuracy')}, on "
        f"{lead.datasets} classification datasets that it was not developed on."
    )


def guided_worth(record: Record) -> str:
    worth = beyond.worth_of_guided(record)
    if worth.empty:
        return "The stored study has no random samples of other sizes to set `guided` beside."
    return (
        f"On the median dataset, 5% of the rows chosen by `guided` trained XGBoost as well as a "
        f"random {5 * worth.median():.0f}% did, which is {worth.median():.1f} times as many rows. "
        f"Over {len(worth)} uncut datasets that it was not developed on, that factor ran from "
        f"{worth.min():.1f} to {worth.max():.1f}."
    )


def comparison_lines(record: Record) -> pd.DataFrame:
    """The accuracy of the Comparison paper's methods and a random sample, at every size."""
    labels = ["random", *lineups.PAPER_A]
    return complete(beyond.main_scores(record, task="classification", label=labels))


def comparison_against_random(record: Record) -> str:
    leads = beyond.leads_over_random(comparison_lines(record))
    return f"{tally(leads)} That is on {len(leads)} classification datasets, over all sizes."


def matching_against_random(record: Record) -> str:
    def lead_at(*ratios: float) -> Mean:
        leads = paper_b.by_method(record, "lead", ratio=ratios)
        return Mean(mean_of(leads, lineups.MATCHING_FROM_REAL))

    larger, unit = lead_at(0.05, 0.1), " points of AUROC"
    every, tiny = larger.interval(), lead_at(0.0005).interval()
    own = larger.only(pd.Index(lineups.OWN_DATASETS_B)).interval()
    return (
        f"With 5% or 10% of the rows, {standing('matching', every, unit=unit)}, on "
        f"{every.datasets} datasets. On the {own.datasets} that are the paper's own, "
        f"{standing('it', own)}. With 0.05% of the rows, {standing('it', tiny)}, on "
        f"{tiny.datasets} datasets."
    )


def best_for(need: str, lines: pd.DataFrame) -> str:
    """The method with the largest mean lead over a random sample."""
    leads = beyond.leads_over_random(complete(lines)).dropna()
    if len(leads) < 2 or leads.empty:
        return f"{need}, the study has too few results to say."
    best = str(leads.mean().idxmax())
    stands = standing("it", Mean(leads[best]).interval())
    return f"{need}, {as_code([best])} did best. On {len(leads)} datasets, {stands}."


def longer_training(accuracies: pd.Series, network: str) -> str:
    """A network's place among the Comparison paper's seven methods, by its number of updates."""
    rivals = accuracies.reindex([name for name in lineups.PAPER_A if name != network])
    usual, longest = accuracies.reindex([network, f"{network} (18,000 updates)"])
    if pd.isna(usual) or pd.isna(longest) or rivals.hasnans:
        return f"The longest run of `{network}` has no result yet."
    led, leads = rivals > usual, rivals > longest
    before, after = 1 + led.sum(), 1 + leads.sum()
    place = f"stayed {before}" if before == after else f"went from {before} to {after}"
    ahead = accuracies.reindex([*rivals.index, "random"]).loc[lambda score: score > longest]
    passed = rivals[led & ~leads]
    return (
        f"With 18,000 updates, `{network}` scored {longest:.1f} in place of {usual:.1f}. Its rank "
        f"among the paper's seven methods {place}, where 1 is best."
        + f" It passed {as_code(passed.index)}." * (not passed.empty)
        + f" It still trailed {as_code(ahead.index)}." * (not ahead.empty)
    )


def search_beside_random(searches: pd.DataFrame) -> str:
    """Of `paper_b.searches`: what matching saves and loses, and what a random sample does."""
    if searches["speed_up"].isna().all():
        return ""
    quicker, regret = (by_dataset(searches, value) for value in ("speed_up", "regret"))

    def outcome(labels: list[str]) -> str:
        times, lost = Ratio(mean_of(quicker, labels)), Mean(mean_of(regret, labels))
        return (
            f"a speed-up of {amount(times.interval(), '')} and a regret of "
            f"{amount(lost.interval(), layout='.2f')}"
        )

    return (
        f"On {counted(len(quicker), 'dataset')}, matching gave "
        f"{outcome(lineups.MATCHING_FROM_REAL)}. A random sample of the same size gave "
        f"{outcome(['random'])}."
    )


def tuning_on_a_small_table(lines: pd.DataFrame) -> str:
    """Of `searching.strategies`, at the longest budget: `guided` beside successive halving."""
    gains = by_dataset(pick(lines, size=lines["size"].max()), "gain")
    if len(gains) < 2:
        return "The stored study has too few searches to compare."
    alone, refitted = "guided", f"guided (best {searching.REFITS} refitted)"
    ahead = gains[[alone, refitted]].sub(gains["successive halving"], axis=0)
    stands = standing("searching on a `guided` 5%", Mean(ahead[alone]).interval(), "halving")
    worst, mended = (typeset(ahead[name].min(), ".1f") for name in (alone, refitted))
    return (
        f"On {len(gains)} datasets, with equal time and by AUROC or R², {stands}. Its worst lead "
        f"was {worst} points, on `{ahead[alone].idxmin()}`. With its best "
        f"{in_words(searching.REFITS)} settings refitted on all rows, the worst lead was {mended}."
    )


def provenance_sentences(record: Record) -> list[str]:
    cells = pick(record.cells, status="done").drop_duplicates("key")
    versions: dict[str, set[str]] = {}
    for name, number in (
        p for each in cells["versions"].unique() for p in json.loads(each).items()
    ):
        versions.setdefault(name, set()).add(number)
    libraries = listed(f"{name} {' or '.join(sorted(own))}" for name, own in versions.items())
    commits = as_code(each[:7] + each[40:] for each in cells["commit"].unique() if each)
    left = runs_to_come(record.cells)
    return [
        f"The stored results took {cells['seconds'].sum() / 3600:,.1f} CPU-hours, on this "
        f"hardware: {'; '.join(cells['hardware'].unique())}.",
        f"The study is unfinished: {left:,} of its {len(record.cells):,} planned "
        "runs are still to come." * bool(left),
        f"They come from the commits {commits}, with {libraries}.",
    ]

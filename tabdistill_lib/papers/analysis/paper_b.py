"""The quantities that paper B reports, from the parts "b" and "b-search"."""

from pathlib import Path
from typing import Any

import pandas as pd

from tabdistill_lib.papers.analysis.lineups import GENERATORS, MATCHING, MATCHING_FROM_REAL
from tabdistill_lib.papers.analysis.paper_a import durations
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import (
    AUROC_OR_R2,
    Parts,
    by_dataset,
    measures,
    pick,
    scores,
    small,
    titled,
)

# Its own datasets, then paper A's.
PARTS = ("b", "b-more", "b-tiny")
_SAME_TABLE = ["dataset", "label", "ratio", "seed"]


def aurocs(record: Record, part: Parts = "b", scaled: bool = True) -> pd.DataFrame:
    """The lines of the AUROC, or of R² for a regression. Only the MLP is ever unscaled."""
    lines = pick(scores(record, part), metric=AUROC_OR_R2)
    return lines[(lines["learner"] != "mlp") | (lines["scaled"] == scaled)]


def by_method(record: Record, value: str, scaled: bool = True, **where: Any) -> pd.DataFrame:
    """A `value` of `aurocs` for each dataset and method. The learner is the MLP unless named."""
    return by_dataset(pick(aurocs(record, PARTS, scaled), **{"learner": "mlp"} | where), value)


def where_great_learns(record: Record) -> pd.Index:
    """The datasets where XGBoost, from its rows, gets halfway from chance to a random sample."""
    lines = pick(record.scores, part=PARTS, learner="xgboost", metric="auroc", ratio=0.1)
    above_chance = lines.groupby(["dataset", "method"])["validation"].mean().unstack() - 0.5
    above_chance = above_chance.reindex(columns=["great", "random"])
    return above_chance.index[above_chance["great"] >= above_chance["random"] / 2]


def published() -> pd.DataFrame:
    """The AUROCs of the paper's Tables 1 to 4."""
    return pd.read_csv(Path(__file__).with_name("paper_b_published.csv"), comment="#")


def beside_published(record: Record, labels: list[str], learners: list[str]) -> pd.DataFrame:
    """A line for each score that we have of `labels`, with the paper's where it gives one."""
    names = ["dataset", "label", "ratio", "learner"]
    # The paper's matching is our matching from real rows.
    every = [aurocs(record, scaled=each) for each in (True, False)]
    from_real = dict(zip(MATCHING_FROM_REAL, MATCHING, strict=True))
    from_real[f"{MATCHING[0]} (real space, real start)"] = f"{MATCHING[0]} (real space)"
    scaled, raw = (
        own[~own["label"].isin(from_real.values())].replace({"label": from_real}) for own in every
    )
    lines = pick(scaled, label=labels, learner=learners)
    table = lines.groupby(names, sort=False)[["value", "random", "full"]].mean()
    unscaled = pick(raw, learner="mlp").groupby(names)["value"].mean()
    table = table.rename(columns={"value": "ours"}).assign(unscaled=unscaled).reset_index()
    # The paper's Covertype is the whole of ours.
    theirs = published().rename(columns={"auroc": "paper", "dataset": "whole"})
    table = table.assign(whole=table["dataset"].str.removesuffix("_sample")).merge(theirs, "left")
    table = table.assign(ratio=table["ratio"].map(percent)).set_index("dataset")
    shown = ["label", "ratio", "learner", "paper", "ours", "unscaled", "random", "full"]
    if len(learners) == 1:
        shown.remove("learner")
    headings = {"label": "method", "ratio": "kept", "unscaled": "ours, unscaled"}
    return titled(record, table[shown].rename(columns=headings)).reset_index()


def costs(record: Record, part: Parts = "b") -> pd.DataFrame:
    """Each small table's line with the paper's three costs, and its measures of privacy.

    Synthesis trains a generator, or makes a table. Deployment samples a generator, and trains and
    scores the MLP.
    """
    sizes = ["rows", "parameters", "autoencoder_parameters"]
    shares = ["dcr", "exact_copies", "membership", "membership_of_fresh", "membership_of_copies"]
    lines = durations(record, part).merge(measures(record, part, *sizes, *shares))
    mlp = pick(aurocs(record, part), learner="mlp")[[*_SAME_TABLE, "seconds", "value", "loss"]]
    lines = lines.merge(mlp.rename(columns={"seconds": "mlp_seconds"}), how="left")
    is_generator = lines["method"].isin(GENERATORS)
    sampling = lines["sample_seconds"].where(is_generator, 0)
    return lines.assign(
        synthesis=lines["seconds"] - sampling,
        deployment=sampling + lines["mlp_seconds"].where(lines["value"].notna()),
        **{name: 100 * lines[name] for name in shares},
    )


def searches(record: Record, part: str = "b-search") -> pd.DataFrame:
    """XGBoost's search on each small table, against the search on the full one.

    `on_full` is the test score of the full table with the settings that the small one chose, and
    `regret` how far that falls short of the full table's own choice.
    """
    lines = pick(aurocs(record, part), learner="xgboost").rename(columns={"seconds": "search"})
    lines = lines.assign(search=lines["search"].where(lines["value"].notna()))
    same = ["dataset", "seed"]
    full = pick(lines, method="full")[[*same, "search"]].rename(columns={"search": "full_search"})
    grid = pick(record.scores, part=part, method="full", learner="xgboost", metric=AUROC_OR_R2)
    grid = grid.assign(on_full=100 * grid["test"])[[*same, "settings", "on_full"]]
    distil = durations(record, part)[[*_SAME_TABLE, "seconds"]].rename(
        columns={"seconds": "distil"}
    )
    lines = small(lines).astype({"settings": object}).merge(full).merge(distil)
    lines = lines.merge(grid, how="left", on=[*same, "settings"])
    return lines.assign(
        speed_up=lines["full_search"] / (lines["distil"] + lines["search"]),
        regret=lines["full"] - lines["on_full"],
    )

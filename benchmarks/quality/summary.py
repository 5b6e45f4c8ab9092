"""Turn a study's scores into the figures that the targets speak of."""

import pandas as pd

from benchmarks.reporting import report
from tabdistill_lib.papers.analysis.benchmark import (
    RARE_PARTS,
    gap_closed,
    predicted_rates,
    seed_means,
)
from tabdistill_lib.papers.analysis.lineups import DEVELOPMENT_TABLES
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import measures, small

LEAST = {
    "guided": 0.60,
    "guided (for xgboost)": 0.65,
    "kip": 0.75,
    "rare": 0.30,
    "rare, weighted": 0.90,
}
RATE_BOUNDS = 0.75, 1.33
TREES = ["xgboost", "random-forest"]


def print_summary(record: Record) -> None:
    for part in RARE_PARTS:
        _rare_events(record, part)
    _default(record)
    _named_learners(record)
    _weights(record)
    _others(record)


def _show(title: str, tables: pd.DataFrame) -> None:
    means = tables.groupby(["learner", "metric", "label"], sort=False).mean()
    shown = (
        means["value"].unstack().assign(full=means["full"].groupby(["learner", "metric"]).mean())
    )
    n_tables = tables.index.get_level_values("dataset").nunique()
    print(f"\n{title}: mean test scores on {n_tables} tables\n{shown.round(1).to_string()}")


def _leads(tables: pd.DataFrame, label: str, worst: float | None = None) -> None:
    own = tables.xs(label)["lead"]
    report(
        "  least mean lead over random, of any metric",
        own.groupby(["learner", "metric"]).mean().min(),
        "pt",
        at_least=0,
    )
    report(f"  worst table's lead ({', '.join(own.idxmin()[1:])})", own.min(), "pt", at_least=worst)


def _rare_events(record: Record, part: str) -> None:
    tables = seed_means(record, part, metric="auroc")
    _show(f"1% events ({part})", tables)
    rates, (lowest, highest) = predicted_rates(record, part), RATE_BOUNDS
    for label, closed in gap_closed(tables).drop("random").items():
        least = {"guided": LEAST["rare"], "guided (weighted)": LEAST["rare, weighted"]}.get(label)
        report(f"{label}: AUROC gap closed", closed, at_least=least)
        report("  predicted over true rate", rates[label].mean())
        if least:
            report("    on the lowest table", rates[label].min(), at_least=lowest)
            report("    on the highest table", rates[label].max(), at_most=highest)
            _leads(tables, label)


def _default(record: Record) -> None:
    trees = seed_means(record, "trees", learner=TREES)
    _show("No learner named", trees)
    report(
        "guided: gap closed (the aim is 0.9)", gap_closed(trees)["guided"], at_least=LEAST["guided"]
    )
    report(
        "  on the first nine tables",
        gap_closed(trees[trees.index.isin(DEVELOPMENT_TABLES, "dataset")])["guided"],
    )
    _leads(trees, "guided")
    for part, learner in (("trees", "linear"), ("kernel", "svm"), ("mlp", "mlp")):
        tables = seed_means(record, part, learner=learner, label=["random", "guided"])
        _show(f"The same rows, for {learner}", tables)
        _leads(tables, "guided")
    _show("Tables that no constant was tuned on", unseen := seed_means(record, "unseen"))
    report("guided: gap closed", gap_closed(unseen)["guided"])
    _leads(unseen, "guided")


def _named_learners(record: Record) -> None:
    for learner in ("xgboost", "svm", "random-forest", "knn", "linear", "mlp"):
        tables = seed_means(record, "kernel" if learner == "svm" else f"for {learner}")
        _show(f"For {learner}", tables)
        for label, closed in gap_closed(tables).drop("random").items():
            least = None if label == "guided" else LEAST.get(label)
            report(f"{label}: gap closed", closed, at_least=least)
            if label != "guided":
                _leads(tables, label, worst=-1 if label == "kip" else None)


def _weights(record: Record) -> None:
    _show("Weights on ordinary tables", tables := seed_means(record, "weights"))
    closed = gap_closed(tables)
    report("guided: gap closed", closed["guided"])
    report(
        "guided (weighted): gap closed",
        closed["guided (weighted)"],
        at_least=round(closed["guided"], 3),
    )


def _others(record: Record) -> None:
    _show("Other methods, with one seed", tables := seed_means(record, "others"))
    for label, closed in gap_closed(tables).drop("random").items():
        report(
            f"{label}: gap closed", closed, at_least=0.30 if label == "guided-synthetic" else None
        )
    _show("Made-up rows, with one seed", seed_means(record, "privacy"))
    names = ["membership", "membership_of_fresh", "membership_of_copies", "dcr", "exact_copies"]
    shares = small(measures(record, "privacy", *names)).groupby("label")[names].agg(["mean", "max"])
    print(f"\nWhat they give away, in percent\n{(100 * shares).round().to_string()}")

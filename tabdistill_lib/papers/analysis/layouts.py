"""A study's lines, laid out with plain headings for a reader."""

from collections.abc import Mapping

import pandas as pd

from tabdistill_lib.papers.analysis.lineups import TUNED_ON
from tabdistill_lib.report.figures import percent
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick, titled


def dataset_facts(record: Record) -> pd.DataFrame:
    facts = pick(record.datasets, part=["a", "b"])
    return pd.DataFrame(
        {
            "dataset": facts["title"],
            "paper": facts["part"].map({"a": "Comparison", "b": "Condensation"}),
            "rows": facts["all_rows"],
            "training rows": facts["train_rows"],
            "number columns": facts["numbers"],
            "category columns": facts["categories"],
            "classes": facts["classes"].where(facts["classes"] > 0).astype("Int64"),
            "rarest class, %": 100 * facts["rarest_share"],
        }
    )


def cost_table(record: Record, lines: pd.DataFrame) -> pd.DataFrame:
    names = {"synthesis": "synthesis", "deployment": "deployment", "parameters": "parameters"}
    table = _laid_out(record, lines, names | {"autoencoder_parameters": "autoencoder's parameters"})
    return table.round(2).astype({"parameters": "Int64", "autoencoder's parameters": "Int64"})


def privacy_table(record: Record, lines: pd.DataFrame) -> pd.DataFrame:
    names = {"rows": "rows", "dcr": "DCR", "exact_copies": "copies"}
    if lines["membership"].notna().any():
        names |= {"membership": "membership", "membership_of_fresh": "of fresh rows"}
        names |= {"membership_of_copies": "of copies"}
    names |= {"value": "score", "loss": "loss"}
    return _laid_out(record, lines, names).astype({"rows": "Int64"})


def search_table(record: Record, lines: pd.DataFrame) -> pd.DataFrame:
    names = {"distil": "distil", "search": "search", "full_search": "full search"}
    names |= {"speed_up": "speed-up", "on_full": "score on full", "regret": "regret"}
    return _laid_out(record, lines, names)


def marked(record: Record, table: pd.DataFrame) -> pd.DataFrame:
    """A table of datasets under their titles, with a star on guided's development tables."""
    stars = [" *" * (name in TUNED_ON) for name in table.index]
    titles = titled(record, table).index + pd.Index(stars, dtype=object)
    return table.set_axis(titles.rename("dataset")).reset_index()


def _laid_out(record: Record, lines: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """Seeds are averaged."""
    by = ["dataset", "label", *(name for name in ("ratio", "learner") if name in names)]
    values = [name for name in names if name not in by]
    table = titled(record, lines.groupby(by, sort=False)[values].mean()).reset_index()
    if "ratio" in names:
        table["ratio"] = table["ratio"].map(percent)
    return table.rename(columns={"label": "method", **names})

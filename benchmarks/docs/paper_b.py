"""The figures of the Condensation paper's methods on Adult."""

from functools import cache

import pandas as pd

from benchmarks.docs.markdown import blocks, number, outdated, table
from benchmarks.reporting import FOLDER
from tabdistill_lib import read_results
from tabdistill_lib.papers.chapters.wording import as_code
from tabdistill_lib.study.views import measures, pick, scores

_record = cache(lambda: read_results(FOLDER / "results" / "paper-b"))
_NAMES = {
    "full": "The full table",
    "benchmarks.methods:Reconstruction": "The autoencoder's copy of every row",
    "distribution-matching (starting rows)": "The shuffled starting rows",
}
_PRIVACY = {"dcr": "DCR", "membership": "Membership"}
_TIMES = {
    "autoencoder_seconds": "Autoencoder, s",
    "fit_seconds": "Training, s",
    "sample_seconds": "Making rows, s",
}


def tenth() -> str:
    return _table_of("tenth", _PRIVACY | _TIMES)


def full_size() -> str:
    return _table_of("full size", _TIMES)


def small_table() -> str:
    return _table_of("small table", _PRIVACY)


def language_model() -> str:
    return _table_of("language model", {"valid_share": "Valid attempts, %"} | _PRIVACY | _TIMES)


def few_rows() -> str:
    lines = pick(scores(_record(), "13 rows"), metric="auroc")
    found = lines.groupby(["label", "learner"], sort=False)["value"].agg(["mean", "std"])
    rows = [
        (
            _name(label),
            *("{:.1f} ± {:.1f}".format(*found.loc[label, n]) for n in ("mlp", "xgboost")),
        )
        for label in lines["label"].unique()
    ]
    return table(["", "MLP", "XGBoost"], rows)


def _table_of(part: str, columns: dict[str, str]) -> str:
    auroc = pick(scores(_record(), part), metric="auroc").set_index("label")["value"]
    found = measures(_record(), part, *columns).set_index("label")[list(columns)]
    found = (found * pd.Series({n: 1 if n in _TIMES else 100 for n in columns})).dropna(
        axis=1, how="all"
    )
    rows = [
        (_name(n), number(auroc[n]), *(number(v, 0) for v in found.loc[n])) for n in auroc.index
    ]
    headings = ["", "AUROC", *(columns[name] for name in found.columns)]
    return blocks(table(headings, rows), outdated(_record(), part))


def _name(label: str) -> str:
    return _NAMES.get(label) or as_code([label])

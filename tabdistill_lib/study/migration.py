"""Bring results in an earlier format up to the present one, in memory. Nothing stored is lost."""

from dataclasses import replace
from typing import Any

import pandas as pd

from tabdistill_lib.study.fingerprints import digest
from tabdistill_lib.study.record import Record

UNHASHED = "unhashed "  # opens the content of a table whose rows were never hashed

# Format 1 keyed a cell on a hash of its code. These are the released code's, which is version 1.
_RELEASED_CODE = {
    "guided": "0adf8194a9b39e269fd9ffdc",
    "guided-synthetic": "2d8da126f593b783a35e022e",
    "random": "71613a441e94a288707483cf",
    "k-center": "2d5a1a464239543b585ac86b",
    "leverage": "988c36223dfeba466dc67d51",
    "facility-location": "35d8b3c10e8ae2a353ed36db",
    "least-confidence": "6bcc37276fdb51449d455439",
    "k-medoids": "d96934b504df4a89d9661e5b",
    "k-means": "ba26c5ee30be1b5ba8604a92",
    "gmm": "13e2057367b1d8c6d2709175",
    "gaussian-copula": "8a4af6e9065b881366ff5201",
    "ctgan": "5aaa83d857d3cde8bfa4c368",
    "tvae": "68d644e8467b274100edfbc0",
    "distribution-matching": "2bf70c97c121970bbd38bc4a",
    "attention-matching": "ee80295d27ab3bc2921238ad",
    "gradient-matching": "a6e8c01f863b54b5e7b73a8d",
    "tabsyn": "b581273ff27d7e03f535085f",
    "tabddpm": "d59ccc021fe8c52ba385fc6b",
    "stasy": "d01a9b94fe4a680af3f4958c",
    "great": "a71b1dd6becca919c0e1f264",
}
_RELEASED_SCORING, _RELEASED_MEASURES = "195b0abff8033c545c9a15a2", "a2a578f58322cf79fe91a695"
_SOURCE = ["dataset", "train_cap", "test_cap"]
_TABLE = [*_SOURCE, "method", "options", "ratio", "seed"]


def from_format_1(record: Record) -> Record:
    """Give each cell its version and its table's content, and say which tables are random rows."""
    cells = record.cells
    data = {
        tuple(line[name] for name in _SOURCE): line["content"]
        for line in record.datasets.to_dict("records")
    }
    lines = cells.to_dict("records")
    tables = {
        tuple(line[n] for n in _TABLE): line["key"] for line in lines if line["kind"] == "table"
    }
    latent = set(record.measures["key"][record.measures["measure"] == "autoencoder_seconds"])

    def added(line: dict[Any, Any]) -> tuple[str, str, str]:
        rows = data.get(tuple(line[name] for name in _SOURCE))
        table = tables.get(tuple(line[name] for name in _TABLE))
        if line["kind"] == "table":
            code, version = _RELEASED_CODE.get(line["method"], ""), "1.1" + ".1" * (table in latent)
            key = digest(rows, line["method"], line["options"], line["ratio"], line["seed"], code)
        else:
            code, version = (
                _RELEASED_SCORING if line["kind"] == "score" else _RELEASED_MEASURES,
                "1",
            )
            settings = (line[name] for name in ("kind", "learner", "grid", "scaled", "seed"))
            key = digest(table or rows, *settings, code)
        content = UNHASHED + table if table else ""
        return (version, code, content) if key == line["key"] else ("unknown", "", content)

    columns = pd.DataFrame(map(added, lines), columns=["version", "code", "content"])
    made = cells[(cells["kind"] == "table") & (cells["status"] == "done")]
    # Format 1 said so only in words.
    fell_back = made["notes"].str.startswith("guided returned a stratified random sample")
    flags = made.assign(measure="fell_back", value=fell_back.astype(float))[record.measures.columns]
    measures = (
        pd.concat([record.measures, flags], ignore_index=True) if len(flags) else record.measures
    )
    return replace(record, cells=cells.join(columns).assign(rare_metrics=False), measures=measures)

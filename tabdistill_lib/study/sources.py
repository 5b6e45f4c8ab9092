"""Load a study's datasets, capped and split once for all methods and seeds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.datasets import Dataset, load_dataset
from tabdistill_lib.evaluation.splits import HELD_OUT_SHARE, Split, make_split
from tabdistill_lib.study.cells import Source
from tabdistill_lib.study.fingerprints import digest, table_hash
from tabdistill_lib.tables.budget import stratified_sample
from tabdistill_lib.tables.labelled import LabelledTable

_load = lru_cache(maxsize=1)(load_dataset)


@dataclass(frozen=True)
class Loaded:
    split: Split
    content: str  # a hash of all that a cell can see
    facts: dict[str, Any]  # its line in the results' table of datasets


def load_source(source: Source) -> Loaded:
    return prepare(_load(source.dataset), source)


def prepare(data: Dataset, source: Source) -> Loaded:
    given = _capped(data, data.train, round(source.train_cap / (1 - HELD_OUT_SHARE)))
    test = _capped(data, data.test, source.test_cap)
    split = make_split(given, data.target, test=test, task=data.task, kinds=data.kinds)
    train = split.train
    parts = [table_hash(rows) for rows in (train.rows, split.validation, split.test)]
    content = digest(parts, data.target, data.task, data.kinds)
    sizes = np.bincount(train.strata)
    facts = {
        "title": data.title,
        "task": data.task,
        "all_rows": len(data.train) + len(data.test),
        "train_rows": len(train),
        "validation_rows": len(split.validation),
        "test_rows": len(split.test),
        "numbers": len(train.encoder.numbers),
        "categories": len(train.encoder.categories),
        "encoded_columns": train.encoder.width,
        "classes": len(train.target.classes),
        "rarest_share": sizes.min() / len(train) if train.target.classes else np.nan,
        "caveat": data.caveat or "",
        "credit": data.credit,
        "licence": data.licence,
        "content": content,
    }
    return Loaded(split, content, facts)


def _capped(data: Dataset, rows: pd.DataFrame, cap: int) -> pd.DataFrame:
    if not cap or len(rows) <= cap:
        return rows
    table = LabelledTable(rows[[data.target]], data.target, data.task)
    kept = stratified_sample(table.strata, min(cap, len(table)), np.random.default_rng(0))
    return rows.iloc[table.given_positions[np.sort(kept)]]

"""Load a study's datasets, capped and split once for all methods and seeds."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.datasets import Dataset, load_dataset
from tabdistill_lib.evaluation.splits import HELD_OUT_SHARE, Split, make_split
from tabdistill_lib.files import read_table
from tabdistill_lib.study.cells import Source
from tabdistill_lib.study.fingerprints import digest, table_hash
from tabdistill_lib.study.profile import Noise, OwnDataset, Profile
from tabdistill_lib.tables.budget import stratified_sample
from tabdistill_lib.tables.labelled import LabelledTable

_load = lru_cache(maxsize=1)(load_dataset)


@dataclass(frozen=True)
class Loaded:
    split: Split
    facts: dict[str, Any]  # its line in the results' table of datasets


def load_source(source: Source, profile: Profile | None = None) -> Loaded:
    if profile is None or (own := profile.datasets.get(source.dataset)) is None:
        return prepare(_load(source.dataset), source)
    if isinstance(own, Noise):
        return prepare(_noise(source.dataset, own), source)
    return _load_file(source, own, profile.folder)


def prepare(data: Dataset, source: Source) -> Loaded:
    """Split as the papers do: at random, even where people have several rows."""
    given = _capped(data, data.train, round(source.train_cap / (1 - HELD_OUT_SHARE)))
    test = _capped(data, data.test, source.test_cap)
    how: dict[str, Any] = {"task": data.task, "kinds": data.kinds, "by_person": False}
    return _described(make_split(given, data.target, test=test, **how), data)


def _noise(name: str, shape: Noise) -> Dataset:
    rng, n_given = np.random.default_rng(0), round(shape.training_rows / (1 - HELD_OUT_SHARE))
    table = pd.DataFrame(rng.standard_normal((n_given + 100, shape.columns))).add_prefix("x")
    table["y"] = rng.integers(2, size=len(table))
    about = "", "", "Random numbers, for timing alone.", f"{name} (random numbers)"
    return Dataset(name, table[:n_given], table[n_given:], "y", "classification", {}, *about)


def _load_file(source: Source, own: OwnDataset, folder: Path) -> Loaded:
    """Split as `compare` does, and then cap."""
    table, test = (
        None if path is None else read_table(folder / Path(path).expanduser(), **own.read)
        for path in (own.path, own.test)
    )
    how = own.model_dump(include={"task", "kinds", "drop", "weights", "group", "time"})
    split = make_split(table, own.target, test=test, **how)
    about = own.target, split.train.target.task, own.kinds, "", "", None, source.dataset
    data = Dataset(
        source.dataset, pd.concat([split.train.rows, split.validation]), split.test, *about
    )
    train, held = (
        _kept(data, split.train.rows, source.train_cap),
        _kept(data, split.test, source.test_cap),
    )
    groups = split.groups and (split.groups[0][train], split.groups[1], split.groups[2][held])
    weights = None if split.test_weights is None else split.test_weights[held]
    test = split.test.iloc[held]
    return _described(
        replace(
            split, train=split.train.take(train), test=test, groups=groups, test_weights=weights
        ),
        data,
    )


def _described(split: Split, data: Dataset) -> Loaded:
    train = split.train
    parts = [table_hash(rows) for rows in (train.rows, split.validation, split.test)]
    weights = (train.weights, split.validation_weights, split.test_weights)
    parts += [table_hash(pd.DataFrame(each)) for each in weights if each is not None]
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
    return Loaded(split, facts)


def _capped(data: Dataset, rows: pd.DataFrame, cap: int) -> pd.DataFrame:
    return rows.iloc[_kept(data, rows, cap)]


def _kept(data: Dataset, rows: pd.DataFrame, cap: int) -> np.ndarray:
    if not cap or len(rows) <= cap:
        return np.arange(len(rows))
    table = LabelledTable(rows[[data.target]], data.target, data.task)
    kept = stratified_sample(table.strata, min(cap, len(table)), np.random.default_rng(0))
    return table.given_positions[np.sort(kept)]

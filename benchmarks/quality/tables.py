"""Put the files that the profile names in `benchmarks/.cache`: more tables, and some made rare."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.reporting import FOLDER
from tabdistill_lib import TabdistillError, load_dataset, read_table, write_table
from tabdistill_lib.datasets import dataset_names
from tabdistill_lib.study.profile import Profile

EVENT_RATE = 0.01
_MOST_ROWS = 60_000


def prepare(profile: Profile) -> None:
    """A table that is not at hand is passed over. The study keeps the results that it has."""
    (FOLDER / ".cache").mkdir(exist_ok=True)
    for name, own in profile.datasets.items():
        paths = [profile.folder / path for path in (own.path, own.test) if path]
        if not all(path.exists() for path in paths):
            try:
                table = _whole(name.removeprefix("rare_"))
            except TabdistillError as error:
                print(f"{name} is not at hand. {error}")
                continue
            for part, path in zip(
                _thinned(table, own.target) if own.test else [table], paths, strict=True
            ):
                write_table(part, path)


def _whole(name: str) -> pd.DataFrame:
    if name in dataset_names():
        data = load_dataset(name)
        return pd.concat([data.train, data.test]).astype(dict.fromkeys(data.kinds, str))
    return read_table(Path(os.environ.get("TABDISTILL_DATA", "."), "more", f"{name}.parquet"))


def _thinned(table: pd.DataFrame, target: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Rows of which 1% are events, and test rows that keep all of theirs, for a steadier AUROC."""
    table = table.sample(min(len(table), _MOST_ROWS), random_state=0)
    test, rest = table[: len(table) // 5], table[len(table) // 5 :]
    is_event = (rest[target] != rest[target].mode()[0]).to_numpy()
    n_events = round((~is_event).sum() * EVENT_RATE / (1 - EVENT_RATE))
    return rest[~is_event | (np.cumsum(is_event) <= n_events)], test

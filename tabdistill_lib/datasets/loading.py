"""Turn a table's files into training and test rows."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from tabdistill_lib.datasets.download import download
from tabdistill_lib.datasets.entries import Copy, Entry, entries, find_entry
from tabdistill_lib.datasets.images import fourier_table, pixel_table, read_mnist
from tabdistill_lib.datasets.split import held_out
from tabdistill_lib.datasets.storage import cache_folder, copy_in, locate, verify
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files import open_table

_TEST_SHARE = 0.2
_IMAGE_TABLES = {"mnist": pixel_table, "fourier": fourier_table}


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table with its fixed split. `train` and `test` both include the target column."""

    name: str
    train: pd.DataFrame
    test: pd.DataFrame
    target: str
    task: str
    kinds: dict[str, str]  # for the columns whose kind their values do not show
    credit: str
    licence: str
    caveat: str | None  # how the loaded copy differs from the publisher's
    title: str  # the name to report, which marks such a copy
    people: pd.Series | None = None  # whose each row is, by its index, where people have several


def load_dataset(name: str) -> Dataset:
    """Load a table from the package, the folder TABDISTILL_DATA, or its publisher."""
    entry = find_entry(name)
    table, copy = _obtain(entry)
    people = table[entry.person] if entry.person else None
    table = table.drop(columns=table.columns.intersection(list(entry.drop)))
    table = table[table[entry.target].notna()].copy()
    target = table[entry.target]
    if entry.threshold is not None:
        table[entry.target] = (target >= entry.threshold).astype(np.int64)
    elif target.dtype == "Int64":
        table[entry.target] = target.astype(np.int64)
    elif name == "adult":
        # The test file ends each label with a full stop.
        table[entry.target] = target.str.removesuffix(".")

    test_rows = entry.test_rows or round(_TEST_SHARE * len(table))
    if entry.official_split:
        is_test = np.arange(len(table)) >= len(table) - test_rows
    elif entry.task == "classification":
        is_test = held_out(table[entry.target].to_numpy(), test_rows)
    else:
        is_test = held_out(np.zeros(len(table)), test_rows)
    return Dataset(
        name=name,
        train=table[~is_test].copy(),
        test=table[is_test].copy(),
        target=entry.target,
        task=entry.task,
        kinds=dict.fromkeys(entry.categories, "category"),
        credit=entry.credit,
        licence=entry.licence,
        caveat=copy.caveat if copy else None,
        title=_title(entry, copy),
        people=people,
    )


def catalog() -> pd.DataFrame:
    """One row for each dataset. `found` says where it would be loaded from. Nothing is fetched."""
    listed = []
    for entry in entries().values():
        place, paths = locate(entry) or ("absent" if entry.part_of else "download", [])
        copy = entry.copy if entry.part_of else None
        if place == "TABDISTILL_DATA":
            try:
                copy = copy_in(entry, paths)
            except TabdistillError:
                place = "damaged"
        listed.append(
            {"name": entry.name, "title": _title(entry, copy), "task": entry.task}
            | {"target": entry.target, "rows": entry.rows, "found": place}
            | {"credit": entry.credit, "licence": entry.licence, "source": entry.source}
        )
    return pd.DataFrame(listed)


def _title(entry: Entry, copy: Copy | None) -> str:
    return f"{entry.name} ({copy.label} copy)" if copy else entry.name


def _obtain(entry: Entry) -> tuple[pd.DataFrame, Copy | None]:
    if found := locate(entry):
        place, paths = found
        try:
            return _read(entry, paths), None if place == "cache" else copy_in(entry, paths)
        except TabdistillError as error:
            if place != "cache":
                raise TabdistillError(
                    f"The files of {entry.name!r} in {paths[0].parent} cannot be used. {error} "
                    f"Replace them from {entry.source}, or remove them."
                ) from None
            for path in paths:
                path.unlink(missing_ok=True)
    if entry.part_of and entry.copy:
        raise TabdistillError(
            f"{entry.name!r} is a partial copy that no publisher serves. Load {entry.part_of!r}, "
            f"or put {entry.copy.file} in $TABDISTILL_DATA/{entry.folder}/."
        )
    return _fetch(entry), None


def _fetch(entry: Entry) -> pd.DataFrame:
    """Download, check and read the files. Only then do they enter the cache."""
    cache = cache_folder()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache, prefix=".download-") as scratch:
            paths = download(entry, Path(scratch))
            table = _read(entry, paths)
            (cache / entry.folder).mkdir(exist_ok=True)
            for path in paths:
                path.replace(cache / entry.folder / path.name)
    except (TabdistillError, OSError) as error:
        raise TabdistillError(
            f"Cannot download {entry.name!r}. {str(error).rstrip('.')}. Try again, or fetch "
            f"{' and '.join(entry.files)} from {entry.source} "
            f"into $TABDISTILL_DATA/{entry.folder}/."
        ) from error
    return table


def _read(entry: Entry, paths: list[Path]) -> pd.DataFrame:
    verify(entry, paths)
    if entry.name in _IMAGE_TABLES:
        images, labels = read_mnist(paths)
        return _IMAGE_TABLES[entry.name](images).assign(**{entry.target: labels})
    parts = [
        open_table(path, header=not entry.columns, missing=entry.missing).table for path in paths
    ]
    table = pd.concat(parts, ignore_index=True)
    # The papers read an ARFF file's numbered labels as numbers.
    table = table.astype(dict.fromkeys(table.select_dtypes("category"), "int64"))
    if len(entry.columns) == table.shape[1]:
        table.columns = list(entry.columns)
    # Without a checksum, this is what shows a file that was cut short or exchanged.
    if len(table) != entry.rows or entry.target not in table:
        raise TabdistillError(
            f"{paths[0].name} should have {entry.rows:,} rows and the column {entry.target!r}, "
            f"and has {len(table):,} rows of {table.shape[1]} columns."
        )
    return table

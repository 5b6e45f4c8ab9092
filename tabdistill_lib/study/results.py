"""The results folder: four Parquet files, and study.json with the format, profile and checksums."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files import atomic_output
from tabdistill_lib.study.migration import from_format_1
from tabdistill_lib.study.record import Record

FORMAT_VERSION = 2
CELLS = "cells"  # the subfolder of the store
_INDEX = "study.json"
_TABLES = ("cells", "scores", "measures", "datasets")


class DamagedResultsError(TabdistillError):
    """The Parquet files are not the ones that study.json lists."""


def read_results(folder: str | Path) -> Record:
    """Open a study's results."""
    folder = Path(folder).expanduser()
    index = _read_index(folder)
    tables = {}
    for name in _TABLES:
        path = folder / f"{name}.parquet"
        if not path.exists() or _checksum(path.read_bytes()) != index["sha256"].get(path.name):
            raise DamagedResultsError(
                f"{path} is missing, damaged or from another run. Run the study again to write it."
            )
        tables[name] = pd.read_parquet(path)
    record = Record(index["profile"], **tables)
    return from_format_1(record) if index["format_version"] == 1 else record


def write_results(folder: Path, record: Record) -> None:
    contents = {
        f"{name}.parquet": getattr(record, name).to_parquet(index=False, compression="zstd")
        for name in _TABLES
    }
    for name, content in contents.items():
        with atomic_output(folder / name) as draft:
            draft.write_bytes(content)
    _write_index(folder, record.profile, {name: _checksum(c) for name, c in contents.items()})


@contextmanager
def claim_folder(folder: Path, profile: dict[str, Any]) -> Iterator[Record | None]:
    """Lock a folder that is new or this study's own, and yield its results if they are sound."""
    others = [path for path in folder.glob("*") if not path.name.startswith(".")]
    if others and not (folder / _INDEX).exists():
        raise TabdistillError(f"{folder} holds other files than a study. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        # The system frees it when its process ends, however that ends.
        lock = FileLock(folder / ".lock").acquire(blocking=False)
    except Timeout:
        raise TabdistillError(
            f"Another study is running in {folder}. Wait for it, or name another folder."
        ) from None
    with lock:
        yield _own_results(folder, profile)


def _own_results(folder: Path, profile: dict[str, Any]) -> Record | None:
    if not (folder / _INDEX).exists():
        _write_index(folder, profile, {})
    if (theirs := _read_index(folder)["profile"]["name"]) != profile["name"]:
        raise TabdistillError(
            f"{folder} holds the study {theirs!r}. Name another folder for {profile['name']!r}."
        )
    try:
        return read_results(folder)
    except DamagedResultsError:
        if any(folder.glob("*.parquet")) and not (folder / CELLS).exists():
            raise TabdistillError(
                f"The results in {folder} are damaged, and it has no cells to write them from. "
                "Restore them from a copy, or name a new folder."
            ) from None
        return None


def _read_index(folder: Path) -> dict[str, Any]:
    path = folder / _INDEX
    if not path.is_file():
        raise TabdistillError(f"{folder} holds no study: it has no {_INDEX}.")
    try:
        index = json.loads(path.read_bytes())
        version = index["format_version"]
    except (ValueError, KeyError, TypeError) as error:
        raise TabdistillError(f"{path} is damaged. Restore it from a copy.") from error
    if version not in range(1, FORMAT_VERSION + 1):
        raise TabdistillError(
            f"{folder} is in format {version}, and this release reads formats up to "
            f"{FORMAT_VERSION}. Upgrade tabdistill."
        )
    return index


def _write_index(folder: Path, profile: dict[str, Any], checksums: dict[str, str]) -> None:
    index = {"format_version": FORMAT_VERSION, "sha256": checksums, "profile": profile}
    with atomic_output(folder / _INDEX) as draft:
        draft.write_text(json.dumps(index, indent=1) + "\n", "utf-8")


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()

"""What is known of each table, read from catalog.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tabdistill_lib.errors import unknown_name


@dataclass(frozen=True)
class Copy:
    """A third party's copy that may stand in for the publisher's file, known by its checksum."""

    file: str
    sha256: str
    label: str
    caveat: str


@dataclass(frozen=True)
class Entry:
    name: str
    task: str
    target: str
    rows: int  # in all files together, those without a target included
    credit: str
    licence: str = "not recorded; see the source"
    files: Sequence[str] = ()  # the publisher's; each may also be stored with .gz
    sha256: Sequence[str] = ()  # of each file's unpacked bytes, where the publisher's are known
    copy: Copy | None = None
    uci: str | None = None  # "id/archive name"
    kaggle: str | None = None  # "owner/dataset"
    mirror: str | None = None  # a folder that serves each file with .gz
    part_of: str | None = None  # the full table, whose other fields this one takes
    made_from: str | None = None  # the table that this one is computed from, likewise
    columns: Sequence[str] = ()  # for files without a header
    missing: Sequence[str] = ()  # marks of a missing value in columns of text
    drop: Sequence[str] = ()  # row ids, and columns that give the target away
    person: str | None = None  # a dropped column that says whose each row is
    categories: Sequence[str] = ()  # columns whose integers are codes
    threshold: float | None = None  # the target becomes 1 at or above it, and 0 below
    test_rows: int | None = None  # a fifth if left out
    flaw: str = ""  # of the source, which we leave in
    official_split: bool = False  # the test rows are the last ones

    @property
    def folder(self) -> str:
        return self.made_from or self.name

    @property
    def source(self) -> str:
        """The page that a person fetches it from."""
        if self.uci:
            return f"https://archive.ics.uci.edu/dataset/{self.uci}"
        return f"https://www.kaggle.com/datasets/{self.kaggle}" if self.kaggle else str(self.mirror)


@cache
def entries() -> dict[str, Entry]:
    listed = tomllib.loads(Path(__file__).with_name("catalog.toml").read_text("utf-8"))
    found = {}
    for name, own in listed.items():
        fields = listed.get(own.get("part_of") or own.get("made_from"), {}) | own
        if "part_of" in own:
            fields |= {"files": (), "sha256": ()}
        if "copy" in fields:
            fields["copy"] = Copy(**fields["copy"])
        found[name] = Entry(name, **fields)
    return found


def find_entry(name: str) -> Entry:
    if name not in entries():
        raise unknown_name("dataset", name, entries())
    return entries()[name]


def dataset_names() -> list[str]:
    """Every name that `load_dataset` takes."""
    return list(entries())

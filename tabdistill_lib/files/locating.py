"""From what a user names to the files behind it, and their format."""

import glob
import os
import re
import shutil
import sys
import tempfile
import weakref
import zipfile
from pathlib import Path
from typing import IO, Any, Literal

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import suffixes

Format = Literal["text", "json", "arff", "sheet", "parquet", "feather"]

FORMATS: dict[str, Format] = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "sheet"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".feather", ".arrow", ".ipc"), "feather"),
    ".arff": "arff",
}
_OTHER_FORMATS = (
    *(".numbers", ".xml", ".html", ".pdf", ".pkl", ".npy", ".sav", ".dta", ".sas7bdat"),
    *(".7z", ".rar", ".tar", ".tgz"),
)
# A stream has no name, so its first bytes say what it is.
_SIGNATURES = {
    b"PAR1": ".parquet",
    b"ARROW1": ".feather",
    b"PK\3\4": ".zip",
    b"\x1f\x8b": ".gz",
    b"BZh9": ".bz2",
    b"\xfd7zXZ": ".xz",
    b"\x28\xb5\x2f\xfd": ".zst",
}


def names_files(source: object) -> bool:
    return isinstance(source, str | os.PathLike) or hasattr(source, "read")


class Files:
    """One file, or the parts of one table in their order. A stream is first saved to disk."""

    def __init__(self, source: Any) -> None:
        if not names_files(source):
            raise TabdistillError(
                f"Name a file, or give an open one; got a {type(source).__name__}."
            )
        self.folder: Path | None = None
        if hasattr(source, "read") or source == "-":
            self.name = (
                "standard input" if source == "-" else str(getattr(source, "name", "the stream"))
            )
            self.paths = [self._saved(sys.stdin.buffer if source == "-" else source)]
            self.originals = [Path(self.name)] if os.path.isfile(self.name) else []  # noqa: PTH113
            return
        path, self.name = Path(source).expanduser().absolute(), str(source)
        if path.exists() and not path.is_file() and not path.is_dir():
            with path.open("rb") as pipe:
                self.paths, self.originals = [self._saved(pipe)], []
            return
        self.originals = self.paths = [path]
        if path.is_dir() or (glob.has_magic(self.name) and not path.exists()):
            self.folder = next(each for each in (path, *path.parents) if each.is_dir())
            self.originals = self.paths = self._parts(path)

    @property
    def protected(self) -> list[Path]:
        """What no output may replace, or join."""
        return [*self.originals, Path(self.name)] if self.folder else self.originals

    @property
    def format(self) -> Format:
        kind, compression = suffixes(self.paths[0])
        found = FORMATS.get(kind, "parquet" if self.folder and not kind + compression else "text")
        if kind in _OTHER_FORMATS or (compression and found in ("sheet", "parquet", "feather")):
            raise TabdistillError(f"Save this {kind}{compression} file as .csv, .xlsx or .parquet.")
        return found

    def _parts(self, path: Path) -> list[Path]:
        assert self.folder is not None
        if (path / "_delta_log").is_dir():
            raise TabdistillError(
                f"{self.name} is a Delta table, whose files hold deleted rows too."
            )
        matched = map(Path, glob.glob(str(path), recursive=True)) if path != self.folder else [path]  # noqa: PTH207
        found = {
            file for each in matched for file in (each.rglob("*") if each.is_dir() else [each])
        }
        # Spark and Hive leave marks and checksums beside the parts.
        hidden = re.compile(r"(^|/)[._][^/=]*(/|$)")
        parts = [
            p
            for p in found
            if p.is_file() and not hidden.search(p.relative_to(self.folder).as_posix())
        ]
        tables = [part for part in parts if suffixes(part)[0] in FORMATS] or parts
        kinds = {FORMATS.get(suffixes(part)[0]) for part in tables}
        if len(kinds) != 1:
            what = "files of several formats" if kinds else "no files"
            raise TabdistillError(
                f"{self.name} is a folder or pattern with {what}. Name a file, or a pattern such "
                "as 'parts/*.parquet'."
            )
        # part-2 comes before part-10.
        return sorted(tables, key=lambda p: re.sub(r"\d+", lambda n: n[0].zfill(20), p.as_posix()))

    def _saved(self, stream: IO[Any]) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="tabdistill-"))
        weakref.finalize(self, shutil.rmtree, folder)
        with (path := folder / "table").open("wb+") as copy:
            while block := stream.read(2**22):
                copy.write(block.encode() if isinstance(block, str) else block)
            copy.seek(0)
            start = copy.read(8)
        suffix = next((own for mark, own in _SIGNATURES.items() if start.startswith(mark)), "")
        if suffix == ".zip" and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                suffix = ".xlsx" if "[Content_Types].xml" in archive.namelist() else suffix
        return path.rename(path.with_suffix(suffix))

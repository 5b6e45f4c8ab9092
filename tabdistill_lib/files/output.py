"""Where output may go, and how it gets there whole or not at all."""

import os
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path

import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import suffixes

PathLike = str | os.PathLike[str]
_TEXT = (".csv", ".tsv", ".txt", ".jsonl", ".ndjson")
_BINARY = (".parquet", ".pq", ".feather", ".arrow", ".xlsx")
# In a frame's `attrs`, which pandas hands on to its slices and copies.
_PERMISSIONS = "tabdistill_permissions"


def check_output(output: PathLike, inputs: Iterable[PathLike] = (), *, table: bool = True) -> None:
    """Refuse an output that cannot be written, or is one of `inputs` under any name.

    `table=False` skips the check of the format, for a report or a figure.
    """
    path = Path(output).expanduser()
    for source in (Path(source).expanduser() for source in inputs):
        if path.exists() and source.exists() and path.samefile(source):
            raise TabdistillError(f"The output {path} is the input file. Choose another name.")
        if source.is_dir() and path.resolve().is_relative_to(source.resolve()):
            raise TabdistillError(
                f"The output {path} would be a part of the input. Put it elsewhere."
            )
    folder = path.resolve().parent
    if path.exists() and not path.is_file():
        raise TabdistillError(f"The output {path} is a folder or a device. Name a file.")
    if not folder.is_dir():
        raise TabdistillError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise TabdistillError(f"Cannot write {path}: permission denied.")
    kind, compression = suffixes(path)
    if table and kind not in _TEXT + (() if compression else _BINARY):
        raise TabdistillError(
            f"Cannot tell a format from the name {path.name!r}. End it in .csv, .tsv or .jsonl "
            "(with .gz, .bz2, .xz, .zst or .zip if you like), .parquet, .feather or .xlsx."
        )


def free_name(path: PathLike) -> Path:
    """`path`, or if that is taken, the first of name-2, name-3, ... that is not."""
    first = Path(path)
    numbered = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    return next(each for each in chain([first], numbered) if not os.path.lexists(each))


def mark_if_private(table: pd.DataFrame, source: Path) -> None:
    """Have the table remember that not everyone may read its file."""
    mode = source.stat().st_mode
    if stat.S_ISREG(mode) and not mode & stat.S_IROTH:
        table.attrs[_PERMISSIONS] = table.attrs.get(_PERMISSIONS, 0o7777) & (mode | stat.S_IRWXU)


@contextmanager
def atomic_output(path: PathLike, made_from: pd.DataFrame | None = None) -> Iterator[Path]:
    """Yield a temporary path of the same name, which replaces `path` if the block succeeds.

    Nobody can read the result who could not read the file that `made_from` came from.
    """
    allowed = 0o7777 if made_from is None else made_from.attrs.get(_PERMISSIONS, 0o7777)
    check_output(path, table=False)
    final = Path(path).expanduser().resolve()
    try:
        with tempfile.TemporaryDirectory(dir=final.parent, prefix=".tabdistill-") as folder:
            draft = Path(folder) / Path(path).name
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.chmod((final if final.exists() else draft).stat().st_mode & allowed)
            draft.replace(final)
    except OSError as error:
        raise TabdistillError(f"Cannot write {path}: {error.strerror or error}.") from error

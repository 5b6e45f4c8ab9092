"""Where output may go, and how it gets there whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import suffixes

PathLike = str | os.PathLike[str]
TEXT_FORMATS = (".csv", ".tsv", ".txt")
PARQUET_FORMATS = (".parquet", ".pq")


def check_output(output: PathLike, inputs: Iterable[PathLike] = (), *, table: bool = True) -> None:
    """Refuse an output that cannot be written, or is one of `inputs` under any name.

    `table=False` skips the check of the format, for a report or a figure.
    """
    path = Path(output).expanduser()
    for source in (Path(source).expanduser() for source in inputs):
        if path.exists() and source.exists() and path.samefile(source):
            raise TabdistillError(f"The output {path} is the input file. Choose another name.")
    folder = path.resolve().parent
    if path.exists() and not path.is_file():
        raise TabdistillError(f"The output {path} is a folder or a device. Name a file.")
    if not folder.is_dir():
        raise TabdistillError(f"Cannot write {path}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise TabdistillError(f"Cannot write {path}: permission denied.")
    kind, compression = suffixes(path)
    if table and kind not in TEXT_FORMATS + (() if compression else (*PARQUET_FORMATS, ".xlsx")):
        raise TabdistillError(
            f"Cannot tell a format from the name {path.name!r}. End it in .csv or .tsv "
            "(with .gz, .bz2, .xz or .zip if you like), .parquet or .xlsx."
        )


@contextmanager
def atomic_output(path: PathLike) -> Iterator[Path]:
    """Yield a temporary path of the same name, which replaces `path` if the block succeeds."""
    check_output(path, table=False)
    final = Path(path).expanduser().resolve()
    try:
        with tempfile.TemporaryDirectory(dir=final.parent, prefix=".tabdistill-") as folder:
            draft = Path(folder) / Path(path).name
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if final.exists():
                shutil.copymode(final, draft)
            draft.replace(final)
    except OSError as error:
        raise TabdistillError(f"Cannot write {path}: {error.strerror or error}.") from error

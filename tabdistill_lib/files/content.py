"""A file's format, its size against the limits, and its text."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import charset_normalizer

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.options import option
from tabdistill_lib.tables import limits

COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK_BYTES = 2**24
# A longer list makes short Western files come out in some other code page.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def suffixes(path: Path) -> tuple[str, str]:
    """The format's suffix and the compression's: ('.csv', '.gz') for 'a.CSV.gz'."""
    last = path.suffix.lower()
    if last in COMPRESSORS or last == ".zip":
        return Path(path.stem).suffix.lower(), last
    return last, ""


def check_limits(rows: int = 0, columns: int = 0, memory: int = 0) -> None:
    """Refuse a file from what is known of it so far."""
    if rows > limits.MAX_ROWS:
        raise TabdistillError(f"It has more rows than the limit of {limits.MAX_ROWS:,}.")
    if columns > limits.MAX_COLUMNS:
        raise TabdistillError(f"It has {columns:,} columns. The limit is {limits.MAX_COLUMNS:,}.")
    if memory and memory > (free := limits.available_memory()):
        raise TabdistillError(
            f"Reading it needs at least {memory / 1e9:.1f} GB of memory, and {free / 1e9:.1f} GB "
            "is free. Split the file, or leave out columns."
        )


def read_bytes(path: Path) -> bytes:
    """The unpacked content. It is measured block by block, so an oversize file stops early."""
    check_limits(memory=4 * path.stat().st_size)
    content = io.BytesIO()
    lines = cells = 0
    with _unpacked(path) as stream:
        while block := stream.read(_BLOCK_BYTES):
            breaks = block.count(b"\n") or block.count(b"\r")
            if not breaks and len(block) == _BLOCK_BYTES:
                raise TabdistillError("It has a line of over 16 MB, so it is not a table.")
            lines += breaks
            cells += max(block.count(mark) for mark in b",;\t")
            content.write(block)
            check_limits(rows=lines - 1, memory=4 * content.tell() + 24 * cells)
    return content.getvalue()


def find_encoding(content: bytes) -> str:
    """The name of the codec that reads `content`, and writes it back the same way."""
    possible = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
    )
    # Its own ranking is made for prose, and takes a lone UTF-8 pound sign for Windows-1252.
    match = min(possible, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None:
        raise TabdistillError(
            "It is not text in UTF-8, UTF-16 or Windows-1252. If it is a table, name its "
            f"encoding, as in {option('encoding', 'cp1251')}."
        )
    return "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    compression = suffixes(path)[1]
    if compression != ".zip":
        with COMPRESSORS.get(compression, open)(path, "rb") as stream:
            yield stream
        return
    with zipfile.ZipFile(path) as archive:
        # macOS adds hidden files of its own to the archives that it makes.
        members = [
            member
            for member in archive.infolist()
            if not member.is_dir() and not Path(member.filename).name.startswith(".")
        ]
        if len(members) != 1:
            raise TabdistillError(f"It holds {len(members)} files. Unpack the one to read.")
        if members[0].flag_bits & 1:
            raise TabdistillError("It needs a password. Unpack it first.")
        check_limits(memory=4 * members[0].file_size)
        with archive.open(members[0]) as stream:
            yield stream

"""A file's size against the limits, and its bytes and text."""

import bz2
import codecs
import gzip
import lzma
import zipfile
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import webencodings

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.options import option
from tabdistill_lib.tables import limits


def _open_zstd(path: Path, mode: str) -> Any:
    return (pa.input_stream if "r" in mode else pa.output_stream)(path, compression="zstd")


COMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": _open_zstd,
}
BLOCK_BYTES, LONGEST_ROW = 2**23, 2**24
_FIRST_BLOCK_BYTES = 2**18


def suffixes(path: Path) -> tuple[str, str]:
    """The format's suffix and the compression's: ('.csv', '.gz') for 'a.CSV.gz'."""
    last = path.suffix.lower()
    if last in COMPRESSORS or last == ".zip":
        return Path(path.stem).suffix.lower(), last
    return last, ""


def check_limits(rows: int = 0, columns: int = 0, memory: float = 0) -> None:
    """Refuse to read a file whole, from what is known of it so far."""
    advice = "distill and compare take its path, and then read only a part."
    if rows > limits.MAX_ROWS:
        raise TabdistillError(f"It has more rows than the limit of {limits.MAX_ROWS:,}. {advice}")
    if columns > limits.MAX_COLUMNS:
        raise TabdistillError(f"It has {columns:,} columns. The limit is {limits.MAX_COLUMNS:,}.")
    if memory:
        limits.check_memory(memory, "Reading it", advice)


def count_lines(path: Path) -> tuple[int, int]:
    """Its lines, and its bytes when unpacked."""
    n_lines = n_bytes = 0
    with _unpacked(path) as stream:
        for block in iter(partial(stream.read, BLOCK_BYTES), b""):
            n_lines, n_bytes = (
                n_lines + (block.count(b"\n") or block.count(b"\r")),
                n_bytes + len(block),
            )
    return n_lines, n_bytes


class Text:
    """A file's text in blocks of whole lines, as UTF-8. A byte order mark outranks `encoding`."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self._path, self._named = path, encoding
        try:
            self._codec = codecs.lookup(encoding or "utf-8")
        except LookupError:
            raise TabdistillError(f"There is no encoding {encoding!r}. Try 'cp1252'.") from None
        with _unpacked(path) as stream:
            start = stream.read(3)
        # So that output carries the same mark.
        marks = {
            codecs.BOM_UTF8: "utf_8_sig",
            codecs.BOM_UTF16_LE: "utf_16",
            codecs.BOM_UTF16_BE: "utf_16",
        }
        self.output_encoding = marks.get(start) or marks.get(start[:2]) or self._codec.name

    def blocks(self) -> Generator[bytes, None, None]:
        rest, n_lines = b"", 0
        with _unpacked(self._path) as stream:
            sizes = (_FIRST_BLOCK_BYTES if at == 0 else BLOCK_BYTES for at in count())
            chunks = takewhile(bool, map(stream.read, sizes))
            try:
                known = webencodings.Encoding(self._codec.name, self._codec)
                for text in webencodings.iter_decode(chunks, known, errors="strict")[0]:
                    block = rest + text.encode()
                    end = (block.rfind(b"\n") + 1) or (block.rfind(b"\r", 0, -1) + 1)
                    if len(rest := block[end:]) > LONGEST_ROW:
                        raise TabdistillError("It has a line of over 16 MB, so it is not a table.")
                    if end:
                        n_lines += block.count(b"\n")
                        yield block[:end]
            except UnicodeDecodeError as error:
                raise self._refusal(error, n_lines) from None
        if rest:
            yield rest

    def _refusal(self, error: UnicodeDecodeError, n_lines: int) -> TabdistillError:
        before, after = error.object[: error.start], error.object[error.start : error.start + 40]
        line = before[-40:].rpartition(b"\n")[2] + after.splitlines()[0]
        number = n_lines + before.count(b"\n") + 1
        return TabdistillError(
            f"Line {number:,} is not {self._named or 'UTF-8'} text: "
            f"{line.decode(errors='replace')!r}. Name its encoding, as in "
            f"{option('encoding', 'cp1252')} for Western European Windows."
        )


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
        with archive.open(members[0]) as stream:
            yield stream

"""Cut delimited text into records, each a row as the file spells it, which may span lines."""

import csv
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.content import LONGEST_ROW
from tabdistill_lib.files.dialect import Dialect, doubled_quotes

_WITH_BACKSLASHES = r'(?:[^"\\]|\\.)*'


def records(blocks: Iterable[bytes], dialect: Dialect) -> Iterator[pa.Table]:
    """For each block: each `record`, its first `line`, and it again with `plain` quotes."""
    rest, first_line, has_backslashes = b"", 1, False
    for block in blocks:
        block, rest = rest + block, b""
        ends = _line_ends(block)
        spelt = plain = _cut(block, ends)
        starts = np.arange(len(ends) + 1)
        if b'"' in block:
            is_whole = _matches(plain, dialect.whole_row())
            if b'\\"' in block and not has_backslashes:
                has_backslashes = (
                    _matches(plain, dialect.whole_row(_WITH_BACKSLASHES)).sum() > is_whole.sum()
                )
            if has_backslashes:
                plain = pa.array(map(doubled_quotes, spelt.to_pylist()), pa.string())
                is_whole = _matches(plain, dialect.whole_row())
            starts = _record_starts(plain, np.flatnonzero(~is_whole), dialect, first_line)
            if len(starts) <= len(ends):
                rest = block[np.r_[0, ends][starts[-1]] :]
                spelt, plain = (_joined(lines, starts) for lines in (spelt, plain))
        yield pa.table({"line": first_line + starts[:-1], "record": spelt, "plain": plain})
        first_line += starts[-1]
        if len(rest) > LONGEST_ROW:
            break
    if rest:
        raise _unclosed(first_line)


def _line_ends(block: bytes) -> np.ndarray:
    characters = np.frombuffer(block, np.uint8)
    is_end = characters == 10
    if b"\r" in block:
        is_end |= (characters == 13) & ~np.r_[is_end[1:], False]
    is_end[-1] = True
    return np.flatnonzero(is_end) + 1


def _cut(block: bytes, ends: np.ndarray) -> pa.Array:
    offsets = pa.py_buffer(np.r_[0, ends].astype(np.int32))
    return pa.StringArray.from_buffers(len(ends), offsets, pa.py_buffer(block))


def _joined(lines: pa.Array, starts: np.ndarray) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(pa.array(starts, pa.int32()), lines), "")


def _matches(lines: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(lines, pattern).to_numpy(zero_copy_only=False)


def _record_starts(
    lines: pa.Array, odd: np.ndarray, dialect: Dialect, first_line: int
) -> np.ndarray:
    """The first line of each record, and then that of one which is still open, or else the end."""
    is_start, texts, past = (
        np.ones(len(lines) + 1, dtype=bool),
        lines.to_pylist() if len(odd) else [],
        0,
    )
    for at in odd.tolist():
        if at < past:
            continue
        # A quote that is still open swallows the empty line at the end too.
        reader = dialect.reader(
            texts[i] if i < len(texts) else "" for i in range(at, len(texts) + 1)
        )
        next(reader)
        if (past := at + reader.line_num) > len(texts):
            return np.flatnonzero(is_start[: at + 1])
        if reader.line_num > 1:
            # Only here can a stray quote swallow rows, so only here is parsing strict.
            try:
                next(dialect.reader(texts[at:past], strict=True))
            except csv.Error:
                raise _unclosed(first_line + at) from None
        is_start[at + 1 : past] = False
    return np.flatnonzero(is_start)


def _unclosed(line: int) -> TabdistillError:
    return TabdistillError(
        f"A quote that opens in the row at line {line:,} is not closed. Close or remove it."
    )

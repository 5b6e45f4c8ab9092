"""Write a data frame, or rows of cells, in the format that the output's name asks for."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import feather

from tabdistill_lib.errors import TabdistillError, TabdistillWarning
from tabdistill_lib.files.content import COMPRESSORS, suffixes
from tabdistill_lib.files.dialect import Dialect
from tabdistill_lib.files.formulas import is_formula
from tabdistill_lib.files.locating import FORMATS
from tabdistill_lib.files.options import counted
from tabdistill_lib.files.output import PathLike, atomic_output, check_output
from tabdistill_lib.files.pruning import pruned
from tabdistill_lib.files.sheet_writing import as_json, cell_text, write_sheet
from tabdistill_lib.tables.arrow import column_names, to_arrow
from tabdistill_lib.tables.containers import Container

_ROWS_AT_ONCE = 10_000


def write_table(frame: pd.DataFrame, output: PathLike) -> None:
    """Write `frame`, without its index, as CSV, TSV, JSON Lines, Parquet, Feather or xlsx.

    In CSV and TSV, text that a spreadsheet would run as a formula gets a leading apostrophe, and
    a warning counts those cells.
    """
    for note in write_rows(frame, output):
        warnings.warn(note, TabdistillWarning, stacklevel=2)


def write_rows(frame: pd.DataFrame, output: PathLike) -> list[str]:
    """As `write_table`. This and the functions below return what the user should be told."""
    check_output(output)
    frame = container.frame() if (container := Container.of(frame)) else frame
    with atomic_output(output, made_from=frame) as draft:
        return write_frame(frame, [str(name) for name in frame.columns], draft, Dialect())


def write_frame(
    frame: pd.DataFrame, header: Sequence[Any] | None, path: Path, dialect: Dialect
) -> list[str]:
    kind = FORMATS[suffixes(path)[0]]
    if kind in ("parquet", "feather"):
        write_arrow(to_arrow(frame), path)
        return []
    if kind == "json":
        names = column_names([str(name) for name in frame.columns])
        with text_output(path, "utf_8") as stream:
            stream.writelines(
                as_json(dict(zip(names, row, strict=True))) + "\n" for row in _frame_rows(frame)
            )
        return []
    top = [] if header is None else [header]
    return write_cells(chain(top, _frame_rows(frame)), len(top) + len(frame), path, dialect)


def write_arrow(table: pa.Table, path: Path) -> None:
    is_parquet = FORMATS[suffixes(path)[0]] == "parquet"
    (pq.write_table if is_parquet else feather.write_feather)(pruned(table), path)


def write_cells(
    rows: Iterable[Sequence[Any]], count: int, path: Path, dialect: Dialect
) -> list[str]:
    if suffixes(path)[0] == ".xlsx":
        write_sheet(rows, count, path)
        return []
    n_defused = 0

    def text(value: Any) -> str:
        nonlocal n_defused
        if isinstance(value, float):
            return repr(float(value)).replace(".", dialect.decimal)
        if isinstance(value, str) and is_formula(value):
            n_defused += 1
            return "'" + value
        if isinstance(value, pd.Timestamp) and value.tzinfo is None:
            return str(value)
        return str(value) if getattr(value, "tzinfo", None) else cell_text(value)

    with text_output(path, dialect.encoding) as stream:
        # The csv module quotes a lone CR only if it is part of the line end that it was given.
        line = io.StringIO()
        writer = csv.writer(line, delimiter=output_separator(path, dialect), lineterminator="\r\n")
        for row in rows:
            writer.writerow([text(value) for value in row])
            stream.write(line.getvalue()[:-2] + "\n")
            line.seek(0)
            line.truncate()
    note = (
        f"Put an apostrophe before {counted(n_defused, 'cell')} that a spreadsheet would run as a "
        "formula. Parquet and xlsx keep such text as it is."
    )
    return [note] * bool(n_defused)


def output_separator(path: Path, dialect: Dialect) -> str:
    by_format = {".tsv": "\t", ".csv": dialect.csv_separator}
    return by_format.get(suffixes(path)[0]) or dialect.separator


@contextmanager
def text_output(path: Path, encoding: str) -> Iterator[IO[str]]:
    compression = suffixes(path)[1]
    with ExitStack() as stack:
        if compression == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED))
            binary = archive.open(path.stem, "w", force_zip64=True)
        else:
            binary = COMPRESSORS.get(compression, open)(path, "wb")
        try:
            yield stack.enter_context(io.TextIOWrapper(binary, encoding, newline=""))
        except UnicodeEncodeError as error:
            raise TabdistillError(
                f"{error.object[error.start]!r} cannot be written in the encoding {encoding}. "
                "Write .xlsx or .parquet."
            ) from None


def _frame_rows(frame: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """Rows of plain Python values, with None for a missing one."""
    columns = [_plain(column) for _, column in frame.items()]
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        parts = [column.iloc[start : start + _ROWS_AT_ONCE] for column in columns]
        yield from zip(
            *(
                [
                    None if absent else value.item() if isinstance(value, np.generic) else value
                    for value, absent in zip(part.tolist(), part.isna().tolist(), strict=True)
                ]
                for part in parts
            ),
            strict=True,
        )


def _plain(column: pd.Series) -> pd.Series:
    if pd.api.types.is_datetime64_dtype(column.dtype):
        dates = column.dropna()
        return column.dt.date if dates.eq(dates.dt.normalize()).all() else column
    # Widened directly, the float32 nearest to 0.1 would be written as 0.10000000149.
    return column.astype(str).astype(float) if column.dtype == np.float32 else column

"""The formats whose columns come typed: Parquet, Feather, JSON Lines and ARFF."""

import re
from collections.abc import Iterator
from pathlib import Path

import arff
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
from pyarrow import json

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.columns import type_column
from tabdistill_lib.files.content import LONGEST_ROW, Text
from tabdistill_lib.files.locating import Files
from tabdistill_lib.files.options import ReadOptions

_CELLS_AT_ONCE = 2_500_000
_DATE_ATTRIBUTE = re.compile(r"""(?im)^(\s*@attribute\s+(?:'.*?'|".*?"|\S+)\s+)date\b.*$""")


def arrow_dataset(files: Files) -> ds.Dataset:
    """With every column that any part has, and those that Hive keeps in folders' names."""
    # In nanoseconds, Spark's timestamps would wrap round after the year 2262.
    reading = ds.ParquetReadOptions(coerce_int96_timestamp_unit="us")
    scanning = ds.ParquetFragmentScanOptions(
        use_buffered_stream=True, buffer_size=2**20, pre_buffer=False
    )
    how = {
        "format": ds.ParquetFileFormat(reading, scanning) if files.format == "parquet" else "ipc"
    }
    if files.folder:
        how |= {"partitioning": "hive", "partition_base_dir": str(files.folder)}
    paths = [str(path) for path in files.paths]
    found = ds.dataset(paths, **how)
    schemas = [found.schema, *(part.physical_schema for part in found.get_fragments())]
    if len(paths) == 1:
        return found
    return ds.dataset(paths, pa.unify_schemas(schemas, promote_options="permissive"), **how)


def fragment_batches(fragment: ds.Fragment, schema: pa.Schema) -> Iterator[pa.Table]:
    how = {"batch_size": _CELLS_AT_ONCE // len(schema), "batch_readahead": 1, "use_threads": False}
    # An index that pandas saved is data only if it has a name.
    kept = [at for at, name in enumerate(schema.names) if not name.startswith("__index_level_")]
    for batch in fragment.to_batches(schema, **how):
        yield pa.table(batch).replace_schema_metadata(schema.metadata).select(kept)


def json_batches(path: Path, options: ReadOptions) -> Iterator[pa.Table]:
    how = json.ReadOptions(block_size=2 * LONGEST_ROW, use_threads=False)
    for block in Text(path, options.encoding).blocks():
        try:
            if block.strip():
                yield json.read_json(pa.BufferReader(block), how)
        except pa.ArrowInvalid as error:
            raise TabdistillError(
                f"It must be JSON Lines: an object a line, and one type for each key ({error})."
            ) from error


def arff_batches(path: Path, options: ReadOptions) -> Iterator[pa.Table]:
    """A nominal attribute becomes a category."""
    text = b"".join(Text(path, options.encoding).blocks()).decode()
    try:
        # The parser knows no dates, and wants a space before a list of labels.
        spaced = re.sub(r"(?im)^(\s*@attribute\s+[^\s{'\"]+)\{", r"\1 {", text)
        read = arff.loads(_DATE_ATTRIBUTE.sub(r"\1string", spaced))
    except arff.ArffException as error:
        raise TabdistillError(f"It is not valid ARFF. {error}") from error
    dated = {
        match[1].split(maxsplit=1)[1].strip().strip("'\"")
        for match in _DATE_ATTRIBUTE.finditer(text)
    }
    columns = {}
    for (name, kind), values in zip(
        read["attributes"], zip(*read["data"], strict=True), strict=False
    ):
        if isinstance(kind, list):
            labels = pd.Categorical(values, list(dict.fromkeys(kind)))
            are_whole = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", str(label)) for label in kind)
            columns[name] = pa.array(labels.rename_categories(int) if are_whole else labels)
        elif name in dated:
            cells = pa.chunked_array([[value or "" for value in values]])
            columns[name] = pa.array(
                pd.Series(type_column(name, cells, np.arange(len(cells)), options).values)
            )
        else:
            columns[name] = column = pa.array(
                values, pa.string() if kind == "STRING" else pa.float64()
            )
            if kind != "STRING" and all(
                v is None or (v % 1 == 0 and abs(v) < 2**53) for v in values
            ):
                columns[name] = column.cast(pa.int64())
    yield pa.table(columns)

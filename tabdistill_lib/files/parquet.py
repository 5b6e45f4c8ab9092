"""Read and write Parquet, whose columns come typed."""

import json
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import column_names
from tabdistill_lib.files.content import check_limits

# Metadata that says how to read the columns.
_LAYOUTS = (b"pandas", b"geo")


def read_parquet(path: Path) -> tuple[pd.DataFrame, pa.Table]:
    """The table in the types that the other formats give, and as it is stored."""
    with pq.ParquetFile(path) as file:
        about = file.metadata
        unpacked = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        cells = about.num_rows * about.num_columns
        check_limits(about.num_rows, about.num_columns, 2 * max(unpacked, 8 * cells))
        stored = file.read()
    if not cells:
        raise TabdistillError("It has no rows.")
    # An index that pandas saved is data only if it has a name.
    kept = [at for at, n in enumerate(stored.column_names) if not n.startswith("__index_level_")]
    stored = stored.select(kept)
    names = column_names(stored.column_names)
    return pd.DataFrame(dict(zip(names, map(_series, stored.columns), strict=True))), stored


def write_parquet(table: pa.Table, path: Path) -> None:
    """With nothing of any other rows, such as the labels that only they have."""
    columns = [_own_labels_only(column) for column in table.columns]
    fields = [field.with_type(c.type) for field, c in zip(table.schema, columns, strict=True)]
    # Other programs' metadata describes the table that these rows were taken from.
    kept = {key: text for key, text in (table.schema.metadata or {}).items() if key in _LAYOUTS}
    if b"pandas" in kept:
        kept[b"pandas"] = json.dumps(json.loads(kept[b"pandas"]) | {"attributes": {}}).encode()
    pq.write_table(pa.table(columns, schema=pa.schema(fields, kept)), path)


def _own_labels_only(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    if not pa.types.is_dictionary(column.type):
        return column.cast(_without_dictionaries(column.type))
    whole = column.unify_dictionaries().combine_chunks()
    used = whole.indices.unique().drop_null().sort()
    places = pc.index_in(whole.indices, used).cast(column.type.index_type)
    labels = whole.dictionary.take(used)
    return pa.DictionaryArray.from_arrays(places, labels, ordered=column.type.ordered)


def _without_dictionaries(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    inner = [kind.field(at) for at in range(kind.num_fields)]
    plain = [field.with_type(_without_dictionaries(field.type)) for field in inner]
    if plain == inner:
        return kind
    if pa.types.is_map(kind):
        return pa.map_(*plain[0].type)
    return pa.struct(plain) if pa.types.is_struct(kind) else pa.large_list(plain[0])


def _series(column: pa.ChunkedArray) -> pd.Series:
    kind = column.type
    if pa.types.is_decimal(kind):
        # Through text, which rounds correctly. Whole decimals are often long ids.
        text = column.cast(pa.string())
        if kind.scale:
            return text.cast(pa.float64()).to_pandas()
        try:
            return _series(text.cast(pa.int64()))
        except pa.ArrowInvalid:
            return text.to_pandas()
    if column.null_count and (pa.types.is_integer(kind) or pa.types.is_boolean(kind)):
        filler = False if pa.types.is_boolean(kind) else 0
        whole = pd.Series(pd.array(column.fill_null(filler).to_numpy()))
        return whole.mask(column.is_null().to_numpy())
    series = column.to_pandas(date_as_object=False)
    is_date = pa.types.is_date(kind) or pa.types.is_timestamp(kind)
    if is_date and series.dropna().dt.year.between(1678, 2261).all():
        return series.dt.as_unit("ns")
    return series.where(series.notna(), float("nan")) if series.dtype == object else series

"""Read Parquet, whose columns come typed."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files.cells import column_names
from tabdistill_lib.files.content import check_limits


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

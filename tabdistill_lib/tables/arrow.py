"""Between Arrow tables and data frames, keeping long integers and far dates as they are."""

import unicodedata

import pandas as pd
import pyarrow as pa

from tabdistill_lib.errors import TabdistillError


def from_arrow(table: pa.Table) -> pd.DataFrame:
    columns = {}
    for name, column in zip(column_names(table.column_names), table.columns, strict=True):
        try:
            columns[name] = _series(column)
        except (ValueError, OverflowError, pa.ArrowNotImplementedError) as error:
            raise TabdistillError(f"Column {name!r} holds what pandas cannot: {error}.") from error
    return pd.DataFrame(columns, copy=False)


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    names = [str(name) for name in frame.columns]
    frame = frame.set_axis(names if len(set(names)) == len(names) else column_names(names), axis=1)
    frame.attrs = {}
    for name, column in frame.items():
        if isinstance(column.dtype, pd.SparseDtype):
            frame[name] = column = column.sparse.to_dense()
        try:
            pa.array(column if column.dtype.kind in "Oc" else column[:0], from_pandas=True)
        except (pa.ArrowException, OverflowError):
            # A column has one type, and only text holds a mix of words and numbers.
            frame[name] = column.astype(object).map(str, na_action="ignore")
    return pa.Table.from_pandas(frame, preserve_index=False)


def column_names(labels: list[str]) -> list[str]:
    """Distinct names, in pandas' style: 'Unnamed: 0' for a blank, 'x.1' for a second 'x'."""
    wanted = [
        unicodedata.normalize("NFC", label.strip()) or f"Unnamed: {place}"
        for place, label in enumerate(labels)
    ]
    reserved = set(wanted)
    copies: dict[str, int] = {}
    names = []
    for label in wanted:
        name = label
        while label in copies and name in reserved:
            copies[label] += 1
            name = f"{label}.{copies[label]}"
        copies.setdefault(label, 0)
        reserved.add(name)
        names.append(name)
    return names


def _series(column: pa.ChunkedArray) -> pd.Series:
    kind = column.type
    if pa.types.is_dictionary(kind) and pa.types.is_unsigned_integer(kind.index_type):  # polars'
        return _series(column.cast(pa.dictionary(pa.int32(), pa.string(), kind.ordered)))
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
    if is_date and (
        pd.isna(series.min()) or 1678 <= series.min().year <= series.max().year <= 2261
    ):
        return series.dt.as_unit("ns")
    return series.where(series.notna(), float("nan")) if series.dtype == object else series

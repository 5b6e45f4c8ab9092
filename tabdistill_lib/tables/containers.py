"""Give back the sort of table that came in: polars for polars, and Arrow for Arrow."""

from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import pandas as pd
import pyarrow as pa

from tabdistill_lib.tables.arrow import column_names, from_arrow, to_arrow


@dataclass(frozen=True)
class Container:
    """A table of another library, with its rows or without them."""

    stored: pa.Table
    backend: Any

    @classmethod
    def of(cls, table: Any) -> "Container | None":
        """None for pandas and NumPy, and for what is no table."""
        if isinstance(table, pd.DataFrame):
            return None
        table = pa.table(table) if isinstance(table, pa.RecordBatch) else table
        frame = nw.from_native(table, pass_through=True)
        frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
        return (
            cls(frame.to_arrow(), frame.implementation) if isinstance(frame, nw.DataFrame) else None
        )

    def frame(self) -> pd.DataFrame:
        return from_arrow(self.stored)

    def emptied(self) -> "Container":
        return Container(self.stored.schema.empty_table(), self.backend)

    def restore(self, rows: pd.DataFrame, changed: object = None) -> Any:
        """The stored rows at the index of `rows` or, if emptied, `rows` in the stored types."""
        place_of = {name: at for at, name in enumerate(column_names(self.stored.column_names))}
        own, fields, columns = to_arrow(rows), [], []
        for field, column in zip(own.schema, own.columns, strict=True):
            if field.name in place_of and field.name != changed:
                at = place_of[field.name]
                stored, field = self.stored.column(at), self.stored.field(at)
                column = (
                    stored.take(rows.index.to_numpy()) if len(stored) else _as(column, stored.type)
                )
            # The stored field's metadata is what tells polars an Enum.
            fields.append(field if field.type == column.type else pa.field(field.name, column.type))
            columns.append(column)
        return Container(pa.table(columns, schema=pa.schema(fields)), self.backend).native()

    def native(self) -> Any:
        return nw.from_arrow(self.stored, backend=self.backend).to_native()


def _as(column: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray:
    if column.null_count == len(column):
        return pa.chunked_array([pa.nulls(len(column), kind)])
    try:
        return column.cast(kind)
    except pa.ArrowException:  # new identifiers need not fit the type of the real ones
        return column

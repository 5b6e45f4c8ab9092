"""Whatever a user passes as a table, as a DataFrame, and its columns by position."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.tables.containers import Container
from tabdistill_lib.tables.limits import check_memory, check_shape


def as_frame(table: Any) -> pd.DataFrame:
    if container := Container.of(table):
        check_shape(*container.stored.shape)
        table = container.frame()
    if sparse.issparse(table):
        check_shape(*table.shape)
        check_memory(8 * np.prod(table.shape, dtype=float), "A dense copy", "Use fewer columns.")
        table = table.toarray()
    if isinstance(table, list):
        table = pd.DataFrame(table)
    elif isinstance(table, np.ndarray) and (table.ndim == 2 or table.dtype.names):
        check_shape(len(table), table.shape[-1] if table.ndim == 2 else 1)
        table = pd.DataFrame(table)
    if not isinstance(table, pd.DataFrame):
        raise TabdistillError(
            f"The table must be a data frame or a 2-D array, not this {type(table).__name__}."
            " To read a file, use read_table."
        )
    check_shape(*table.shape)
    if not len(table):
        raise TabdistillError("The table has no rows.")
    for name, dtype in table.dtypes.items():
        if isinstance(dtype, np.dtype) and not dtype.isnative:
            raise TabdistillError(
                f"Column {name!r} has another machine's byte order, from which pandas cannot take "
                f"rows. Convert it with astype({dtype.name!r})."
            )
    return table


def names_a_column(target: object) -> bool:
    """As against being the labels themselves."""
    return (
        isinstance(target, Hashable)
        and not isinstance(target, range)
        and not hasattr(target, "to_pandas")
    )


def with_labels(frame: pd.DataFrame, labels: Any) -> pd.DataFrame:
    if hasattr(labels, "to_pandas"):  # polars and Arrow
        labels = labels.to_pandas()
    if np.ndim(labels) == 2 and np.shape(labels)[1] == 1:
        labels = pd.DataFrame(labels).iloc[:, 0]
    if np.ndim(labels) != 1 or len(labels) != len(frame):
        raise TabdistillError(
            f"The target must be one column's name, or one label for each of {len(frame):,} rows; "
            f"it has shape {np.shape(labels)}."
        )
    column = pd.Series(labels)
    name = "target" if column.name is None else column.name
    joined = frame.copy(deep=False)
    joined.insert(frame.shape[1], name, column.array, allow_duplicates=True)
    return joined


def find_column(table: pd.DataFrame, name: Hashable, role: str = "target column") -> int:
    """The position of the one column called `name`."""
    labels = enumerate(table.columns)
    positions = [at for at, label in labels if label is not pd.NA and label == name]
    if not positions:
        raise unknown_name(role, name, table.columns)
    if len(positions) > 1:
        raise TabdistillError(
            f"{len(positions)} columns are named {name!r}, so the {role} is ambiguous. "
            "Rename all but one."
        )
    return positions[0]


def without_columns(table: pd.DataFrame, positions: Collection[int]) -> pd.DataFrame:
    """The table less some columns, by position since names may repeat. Shares the data."""
    others = {at: table.iloc[:, at].array for at in range(table.shape[1]) if at not in positions}
    rest = pd.DataFrame(others, index=table.index, copy=False)
    rest.attrs = table.attrs
    return rest.set_axis(table.columns.delete(list(positions)), axis="columns", copy=False)

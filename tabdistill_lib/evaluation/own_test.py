"""Check the test rows that a user brings."""

import numpy as np
import pandas as pd

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.tables.frames import find_column
from tabdistill_lib.tables.labelled import LabelledTable
from tabdistill_lib.tables.target import has_target

# Rows that went through a text file on their way still count as the same.
_DECIMALS = 5


def checked_test_rows(table: LabelledTable, test: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The rows that have a target, with their columns in the table's order, and their positions."""
    if not isinstance(test, pd.DataFrame):
        raise TabdistillError(f"The test table must be a DataFrame, not {type(test).__name__}.")
    columns = table.rows.columns
    if not test.columns.equals(columns):
        if missing := [name for name in columns if name not in test.columns]:
            raise TabdistillError(f"The test table lacks the column {missing[0]!r}.")
        test = test.iloc[:, [find_column(test, name, "test column") for name in columns]]
    positions = np.flatnonzero(has_target(table.target_of(test)))
    if not len(positions):
        raise TabdistillError(f"No test row has a value for the target {table.target.name!r}.")
    test = test.iloc[positions]
    labels = table.labels_of(test)
    if table.target.classes and (labels < 0).mean() > 0.5:
        example = test.iloc[labels < 0, table.target_position].tolist()[0]
        raise TabdistillError(
            f"Most test rows have a class that the table lacks, such as {example!r}; "
            f"the table's commonest is {table.target.classes[0]!r}."
        )
    _refuse_training_rows(table, test, labels)
    return test, positions


def _refuse_training_rows(table: LabelledTable, test: pd.DataFrame, labels: np.ndarray) -> None:
    """Fresh rows repeat the table's about as often as those repeat each other. No more may."""
    ours = pd.Series(table.encode(table.rows).hashes(table.labels, _DECIMALS))
    theirs = table.encode(test).hashes(labels, _DECIMALS)
    n_shared, by_chance = np.isin(theirs, ours).sum(), ours.duplicated(keep=False).mean()
    expected_new = len(test) * (1 - by_chance)
    is_the_table = np.array_equal(np.sort(theirs), np.sort(ours))
    if is_the_table or len(test) - n_shared < min(
        expected_new / 2, expected_new - 3 * expected_new**0.5
    ):
        raise TabdistillError(
            f"{n_shared:,} of the {len(test):,} test rows are rows of the training table, so they "
            "would flatter every score. Give other rows, or none: a fifth is then held out."
        )

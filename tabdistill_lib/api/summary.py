"""The closing summary. Users' text is quoted, so that it cannot steer a terminal."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from tabdistill_lib.methods.base import Distiller, Synthesizer
from tabdistill_lib.methods.result import Result
from tabdistill_lib.tables.labelled import LabelledTable

_MOST_LISTED = 12


def summarise(
    table: LabelledTable,
    small: Result[pd.DataFrame],
    method: Distiller,
    n_usable: int | None = None,
) -> str:
    """Rows in and out, the task, class shares, and the columns that were not used."""
    n_rows, sort = len(small.rows), "real" if method.real_rows else "made-up"
    lines = [
        f"Rows: {table.n_given:,} in, {n_rows:,} out ({_share(n_rows / table.n_given)}), "
        f"{sort} rows by {method.traits.name}"
    ]
    if left_out := table.n_given - (n_usable or len(table)):
        lines.append(
            f"Left out: {left_out:,} rows without a target"
            + " or of weight 0" * (table.weights is not None)
        )
    lines.append(task_line(table))
    if table.target.classes:
        lines += _class_lines(table, table.labels_of(small.rows), small.weights)
    if small.weights is not None:
        lines.append(
            f"Weights: {method.weights!r}, from {small.weights.min():,.1f} to "
            f"{small.weights.max():,.1f}, and {small.weights.sum():,.0f} in all. Pass them as "
            "sample_weight, and not as a feature."
        )
    lines.append(f"Columns not used: {', '.join(table.unused) or 'none'}")
    if isinstance(method, Synthesizer):
        copied = ", ".join(map(repr, method.decoder_.copied_labels))
        lines.append(f"Columns whose real labels are copied: {copied or 'none'}")
    elif any(survey.is_personal for survey in table.surveys):
        lines.append(
            "These are real rows, so they name real people. Drop a column to leave it out."
        )
    return "\n".join([*lines, *small.notes])


def task_line(table: LabelledTable) -> str:
    target = table.target
    line = f"Task: {target.task} of {target.name!r}"
    if target.could_be_either:
        other = "regression" if target.classes else "classification"
        line += f" (inferred; set the task to {other} if you meant that)"
    return line


def _class_lines(table: LabelledTable, kept: np.ndarray, weights: np.ndarray | None) -> list[str]:
    classes = table.target.classes
    before = np.bincount(table.labels, table.weights) / table.total_weight
    after = np.bincount(kept, weights, len(classes))
    after = after / after.sum()
    shares = (
        f"{c!r} {_share(b)} -> {_share(a)}" for c, b, a in zip(classes, before, after, strict=True)
    )
    lines = [f"Class shares{'' if weights is None else ', weighted'}: {_listed(shares)}"]
    if lost := [repr(label) for label, share in zip(classes, after, strict=True) if not share]:
        lines.append(f"Classes without a row: {_listed(lost)}")
    return lines


def _share(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 or not share else f"{100 * share:.2g}%"


def _listed(items: Iterable[str]) -> str:
    every = list(items)
    more = len(every) - _MOST_LISTED
    return ", ".join(every[:_MOST_LISTED]) + (f", and {more:,} more" if more > 0 else "")

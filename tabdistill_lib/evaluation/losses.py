"""What a small table loses beside the full one, as a share of the full table's score."""

from collections.abc import Mapping, Sequence

import numpy as np

from tabdistill_lib.errors import unknown_name
from tabdistill_lib.metrics.prediction import (
    CLASSIFICATION_METRICS,
    LOWER_IS_BETTER,
    REGRESSION_METRICS,
)
from tabdistill_lib.tables.labelled import LabelledTable
from tabdistill_lib.tables.target import rare_classes


def deciding_metrics(table: LabelledTable, metric: str | None = None) -> tuple[str, ...]:
    """The metrics whose worst loss decides: `metric`, or else those that suit the table.

    AUROC alone forgives a model that confuses many classes, so accuracy counts too. Accuracy does
    not see a rare class, so there average precision does.
    """
    task, known = table.target.task, list(REGRESSION_METRICS)
    usual: tuple[str, ...] = ("r2",)
    if table.target.classes:
        known, usual = (
            [*CLASSIFICATION_METRICS, "average_precision", "log_loss"],
            ("accuracy", "auroc"),
        )
        if rare_classes(table.labels, table.weights):
            usual = (*usual[len(table.target.classes) == 2 :], "average_precision")
    if metric is None:
        return usual
    if metric not in known:
        raise unknown_name(f"{task} metric", metric, known)
    return (metric,)


def relative_loss(metric: str, small: float, full: float) -> float:
    """Positive when the small table is worse. NaN if the full score is not above zero."""
    worse_by = small - full if metric in LOWER_IS_BETTER else full - small
    return worse_by / full if full > 0 else np.nan


def worst_loss(
    metrics: Sequence[str], small: Mapping[str, float], full: Mapping[str, float]
) -> float:
    """The largest relative loss among the metrics that have one."""
    return float(np.fmax.reduce([relative_loss(each, small[each], full[each]) for each in metrics]))

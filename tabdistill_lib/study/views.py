"""One part of a study as frames to analyse. A cell that failed stays in them, as NaN."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tabdistill_lib.metrics.prediction import (
    CLASSIFICATION_METRICS,
    LOWER_IS_BETTER,
    RARE_CLASS_METRICS,
    REGRESSION_METRICS,
)
from tabdistill_lib.study.record import TABLE_NOT_MADE, Record

# Each pair gives every table one score, whatever its task.
ACCURACY_OR_R2, AUROC_OR_R2 = ("accuracy", "r2"), ("auroc", "r2")

Parts = str | tuple[str, ...]

_TABLE = ["dataset", "method", "variant", "ratio", "seed"]
_METRICS = pd.DataFrame(
    [("classification", metric) for metric in CLASSIFICATION_METRICS + RARE_CLASS_METRICS]
    + [("regression", metric) for metric in REGRESSION_METRICS],
    columns=["task", "metric"],
)


def pick(frame: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The lines whose columns hold the given value, or one of the given values."""
    for column, values in wanted.items():
        frame = frame[frame[column].isin(values if isinstance(values, list | tuple) else [values])]
    return frame


@lru_cache(maxsize=32)
def scores(record: Record, part: Parts, tuned_on_test: bool = False) -> pd.DataFrame:
    """A line for each table, learner and metric, in points (hundredths) but for the MSE.

    `value` is the test score of the setting that validation rows chose or, `tuned_on_test`, the
    grid's best. `spread` is the standard deviation over the grid. `loss` is how much worse than
    `full` it is, `relative_loss` that as a percentage of `full`, and `lead` how much better than
    `random`.
    """
    if not isinstance(part, str):
        return pd.concat([scores(record, each, tuned_on_test) for each in part], ignore_index=True)
    points, names = pick(record.scores, part=part), ["key", "metric"]
    sign = np.where(points["metric"].isin(LOWER_IS_BETTER), -1, 1)
    points = points.assign(good=sign * points["test"])
    grids = points.groupby(names)
    is_best = points["good"] == grids["good"].transform("max")
    chosen = points[is_best if tuned_on_test else points["chosen"].astype(bool)]
    values = chosen.drop_duplicates(names).set_index(names)[["test", "settings"]]
    values = values.assign(spread=grids["test"].std(ddof=0)).rename(columns={"test": "value"})
    lines = _named(record, pick(_tried(record, part), kind="score"))
    lines = lines[["part", *_TABLE, "label", "task", "learner", "scaled", "seconds", "key"]]
    asked = _METRICS[
        ~_METRICS["metric"].isin(set(RARE_CLASS_METRICS) - set(points["metric"].unique()))
    ]
    lines = lines.merge(asked).merge(values.reset_index(), how="left", on=names)
    lines[["value", "spread"]] = (
        lines[["value", "spread"]]
        .astype(float)
        .mul(np.where(lines.metric == "mse", 1, 100), axis=0)
    )
    same = ["dataset", "seed", "learner", "scaled", "metric"]
    for baseline, on in (("full", same), ("random", [*same, "ratio"])):
        theirs = pick(lines, label=baseline)[[*on, "value"]].rename(columns={"value": baseline})
        lines = lines.merge(theirs, how="left", on=on)
    if any(each.get("full_once") for each in record.profile["parts"] if each["name"] == part):
        once = lines.groupby(["dataset", "learner", "scaled", "metric"])["full"].transform("mean")
        lines["full"] = lines["full"].fillna(once)
    sign = np.where(lines["metric"].isin(LOWER_IS_BETTER), -1, 1)
    lines["loss"] = sign * (lines["full"] - lines["value"])
    lines["relative_loss"] = 100 * lines["loss"] / lines["full"].where(lines["full"] > 0)
    lines["lead"] = sign * (lines["value"] - lines["random"])
    return lines


def measures(record: Record, part: Parts, *names: str) -> pd.DataFrame:
    """A line for each table, the full one included, and a column for each measure in `names`."""
    if not isinstance(part, str):
        return pd.concat([measures(record, each, *names) for each in part], ignore_index=True)
    tables = _named(record, _tried(record, part).drop_duplicates(_TABLE))
    tables = tables[["part", *_TABLE, "label", "task"]]
    for name in names:
        values = pick(record.measures, part=part, measure=name)[[*_TABLE, "value"]]
        tables = tables.merge(values.rename(columns={"value": name}), how="left", on=_TABLE)
    return tables.astype(dict.fromkeys(names, float))


def by_dataset(lines: pd.DataFrame, value: str, columns: Any = "label") -> pd.DataFrame:
    """Datasets down and `columns` across, as means. A mean that lacks any of its terms is NaN."""
    across = columns if isinstance(columns, list) else [columns]
    groups = lines.groupby(["dataset", *across], sort=False)[value]
    means = groups.mean().where(groups.count() == groups.size())
    return (
        means.reset_index()
        .pivot(index="dataset", columns=columns, values=value)
        .reindex(columns=means.index.droplevel(0).unique())
    )


def complete(lines: pd.DataFrame, value: str = "value") -> pd.DataFrame:
    """Only the datasets that have `value` for every method and size among the lines."""
    whole = by_dataset(lines, value, ["label", "ratio"]).dropna().index
    return lines[lines["dataset"].isin(whole)]


def mean_of(table: pd.DataFrame, columns: Sequence[Any]) -> pd.Series:
    """Each line's mean over these columns, or NaN if it lacks any."""
    return table.reindex(columns=columns).mean(axis=1, skipna=False)


def small(lines: pd.DataFrame) -> pd.DataFrame:
    """Without the full table."""
    return lines[lines["method"] != "full"]


def gaps(record: Record, *parts: str) -> pd.DataFrame:
    """The cells that did not finish, counted by cause. Of all parts, unless some are named."""
    cells = pick(record.cells, part=parts) if parts else record.cells
    left = cells[cells["status"] != "done"]
    reasons = left["reason"].str.removeprefix(TABLE_NOT_MADE)
    groups = left.assign(reason=reasons).groupby(["part", "dataset", "status", "reason"])
    methods = groups["method"].agg(_few_or_counted)
    return pd.DataFrame({"methods": methods, "cells": groups.size()}).reset_index()


def titled(record: Record, table: pd.DataFrame) -> pd.DataFrame:
    """With each dataset in the index under its title, which marks a partial copy."""
    titles = dict(record.datasets[["dataset", "title"]].to_numpy())
    return table.rename(index=titles, level=0 if table.index.nlevels > 1 else None)


def _few_or_counted(methods: pd.Series) -> str:
    names = methods.unique()
    return ", ".join(names) if len(names) <= 3 else f"{len(names)} methods"


def _tried(record: Record, part: str) -> pd.DataFrame:
    """The part's cells, without each method's run on a dataset and seed that has not begun."""
    cells = pick(record.cells, part=part)
    runs = [cells[name] for name in ("dataset", "method", "variant", "seed")]
    # Another part may have made the same table, so a table counts only if it is all that is asked.
    is_table = cells["kind"] == "table"
    counts = ~is_table | is_table.groupby(runs).transform("all")
    has_begun = (counts & (cells["status"] != "pending")).groupby(runs).transform("any")
    return cells[has_begun.astype(bool)]


def _named(record: Record, cells: pd.DataFrame) -> pd.DataFrame:
    tasks = record.datasets[["dataset", "task"]].drop_duplicates()
    variants = cells["variant"].map(lambda name: f" ({name})" if name else "").astype(object)
    return cells.assign(label=cells["method"] + variants).merge(tasks)

"""A comparison's tidy rows, laid out as tables of text to read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tabdistill_lib.metrics.prediction import LOWER_IS_BETTER
from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.style import METRIC_NAMES

_MOST_CLASSES = 30


@dataclass(frozen=True)
class Shown:
    """Any table in a notebook or the book, with its text kept from the formula renderer."""

    table: pd.DataFrame
    index: bool = True
    decimals: int = 3

    def _repr_html_(self) -> str:
        html = self.table.to_html(
            index=self.index, border=0, na_rep="–", float_format=f"{{:,.{self.decimals}f}}".format
        )
        classes = "tex2jax_ignore mathjax_ignore"
        if self.table.select_dtypes(exclude="number").columns.empty:
            classes += " numbers"
        return f'<div class="{classes}" style="overflow-x:auto">{html}</div>'


def score_table(scores: pd.DataFrame) -> pd.DataFrame:
    """One learner's scores with their intervals. An arrow marks a clear gap to random."""
    scores = scores[scores.metric != "recall"]
    return _spread(scores, scores.metric.map(_heading), scores.apply(_with_interval, axis=1))


def loss_table(scores: pd.DataFrame, metrics: Sequence[str]) -> pd.DataFrame:
    """One learner's loss at every size, with its interval."""
    lines = scores[scores.metric.isin(metrics) & (scores.method != "full")]
    cells = [
        f"{n.loss:z.1%}\n{n.loss_low:z.1%} to {n.loss_high:z.1%}" if pd.notna(n.loss) else "–"
        for n in lines.itertuples()
    ]
    return _spread(lines, lines.metric.map(METRIC_NAMES), pd.Series(cells, lines.index))


def plain_scores(scores: pd.DataFrame) -> pd.DataFrame:
    """Every learner's scores as numbers, a column for each metric."""
    scores = scores[scores.metric != "recall"]
    tables = {
        learner: _spread(lines, lines.metric.map(METRIC_NAMES), lines.value)
        for learner, lines in scores.groupby("learner", sort=False)
    }
    return pd.concat(tables).rename_axis(index=[None, None], columns=None)


def recall_table(scores: pd.DataFrame) -> pd.DataFrame:
    """One learner's recall of each class. Of many classes, those that fall furthest."""
    recalls = scores[scores.metric == "recall"]
    falls = (recalls.full - recalls.value).groupby(recalls.label).mean()
    recalls = recalls[recalls.label.isin(falls.nlargest(_MOST_CLASSES).index)]
    return _spread(recalls, recalls.label, recalls.apply(_with_interval, axis=1))


def time_table(scores: pd.DataFrame) -> pd.DataFrame:
    fits = scores.drop_duplicates(["method", "ratio", "learner"])
    times = _spread(fits, "Train " + fits.learner, fits.train_seconds.map(_seconds))
    distil = _spread(fits, pd.Series("Distil", fits.index), fits.distil_seconds.map(_seconds))
    return distil.join(times)


def privacy_table(scores: pd.DataFrame) -> pd.DataFrame:
    tables = scores[scores.dcr.notna()].drop_duplicates(["method", "ratio"])
    tables = tables.sort_values("ratio", kind="stable")
    measures = {
        "Output": np.where(tables.real_rows, "real rows", "made up"),
        "Membership": tables.membership.map("{:.0%}".format),
        "… of fresh rows": tables.membership_of_fresh.map("{:.0%}".format),
        "… of copies": tables.membership_of_copies.map("{:.0%}".format),
        "DCR": tables.dcr.map("{:.0%}".format),
        "Exact copies": tables.exact_copies.map("{:.1%}".format),
    }
    return pd.DataFrame(measures).set_axis(_row_names(tables).tolist())


def _heading(metric: str) -> str:
    if metric == "predicted_rate":
        return f"{METRIC_NAMES[metric]}\n1 is best"
    is_error = metric in (*LOWER_IS_BETTER, "calibration_error")
    return f"{METRIC_NAMES[metric]}\n{'lower' if is_error else 'higher'} is better"


def _spread(scores: pd.DataFrame, columns: pd.Series, cells: pd.Series) -> pd.DataFrame:
    """The full table first, then each size's methods."""
    order = np.argsort(scores.ratio.where(scores.method != "full", 0).to_numpy(), kind="stable")
    names = _row_names(scores)
    table = cells.groupby([names, columns]).first().unstack()
    return table.reindex(index=names.iloc[order].unique(), columns=columns.unique())


def _row_names(scores: pd.DataFrame) -> pd.Series:
    names = [
        f"full table ({rows:,} rows)"
        if method == "full"
        else f"{method}, {percent(ratio)} ({rows:,} rows)"
        for method, ratio, rows in zip(scores.method, scores.ratio, scores.rows, strict=True)
    ]
    return pd.Series(names, index=scores.index, dtype=object)


def _with_interval(line: pd.Series) -> str:
    if pd.isna(line.value):
        return "–"
    number = ("{:,.4g}" if line.metric == "mse" else "{:.3f}").format
    arrow = ""
    if line.lead_low > 0 or line.lead_high < 0:
        arrow = " ▲" if (line.lead_low > 0) != (line.metric in LOWER_IS_BETTER) else " ▼"
    interval = f"\n{number(line.low)} to {number(line.high)}" if pd.notna(line.low) else ""
    return number(line.value) + arrow + interval


def _seconds(seconds: float) -> str:
    return "–" if not seconds else "< 0.01 s" if seconds < 0.01 else f"{seconds:,.2f} s"

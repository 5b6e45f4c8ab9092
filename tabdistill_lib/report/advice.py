"""The plain recommendation. Validation rows choose it, and test rows only report on it."""

from dataclasses import dataclass

import pandas as pd

from tabdistill_lib.metrics.worth import random_rows_worth
from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.setting import Setting
from tabdistill_lib.report.style import METRIC_NAMES

SMALL_LOSS = 0.01
# Changes that are worth a mention, in the metrics that have no paired interval.
_CALIBRATION_RISE, _RECALL_FALL, _RATE_FACTOR = 0.01, 0.05, 1.25
_MOST_CLASSES_NAMED = 3


@dataclass(frozen=True)
class Advice:
    headline: str
    details: list[str]
    ratio: float  # the size and the learner that the advice is about
    learner: str
    command: str = ""  # that makes the table

    def __str__(self) -> str:
        ending = [f"To make that table: {self.command}"] if self.command else []
        return "\n".join([self.headline, *self.details, *ending])


def advise(scores: pd.DataFrame, setting: Setting) -> Advice:
    """For the learner that does best on the full table, the smallest table that loses under 1%."""
    metrics = setting.deciding_metrics
    full = scores[(scores.method == "full") & scores.metric.isin(metrics)]
    by_learner = full.groupby("learner", sort=False)["validation"].mean()
    learner = str(by_learner.idxmax())
    scores = scores[scores.learner == learner]
    small = scores[(scores.method != "full") & scores.metric.isin(metrics)]
    losses = small.groupby(["ratio", "method"])["validation_loss"].max().dropna()
    if losses.empty:
        return Advice(
            "No recommendation: even with every row, no learner predicts this target.",
            ["Check that the table holds the columns that the target depends on."],
            small.ratio.max(),
            learner,
        )
    passing = losses[losses <= SMALL_LOSS]
    ratio, method = (
        passing.loc[passing.index[:1].get_level_values(0)] if len(passing) else losses
    ).idxmin()
    every = scores[(scores.method == method) & (scores.ratio == ratio)].dropna(subset="value")
    chosen = every[every.metric.isin(metrics)]
    details = [
        _why_this_learner(by_learner, metrics),
        *(_score(line) for _, line in chosen.iterrows()),
        *(_worth(scores, line) for _, line in chosen[-1:].iterrows() if method != "random"),
        _what_gets_worse(every[~every.metric.isin(metrics)]),
        *chosen.note.unique(),
    ]
    command = str(chosen.rows.iloc[0]).join(setting.calls[method])
    headline = _headline(chosen, passes=len(passing) > 0)
    return Advice(headline, list(filter(None, details)), ratio, learner, command)


def _headline(chosen: pd.DataFrame, passes: bool) -> str:
    first, limit = chosen.iloc[0], percent(SMALL_LOSS)
    table = f"{first.method} at {percent(first.ratio)} ({first.rows:,} rows)"
    if not passes:
        return (
            f"Keep the full table if {limit} of the score matters: every size that was tried lost "
            f"more than that on validation rows. The nearest is {table}."
        )
    if (most := chosen.loss_high.max()) <= SMALL_LOSS:
        return f"Use {table}: it is the smallest tried that loses under {limit}."
    return (
        f"Use {table} if a loss of up to {most:z.1%} is acceptable. It is the smallest that came "
        f"within {limit} on validation rows, but the test rows cannot rule out that much."
    )


def _why_this_learner(by_learner: pd.Series, metrics: tuple[str, ...]) -> str:
    best = by_learner.idxmax()
    if len(by_learner) == 1:
        return f"These figures are for the learner {best}."
    measure = " and ".join(METRIC_NAMES[metric] for metric in metrics)
    listed = ", ".join(f"{score:.3f} for {name}" for name, score in by_learner.items())
    measure = f"the mean of {measure}" if len(metrics) > 1 else measure
    return (
        f"These figures are for the learner {best}, which did best with the full table on "
        f"validation rows. By {measure}, the scores were {listed}."
    )


def _score(line: pd.Series) -> str:
    text = (
        f"{METRIC_NAMES[line.metric]} on test rows is {line.value:.3f}, against {line.full:.3f} "
        "from the full table"
    )
    if line.method != "random":
        text += f" and {line.random:.3f} from as many random rows"
    if pd.notna(line.loss):
        change, ends = "loss", (line.loss_low, line.loss_high)
        if line.loss < 0:
            change, ends = "gain", (-line.loss_high, -line.loss_low)
        text += f". That is a {change} of {abs(line.loss):z.1%}"
        text += " (95% interval: {:z.1%} to {:z.1%})".format(*ends)
    if line.lead_low <= 0 <= line.lead_high:
        text += ". The gap to random rows could be chance"
    return text + "."


def _worth(scores: pd.DataFrame, line: pd.Series) -> str:
    curve = scores[scores.method.isin(["random", "full"]) & (scores.metric == line.metric)]
    rows = round(random_rows_worth(curve.rows, curve.value, line.value))
    opening = f"By {METRIC_NAMES[line.metric]}, its {line.rows:,} rows are worth"
    if rows <= line.rows:
        return f"{opening} no more than as many random rows."
    if rows >= curve.rows.max():
        return f"{opening} as much as the full table."
    return f"{opening} about {float(f'{rows:.2g}'):,.0f} random rows."


def _what_gets_worse(lines: pd.DataFrame) -> str:
    """The other metrics that are clearly behind the full table's."""
    rate = lines.value / lines.full
    is_worse = (
        (lines.loss_low > SMALL_LOSS)
        | ((lines.metric == "calibration_error") & (lines.value - lines.full > _CALIBRATION_RISE))
        | ((lines.metric == "predicted_rate") & ~rate.between(1 / _RATE_FACTOR, _RATE_FACTOR))
    )
    recalls = lines[lines.metric == "recall"]
    falls = (recalls.full - recalls.value).nlargest(_MOST_CLASSES_NAMED)
    worse = pd.concat([lines[is_worse], recalls.loc[falls.index[falls > _RECALL_FALL]]])
    changes = [
        (f"Recall of class {n.label}" if n.metric == "recall" else METRIC_NAMES[n.metric])
        + f" goes from {n.full:,.3f} to {n.value:,.3f}."
        for n in worse.itertuples()
    ]
    return " ".join(["Some other measures get worse.", *changes]) if changes else ""

"""Figures of scores."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from tabdistill_lib.metrics.prediction import LOWER_IS_BETTER
from tabdistill_lib.report.style import METRIC_NAMES, Picture, figure_style, look_of


def percent(ratio: float) -> str:
    return f"{100 * ratio:.3g}%"


def plot_scores(scores: pd.DataFrame, metrics: Sequence[str]) -> Figure:
    """Each metric against size, a panel for each learner, with the full table as a dashed line."""
    learners = scores["learner"].unique()
    with figure_style():
        figure = Picture(max(3.6, 3.2 * len(learners)), 2.6 * len(metrics) + 0.7)
        panels = figure.subplots(len(metrics), len(learners), squeeze=False, sharex=True)
        for row, metric in zip(panels, metrics, strict=True):
            for panel, learner in zip(row, learners, strict=True):
                _draw_sizes(panel, scores[(scores.metric == metric) & (scores.learner == learner)])
            better = "lower" if metric in LOWER_IS_BETTER else "higher"
            row[0].set_ylabel(f"{METRIC_NAMES[metric]}\n({better} is better)")
        for top, bottom, learner in zip(panels[0], panels[-1], learners, strict=True):
            top.set_title(learner)
            bottom.set_xlabel("Share of the training rows")
        _add_legend(figure, panels[0, 0])
    return figure


def plot_calibration(curves: pd.DataFrame, ratio: float) -> Figure:
    """How often the top class is right against how sure the model was, at one ratio."""
    # A bin of a few rows would swing the line by chance alone.
    enough = curves.test_rows >= min(20, curves.test_rows.median())
    curves = curves[enough & ((curves.ratio == ratio) | (curves.method == "full"))]
    learners = curves["learner"].unique()
    with figure_style():
        figure = Picture(max(3.6, 3.2 * len(learners)), 3.6)
        panels = figure.subplots(1, len(learners), squeeze=False, sharex=True, sharey=True)[0]
        for panel, learner in zip(panels, learners, strict=True):
            panel.axline((1, 1), slope=1, color="0.8", zorder=1)
            for method, line in curves[curves.learner == learner].groupby("method", sort=False):
                panel.plot(line.confidence, line.share_right, label=method, **look_of(method))
            panel.set(title=learner, xlabel="Probability of the predicted class")
        panels[0].set_ylabel("Share predicted right")
        _add_legend(figure, panels[0])
    return figure


def _draw_sizes(panel: Axes, scores: pd.DataFrame) -> None:
    small = scores[scores.method != "full"]
    panel.axhline(scores["full"].iloc[0], color="black", linestyle="--", label="full table")
    methods = small.groupby("method", sort=False)
    span = max(2, small.ratio.max() / small.ratio.min())
    for place, (method, line) in enumerate(methods):
        # Side by side, so that the intervals do not hide each other.
        look, at = look_of(method), line.ratio * span ** (0.02 * (place - (len(methods) - 1) / 2))
        panel.plot(at, line.value, label=method, **look)
        panel.vlines(at, line.low, line.high, color=look["color"], alpha=0.45)
    ratio_axis(panel, sorted(small.ratio.unique()))


def ratio_axis(panel: Axes, ratios: Sequence[float]) -> None:
    panel.set_xscale("log")
    panel.set_xticks(ratios, [percent(ratio) for ratio in ratios])
    panel.xaxis.set_minor_formatter(NullFormatter())


def _add_legend(figure: Figure, panel: Axes) -> None:
    handles, labels = panel.get_legend_handles_labels()
    columns = min(len(labels), int(figure.get_figwidth() / 1.6))
    figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)

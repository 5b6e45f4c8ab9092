"""Figures across datasets. Every bar or whisker is a 95% interval over them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from tabdistill_lib.papers.analysis.statistics import column_intervals
from tabdistill_lib.report.figures import ratio_axis
from tabdistill_lib.report.style import PALETTE, Picture, figure_style, look_of
from tabdistill_lib.study.views import by_dataset

WIDTH = 7.0
_PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:g}")


def look(label: str) -> dict[str, Any]:
    """A variant looks like its method, with a hollow marker."""
    method, _, variant = label.partition(" (")
    found = look_of(method)
    return found | (
        {"markerfacecolor": "white", "markeredgecolor": found["color"]} if variant else {}
    )


@contextmanager
def panels(count: int, height: float, **shared: Any) -> Iterator[tuple[Figure, list[Axes]]]:
    with figure_style():
        figure = Picture(WIDTH, height)
        yield figure, list(figure.subplots(1, count, squeeze=False, **shared)[0])


def is_blank(panel: Axes, values: pd.DataFrame) -> bool:
    """If nothing is there to draw, the panel says so."""
    if values.empty:
        panel.text(0.5, 0.5, "No results yet", ha="center", transform=panel.transAxes)
        panel.grid(False)
        panel.tick_params(labelbottom=False)
    return values.empty


def plot_bars(tables: Mapping[str, pd.DataFrame], label: str, *, geometric: bool = False) -> Figure:
    """A panel for each table of datasets by methods, in the order of the first one's means."""
    means = {title: column_intervals(table, geometric) for title, table in tables.items()}
    first = next(iter(means.values())).sort_values("value")
    order = list(dict.fromkeys([*first.index, *(n for each in means.values() for n in each.index)]))
    with panels(len(tables), 0.27 * len(order) + 1.3, sharey=True) as (figure, axes):
        for panel, (title, ends) in zip(axes, means.items(), strict=True):
            panel.set_title(_counted(title, int(ends["datasets"].max()) if len(ends) else 0))
            if not is_blank(panel, ends.dropna(subset="value")):
                _draw_bars(panel, ends.reindex(order), geometric)
        figure.supxlabel(label, size="medium")
    return figure


def _draw_bars(panel: Axes, ends: pd.DataFrame, geometric: bool) -> None:
    names = list(ends.index)
    colours = {name: look(name)["color"] for name in names}
    given = {"x": ends["value"].to_numpy(), "y": names, "hue": names, "palette": colours}
    if geometric:  # a bar has no foot on a log scale
        log_axis(panel, ends["value"])
        sns.stripplot(**given, jitter=False, size=8, legend=False, ax=panel)
    else:
        sns.barplot(**given, saturation=1, errorbar=None, legend=False, ax=panel)
        panel.axvline(0, color="black", linewidth=0.8)
        panel.locator_params("x", nbins=5)
    panel.hlines(range(len(ends)), ends["low"], ends["high"], color="black", linewidth=1)


def plot_trends(
    parts: Mapping[str, pd.DataFrame], value: str, label: str, *, whiskers: bool = True
) -> Figure:
    """A panel for each frame of lines: each method's mean `value` against size."""
    labels = list(dict.fromkeys(name for lines in parts.values() for name in lines["label"]))
    with panels(len(parts), 3.7 + 0.22 * (len(labels) // 4)) as (figure, axes):
        for panel, (title, lines) in zip(axes, parts.items(), strict=True):
            table = by_dataset(lines, value, ["label", "ratio"]).dropna()
            panel.set_title(_counted(title, len(table)))
            if not is_blank(panel, table):
                _draw_trends(panel, column_intervals(table), whiskers)
            panel.set(xlabel="Share of the training rows kept", ylabel="")
        axes[0].set_ylabel(label)
        add_legend(figure, labels)
    return figure


def _draw_trends(panel: Axes, ends: pd.DataFrame, whiskers: bool) -> None:
    ends = ends.set_axis(pd.MultiIndex.from_tuples(ends.index, names=["label", "ratio"]))
    methods = ends.reset_index().groupby("label", sort=False)
    for place, (name, line) in enumerate(methods):
        # Side by side, so that the whiskers do not hide each other.
        at = line["ratio"] * (1.04 ** (place - (len(methods) - 1) / 2) if whiskers else 1)
        sns.lineplot(x=at, y=line["value"], **look(name), ax=panel)
        if whiskers:
            panel.vlines(at, line["low"], line["high"], color=look(name)["color"], alpha=0.45)
    panel.axhline(0, color="black", linestyle="--", linewidth=1)
    ratio_axis(panel, sorted(ends.index.unique("ratio")))


def plot_trade(
    x: pd.DataFrame, y: pd.DataFrame, labels: tuple[str, str], *, log_x: bool = False
) -> Figure:
    """A mark for each method at its means, over the datasets that lack nothing in either table."""
    both = pd.concat({"x": x, "y": y.reindex(columns=x.columns)}, axis=1).dropna()
    with panels(1, 4.4) as (figure, (panel,)):
        panel.set(xlabel=labels[0], ylabel=labels[1], title=_counted("", len(both)))
        if not is_blank(panel, both):
            across, up = column_intervals(both["x"], log_x), column_intervals(both["y"])
            for name in x.columns:
                at, (_, low, high, _) = across["value"][name], up.loc[name]
                panel.vlines(at, low, high, color=look(name)["color"], alpha=0.45)
                panel.plot(at, up["value"][name], markersize=8, **look(name))
            if log_x:
                log_axis(panel, across["value"])
            add_legend(figure, list(x.columns), linestyle="none")
    return figure


def plot_datasets(x: pd.Series, y: pd.Series, labels: tuple[str, str]) -> Figure:
    """A dot for each dataset, and the least-squares line."""
    both = pd.DataFrame({"x": x, "y": y}).dropna()
    with panels(1, 3.6) as (figure, (panel,)):
        if not is_blank(panel, both):
            sns.regplot(both, x="x", y="y", fit_reg=len(both) > 4, seed=0, color="0.2", ax=panel)
        panel.set(xlabel=labels[0], ylabel=labels[1], title=_counted("", len(both)))
    return figure


def plot_heat(table: pd.DataFrame, label: str, reach: float, layout: str = ".2f") -> Figure:
    """Each value in its cell, blue above zero and orange below, saturated at `reach`."""
    colours = sns.blend_palette([PALETTE[1], "white", PALETTE[0]], as_cmap=True)
    with panels(1, 0.26 * len(table) + 1.3) as (figure, (panel,)):
        if not is_blank(panel, table.dropna(how="all")):
            style = {
                "annot": True,
                "fmt": f"z{layout}",
                "cmap": colours,
                "cbar_kws": {"label": label},
            }
            across = "Share of the training rows kept" if table.columns.name == "ratio" else ""
            table = table.rename(columns=lambda name: re.sub("[-_ ]", "\n", name))
            sns.heatmap(table, vmin=-reach, vmax=reach, yticklabels=True, ax=panel, **style)
            panel.set(xlabel=across, ylabel="")
            panel.tick_params(rotation=0, labelsize=9)
            panel.grid(False)
    return figure


def plot_curves(curves: Mapping[str, Sequence[float]], label: str) -> Figure:
    """Each method's smoothed loss over its run, as a share of where it began."""
    with panels(1, 3.4) as (figure, (panel,)):
        for name, losses in curves.items():
            smooth = pd.Series(losses, dtype=float).rolling(max(1, len(losses) // 10)).mean()
            smooth, run = smooth / smooth.bfill().head(1).sum(), np.linspace(0, 100, len(smooth))
            sns.lineplot(x=run, y=smooth, **look(name), markevery=0.2, ax=panel)
        panel.set(xlabel="Share of the steps, in %", ylabel=label, ylim=(0, None))
        add_legend(figure, list(curves))
    return figure


def add_legend(figure: Figure, labels: list[str], **style: Any) -> None:
    handles = [Line2D([], [], **look(name) | style) for name in labels]
    longest = max(map(len, labels), default=0)
    columns = 5 if longest < 10 else 4 if longest < 18 else 3 if longest < 26 else 2
    if labels:
        figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)


def log_axis(panel: Axes, values: pd.Series) -> None:
    reach = values.max() / values.min()
    steps = (1, 1.25, 1.5, 2, 3, 4, 6, 8) if reach < 2 else (1, 2, 5) if reach < 30 else (1,)
    panel.set_xscale("log")
    panel.xaxis.set(major_locator=LogLocator(subs=steps), major_formatter=_PLAIN_NUMBERS)
    panel.xaxis.set_minor_formatter(NullFormatter())


def _counted(title: str, n_datasets: int) -> str:
    """One dataset is a live run, which the page already names."""
    return ", ".join(filter(None, [title, f"{n_datasets} datasets" * (n_datasets > 1)]))

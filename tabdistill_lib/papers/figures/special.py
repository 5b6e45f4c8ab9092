"""Figures that one chapter each needs."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tabdistill_lib.papers.figures.common import add_legend, is_blank, look, panels
from tabdistill_lib.report.figures import ratio_axis
from tabdistill_lib.report.style import METRIC_NAMES


def plot_grid_points(points: pd.DataFrame, label: str) -> Figure:
    """The test score at every grid point of a record's `scores`, by learner and method."""
    with panels(1, 2.6) as (figure, (panel,)):
        points = points.sort_values(["learner", "method"])
        sns.stripplot(
            x=100 * points["test"],
            y=points["learner"] + ", " + points["method"],
            hue=points["method"],
            palette={name: look(name)["color"] for name in points["method"].unique()},
            jitter=False,
            alpha=0.5,
            legend=False,
            ax=panel,
        )
        panel.set(xlabel=label, ylabel="")
    return figure


def plot_search_times(searches: pd.DataFrame) -> Figure:
    """Each method's mean seconds to distil and to search, beside the full table's search."""
    means = searches.dropna(subset="speed_up").groupby("label", sort=False).mean(numeric_only=True)
    with panels(1, 0.35 * len(means) + 1.9) as (figure, (panel,)):
        if not is_blank(panel, means):
            means.loc["full", ["distil", "search"]] = 0, means["full_search"].mean()
            names, total = list(means.index), (means["distil"] + means["search"]).to_numpy()
            colours = {name: look(name)["color"] for name in names}
            sns.barplot(x=total, y=names, hue=names, palette=colours, saturation=1, ax=panel)
            pale = panel.barh(names, means["distil"], color="w", alpha=0.6, hatch="//", ec="black")
            figure.legend(
                pale[:1], ["of that, distilling"], loc="outside lower center", frameon=False
            )
        panel.set_xlabel("CPU seconds to distil and search")
    return figure


def plot_worth(worth: pd.Series) -> Figure:
    """For each dataset, the share of random rows that matches `guided`'s 5%."""
    shares = (5 * worth).sort_values()
    with panels(1, 0.27 * len(shares) + 1.2) as (figure, (panel,)):
        if not is_blank(panel, shares.to_frame()):
            bars = panel.barh(shares.index, shares, color=look("random")["color"])
            panel.barh(shares.index, 5, color=look("guided")["color"], label="guided's 5%")
            panel.bar_label(bars, fmt="{:.0f}%", padding=3)
            bars.set_label("the random sample that scores as well")
            panel.set(xlabel="Share of the training rows, in %", xlim=(0, 1.1 * shares.max()))
            figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def plot_dataset(lines: pd.DataFrame) -> Figure:
    """One dataset's `score` by size, with a panel for each metric. Variants are left out."""
    lines = lines[~lines["method"].str.contains("(", regex=False)]
    labels = [name for name in lines["method"].unique() if name != "full"]
    by_metric = lines.groupby("metric", sort=False)
    with panels(len(by_metric), 3.3 + 0.22 * (len(labels) // 4)) as (figure, axes):
        for panel, (metric, own) in zip(axes, by_metric, strict=True):
            panel.axhline(own["full"].mean(), color="black", linestyle="--", linewidth=1)
            for name in labels:
                curve = own[own["method"] == name].sort_values("ratio")
                panel.plot(curve["ratio"], curve["score"], markersize=4, linewidth=1, **look(name))
            panel.set_title(METRIC_NAMES[str(metric)])
            ratio_axis(panel, sorted(own["ratio"][own["ratio"] < 1].unique()))
        axes[0].set_ylabel("Test score, in points")
        axes[len(axes) // 2].set_xlabel("Share of the training rows kept")
        add_legend(figure, labels)
    return figure

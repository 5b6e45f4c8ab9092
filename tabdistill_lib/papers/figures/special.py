"""Figures that one chapter each needs."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tabdistill_lib.papers.figures.common import is_blank, look, panels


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
    with panels(1, 0.35 * len(means) + 1.6) as (figure, (panel,)):
        if not is_blank(panel, means):
            means.loc["full", ["distil", "search"]] = 0, means["full_search"].mean()
            names, total = list(means.index), (means["distil"] + means["search"]).to_numpy()
            colours = {name: look(name)["color"] for name in names}
            sns.barplot(x=total, y=names, hue=names, palette=colours, saturation=1, ax=panel)
            pale = panel.barh(names, means["distil"], color="w", alpha=0.6, hatch="//", ec="black")
            panel.legend([pale], ["of that, distilling"], loc="lower right")
        panel.set_xlabel("CPU seconds to distil and search")
    return figure

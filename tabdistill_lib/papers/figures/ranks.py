"""The critical-difference diagram (Demšar, 2006)."""

import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure

from tabdistill_lib.papers.analysis.statistics import critical_difference, mean_ranks, rank_groups
from tabdistill_lib.papers.figures.common import is_blank, look, panels


def plot_ranks(losses: pd.DataFrame) -> Figure:
    """Each method's mean rank. A black bar joins methods that Nemenyi's test cannot tell apart."""
    losses = losses.dropna()
    with panels(1, 0.27 * losses.shape[1] + 2) as (figure, (panel,)):
        if is_blank(panel, losses):
            return figure
        ranks = mean_ranks(losses)
        distance = critical_difference(len(ranks), len(losses))
        groups = rank_groups(ranks, distance)
        top = -0.4 * len(groups) - 0.8
        for place, (first, last) in enumerate(groups):
            panel.hlines(top + 0.4 * (place + 1), first - 0.05, last + 0.05, "black", linewidth=3)
        for place, (name, rank) in enumerate(ranks.items()):
            panel.vlines(rank, top, place, color=look(name)["color"], linewidth=1, zorder=1)
            sns.scatterplot(x=[rank], y=[place], s=60, **look(name), ax=panel)
        panel.set_yticks(range(len(ranks)), [f"{name}, {rank:.1f}" for name, rank in ranks.items()])
        panel.set(xlim=(0.8, len(ranks) + 0.2), ylim=(len(ranks) - 0.5, top))
        panel.set(xticks=range(1, len(ranks) + 1), xlabel="Mean rank (1 loses least)")
        panel.set_title(f"{len(losses)} tables, critical difference {distance:.1f}")
        panel.grid(axis="x", visible=False)
    return figure

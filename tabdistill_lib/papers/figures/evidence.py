"""The evidence for one verdict: what each dataset gave, and what they give together."""

from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabdistill_lib.papers.analysis.lineups import CONDENSATION, OWN_DATASETS_B
from tabdistill_lib.papers.analysis.samples import Correlation, Ratio
from tabdistill_lib.papers.claims.checks import Check
from tabdistill_lib.papers.claims.scorecard import Ruling
from tabdistill_lib.papers.figures.common import log_axis
from tabdistill_lib.report.style import PALETTE, Picture, figure_style
from tabdistill_lib.study.views import titled

_WIDTH = 5.6


def plot_evidence(ruling: Ruling) -> Figure:
    check = ruling.judgement.deciding
    values = check.sample.measured.sort_values()
    groups = {"All datasets": values.index}
    if ruling.paper == CONDENSATION and not (is_own := values.index.isin(OWN_DATASETS_B)).all():
        groups = {"The paper's datasets": values.index[is_own], "Added": values.index[~is_own]}
    with figure_style():
        if isinstance(check.sample, Correlation):
            figure = Picture(_WIDTH, 4.4)
            dots, panel = figure.subplots(2, height_ratios=[6, 1])
            _draw_pairs(dots, check.sample)
            names = [_draw_result(panel, check, 0, "Correlation", "black")]
        else:
            figure = Picture(_WIDTH, 0.19 * (len(values) + 2 * len(groups)) + 1.1)
            names = _draw_datasets(panel := figure.subplots(), ruling, groups)
        if isinstance(check.sample, Ratio):
            log_axis(panel, values)
        _shade(panel, check)
        panel.set_yticks(range(len(names)), names, fontsize=8)
        panel.set(ylim=(len(names) - 0.4, -0.6), xlabel=fill(check.what.replace("`", ""), 52))
    return figure


def _draw_datasets(panel: Axes, ruling: Ruling, groups: dict[str, pd.Index]) -> list[str]:
    check, names = ruling.judgement.deciding, list[str]()
    for colour, (group, datasets) in zip(PALETTE, groups.items(), strict=False):
        own = titled(ruling.record, check.sample.measured[datasets].to_frame("value"))["value"]
        panel.scatter(own, len(names) + np.arange(len(own)), s=18, color=colour, zorder=3)
        names += list(own.index)
        if len(groups) > 1 and len(own):
            names.append(_draw_result(panel, check.only(datasets), len(names), group, colour))
    return [*names, _draw_result(panel, check, len(names), "All datasets", "black")]


def _draw_result(panel: Axes, check: Check, place: int, name: str, colour: str) -> str:
    found = check.interval()
    panel.plot([found.low, found.high], [place] * 2, color=colour, linewidth=2.5)
    panel.scatter(found.value, place, marker="D", color=colour, zorder=3)
    return name.upper()


def _draw_pairs(panel: Axes, sample: Correlation) -> None:
    values = sample.measured
    for name, x, y in zip(values.index, sample.against[values.index], values, strict=True):
        panel.scatter(x, y, s=18, color=PALETTE[0])
        panel.annotate(str(name), (x, y), (3, 2), textcoords="offset points", fontsize=6)
    panel.set(xlabel=sample.against.name, ylabel=sample.values.name)


def _shade(panel: Axes, check: Check) -> None:
    for limit in check.holds:
        if np.isfinite(limit):
            panel.axvline(limit, color=PALETTE[2], linewidth=1)
    low, high = panel.get_xlim()
    panel.axvspan(*np.clip(check.holds, low, high), color=PALETTE[2], alpha=0.12, linewidth=0)
    panel.set_xlim(low, high)

"""The result of `compare`: a tidy DataFrame that can also plot and report itself."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

import pandas as pd
from matplotlib.figure import Figure

from tabdistill_lib.errors import unknown_name
from tabdistill_lib.files import atomic_output, check_output
from tabdistill_lib.report.advice import Advice, advise
from tabdistill_lib.report.figures import plot_scores
from tabdistill_lib.report.page import render_report
from tabdistill_lib.report.setting import Setting
from tabdistill_lib.report.style import METRIC_NAMES


class Comparison(pd.DataFrame):
    """A row for each method, ratio, learner and metric. Any slice of it is a plain DataFrame."""

    _metadata: ClassVar = ["calibration", "setting"]

    calibration: pd.DataFrame
    setting: Setting

    @classmethod
    def build(cls, scores: pd.DataFrame, curves: pd.DataFrame, setting: Setting) -> "Comparison":
        comparison = cls(scores)
        comparison.calibration, comparison.setting = curves, setting
        return comparison

    @property
    def recommendation(self) -> Advice:
        return advise(self, self.setting)

    def plot(self, metrics: str | Sequence[str] | None = None) -> Figure:
        """Scores against size, with their intervals, the full table and random."""
        shown = [metrics] if isinstance(metrics, str) else metrics or self.setting.deciding_metrics
        known = [metric for metric in self["metric"].unique() if metric in METRIC_NAMES]
        for metric in shown:
            if metric not in known:
                raise unknown_name("metric", metric, known)
        return plot_scores(self, shown)

    def save_html(self, path: str | Path, title: str = "", notes: Sequence[str] = ()) -> None:
        """Write the report as one file that needs no network."""
        check_output(path, table=False)
        page = render_report(self, self.calibration, self.setting, title=title, notes=notes)
        with atomic_output(path, made_from=self) as draft:
            draft.write_text(page, encoding="utf-8")

    def _repr_html_(self) -> str:
        return render_report(self, self.calibration, self.setting, whole_page=False)

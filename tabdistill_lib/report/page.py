"""A comparison as HTML that needs nothing from outside."""

import warnings
from base64 import b64encode
from collections.abc import Sequence
from io import BytesIO

import matplotlib as mpl
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from tabdistill_lib.report.advice import advise
from tabdistill_lib.report.figures import percent, plot_calibration, plot_scores
from tabdistill_lib.report.setting import Setting
from tabdistill_lib.report.tables import (
    loss_table,
    privacy_table,
    recall_table,
    score_table,
    time_table,
)


def render_report(
    scores: pd.DataFrame,
    curves: pd.DataFrame,
    setting: Setting,
    *,
    title: str = "",
    notes: Sequence[str] = (),
    whole_page: bool = True,
) -> str:
    """The report as a page, or as a fragment for a notebook."""
    advice = advise(scores, setting)
    by_learner = dict(iter(scores.groupby("learner", sort=False)))
    has_classes = not curves.empty
    noted = scores[scores.note != ""].drop_duplicates(["method", "ratio"])
    templates = Environment(
        loader=PackageLoader("tabdistill_lib.report", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return templates.get_template("page.html" if whole_page else "report.html").render(
        title=title,
        advice=advice,
        advised_size=percent(advice.ratio),
        setting=setting,
        notes=[
            *notes,
            *setting.remarks,
            *(f"{n.method}, {percent(n.ratio)}: {n.note}" for n in noted.itertuples()),
        ],
        # A figure for each learner, so that a narrow screen can stack them at full size.
        score_figures={
            learner: as_image(plot_scores(lines, setting.deciding_metrics))
            for learner, lines in by_learner.items()
        },
        calibration_figures={
            learner: as_image(plot_calibration(curves[curves.learner == learner], advice.ratio))
            for learner in by_learner
            if has_classes
        },
        losses=loss_table(by_learner[advice.learner], setting.deciding_metrics),
        repeats={percent(ratio): count for ratio, count in setting.repeats.items()},
        scores={learner: score_table(lines) for learner, lines in by_learner.items()},
        recalls={name: recall_table(lines) for name, lines in by_learner.items() if has_classes},
        times=time_table(scores),
        privacy=privacy_table(scores),
    )


def as_image(figure: Figure) -> str:
    drawing = BytesIO()
    # Text stays text, so the browser's fonts cover scripts that matplotlib's own font lacks.
    with mpl.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(drawing, format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + b64encode(drawing.getvalue()).decode()

"""The chart in which a reader chooses the dataset, the metric, the learner and the methods."""

import re

import altair as alt
import pandas as pd

_PERCENT = "format(datum.value * 100, '~r') + '%'"
_EMPTY = [
    "The study has no such result.",
    "Only a regression has R² and Pearson's r,",
    "and each experiment has its own learners.",
]


def explorer(lines: pd.DataFrame) -> alt.LayerChart:
    """Of `score` by `ratio`, for each `dataset`, `metric`, `learner` and `method`."""
    choices = [
        alt.param(
            name=name,
            value=lines[name].iloc[0],
            bind=alt.binding_select(options=list(lines[name].unique()), name=f"{name.title()} "),
        )
        for name in ("dataset", "metric", "learner")
    ]
    is_chosen = " && ".join(f"datum.{each.name} === {each.name}" for each in choices)
    methods = alt.selection_point(name="methods", fields=["method"], bind="legend", toggle="true")
    chosen = alt.Chart().transform_filter(is_chosen)
    score = alt.Y("score:Q", title="Test score, in points", scale=alt.Scale(zero=False))
    legend = alt.Legend(title="Click to choose methods", orient="bottom", columns=2, labelLimit=160)
    curves = (
        chosen.transform_filter("datum.method !== 'full'")
        .mark_line(point=True)
        .encode(
            x=alt.X("ratio:O", title="Share of the rows kept").axis(
                labelExpr=_PERCENT, labelAngle=0
            ),
            y=score,
            color=alt.Color("method:N", legend=legend, scale=alt.Scale(scheme="category20")),
            opacity=alt.when(methods).then(alt.value(1)).otherwise(alt.value(0.06)),
            tooltip=["method:N", alt.Tooltip("ratio:Q", title="kept", format="~%"), "score:Q"],
        )
        .add_params(methods)
    )
    full = chosen.transform_filter("datum.method === 'full'").mark_rule(strokeDash=[6, 4])
    empty = (
        alt.Chart()
        .transform_calculate(shown=f"{is_chosen} ? 1 : 0")
        .transform_aggregate(shown="sum(shown)")
        .transform_filter("datum.shown === 0")
        .mark_text(text=_EMPTY, fontSize=13)
    )
    data = alt.InlineData(
        lines.to_csv(index=False),
        format=alt.CsvDataFormat(type="csv", parse={"score": "number", "ratio": "number"}),
    )
    chart = alt.layer(curves, full.encode(y=score), empty, data=data)
    return (
        chart.add_params(*choices)
        .properties(width="container", height=340)
        .configure_axis(labelFontSize=12, titleFontSize=12)
        .configure_legend(labelFontSize=12, titleFontSize=12)
    )


def as_page_part(chart: alt.LayerChart) -> str:
    """With its scripts inside, so that it needs no network."""
    options = {"renderer": "svg", "actions": False}
    html = chart.to_html(inline=True, fullhtml=False, output_div="explorer", embed_options=options)
    # As modules, the scripts keep their names to themselves. One clashes with one of Sphinx's.
    return re.sub(r"^\s*<script[^>]*>$", '<script type="module">', html, flags=re.MULTILINE)

"""A page for each dataset of a study, with its caveats and every result."""

from pathlib import Path

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from tabdistill_lib.datasets.entries import entries
from tabdistill_lib.papers.analysis.every_result import every_result, seed_means
from tabdistill_lib.papers.analysis.lineups import TUNED_ON
from tabdistill_lib.papers.chapters.sheets import sortable_html
from tabdistill_lib.papers.chapters.wording import as_code
from tabdistill_lib.papers.figures.special import plot_dataset
from tabdistill_lib.report.figures import percent
from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import pick, small

_METRICS = {
    "classification": ["accuracy", "balanced_accuracy", "auroc"],
    "regression": ["pearson", "mse", "r2"],
}
_ROW = ["experiment", "method", "ratio", "learner"]
# In points: how near to chance is no better, and how near to the full accuracy looks lossless.
_NEAR_CHANCE, _NEAR_FULL = 1, 2


def write_dataset_pages(record: Record, folder: Path) -> None:
    """Of the catalog's datasets, whose names and notes are ours and so are safe in Markdown."""
    folder.mkdir()
    templates = Environment(
        loader=PackageLoader("tabdistill_lib.papers.chapters"),
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    means = pick(seed_means(every_result(record)), dataset=list(entries()))
    for name, lines in means.groupby("dataset"):
        facts = pick(record.datasets, dataset=name).iloc[0]
        metrics = _METRICS[facts["task"]]
        first = pick(lines, experiment=lines["experiment"].iloc[0])
        learner = "xgboost" if "xgboost" in set(first["learner"]) else first["learner"].iloc[0]
        drawn = pick(first, learner=learner, metric=[m for m in metrics if m != "mse"])
        plot_dataset(drawn).savefig(folder / f"{name}.png", dpi=110)
        page = templates.get_template("dataset.md").render(
            name=name,
            facts=facts,
            entry=entries()[str(name)],
            is_tuned_on=name in TUNED_ON,
            n_misleading=misleading_models(lines, facts["classes"]),
            experiment=first["experiment"].iloc[0],
            learner=learner,
            sizes=_sizes(record, str(name)),
            methods=as_code(
                dict.fromkeys(each.partition(" (")[0] for each in small(lines)["method"])
            ),
            table=sortable_html(_wide(lines, metrics), str(name)),
        )
        (folder / f"{name}.md").write_text(page, "utf-8")


def misleading_models(lines: pd.DataFrame, n_classes: int) -> int:
    """How many are at chance by balanced accuracy, and yet look nearly lossless by accuracy."""
    if not n_classes:
        return 0
    plain, balanced = (
        pick(lines, metric=m).set_index(_ROW) for m in _METRICS["classification"][:2]
    )
    is_chance = balanced["score"] < 100 / n_classes + _NEAR_CHANCE
    return int((is_chance & (plain["full"] - plain["score"] < _NEAR_FULL)).sum())


def _sizes(record: Record, name: str) -> str:
    counts = pick(record.datasets, dataset=name)["train_rows"].drop_duplicates().sort_values()
    return " or ".join(f"{count:,}" for count in counts)


def _wide(lines: pd.DataFrame, metrics: list[str]) -> pd.DataFrame:
    """A column for each metric, and the baselines of the last."""
    own = {metric: pick(lines, metric=metric).set_index(_ROW) for metric in metrics}
    last, name = own[metrics[-1]], METRIC_NAMES[metrics[-1]]
    table = pd.DataFrame(
        {METRIC_NAMES[metric]: each["score"] for metric, each in own.items()}
        | {f"{name} of random": last["random"], f"{name} of full": last["full"]}
        | {"seeds": last["seeds"]}
    ).reset_index()
    if "mse" in metrics:  # in the target's own units, which may be tiny or huge
        table["MSE"] = table["MSE"].map(lambda value: f"{float(f'{value:.4g}'):.10g}")
    table = table.assign(ratio=table["ratio"].map(percent)).rename(columns={"ratio": "kept"})
    return table[[*table.columns[1:], "experiment"]]

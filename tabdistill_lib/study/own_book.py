"""A short Jupyter Book of any study's results: an overview, and a page for each dataset."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.extras import require_extra
from tabdistill_lib.report.figures import percent, plot_scores
from tabdistill_lib.report.style import METRIC_NAMES
from tabdistill_lib.study.record import Record
from tabdistill_lib.study.views import gaps, pick, scores, small

_METRICS = ["accuracy", "auroc", "r2"]
_MARK = ".tabdistill-book"
# Jupyter Book's own list has Thebe too, whose script throws an error on every page.
_EXTENSIONS = [
    *("sphinx_togglebutton", "sphinx_copybutton", "myst_nb", "jupyter_book"),
    *("sphinx_comments", "sphinx_external_toc", "sphinx_design", "sphinx_book_theme"),
]
_CONFIG = {
    "author": "tabdistill",
    # The theme's footer would claim a copyright on the user's results.
    "sphinx": {
        "config": {"html_theme_options": {"footer_content_items": []}, "extensions": _EXTENSIONS}
    },
    "execute": {"execute_notebooks": "off"},
    # With no extension, nothing in a name can become a formula or a link.
    "parse": {"myst_enable_extensions": []},
    "html": {"use_download_button": False},
}


def build_book(record: Record, folder: Path) -> Path:
    """Write the pages into `folder`, which must be new or an earlier book. Returns the first."""
    require_extra("book", "A book")
    if record.scores.empty:
        raise TabdistillError("That study has no finished score yet.")
    if folder.exists() and any(folder.iterdir()) and not (folder / _MARK).exists():
        raise TabdistillError(f"{folder} holds other files than a book. Name a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        _write_sources(record, source := Path(scratch))
        if render(source):
            raise TabdistillError("Jupyter Book could not build the pages.")
        shutil.copytree(source / "_build" / "html", folder, dirs_exist_ok=True)
    (folder / _MARK).touch()
    return folder / "index.html"


def render(source: Path) -> int:
    """Build the HTML, and give the exit status. Any Sphinx warning is a failure."""
    program = "from jupyter_book.cli.main import main; main()"
    command = [
        sys.executable,
        "-c",
        program,
        "build",
        "-W",
        "-n",
        "--keep-going",
        "-q",
        str(source),
    ]
    quiet = subprocess.DEVNULL
    return subprocess.run(command, stdin=quiet, stdout=quiet, check=False).returncode


def _write_sources(record: Record, source: Path) -> None:
    templates = Environment(
        loader=PackageLoader("tabdistill_lib.study"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    # The theme writes headings out unescaped, so they keep only what means nothing in any markup.
    templates.filters["plain"] = lambda text: re.sub(r"[^\w .,:()%-]|\b_|_\b", " ", text)
    page, name = templates.get_template("page.md"), record.profile["name"]
    parts = {part: _lines(record, part) for part in record.scores["part"].unique()}
    pages: list[str] = []
    for facts in record.datasets.drop_duplicates("dataset").to_dict("records"):
        pages.append(file := f"dataset-{len(pages) + 1}")
        own = {part: pick(lines, dataset=facts["dataset"]) for part, lines in parts.items()}
        sections = [
            _section(part, lines, source / f"{file}-{number}.png")
            for number, (part, lines) in enumerate(own.items())
            if len(small(lines))
        ]
        about = (
            "{title} is a {task} with {train_rows:,} training, {validation_rows:,} validation and "
            "{test_rows:,} test rows. {caveat} {credit}"
        ).format(**facts)
        text = page.render(title=facts["title"], dataset=file, about=about, parts=sections)
        (source / f"{file}.md").write_text(text, "utf-8")
    overview = page.render(
        title=f"The study {name}",
        dataset=None,
        about=record.profile["about"],
        parts=[{"name": part, "table": _overview(lines)} for part, lines in parts.items()],
        gaps=_as_html(unfinished) if len(unfinished := gaps(record)) else "",
    )
    (source / "index.md").write_text(overview, "utf-8")
    contents = {"format": "jb-book", "root": "index", "chapters": [{"file": f} for f in pages]}
    (source / "_toc.yml").write_text(json.dumps(contents))
    (source / "_config.yml").write_text(json.dumps(_CONFIG | {"title": name}))


def _lines(record: Record, part: str) -> pd.DataFrame:
    lines = pick(scores(record, part), metric=_METRICS).dropna(subset="value")
    unscaled = lines["learner"] + lines["scaled"].map({True: "", False: ", unscaled"})
    return lines.assign(method=lines["label"], learner=unscaled)


def _means(lines: pd.DataFrame, *more: str) -> Any:
    return lines.groupby([*more, "ratio", "learner", "metric", "method"], sort=False)


def _overview(lines: pd.DataFrame) -> str:
    by_dataset = _means(small(lines), "dataset")[["value", "random", "full", "lead"]].mean()
    table = _means(by_dataset.reset_index()).agg(
        datasets=("value", "size"),
        score=("value", "mean"),
        random=("random", "mean"),
        full=("full", "mean"),
        lead=("lead", "mean"),
        **{"worst lead": ("lead", "min")},
    )
    return _as_html(_readable(table.reset_index().query("method != 'random'")))


def _section(part: str, lines: pd.DataFrame, figure: Path) -> dict[str, str]:
    means = (
        _means(lines)
        .agg(
            value=("value", "mean"),
            low=("value", "min"),
            high=("value", "max"),
            random=("random", "mean"),
            full=("full", "mean"),
            lead=("lead", "mean"),
        )
        .reset_index()
    )
    plot_scores(means, list(means["metric"].unique())).savefig(figure, dpi=110)
    shown = small(means).drop(columns=["low", "high"]).rename(columns={"value": "score"})
    return {"name": part, "figure": figure.name, "table": _as_html(_readable(shown))}


def _readable(table: pd.DataFrame) -> pd.DataFrame:
    table = table.sort_values(["ratio", "learner", "metric"], kind="stable")
    return table.assign(ratio=table["ratio"].map(percent), metric=table["metric"].map(METRIC_NAMES))


def _as_html(table: pd.DataFrame) -> str:
    html = table.to_html(index=False, border=0, classes="table", na_rep="–", float_format="%.1f")
    return " ".join(html.split())  # a blank line would end the HTML in Markdown

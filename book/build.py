"""Execute each chapter with papermill, then build the HTML. `make book` runs this."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import click
import jupytext
import nbformat
import papermill
import yaml
from traitlets.config import Config

from tabdistill_lib import TabdistillError, write_table
from tabdistill_lib.api.inputs import open_input
from tabdistill_lib.papers.analysis.every_result import every_result
from tabdistill_lib.papers.chapters.dataset_pages import write_dataset_pages
from tabdistill_lib.papers.chapters.live import SHARED_CELLS
from tabdistill_lib.papers.chapters.recorded import open_results, stored
from tabdistill_lib.papers.chapters.sheets import table_script
from tabdistill_lib.papers.claims.scorecard import rulings, scorecard
from tabdistill_lib.study.own_book import render
from tabdistill_lib.tables.budget import check_size

BOOK = Path(__file__).resolve().parent
NOTEBOOKS, DOCS = BOOK.parent / "notebooks", BOOK.parent / "docs"
# A cell that starts so only writes text, so the page does not offer its code.
_ONLY_PROSE = ("say(", "verdicts(", "cards = ", "Cards(", "DepartureTable(")
_AT_ONCE = min(4, os.cpu_count() or 1)


@click.command()
@click.option("--dataset", default="adult", envvar="DATASET")
@click.option("--target", default=None, envvar="TARGET")
@click.option("--ratio", default=0.05, envvar="RATIO")
@click.option("--results", envvar="RESULTS", type=Path)
def build(dataset: str, target: str | None, ratio: float, results: Path | None) -> None:
    try:
        check_size(ratio, None)
        source = open_input(dataset, target)
        source.split()
        open_results(results)
    except TabdistillError as error:
        raise click.ClickException(str(error)) from None
    if source.test is None:
        dataset = str(Path(dataset).expanduser().resolve())

    # From nothing each time: an incremental build shows a warning only once.
    for made in ("_build", "chapters", "datasets", "docs", "downloads"):
        shutil.rmtree(BOOK / made, ignore_errors=True)
    shutil.copytree(DOCS, BOOK / "docs")
    parameters: dict[str, Any] = {"dataset": dataset, "target": target, "ratio": ratio}
    if results:  # left out, a downloaded chapter finds the recorded study wherever it runs
        parameters["results"] = str(results.expanduser().resolve())
    # A part's chapters share live cells, so they run in order, beside the other parts.
    with tempfile.TemporaryDirectory() as cells, ProcessPoolExecutor(_AT_ONCE) as pool:
        os.environ[SHARED_CELLS] = cells
        # tqdm misses notebook widgets, which the pages must not have.
        os.environ["PYTHONWARNINGS"] = "ignore:IProgress not found"
        parts = _parts()
        jobs = [pool.submit(_execute_all, part, parameters) for part in parts]
        for job in [*jobs, pool.submit(_write_results, results)]:
            job.result()
    if status := render(BOOK):
        sys.exit(status)
    click.echo(f"Wrote {BOOK / '_build' / 'html' / 'index.html'}")


def _write_results(folder: Path | None) -> None:
    """The datasets' pages, and the files that the book offers."""
    record, downloads = open_results(folder), BOOK / "downloads"
    write_dataset_pages(record, BOOK / "datasets")
    downloads.mkdir()
    (downloads / "tables.js").write_text(table_script(), "utf-8")
    write_table(scorecard(rulings(record)), downloads / "scorecard.csv")
    write_table(every_result(record).round(4), downloads / "results.csv")
    with ZipFile(downloads / "study.zip", "w") as archive:
        for path in (folder or stored("results")).expanduser().iterdir():
            if path.suffix in (".parquet", ".json"):
                archive.write(path, f"study/{path.name}")


def _execute_all(pages: list[str], parameters: dict[str, Any]) -> None:
    for page in pages:
        if (script := NOTEBOOKS / f"{Path(page).name}.py").exists() and "docs/" not in page:
            click.echo(f"Executing {script.name}")
            execute(script, BOOK / f"{page}.ipynb", parameters)


def execute(script: Path, executed: Path, parameters: dict[str, Any]) -> None:
    """Run one chapter in a scratch folder, and fold its code. A failing cell raises."""
    executed.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        jupytext.write(jupytext.read(script), unexecuted := Path(scratch, "chapter.ipynb"))
        declared = papermill.inspect_notebook(unexecuted)
        parameters = {name: value for name, value in parameters.items() if name in declared}
        # The kernel talks through files, not through an unencrypted port.
        config = Config(KernelManager={"transport": "ipc", "ip": str(Path(scratch, "kernel"))})
        # Shutting a kernel down interrupts it, which it sometimes logs as an error.
        config.NotebookClient.extra_arguments = ["--IPKernelApp.log_level=CRITICAL"]
        notebook = papermill.execute_notebook(
            unexecuted, executed, parameters, cwd=scratch, progress_bar=False, config=config
        )
    for cell in notebook.cells:
        if cell.cell_type == "code":
            sets_parameters = {"parameters", "injected-parameters"} & set(cell.metadata.tags)
            folding = "remove-input" if cell.source.startswith(_ONLY_PROSE) else "hide-input"
            cell.metadata.tags.append("remove-cell" if sets_parameters else folding)
    # Widget state would make the pages fetch a script from outside.
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop("papermill", None)  # it names folders of the computer that built the book
    nbformat.write(notebook, executed)


def _parts() -> list[list[str]]:
    contents = yaml.safe_load((BOOK / "_toc.yml").read_text())
    parts = [[chapter["file"] for chapter in part["chapters"]] for part in contents["parts"]]
    return [*parts, [contents["root"]]]


if __name__ == "__main__":
    build()

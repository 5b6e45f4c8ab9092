"""The notebook as people run it, and the book's guards."""

import os
import pty
import shlex
import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat
import pandas as pd
import pytest
from papermill import PapermillExecutionError

from book.build import execute, render

ROOT = Path(__file__).parents[1]
NOTEBOOK = ROOT / "notebooks" / "distill.ipynb"


def test_the_notebook_matches_its_script():
    cells = (jupytext.read(path).cells for path in (NOTEBOOK, NOTEBOOK.with_suffix(".py")))
    paired, script = ([(cell.source, cell.metadata.get("tags")) for cell in each] for each in cells)
    assert paired == script, "run: jupytext --to ipynb --update notebooks/distill.py"


@pytest.mark.parametrize("redirected", [False, True])
def test_papermill_in_a_terminal(tmp_path, mixed, redirected):
    mixed.to_csv(tmp_path / "mine.csv", index=False)
    command = [Path(sys.executable).with_name("papermill"), NOTEBOOK]
    command += [] if redirected else ["run.ipynb"]
    command += shlex.split(
        "-p dataset mine.csv -p target y -p ratio 0.25" + " -p output small.csv" * redirected
    )
    (tmp_path / "distilled.csv").write_text("earlier work")
    controller, terminal = pty.openpty()
    with (tmp_path / ("run.ipynb" if redirected else "unused")).open("w") as file:
        streams = {"stdin": terminal, "stdout": file if redirected else terminal}
        run = subprocess.run(command, cwd=tmp_path, stderr=subprocess.PIPE, timeout=300, **streams)
    os.close(controller), os.close(terminal)
    assert run.returncode == 0, run.stderr.decode()
    assert len(pd.read_csv(tmp_path / ("small.csv" if redirected else "distilled-2.csv"))) == 30
    assert (tmp_path / "distilled.csv").read_text() == "earlier work"
    cells = nbformat.read(tmp_path / "run.ipynb", 4).cells
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    tables = "".join(data.get("text/html", "") for data in shown)
    assert all(name in tables for name in ("full table (77 rows)", "random, 25%", "guided, 25%"))
    assert any("image/png" in data for data in shown)


def test_a_failing_cell_fails_the_build(tmp_path):
    header = NOTEBOOK.with_suffix(".py").read_text().split("# %%")[0]
    (tmp_path / "bad.py").write_text(
        header + '# %% tags=["parameters"]\nratio = 1\n# %%\n1 / ratio\n'
    )
    with pytest.raises(PapermillExecutionError, match="ZeroDivisionError"):
        execute(tmp_path / "bad.py", tmp_path / "bad.ipynb", {"ratio": 0})


def test_a_warning_fails_the_build(tmp_path, capfd):
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: index\n")
    (tmp_path / "index.md").write_text("# Title\n\n[A link](nowhere.md)\n")
    assert render(tmp_path) != 0
    assert "nowhere.md" in capfd.readouterr().err

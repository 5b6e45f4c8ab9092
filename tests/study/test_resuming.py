"""A rerun does what is missing, and nothing else."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from tabdistill_lib import read_results
from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.methods.generators.gmm import GMM
from tabdistill_lib.study import jobs, runner
from tabdistill_lib.study.fingerprints import PACKAGE
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.sources import load_source

COMMAND = [sys.executable, "-c", "import sys, tabdistill_lib.cli as c; sys.exit(c.main())", "study"]


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished.folder, tmp_path / "study")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_killed_study_resumes_to_the_same_results(profile_file, tmp_path, assert_same):
    command = [*COMMAND, profile_file, "-o", tmp_path, "-j", "2"]

    def stamps():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("cells/*.cell")}

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as first:
        wait_until(lambda: len(stamps()) >= 10)
        children = psutil.Process(first.pid).children()
        first.kill()
    before = stamps()
    assert children
    wait_until(lambda: all(map(has_ended, children)))

    subprocess.run(command, check=True, capture_output=True)
    assert len(before) < len(stamps())
    assert before.items() <= stamps().items()
    assert_same(read_results(tmp_path))


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:-20], lambda text: b"", lambda text: text.replace(b"0.", b"1.", 1)],
    ids=["cut short", "emptied", "one digit changed"],
)
def test_a_damaged_cell_is_recomputed(run, profile, finished, folder, assert_same, damage):
    line = finished.record().cells.query("method == 'gmm' and learner == 'svm'").iloc[0]
    path = folder / "cells" / f"{line.key}.cell"
    path.write_bytes(damage(path.read_bytes()))
    _, ran = run(profile, folder)
    assert [(cell.method, cell.learner, cell.ratio) for cell in ran] == [("gmm", "svm", line.ratio)]
    assert_same(read_results(folder))


def test_a_damaged_table_is_made_again_for_a_cell_that_needs_it(
    run, profile, finished, folder, assert_same
):
    for path in folder.glob("cells/*.table"):
        path.write_bytes(path.read_bytes()[:-9])
    key = finished.record().cells.query("method == 'gmm' and learner == 'svm'").key.iloc[0]
    (folder / "cells" / f"{key}.cell").write_text("")
    assert [cell.kind for cell in run(profile, folder)[1]] == ["table", "score"]
    assert_same(read_results(folder))


def test_damaged_results_are_refused_and_then_rewritten(run, profile, folder, assert_same):
    (folder / "scores.parquet").write_bytes(b"PAR1")
    with pytest.raises(TabdistillError, match=r"scores.parquet is missing, damaged"):
        read_results(folder)
    assert run(profile, folder)[1] == []
    assert_same(read_results(folder))


def test_damaged_results_without_their_cells_are_not_overwritten(profile, folder):
    (folder / "measures.parquet").unlink()
    shutil.rmtree(folder / "cells")
    with pytest.raises(TabdistillError, match="has no cells"):
        Study(profile, folder)


def test_results_without_their_cells_are_not_run_again(run, profile, folder):
    before = (folder / "study.json").read_text()
    shutil.rmtree(folder / "cells")
    assert run(profile, folder)[1] == []
    assert (folder / "study.json").read_text() == before


def test_only_a_new_version_outdates_a_method(profile_file, folder, tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "copy" / PACKAGE.name)

    def edit(name, old, new):
        path = package / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    edit("tables/budget.py", "Give the size as either", "State the size as either")
    edit("evaluation/scoring.py", "Score a random part of it.", "Score fewer rows.")
    (package / "methods/generators/gmm.py").rename(package / "methods/moved.py")
    edit("methods/registry.py", "generators.gmm:", "moved:")
    edit("methods/coresets/leverage.py", "PositiveInt = 20", "PositiveInt = 2")
    edit("methods/coresets/leverage.py", "version=1", "version=2")
    before = read_results(folder)
    elsewhere = {"cwd": package.parent, "env": os.environ | {"PYTHONPATH": str(package.parent)}}
    command = [*COMMAND, profile_file, "-o", folder, "-j", "1"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True, **elsewhere)

    after, is_leverage = read_results(folder), before.cells.method == "leverage"
    assert f"{is_leverage.sum()} cells to run" in ran.stderr
    assert (after.cells.key != before.cells.key).equals(is_leverage)
    changed = after.scores.method[after.scores.test != before.scores.test]
    assert set(changed) == {"leverage"}


def test_the_same_table_keeps_its_scores(run, profile, folder, monkeypatch):
    monkeypatch.setattr(GMM, "traits", replace(GMM.traits, version=99))
    monkeypatch.setattr(jobs, "grid_scores", None)
    cells = run(profile, folder)[0].record().cells
    assert set(cells.status) == {"done"}
    assert set(cells.query("method == 'gmm' and kind == 'table'").version) == {"99.2"}


def test_an_outdated_result_stands_until_it_is_replaced(
    run, profile, folder, monkeypatch, assert_same
):
    monkeypatch.setattr(GMM, "traits", replace(GMM.traits, version=99))
    monkeypatch.setattr(GMM, "_fit", lambda *_: 1 / 0)
    shutil.rmtree(folder / "cells")
    study, _ = run(profile, folder)
    assert {each.status for cell, each in study.outcomes.items() if cell.method == "gmm"} == {
        "failed"
    }
    assert_same(read_results(folder))


@pytest.mark.parametrize(
    ("change", "outdated"),
    [
        ({"seeds": [0, 1]}, lambda cell: cell.seed == 1),
        ({"options": {"gmm": {"n_components": 2}}}, lambda cell: cell.method == "gmm"),
        ({"grid": "none"}, lambda cell: cell.kind == "score"),
        ({"test_rows": 101}, lambda cell: True),
        ({"name": "renamed"}, lambda cell: False),
    ],
    ids=["seed", "option", "grid", "data", "name"],
)
def test_a_change_outdates_just_what_it_touches(profile, folder, change, outdated):
    changed = profile.model_copy(update={"parts": [profile.parts[0].model_copy(update=change)]})
    with Study(changed, folder, discard=True) as study:
        missing = study.missing()
    assert set(missing) == {each.cell for each in study.planned if outdated(each.cell)}


def test_a_failure_is_recorded_and_tried_again(run, profile, tmp_path, monkeypatch, assert_same):
    with monkeypatch.context() as patch:
        patch.setattr(GMM, "_fit", lambda *_: 1 / 0)
        run(profile, tmp_path)
    cells = read_results(tmp_path).cells
    assert (cells.status == "failed").equals(cells.method == "gmm")
    assert cells.reason[cells.method == "gmm"].str.contains("ZeroDivisionError").all()
    assert {cell.method for cell in run(profile, tmp_path)[1]} == {"gmm"}
    assert_same(read_results(tmp_path))


def test_a_generator_trains_once_for_all_ratios(run, profile, tmp_path, monkeypatch):
    fits, fit = [], GMM._fit
    monkeypatch.setattr(GMM, "_fit", lambda *given: fits.append(fit(*given)))
    run(profile, tmp_path)
    assert len(fits) == len(profile.parts[0].datasets)


def test_a_dataset_that_cannot_load_keeps_its_results(
    run, profile, folder, tmp_path, monkeypatch, assert_same
):
    def load(source, _):
        if source.dataset == "magic":
            raise TabdistillError("Cannot download 'magic'.")
        return load_source(source)

    monkeypatch.setattr(runner, "load_source", load)
    shutil.rmtree(folder / "cells")
    assert run(profile, folder)[1] == []
    assert_same(read_results(folder))

    cells = run(profile, tmp_path / "new")[0].record().cells
    assert (cells.status == "skipped").equals(cells.dataset == "magic")
    assert set(cells.reason) == {"", "Cannot download 'magic'."}

"""A researcher's own method and file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tabdistill_lib import TabdistillError, make_method, read_results, run_study
from tabdistill_lib.methods.contract.tables import visits
from tabdistill_lib.study import launch, workers
from tabdistill_lib.study.own_book import build_book
from tests.methods.contract.test_outsiders import NAME, Farthest

PAGE = Path(__file__).parents[2] / "docs" / "your-method.md"


def test_the_page_can_be_followed_outside_the_checkout(tmp_path, mixed):
    blocks = re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(), re.DOTALL)
    mixed.rename(columns={"y": "label"}).to_csv(tmp_path / "my.csv", index=False)
    for language, text in blocks:
        if language != "sh":
            (tmp_path / {"python": "mine.py", "toml": "mine.toml"}[language]).write_text(text)

    def shell(commands):
        path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "PYTHONPATH": ""}
        where = {"cwd": tmp_path, "env": os.environ | path, "capture_output": True, "text": True}
        ran = subprocess.run(["sh", "-ec", commands], **where)
        assert ran.returncode == 0, ran.stderr
        return ran.stderr

    shell("".join(text for language, text in blocks if language == "sh"))
    for page in ("index.html", "dataset-1.html"):
        assert "mine:Central" in (tmp_path / "study-mine" / "book" / page).read_text()
    assert str(tmp_path) not in (tmp_path / "study-mine" / "study.json").read_text()

    method = tmp_path / "mine.py"
    method.write_text(method.read_text().replace("0.5", "0.25"))
    said = shell(
        "tabdistill study mine.toml -j1; cd /; tabdistill verify -j1 --cells 4 $OLDPWD/study-mine"
    )
    assert "12 cells to run" in said


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "local_workers", lambda _: workers.this_process())
    visits(30, 300).to_csv(tmp_path / "my.csv", index=False)
    part = {
        "name": "p",
        "datasets": ["mine"],
        "ratios": [0.5],
        "learners": ["linear"],
        "grid": "none",
    }
    return {"datasets": {"mine": {"path": tmp_path / "my.csv", "target": "y"}}, "parts": [part]}


def test_a_profile_takes_estimators_and_splits_a_file_by_person(profile, tmp_path, capsys):
    methods = [Farthest(skip=3), make_method("k-center", per_class=True)]
    profile["parts"][0] |= {"methods": methods, "measures": ["privacy"], "train_rows": 100}
    record = run_study(profile, tmp_path / "out")
    options = dict(record.cells[["method", "options"]].to_numpy())
    assert (options[NAME], options["k-center"]) == ('{"skip": 3}', '{"per_class": true}')
    assert record.datasets.train_rows.tolist() == [100]
    said = capsys.readouterr().err
    assert "identifies a person, so that nobody" in said and "Columns not used: 'name'" in said
    assert (tmp_path / "out" / "cells").stat().st_mode & 0o077 == 0


def test_other_data_under_the_same_name_replaces_nothing(profile, tmp_path):
    before = run_study(profile, tmp_path / "out").scores
    visits(31, 300).to_csv(tmp_path / "my.csv", index=False)
    with pytest.raises(TabdistillError, match="has other data for"):
        run_study(profile, tmp_path / "out")
    assert read_results(tmp_path / "out").scores.equals(before)


def test_names_stay_text_in_the_book(profile, tmp_path):
    name = "<script>alert(1)</script> [a](b) $x$ {ref}`c`"
    profile["datasets"] = {name: profile["datasets"]["mine"]}
    profile["parts"][0] |= {"name": name, "datasets": [name], "methods": ["leverage"]}
    record = run_study(profile | {"about": f"{name}\n\n{name}"}, tmp_path / "out")
    build_book(record, tmp_path / "book")
    for page in ("index.html", "dataset-1.html"):
        html = (tmp_path / "book" / page).read_text()
        assert "<script>alert" not in html and 'href="b"' not in html
        assert "&lt;script&gt;alert(1)&lt;/script&gt; [a](b) $x$ {ref}`c`" in html
    with pytest.raises(TabdistillError, match="holds other files than a book"):
        build_book(record, tmp_path)

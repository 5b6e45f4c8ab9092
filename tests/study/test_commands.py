"""`tabdistill study` and `tabdistill verify`, and the profiles that they read."""

import json
import shutil
from dataclasses import replace

import pytest

from tabdistill_lib import read_results
from tabdistill_lib.cli import main
from tabdistill_lib.methods.generators.gmm import GMM
from tabdistill_lib.methods.registry import make_method, method_class
from tabdistill_lib.papers.chapters.recorded import PARTS
from tabdistill_lib.study import launch, workers
from tabdistill_lib.study.plan import plan
from tabdistill_lib.study.profile import load_profile, profile_names
from tabdistill_lib.study.results import write_results
from tabdistill_lib.study.runner import Study
from tabdistill_lib.study.verify import Verifier


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for module in (workers, launch):
        monkeypatch.setattr(module, "local_workers", lambda _: workers.this_process())

    def cli(*arguments):
        status = main([str(each) for each in arguments])
        return status, "".join(capsys.readouterr())

    return cli


def test_a_dry_run_counts_and_writes_nothing(cli, profile_file, tmp_path):
    status, said = cli("study", profile_file, "--dry-run")
    # For each dataset: the full table's 2 scores and tailness, and 6 tables with 3 measures each.
    assert (status, said.split("\n")[-2].split()[0]) == (0, str(2 * (3 + 6 * 4)))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", profile_names())
def test_a_shipped_profile_has_valid_options_and_all_that_the_book_needs(name):
    planned = plan(load_profile(name))
    assert {each.part for each in planned} >= set(PARTS)
    tables = {(e.cell.method, e.cell.options) for e in planned if e.cell.kind == "table"}
    for method, options in tables:
        make_method(method, **json.loads(options))
        assert method_class(method).traits.version, "a method in a shipped study needs a version"


def test_the_paper_profile_is_uncut():
    # The part b-sizes only counts parameters, and trains nothing.
    cells = {each.cell for each in plan(load_profile("paper")) if each.part != "b-sizes"}
    assert {(cell.source.train_cap, cell.source.test_cap) for cell in cells} == {(0, 0)}
    assert {cell.seed for cell in cells} == set(range(5))
    assert not any(word in cell.options for cell in cells for word in ("epochs", "steps", "iter"))


def test_only_leaves_the_rest_pending(cli, profile_file):
    assert cli("study", profile_file, "--only", "magic,gmm")[0] == 0
    cells = read_results("study-tiny").cells
    assert (cells.status == "done").equals((cells.dataset == "magic") & (cells.method == "gmm"))
    assert set(cells.status) == {"done", "pending"}


def test_a_failure_is_named_and_fails_the_command(cli, profile_file, monkeypatch):
    monkeypatch.setattr(GMM, "_fit", lambda *_: 1 / 0)
    status, said = cli("study", profile_file, "--only", "gmm")
    assert status == 1
    assert "gmm at 50%, seed 0, table: failed. ZeroDivisionError" in said


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"magic"', '"magik"', "Did you mean 'magic'"),
        ('"gmm"', '"gmn"', "Did you mean 'gmm'"),
        ('"svm"', '"svn"', "Did you mean 'svm'"),
        ("0.5,", "50,", "parts 1 ratios 1: Input should be less than or equal to 1"),
        ("train_rows", "rows", "parts 1 rows: Extra inputs"),
        ("grid =", "grid", "is not TOML"),
        ("grid =", "options = { gmm = { seed = 1 } }\ngrid =", "no gmm option 'seed'"),
        (
            "grid =",
            'variants = [{ method = "gmm", options = { n_components = 2 } }]\ngrid =',
            "two different cells",
        ),
    ],
)
def test_a_fault_in_a_profile_is_named(cli, profile_file, tmp_path, old, new, message):
    (tmp_path / "bad.toml").write_text(profile_file.read_text().replace(old, new))
    status, said = cli("study", "bad.toml")
    assert (status, said.count("\n")) == (1, 1)
    assert message in said
    assert not (tmp_path / "study-bad").exists()


def test_a_study_overwrites_nothing_of_anyone_else(cli, profile_file, finished, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "scores.parquet").write_text("mine")
    assert "holds other files" in cli("study", profile_file, "-o", "mine")[1]
    assert (tmp_path / "mine" / "scores.parquet").read_text() == "mine"

    index = shutil.copytree(finished.folder, tmp_path / "theirs") / "study.json"
    assert "holds the study 'tiny'" in cli("study", "quick", "-o", "theirs")[1]
    index.write_text(newer := index.read_text().replace('_version": 2', '_version": 3'))
    assert "is in format 3" in cli("study", profile_file, "-o", "theirs")[1]
    assert index.read_text() == newer


def test_verify_passes_a_true_record_and_fails_a_false_one(cli, finished, tmp_path):
    status, said = cli("verify", finished.folder, "--cells", 8, "--all-methods")
    assert (status, said.count("ok  ")) == (0, 8)
    assert all(method in said for method in ("full", "random", "leverage", "gmm"))

    record = finished.record()
    scores = record.scores.assign(test=record.scores.test + 0.002 * (record.scores.method == "gmm"))
    write_results(tmp_path, replace(record, scores=scores))
    status, said = cli("verify", tmp_path, "--all-methods", "--cells", 16)
    different = [line for line in said.splitlines() if line.startswith("DIFFERS")]
    assert status == 1
    assert different and all("gmm" in line for line in different)
    assert cli("verify", tmp_path, "--all-methods", "--cells", 16, "--tolerance", 0.003)[0] == 0


def test_verify_fails_when_it_can_check_nothing(cli, finished):
    assert cli("verify", finished.folder, "--most-seconds", 0)[0] == 1


def test_verify_draws_generators_only_when_asked(finished):
    verifier = Verifier(finished.folder)
    plain, every = ({c.method for c in verifier.sample(30, 20, 0, a)} for a in (False, True))
    assert (every - plain, plain) == ({"gmm"}, {"full", "random", "leverage"})


def test_verify_leaves_out_what_is_known_to_have_changed(cli, finished, monkeypatch):
    monkeypatch.setattr(GMM, "traits", replace(GMM.traits, version=99))
    status, said = cli("verify", finished.folder, "--all-methods", "--cells", 8)
    assert (status, said.count("gmm")) == (0, 1)
    assert "Changed since, and so left out: gmm." in said


def test_a_second_study_of_the_same_name_drops_nothing_untold(
    cli, profile_file, finished, tmp_path
):
    folder = shutil.copytree(finished.folder, tmp_path / "study-tiny")
    before = (folder / "study.json").read_bytes()
    (tmp_path / "tiny.toml").write_text(profile_file.read_text().replace(', "gmm"', ""))
    status, said = cli("study", "tiny.toml")
    assert status == 1 and "holds 16 finished cells that this profile lacks" in said
    assert (folder / "study.json").read_bytes() == before
    assert cli("study", "tiny.toml", "--discard")[0] == 0
    assert "gmm" not in set(read_results(folder).cells.method)


def test_a_running_study_locks_its_folder(cli, profile, profile_file, tmp_path):
    with Study(profile, tmp_path / "study-tiny"):
        assert "Another study is running" in cli("study", profile_file)[1]
    assert cli("study", profile_file, "--only", "full")[0] == 0

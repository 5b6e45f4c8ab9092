import os
import shlex
import signal

import pandas as pd
import pytest

from tabdistill_lib import read_table
from tabdistill_lib.api.inputs import open_input
from tabdistill_lib.cli import main
from tabdistill_lib.methods.registry import method_names


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, mixed):
    """Run a command line in a folder that holds `in.csv`."""
    monkeypatch.chdir(tmp_path)
    codes = [f"{i:05}" for i in range(len(mixed))]
    table = mixed.assign(zip=codes, country=["NA", "DE"] * 60, key=range(10**18, 10**18 + 120))
    table.to_csv("in.csv", sep=";", decimal=",", index=False, float_format="%.4f")
    handler = signal.getsignal(signal.SIGTERM)
    yield lambda line: (main(shlex.split(line)), *capsys.readouterr())
    signal.signal(signal.SIGTERM, handler)


def test_it_writes_the_files_own_lines(run, tmp_path):
    status, _, summary = run("distill in.csv --target y --ratio 0.25 -o out.csv")
    source, written = ((tmp_path / name).read_text().splitlines() for name in ("in.csv", "out.csv"))
    assert (status, len(written), written[0]) == (0, 31, source[0])
    assert written == [line for line in source if line in written]
    assert "Rows: 120 in, 30 out" in summary
    assert "'zip' (identifier), 'key' (identifier)" in summary


def test_made_up_rows_with_options(run):
    line = "--method gmm --option n_components=2 --option as_published=True --kind count=identifier"
    status, _, summary = run(f"distill in.csv --target z --rows 7 {line} -o out.parquet")
    written = pd.read_parquet("out.parquet")
    assert (status, len(written)) == (0, 7)
    assert written["count"].min() > 11
    assert "Task: regression of 'z'" in summary


def test_a_dataset_by_name(run):
    assert run("distill wine_quality_red --ratio 0.1 --method random -o out.csv")[0] == 0
    assert pd.read_csv("out.csv").shape == (128, 12)


def test_a_file_without_a_header(run, mixed):
    mixed[["x", "z"]].to_csv("bare.csv", header=False, index=False)
    line = "distill bare.csv --target 1 --rows 5 --method random -o out.csv"
    assert "--no-header" in run(line)[2]
    assert run(f"{line} --no-header")[0] == 0
    assert pd.read_csv("out.csv", header=None).shape == (5, 2)


def test_the_smallest_table(run):
    line = "distill in.csv --target z --max-loss 0.3 --learner linear --method random -o out.csv"
    status, _, summary = run(line)
    assert status == 0
    assert f"120 in, {len(pd.read_csv('out.csv', sep=';'))} out" in summary
    assert "confirmed on 24 rows" in summary


def test_compare(run, tmp_path):
    line = (
        "compare in.csv --target y --methods leverage --ratios 0.2,0.5 --learner linear --repeats 1"
    )
    status, printed, _ = run(f"{line} --group count -o report.html")
    assert status == 0
    assert "Columns not used: 'zip' (identifier), 'key' (identifier)" in printed
    assert printed.splitlines()[3] in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert run(f"{line} -o scores.csv")[0] == 0
    assert set(pd.read_csv("scores.csv").ratio) == {0.2, 0.5, 1}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("distill in.csv --target color --ratio 0.1 -o out.csv", "Did you mean 'colour'"),
        ("distill in.csv --ratio 0.1 -o out.csv", "Name the target column"),
        ("distill in.csv --target y --ratio 0.1 --method guded -o out.csv", "mean 'guided'"),
        ("distill adlt --ratio 0.1 -o out.csv", "Did you mean 'adult'"),
        ("distill gone.csv --target y --ratio 0.1 -o out.csv", "gone.csv"),
        ("distill in.csv --target y --ratio 0 -o out.csv", "(0, 1]"),
        ("distill in.csv --target y --ratio 1.5 -o out.csv", "(0, 1]"),
        ("distill in.csv --target y --ratio 5% -o out.csv", "'5%' is not a valid float"),
        ("distill in.csv --target y -o out.csv", "Give one of --ratio"),
        ("distill in.csv --target y --ratio 0.1 --time x -o out.csv", "goes with --max-loss"),
        ("distill in.csv --target y --ratio 0.1 --option seed=1 -o out.csv", "no guided option"),
        ("distill in.csv --target y --ratio 0.1 --kind x -o out.csv", "is not COL=KIND"),
        ("distill in.csv --target y --ratio 0.1 -o ./in.csv", "is the input file"),
        ("distill in.csv --target y --ratio 0.1 -o out.docx", "Cannot tell a format"),
        ("compare in.csv --target y --ratios half", "'half' is not a valid float"),
        ("compare in.csv --target y -o in.csv", "is the input file"),
    ],
)
def test_a_fault_is_one_line_and_changes_no_file(run, tmp_path, line, message):
    before = (tmp_path / "in.csv").read_bytes()
    status, _, error = run(line)
    assert status != 0
    assert message in error
    assert len(error.splitlines()) == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"in.csv": before}


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_earlier_output(run, tmp_path, monkeypatch, interruption):
    (tmp_path / "out.csv").write_text("earlier")
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(interruption))
    # A process started in the background inherits an ignored SIGINT.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    status = run("distill in.csv --target y --ratio 0.5 --method random -o out.csv")[0]
    signal.signal(signal.SIGINT, previous)
    assert (status, (tmp_path / "out.csv").read_text()) == (130, "earlier")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "out.csv"]


def test_the_listings(run):
    assert [line.split()[0] for line in run("methods")[1].splitlines()[1:]] == method_names()
    assert "n_components=20" in run("methods leverage")[1]
    assert "wine_quality_red" in run("datasets")[1]
    assert ["'zip'", "identifier", "0", "identifier"] in map(
        str.split, run("columns in.csv")[1].splitlines()
    )


def test_a_dataset_is_split_anew_by_time():
    settings = open_input("airfoil").for_scoring(time="frequency")
    assert (settings["test"], len(settings["table"])) == (None, 1503)


def test_compare_ends_with_a_command_that_makes_the_advised_table(run, mixed, capsys):
    mixed.rename(columns={"y": "it's $y"}).to_csv("my table.csv", sep=";", index=False)
    given = ["compare", "my table.csv", "--target", "it's $y", "--drop", "z", "--separator", ";"]
    given += shlex.split("--kind count=category --method k-center --ratio 0.5 --learner linear")
    said = run(shlex.join(given))[1]
    command = said.partition("To make that table: tabdistill ")[2]
    assert "count=category" in command and "';'" in command
    assert run(command)[0] == 0
    small = read_table(shlex.split(command)[-1])
    assert f"({len(small)} rows)" in said and "z" not in small

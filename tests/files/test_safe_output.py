"""An output holds nothing of other rows, is as private as its input, and runs no formula."""

import csv
import stat

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tabdistill_lib import compare, distill, read_table, write_table
from tabdistill_lib.cli import main
from tabdistill_lib.errors import TabdistillWarning
from tabdistill_lib.files import free_name

FORMULAS = ["=1+1", "@SUM(A1)", "+cmd|' /C calc'!A0", "-2+3", "-A1", "\t=1", '=HYPERLINK("x")']
PLAIN = [
    "-5",
    "-1.5e-3",
    "+7%",
    "-$1,200",
    "-",
    "+/-",
    "=",
    "-ve",
    "@home",
    "A+",
    "<=50K",
    "-5 to 0",
]


def run(source, output, *more):
    command = ["distill", source, "-o", output, "--target", "y", "--rows", 10, *more]
    assert main([str(each) for each in command]) == 0


def labels_in(column):
    """All that the file holds, in use or not."""
    column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if pa.types.is_dictionary(column.type):
        return set(column.dictionary.to_pylist())
    if pa.types.is_struct(column.type):
        return labels_in(column.field(0))
    return labels_in(column.values) if column.type.num_fields else set(column.to_pylist())


@pytest.mark.parametrize("by_command", [False, True])
def test_parquet_holds_no_label_of_a_row_left_out(tmp_path, mixed, by_command):
    names = pa.array([f"secret {row}" for row in range(len(mixed))]).dictionary_encode()
    table = pa.table(
        {"y": mixed.y, "flat": names, "inner": pa.StructArray.from_arrays([names], ["a"])}
    )
    table = table.append_column("listed", pa.ListArray.from_arrays(range(len(mixed) + 1), names))
    pq.write_table(
        table.replace_schema_metadata({"about": "secret"}), source := tmp_path / "in.parquet"
    )
    output = tmp_path / "out.parquet"
    if by_command:
        run(source, output, "--method", "random")
    else:
        frame = table.to_pandas(types_mapper=pd.ArrowDtype).assign(
            y=mixed.y.array, flat=names.to_pandas()
        )
        frame.attrs["about"] = "secret"
        write_table(distill(frame, "y", n_rows=10, method="random"), output)
    written = pq.read_table(output)
    assert [len(labels_in(written[name])) for name in ("flat", "inner", "listed")] == [10] * 3
    assert "secret" not in str(pq.read_metadata(output).metadata)


def test_an_ordered_category_keeps_its_order(tmp_path):
    sizes = pd.Categorical(["L", "S", None], ["S", "M", "L"], ordered=True)
    write_table(pd.DataFrame({"size": sizes}), tmp_path / "out.parquet")
    back = pd.read_parquet(tmp_path / "out.parquet")["size"]
    assert back.array.equals(sizes.remove_unused_categories())


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_an_output_is_as_private_as_its_input(tmp_path, mixed, mode):
    mixed.to_csv(source := tmp_path / "in.csv", index=False)
    source.chmod(mode)
    (tmp_path / "usual").touch()
    (tmp_path / "again.csv").touch()
    run(source, tmp_path / "again.csv", "--method", "random")
    run(source, tmp_path / "made.parquet", "--method", "gmm")
    table = read_table(source)
    for method in ("random", "gmm"):
        write_table(
            distill(table, "y", n_rows=9, method=method, drop="z"), tmp_path / f"{method}.xlsx"
        )
    report = compare(table, "y", methods=[], ratios=0.5, learners="linear", repeats=1)
    report.save_html(tmp_path / "report.html")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
    expected = modes.pop("usual") & (mode if mode != 0o644 else 0o777)
    assert len(modes) == 6
    assert {found for name, found in modes.items() if name != "in.csv"} == {expected}


def cells(path, delimiter=","):
    with path.open(newline="") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


def test_text_that_we_write_is_no_formula(tmp_path):
    table = pd.DataFrame({"=label": FORMULAS + PLAIN, "n": -1.5})
    with pytest.warns(TabdistillWarning, match="apostrophe before 8 cells"):
        write_table(table, tmp_path / "out.csv")
    header, *rows = cells(tmp_path / "out.csv")
    assert header == ["'=label", "n"]
    assert rows == [[text, "-1.5"] for text in ["'" + each for each in FORMULAS] + PLAIN]


def test_a_files_own_lines_stay_and_all_else_is_counted(tmp_path, mixed, capsys):
    mixed.assign(colour="=" + mixed.colour).to_csv(source := tmp_path / "in.csv", index=False)
    run(source, tmp_path / "own.csv", "--method", "random")
    assert set((tmp_path / "own.csv").read_text().splitlines()) <= set(
        source.read_text().splitlines()
    )
    assert "apostrophe" not in capsys.readouterr().err
    for more in (["--method", "gmm"], ["--method", "random", "--drop", "z"]):
        run(source, tmp_path / "other.csv", *more)
        assert all(row[3].startswith("'=") for row in cells(tmp_path / "other.csv")[1:])
        assert "apostrophe before 10 cells" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".csv", ".parquet", ".xlsx"])
@pytest.mark.parametrize("method", ["random", "gmm"])
def test_a_dropped_column_is_not_written(tmp_path, mixed, suffix, method):
    write_table(mixed, source := tmp_path / f"in{suffix}")
    for output in (tmp_path / f"out{suffix}", tmp_path / "out.tsv", tmp_path / "out.pq"):
        run(source, output, "--method", method, "--drop", "x,flag", "--drop", "z")
        small = read_table(output)
        assert list(small.columns) == ["y", "count", "colour"]
        assert small.colour.isin(mixed.colour).all()


def test_a_free_name(tmp_path):
    assert free_name(tmp_path / "a.csv").name == "a.csv"
    (tmp_path / "a.csv").touch()
    (tmp_path / "a-2.csv").symlink_to("nowhere")
    assert free_name(tmp_path / "a.csv").name == "a-3.csv"

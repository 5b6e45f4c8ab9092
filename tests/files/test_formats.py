"""What other programs write, and the ways in which a table can be handed over."""

import datetime as dt
import gzip
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from tabdistill_lib import TabdistillError, TabdistillWarning, column_kinds, read_table, write_table
from tabdistill_lib.files import content, open_table

TABLE = pd.DataFrame({"a": np.arange(30) / 8, "n": np.arange(30) % 4, "y": list("pqr") * 10})


@pytest.mark.parametrize(
    "suffix", ["csv", "csv.gz", "csv.zip", "jsonl", "parquet", "feather", "xlsx"]
)
def test_an_open_file_of_any_format(tmp_path, suffix):
    write_table(TABLE, path := tmp_path / f"t.{suffix}")
    assert_frame_equal(read_table(io.BytesIO(path.read_bytes())), TABLE)
    assert_frame_equal(read_table(path), TABLE)


def test_text_in_memory_and_standard_input(tmp_path):
    assert_frame_equal(read_table(io.StringIO(text := TABLE.to_csv(index=False))), TABLE)
    program = Path(sys.executable).with_name("tabdistill")
    command = [
        program,
        *f"distill - --target y --rows 6 --method random -o {tmp_path}/o.csv".split(),
    ]
    subprocess.run(command, input=text, text=True, check=True, capture_output=True)
    assert set((tmp_path / "o.csv").read_text().splitlines()) < set(text.splitlines())


@pytest.mark.parametrize("name", ["t.ndjson", "t.json", "t.txt", "t.jsonl.gz"])
def test_json_lines_under_any_name(saved, name):
    text = TABLE.to_json(orient="records", lines=True).encode()
    assert_frame_equal(
        read_table(saved(gzip.compress(text) if "gz" in name else text, name)), TABLE
    )


@pytest.mark.parametrize("suffix", ["parquet", "csv.gz"])
def test_parts_in_a_folder_or_by_a_pattern(tmp_path, suffix):
    for number in range(15):
        write_table(TABLE[2 * number : 2 * number + 2], tmp_path / f"part-{number}.{suffix}")
    for other in ("_SUCCESS", f".part-0.{suffix}.crc", "README.md"):
        (tmp_path / other).write_text("not a table")
    assert_frame_equal(read_table(tmp_path), TABLE)
    assert_frame_equal(read_table(f"{tmp_path}/part-?.{suffix}"), TABLE[:20])
    with pytest.raises(TabdistillError, match=r"a part of the input|is the input"):
        open_table(tmp_path).write_rows([0], tmp_path / f"small.{suffix}")


def test_hive_partitions_and_columns_that_only_some_parts_have(tmp_path):
    TABLE.to_parquet(tmp_path, partition_cols=["y"], index=False)
    TABLE[:1].drop(columns="y").assign(late=1.5).to_parquet(tmp_path / "y=r" / "z.parquet")
    table = read_table(tmp_path)
    assert table.late.count() == 1
    assert_frame_equal(table[:30].drop(columns="late").sort_values("a", ignore_index=True), TABLE)


def test_sparks_far_timestamps_survive_the_round_trip(tmp_path):
    moments = [dt.datetime(9999, 12, 31), dt.datetime(1, 1, 1), dt.datetime(2020, 3, 1, 1, 2, 3, 4)]
    stored = pa.table({"t": pa.array(moments, pa.timestamp("us"))})
    pq.write_table(
        stored, tmp_path / "t.parquet", use_deprecated_int96_timestamps=True, store_schema=False
    )
    for suffix in ("parquet", "csv", "xlsx"):
        open_table(tmp_path / "t.parquet").write_rows([0, 1, 2], tmp_path / f"o.{suffix}")
        assert read_table(tmp_path / f"o.{suffix}").t.tolist() == moments


@pytest.mark.parametrize("far", ["9999-12-31", "12/31/9999", "31 Dec 9999", "9999/12/31 00:00"])
def test_a_far_date_in_text(saved, far):
    table = read_table(saved(f"t,x\n2020-03-01,1\n,2\n{far},3\n"))
    assert table.t.dropna().tolist() == [dt.datetime(2020, 3, 1), dt.datetime(9999, 12, 31)]
    assert column_kinds(table)["t"] == "date"


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_lists_and_records_are_written_whole(tmp_path, suffix):
    cells = {"v": [np.arange(1500) / 2], "s": [{"k": np.arange(1500)}], "x": [1]}
    write_table(pd.DataFrame(cells), tmp_path / f"t.{suffix}")
    row = read_table(tmp_path / f"t.{suffix}").iloc[0]
    assert (json.loads(row.v), json.loads(row.s)) == (list(cells["v"][0]), {"k": list(range(1500))})


def test_arffs_declared_types_and_sparse_rows(saved):
    head = "@relation r\n@attribute a numeric\n@attribute c {10,20}\n@attribute s string\n"
    head += '@attribute d date "yyyy-MM-dd"\n@data\n'
    table = read_table(saved(head + "1.5,20,12,2020-01-02\n{2 7,3 2021-03-04}\n", "t.arff"))
    assert (table.a.tolist(), table.c.tolist(), table.s.tolist()) == (
        [1.5, 0],
        [20, 10],
        ["12", "7"],
    )
    assert (table.c.dtype, table.d[1]) == ("category", pd.Timestamp("2021-03-04"))


@pytest.mark.parametrize("mark", [" ", ",", "\t"])
def test_rs_row_names(saved, tmp_path, mark):
    lines = [['"a"', '"y"'], *([f'"{n + 1}"', f"{n / 8}", f'"p, {n % 2}"'] for n in range(9))]
    file = open_table(saved("".join(mark.join(line) + "\n" for line in lines), "t.txt"))
    assert list(file.table) == ["Unnamed: 0", "a", "y"]
    assert (file.table.a[8], file.table.y[8], file.notes[0][-9:]) == (1, "p, 0", "row names")
    file.write_rows([0, 1, 2], tmp_path / "o.txt")
    assert_frame_equal(open_table(tmp_path / "o.txt").table, file.table[:3])


@pytest.mark.parametrize(
    ("spelt", "meant"),
    [
        (r'"a \"big\", red box"', 'a "big", red box'),
        (r'"5\""', '5"'),
        (r'"C:\dir\"', "C:\\dir\\"),
        ('5" disk', '5" disk'),
    ],
)
def test_quotes_inside_a_cell(saved, tmp_path, spelt, meant):
    file = open_table(saved("note,x\n" + "".join(f"{spelt},{n}\n" for n in range(5))))
    assert file.table.note.tolist() == [meant] * 5
    file.write_rows([3], tmp_path / "o.csv")
    assert (tmp_path / "o.csv").read_text() == f"note,x\n{spelt},3\n"


@pytest.mark.parametrize("size", [7, 64, 1000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_where_a_block_ends_does_not_matter(saved, monkeypatch, size, encoding):
    table = TABLE.assign(y=lambda t: t.y + 'é,"\r\n\n' + t.y)
    text = table.to_csv(index=False, lineterminator="\r\n") + f"{table.a.sum()},,Total"
    monkeypatch.setattr(content, "BLOCK_BYTES", size)
    monkeypatch.setattr(content, "_FIRST_BLOCK_BYTES", size)
    with pytest.warns(TabdistillWarning, match="left out the row of totals in line 92"):
        assert_frame_equal(read_table(saved(text.encode(encoding))), table)


def _strict(xml):
    for was, now in [
        (b"spreadsheetml/2006/main", b"spreadsheetml/main"),
        (b"officeDocument/2006/relationships", b"officeDocument/relationships"),
    ]:
        xml = xml.replace(
            b"http://schemas.openxmlformats.org/" + was, b"http://purl.oclc.org/ooxml/" + now
        )
    return xml


@pytest.mark.parametrize(
    "change", [_strict, lambda xml: xml.replace(b'<c r="A2"', b'<c r="A2" s=""')]
)
def test_workbooks_of_other_writers(tmp_path, change):
    TABLE.to_excel(tmp_path / "plain.xlsx", index=False)
    with (
        zipfile.ZipFile(tmp_path / "plain.xlsx") as plain,
        zipfile.ZipFile(tmp_path / "t.xlsx", "w") as odd,
    ):
        for name in plain.namelist():
            odd.writestr(name, change(plain.read(name)))
    assert_frame_equal(read_table(tmp_path / "t.xlsx"), TABLE)


def test_a_sparse_column_is_written_dense(tmp_path):
    write_table(TABLE.astype({"a": pd.SparseDtype(float, 0.0)}), tmp_path / "t.parquet")
    assert_frame_equal(read_table(tmp_path / "t.parquet"), TABLE)


def test_more_columns_than_a_sheet_holds(tmp_path):
    with pytest.raises(TabdistillError, match="16,384 columns"):
        write_table(pd.DataFrame(np.zeros((1, 16_385))), tmp_path / "t.xlsx")
    assert not list(tmp_path.iterdir())

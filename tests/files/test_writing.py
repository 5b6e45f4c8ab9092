"""Rows go out as they came in, and output is whole or absent."""

import errno
import os
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files import atomic_output, check_output, open_table, read_table, write_table

HEADER = 'zip;"id";land;x;x; ok\r\n'
FIRST = '00123;1234567890123456789;NA;1,10;#N/A;"TRUE"\r\n'
SECOND = '10115;;"two\nlines; é";2,50;3;false\r\n'
LAST = "04109;7; =1+1 ;1.000,00;4;TRUE"


@pytest.fixture
def file(saved):
    return open_table(
        saved(("Title\r\n" + HEADER + FIRST + SECOND + LAST).encode("cp1252")), encoding="cp1252"
    )


def cells(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.iter_rows(values_only=True)]


def test_rows_are_written_byte_for_byte(file, tmp_path):
    file.write_rows(np.array([2, 0, 1]), tmp_path / "out.csv")
    expected = HEADER + LAST + "\r\n" + FIRST + SECOND
    assert (tmp_path / "out.csv").read_bytes() == expected.encode("cp1252")


def test_rows_keep_their_spelling_with_another_separator(file, tmp_path):
    file.write_rows([0], tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text().splitlines()[1].split("\t") == (
        ["00123", "1234567890123456789", "NA", "1,10", "#N/A", "TRUE"]
    )


@pytest.mark.parametrize("suffix", ["parquet", "xlsx"])
def test_rows_are_typed_in_typed_formats(file, tmp_path, suffix):
    file.write_rows([0, 1, 2], tmp_path / f"out.{suffix}")
    assert_frame_equal(read_table(tmp_path / f"out.{suffix}"), file.table, check_exact=True)


def test_made_up_rows_follow_the_dialect(file, tmp_path):
    file.write(file.table.iloc[[0]].assign(x=0.25, land="é"), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("cp1252").splitlines() == [
        "zip;id;land;x;x;ok",
        "00123;1234567890123456789;é;0,25;;TRUE",
    ]


@pytest.mark.parametrize(
    ("name", "text", "options", "expected"),
    [
        ("t.csv", "1,a\n2,b\n", {"header": False}, "2,b\n"),
        ("t.tsv", "n\tw\n1\ta\n2\tb, c\n", {}, 'n,w\n2,"b, c"\n'),
        (
            "t.arff",
            "@relation r\n@attribute n real\n@attribute w string\n@data\n1,a\n?,'b c'",
            {},
            "n,w\n,b c\n",
        ),
    ],
)
def test_other_text_to_csv(saved, tmp_path, name, text, options, expected):
    open_table(saved(text, name), **options).write_rows([1], tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == expected


def test_sheet_rows_keep_their_cells(tmp_path):
    rows = [["code", 2024, "x"], ["12", 1, "n/a"], [" 13 ", 2, 1.5]]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    open_table(tmp_path / "t.xlsx").write_rows([0, 1], tmp_path / "out.xlsx")
    assert cells(tmp_path / "out.xlsx") == rows


def test_parquet_rows_keep_their_types(tmp_path):
    stored = pa.table({"d": [Decimal("1.10"), None], "n": pa.array([None, 2**62 + 1], pa.uint64())})
    pq.write_table(stored, tmp_path / "t.parquet")
    file = open_table(tmp_path / "t.parquet")
    assert (file.table["d"][0], file.table["n"][1]) == (1.1, 2**62 + 1)
    file.write_rows([1, 0], tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").equals(stored.take([1, 0]))


def test_text_stays_text_in_a_sheet(tmp_path):
    frame = pd.DataFrame({"=A1": ["=1+1", "#N/A"], "id": [1234567890123456789, 5]})
    write_table(frame, tmp_path / "t.xlsx")
    page = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [cell.data_type for cell in page["A"]] == ["s", "s", "s"]
    assert cells(tmp_path / "t.xlsx") == [
        ["=A1", "id"],
        ["=1+1", "1234567890123456789"],
        ["#N/A", 5],
    ]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_odd_frames(tmp_path, suffix):
    frame = pd.DataFrame(
        {
            "mixed": ["a", 1],
            5: pd.Categorical(["u", None]),
            "single": np.array([0.1, np.inf], np.float32),
            "zoned": pd.to_datetime(["2024-01-01 00:00", "2024-01-02 10:30"], utc=True),
        }
    )
    write_table(frame.set_axis([7, 7]), tmp_path / f"t.{suffix}")
    table = read_table(tmp_path / f"t.{suffix}")
    assert list(table) == ["mixed", "5", "single", "zoned"]
    assert table["mixed"].tolist() == ["a", "1"]
    assert table["5"].isna().tolist() == [False, True]
    assert table["single"].astype(str).tolist() == ["0.1", "inf"]
    assert table["zoned"].tolist() == frame["zoned"].tolist()


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_input_is_never_overwritten(file, tmp_path, link):
    before, output = file.files.paths[0].read_bytes(), file.files.paths[0]
    if link:
        link(file.files.paths[0], output := tmp_path / "link.csv")
    with pytest.raises(TabdistillError, match="is the input"):
        file.write_rows([0], output)
    with pytest.raises(TabdistillError, match="is the input"):
        file.write(file.table, output)
    assert file.files.paths[0].read_bytes() == before


@pytest.mark.parametrize(
    ("name", "message"),
    [("t.doc", "format"), ("t.xlsx.gz", "format"), ("no/t.csv", "no folder"), (".", "a folder")],
)
def test_check_output(tmp_path, name, message):
    with pytest.raises(TabdistillError, match=message):
        check_output(tmp_path / name)


@pytest.mark.parametrize(
    ("fault", "seen"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Full"), TabdistillError)],
)
def test_failed_write_leaves_the_earlier_output(saved, tmp_path, fault, seen):
    output = saved("earlier", "report.html")
    with pytest.raises(seen), atomic_output(output) as draft:
        draft.write_text("half")
        raise fault
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "earlier"


def test_permissions_are_normal_or_kept(saved, tmp_path):
    frame, ordinary = pd.DataFrame({"a": [1]}), saved("")
    write_table(frame, tmp_path / "new.csv")
    assert (tmp_path / "new.csv").stat().st_mode == ordinary.stat().st_mode
    ordinary.chmod(0o600)
    write_table(frame, ordinary)
    assert ordinary.stat().st_mode & 0o777 == 0o600


def test_parquet_from_pandas_stays_exact_for_pandas(tmp_path):
    frame = pd.DataFrame({"id": pd.array([2**62 + 1, None, 3])}, index=[9, 4, 7])
    frame.to_parquet(tmp_path / "t.parquet")
    open_table(tmp_path / "t.parquet").write_rows([0, 1], tmp_path / "out.parquet")
    assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), frame[:2].reset_index(drop=True))

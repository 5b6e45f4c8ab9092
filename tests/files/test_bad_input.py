"""Files that cannot be read get one line that says why."""

import gzip
import io

import pandas as pd
import pytest

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files import read_table, write_table
from tabdistill_lib.tables import limits

ROWS = b"a,b\n" + b"".join(b"%d,x%d\n" % (n, n) for n in range(2000))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", b"", "is empty"),
        ("t.csv", b"\n ,\n", "is empty"),
        ("t.csv", b"a,b\n", "no rows"),
        ("t.csv", ROWS + b"1\n2,y\n", "Line 2,002 .* 1 cell, but line 1 has 2"),
        ("t.csv", ROWS + b"1,y,z\n", "Line 2,002 .* 3 cells"),
        ("t.csv", b'a,b\n1,"x\n2,y\n', "quote .* line 2 is not closed"),
        ("t.csv", b'a,b\n1,"x\n2,"y"\n3,z\n', "quote .* line 2 is not closed"),
        ("t.csv", b'a,b\n1,x\n2,"y', "quote .* line 3 is not closed"),
        ("t.csv", b"a,b\nkg,m\n1,2\n3,4\n", "Line 2 .* units"),
        ("t.csv", "a,b\n1,2\n".encode("utf-16-le"), "--encoding"),
        ("t.csv", gzip.compress(ROWS), "not .*text"),
        ("t.csv.gz", gzip.compress(ROWS)[:-40], "cut short"),
        ("t.csv.gz", ROWS, "not a .gz file"),
        ("t.csv.bz2", ROWS, "not a .bz2 file"),
        ("t.csv.xz", ROWS, "not a .xz file"),
        ("t.zip", ROWS, "not a .zip file"),
        ("t.xlsx", ROWS, "not a .xlsx file"),
        ("t.parquet", ROWS, "not a .parquet file"),
        ("t.xls", ROWS, "not a .xls file"),
        ("t.feather", ROWS, "not a .feather file"),
        ("t.sav", ROWS, "Save this .sav file as"),
        ("t.json", b'[{"a": 1}]', "must be JSON Lines"),
        ("t.arff", b"@relation r\n@attribute a {p,q}\n@data\nz\n", "not valid ARFF.*line 4"),
        (
            "t.csv",
            ROWS + "7,Köln\n".encode("cp1252"),
            "Line 2,002 is not UTF-8 text: '7,K.ln'.*cp1252",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file(saved, name, content, message):
    with pytest.raises(TabdistillError, match=message) as caught:
        read_table(saved(content, name))
    assert name in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "utf-9"}, "no encoding 'utf-9'"),
        ({"encoding": "ascii"}, "not ascii text"),
        ({"separator": "::"}, "one character"),
        ({"decimal": ";"}, "decimal mark must be"),
        ({"text_columns": ["nme"]}, "Did you mean 'name'"),
        ({"header_line": 9}, "no rows from line 9"),
    ],
)
def test_bad_option(saved, options, message):
    with pytest.raises(TabdistillError, match=message):
        read_table(saved("name,b\né,1\n"), **options)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(TabdistillError, match="No such file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(TabdistillError, match="folder"):
        read_table(tmp_path)


def test_several_sheets_need_a_choice(saved):
    content = io.BytesIO()
    with pd.ExcelWriter(content) as book:
        for title, value in [("2023", 1), ("plan", 2)]:
            pd.DataFrame({"a": [value], "b": ["x"]}).to_excel(book, sheet_name=title, index=False)
    path = saved(content.getvalue(), "t.xlsx")
    with pytest.raises(TabdistillError, match=r"'2023', 'plan'.*--sheet"):
        read_table(path)
    assert [read_table(path, sheet=s)["a"][0] for s in ("2023", "plan", 2)] == [1, 2, 2]
    with pytest.raises(TabdistillError, match="Did you mean 'plan'"):
        read_table(path, sheet="plans")


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "csv.zip", "xlsx", "parquet"])
@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_ROWS", 9, "limit of 9"),
        ("MAX_COLUMNS", 2, "3 columns. The limit is 2"),
        ("available_memory", lambda: 100, "GB of memory"),
    ],
)
def test_limits(tmp_path, monkeypatch, suffix, limit, value, message):
    path = tmp_path / f"t.{suffix}"
    write_table(pd.DataFrame({"a": range(10), "b": "x", "c": 0.5}), path)
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    monkeypatch.setattr(limits, "MAX_COLUMNS", 3)
    assert read_table(path).shape == (10, 3)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(TabdistillError, match=message):
        read_table(path)

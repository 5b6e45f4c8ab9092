"""The type and values that a column of text gets."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_series_equal

from tabdistill_lib.errors import TabdistillError
from tabdistill_lib.files import open_table, read_table

NAN = np.nan


@pytest.fixture
def column(saved):
    def read(cells, **options):
        rows = [f"r{at};{cell}" for at, cell in enumerate(cells)]
        return open_table(saved("\n".join(["key;x", *rows])), **options)

    return read


@pytest.mark.parametrize(
    ("cells", "values", "dtype"),
    [
        (["1.5", "NA", "?", "NULL", " ", "#DIV/0!"], [1.5, *[NAN] * 5], float),
        (["1.5", "", "nan", "-inf", "1e-3"], [1.5, NAN, NAN, -np.inf, 0.001], float),
        (["1", "n/a", "3"], [1, None, 3], "Int64"),
        (["true", "", "FALSE"], [True, None, False], "boolean"),
        (["NA", "None", "?", "DE", ""], ["NA", "None", "?", "DE", NAN], object),
        (["007", "NA", "12"], ["007", NAN, "12"], object),
        (["01", "02", "2A"], ["01", "02", "2A"], object),
        (["250.01", "038", "401.9"], ["250.01", "038", "401.9"], object),
        (["9" * 20, "1"], ["9" * 20, "1"], object),
        (["+4915112345678", "+4915112345679"], ["+4915112345678", "+4915112345679"], object),
        (["0", "1", "2", "3+"], ["0", "1", "2", "3+"], object),
        (["1.2.3", "1.2.4"], ["1.2.3", "1.2.4"], object),
        (["0,123", "1,234"], [0.123, 1.234], float),
        (["1,234,567", "1,234"], [1234567, 1234], int),
        (["7%", "12.3%"], [0.07, 0.123], float),
        (["5,5 kg", "12 kg"], [5.5, 12], float),
        (["", ""], [NAN, NAN], float),
        (["01.02.2024", "NA"], ["2024-02-01", None], "datetime64[ns]"),
        (["1/13/99 3:05 PM"], ["1999-01-13 15:05"], "datetime64[ns]"),
        (["2024-01-01T10:00+02:00"], ["2024-01-01 08:00"], "datetime64[ns, UTC]"),
    ],
)
def test_values(column, cells, values, dtype):
    expected = pd.Series(values, dtype=dtype, name="x")
    assert_series_equal(column(cells).table["x"], expected, check_exact=True)


@pytest.mark.parametrize(
    ("cells", "message", "options", "first"),
    [
        (["1.234", "5"], "'1.234'.*--decimal", {"decimal": ","}, 1234),
        (["1,234", "5"], "'1,234'.*--decimal", {"decimal": ","}, 1.234),
        (["1.5", "2,5"], "mixes decimal marks", {"text_columns": "x"}, "1.5"),
        (["01/02/2024"], "--day-first", {"day_first": True}, pd.Timestamp("2024-02-01")),
        (["01/02/2024"], "--month-first", {"day_first": False}, pd.Timestamp("2024-01-02")),
        (["13/01/2024", "01/13/2024"], "one order", {"text_columns": ["x"]}, "13/01/2024"),
        (
            ["2024-01-05", "2024-02-30"],
            "no day",
            {"missing": "2024-02-30"},
            pd.Timestamp("2024-1-5"),
        ),
        (["1.5", "2.5", "tbd"], "line 4 has 'tbd'.*--missing", {"missing": ["tbd"]}, 1.5),
    ],
)
def test_unclear_column_is_refused_and_the_named_option_settles_it(
    column, cells, message, options, first
):
    with pytest.raises(TabdistillError, match=message):
        column(cells)
    assert column(cells, **options).table["x"][0] == first


def test_option_that_contradicts_the_values_is_refused(column):
    with pytest.raises(TabdistillError, match="13/01/2024"):
        column(["13/01/2024", "02/01/2024"], day_first=False)
    with pytest.raises(TabdistillError, match="decimal mark ','"):
        column(["1.5"], decimal=",")


def test_other_columns_settle_an_ambiguous_one(saved):
    table = read_table(saved("a;b;c;d\n1.234;0,5;01/02/2024;25/02/2024\n"))
    assert (table["a"][0], table["c"][0]) == (1234, pd.Timestamp("2024-02-01"))


def test_notes_tell_of_numbers_left_as_text_and_of_units(column):
    assert "'3+' in line 5" in column(["0", "1", "2", "3+"]).notes[0]
    assert column(["5 kg", "6 kg"]).notes == ["column 'x': '5 kg' read as 5"]


def test_names(saved):
    table = read_table(saved(",a, a ,a.1,empty,\n0,1,2,3,,\n"))
    assert list(table) == ["Unnamed: 0", "a", "a.2", "a.1", "empty"]


@pytest.mark.parametrize("header", ["0,1,2", "country,2020,2021"])
def test_numbers_as_names(saved, header):
    first = "0.5" if header[0] == "0" else "Chad"
    assert list(read_table(saved(f"{header}\n{first},7,3\n"))) == header.split(",")


@pytest.mark.parametrize("text", ["1,2,3\n4,5,6\n", "39,a,x\n50,b,y\n", "p,x,s\ne,x,s\np,b,y\n"])
def test_file_without_header(saved, text):
    with pytest.raises(TabdistillError, match=r"--no-header \(header=False\)"):
        read_table(saved(text))
    table = read_table(saved(text), header=False)
    assert list(table) == ["0", "1", "2"]
    assert len(table) == text.count("\n")
    assert list(read_table(saved(text), header_line=1)) == text.split("\n")[0].split(",")


def test_last_row_named_total_is_kept_unless_it_sums(saved):
    assert read_table(saved("firm,x\nShell,1\nBP,2\nTotal,9\n"))["x"].tolist() == [1, 2, 9]

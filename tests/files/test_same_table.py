"""One table, saved in many ways, reads as one data frame."""

import bz2
import gzip
import lzma
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from tabdistill_lib import TabdistillError
from tabdistill_lib.files import open_table, read_table, write_table

CLEAN = """\
name,zip,id,price,count,day,paid
José,00123,1234567890123456789,1234.5,1200,2024-01-31,TRUE
NA,10115,,20.25,7,2024-02-01,FALSE
Anna Müller,04109,1234567890123456788,-3.125,15,2024-03-02,TRUE
"""
TABLE = pd.DataFrame(
    {
        "name": ["José", "NA", "Anna Müller"],
        "zip": ["00123", "10115", "04109"],
        "id": pd.array([1234567890123456789, None, 1234567890123456788]),
        "price": [1234.5, 20.25, -3.125],
        "count": [1200, 7, 15],
        "day": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-02"]),
        "paid": [True, False, True],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def dated(*days):
    text = CLEAN
    for old, new in zip(["2024-01-31", "2024-02-01", "2024-03-02"], days, strict=True):
        text = text.replace(old, new)
    return text


SPELLINGS = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace(";1234,5;1200", ";1.234,5;1.200"),
    "thousands spaces": GERMAN.replace(";1234,5;1200", ";1\u00a0234,5;1 200"),
    "thousands commas": CLEAN.replace(",1234.5,1200", ',"1,234.5","1,200"'),
    "currency": CLEAN.replace("1234.5", "$1234.50").replace("-3.125", "($3.125)"),
    "minus last": CLEAN.replace("-3.125", "3.125-"),
    "whole with point": CLEAN.replace(",7,", ",7.0,"),
    "sep line": "sep=;\n" + GERMAN,
    "spaces": CLEAN.replace(",", " , "),
    "all quoted": "\n".join('"' + line.replace(",", '", "') + '"' for line in CLEAN.splitlines()),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator in header": CLEAN.replace("paid", "paid,"),
    "empty rows": CLEAN.replace("\nNA", "\n\n,,,,,,\n  \nNA") + ",,,,,,\n\n",
    "title": "Sales, by person\n\n" + CLEAN,
    "padded title": "Sales,,,,,,\nExported,2024-05-05,,,,,\n,,,,,,\n" + CLEAN,
    "group names": "Who,,Key,Sale,,When,\n" + CLEAN,
    "repeated header": CLEAN.replace("\nNA", "\n" + CLEAN.splitlines()[0] + "\nNA"),
    "totals": CLEAN + "Total,,,1251.625,1222,,\n",
    "marked gap": CLEAN.replace("10115,,", "10115,NULL,"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "day first": dated("31/01/2024", "01/02/2024", "02/03/2024"),
    "month first": dated("1/31/24", "2/1/24", "3/2/24"),
    "dots": dated("31.01.2024", "1.2.2024", "02.03.2024"),
    "month names": dated("31 Jan 2024", '"February 1, 2024"', "02-Mar-24"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16, big-endian": ("\ufeff" + GERMAN).encode("utf-16-be"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_spellings(saved, spelling):
    assert_frame_equal(read_table(saved(SPELLINGS[spelling])), TABLE, check_exact=True)


@pytest.mark.parametrize("spelling", ["thousands points", "thousands commas", "day first"])
def test_order_of_rows_and_columns_does_not_matter(saved, tmp_path, spelling):
    source = saved(SPELLINGS[spelling])
    cells = pd.read_csv(source, sep=None, engine="python", dtype=str, na_filter=False)
    cells.iloc[::-1, ::-1].to_csv(tmp_path / "turned.csv", sep=";", index=False)
    turned = read_table(tmp_path / "turned.csv")
    assert_frame_equal(turned.iloc[::-1, ::-1].reset_index(drop=True), TABLE)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed(saved, suffix, module):
    assert_frame_equal(read_table(saved(module.compress(CLEAN.encode()), f"t.csv.{suffix}")), TABLE)


def test_zip_made_on_a_mac(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        archive.writestr("t.csv", CLEAN)
        archive.writestr("__MACOSX/._t.csv", "junk")
    assert_frame_equal(read_table(tmp_path / "t.zip"), TABLE)


@pytest.mark.parametrize(
    "suffix", ["csv", "tsv", "csv.gz", "csv.zip", "csv.zst", "parquet", "feather", "xlsx"]
)
def test_round_trip(tmp_path, suffix):
    write_table(TABLE, tmp_path / f"t.{suffix}")
    assert_frame_equal(read_table(tmp_path / f"t.{suffix}"), TABLE, check_exact=True)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(
            st.floats(allow_infinity=False),
            st.integers(-(2**63), 2**63 - 1),
            st.text('ab,;"\n\r\t =é_\x07', max_size=6).map("<{}>".format),
        ),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(["csv", "tsv", "xlsx", "parquet"]),
)
def test_any_values_survive_a_round_trip(tmp_path_factory, rows, suffix):
    frame = pd.DataFrame([(0.5, 1, "first"), *rows], columns=["real", "whole", "words"])
    path = tmp_path_factory.mktemp("trip") / f"t.{suffix}"
    write_table(frame, path)
    assert_frame_equal(read_table(path), frame, check_exact=True)


@pytest.mark.parametrize("word", ["£", "½", "Ê", "José", "€5 – ß", "Œuvre"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_of_short_files(saved, word, encoding):
    assert read_table(saved(f"a,b\n{word},1\n".encode(encoding)))["a"].tolist() == [word]


def test_named_encoding(saved):
    path = saved("a,b\nМосква,1\n".encode("cp1251"))  # noqa: RUF001
    assert read_table(path, encoding="cp1251")["a"].tolist() == ["Москва"]
    with pytest.raises(TabdistillError, match=r"Line 2 .* --encoding"):
        read_table(path)


def test_arff(saved):
    text = (
        "% about\n@RELATION r\n@attribute 'the size' numeric\n@attribute kind{ a,'b, c' }\n\n"
        "@data\n1.500,a\n% aside\n?,'b, c'\n2.250,?\n"
    )
    expected = pd.DataFrame(
        {"the size": [1.5, np.nan, 2.25], "kind": pd.Categorical(["a", "b, c", None])}
    )
    assert_frame_equal(read_table(saved(text, "t.arff")), expected)


def test_sheet_with_title_margin_errors_and_padded_codes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    page = book.create_sheet("data")
    for row in [["Report"], [], [None, "zip", "x", "y"], [None, 123, 1.234, "2,5"]]:
        page.append(row)
    page.append([None, 10115, "#DIV/0!"])
    page["B4"].number_format = "00000"
    book.save(tmp_path / "t.xlsx")
    file = open_table(tmp_path / "t.xlsx")
    expected = pd.DataFrame({"zip": ["00123", "10115"], "x": [1.234, np.nan], "y": [2.5, np.nan]})
    assert_frame_equal(file.table, expected)
    assert file.notes == ["skipped 1 title line", "column 'x': 1 spreadsheet error read as missing"]


def test_formula_without_a_result_is_not_lost(tmp_path):
    pd.DataFrame({"a": ["=1<2", "x"], "b": [1, 2]}).to_excel(tmp_path / "t.xlsx", index=False)
    file = open_table(tmp_path / "t.xlsx")
    assert file.table["a"].tolist() == ["=1<2", "x"]
    assert "1 formula without a result" in file.notes[0]

"""Read a workbook's sheet, with calamine."""

import html
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pyarrow as pa
from openpyxl.utils.cell import coordinate_to_tuple
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tabdistill_lib.errors import TabdistillError, unknown_name
from tabdistill_lib.files.cells import Layout
from tabdistill_lib.files.content import check_limits
from tabdistill_lib.files.header import Row
from tabdistill_lib.files.options import ReadOptions, counted, option
from tabdistill_lib.files.sheet_writing import cell_text

# Libraries that write workbooks store a formula without its result.
_UNCOMPUTED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_ERROR = re.compile(rb'<c r="(\w+)"[^>]* t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([^<]*)')
_STYLED = re.compile(rb'<c r="(\w+)"[^>]* s="(\d+)"')


class Sheet:
    """`rows` has the values as the workbook stores them, with "" for an empty cell."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        is_xml = path.suffix.lower() in (".xlsx", ".xlsm")
        if is_xml:
            with zipfile.ZipFile(path) as archive:
                check_limits(
                    memory=3 * max((each.file_size for each in archive.infolist()), default=0)
                )
        with CalamineWorkbook.from_path(path) as book:
            title, self.rows = _choose(book, options.sheet)
        n_formulas = _restore_marks(self.rows, path, title) if is_xml else 0
        spelt = (Row(at + 1, list(map(_text, row)), row) for at, row in enumerate(self.rows))
        self.layout = Layout(spelt, options, pad=True)
        self.with_point: set[str] = set()
        if n_formulas:
            self.layout.notes.append(
                f"{counted(n_formulas, 'formula')} without a result read as text; "
                "to compute them, save the file from a spreadsheet"
            )

    def batches(self, skipped: Counter[str]) -> Iterator[pa.Table]:
        """A column of text for each place, and `line`."""
        lines = range(self.layout.first_line, len(self.rows) + 1)
        filled = [
            n
            for n in lines
            if any(cell != "" and str(cell).strip() for cell in self.rows[n - 1][:1])
            or "".join(map(str, self.rows[n - 1])).strip()
        ]
        skipped["empty row"] += filled[-1] - lines[0] + 1 - len(filled)
        columns = {"line": pa.array(filled)}
        for place, cells in enumerate(zip(*(self.rows[n - 1] for n in filled), strict=True)):
            kinds = set(map(type, cells))
            if float in kinds:
                self.with_point.add(self.layout.names[place])
            if kinds == {float} and np.abs(numbers := np.array(cells)).max() < 1e15:
                is_whole = (numbers == np.rint(numbers)).all()
                columns[str(place)] = pa.array(
                    numbers.astype(np.int64) if is_whole else numbers
                ).cast(pa.string())
            else:
                spelt = {cell: _text(cell) for cell in set(cells)} if len(kinds) == 1 else None
                columns[str(place)] = pa.array(
                    map(spelt.get if spelt else _text, cells), pa.string()
                )
        yield self.layout.without_headers(pa.table(columns), skipped)

    def cells(self, line: int) -> list[Any]:
        return [None if cell == "" else _whole(cell) for cell in self.rows[line - 1]]


def _whole(value: Any) -> Any:
    return (
        int(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        else value
    )


def _text(value: Any) -> str:
    return value if isinstance(value, str) else cell_text(_whole(value))


def _choose(book: CalamineWorkbook, wanted: str | int | None) -> tuple[str, list[list[Any]]]:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    titles = [each.name for each in sheets]
    if wanted is not None:
        by_name = {str(number): title for number, title in enumerate(titles, 1)} | {
            t: t for t in titles
        }
        if str(wanted) not in by_name:
            raise unknown_name("sheet", wanted, titles)
        titles = [by_name[str(wanted)]]
    else:
        titles = [
            each.name for each in sheets if each.visible == SheetVisibleEnum.Visible
        ] or titles
    pages = {
        t: book.get_sheet_by_name(t, load_merged_cells=False).to_python(skip_empty_area=False)
        for t in titles
    }

    def filled_rows(title: str, cells: int) -> int:
        return sum(len(row) - row.count("") >= cells for row in pages[title][:100])

    if len(tables := [title for title in pages if filled_rows(title, 2) > 1]) > 1:
        raise TabdistillError(
            f"It has tables on the sheets {', '.join(map(repr, tables))}. Choose one, as in "
            f"{option('sheet', tables[0])}."
        )
    title = tables[0] if tables else max(pages, key=lambda each: filled_rows(each, 1), default="")
    return title, pages.get(title, [])


def _restore_marks(rows: list[list[Any]], path: Path, title: str) -> int:
    """Put back what calamine leaves out: errors, formulas without a result, and leading zeros.

    Returns the number of those formulas.
    """
    with zipfile.ZipFile(path) as archive:
        names = set(archive.namelist())
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= names:
            return 0

        def found(name: str, tag: str) -> list[ElementTree.Element]:
            return (
                ElementTree.fromstring(archive.read(name)).findall(f".//{{*}}{tag}")
                if name in names
                else []
            )

        sheet = next(
            each for each in found("xl/workbook.xml", "sheet") if each.get("name") == title
        )
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = {
            each.get("Id"): each.get("Target", "")
            for each in found("xl/_rels/workbook.xml.rels", "Relationship")
        }
        part = links[link].removeprefix("/") if links[link].startswith("/") else f"xl/{links[link]}"
        xml = archive.read(part) if part in names else b""
        codes = {
            each.get("numFmtId"): each.get("formatCode", "")
            for each in found("xl/styles.xml", "numFmt")
        }
        styles = [
            codes.get(each.get("numFmtId"), "") for each in found("xl/styles.xml", "cellXfs/{*}xf")
        ]
    digits = {
        str(at).encode(): len(code) for at, code in enumerate(styles) if re.fullmatch("00+", code)
    }
    formulas = [(at, b"=" + text) for at, text in _UNCOMPUTED.findall(xml)] if b"<f>" in xml else []
    for at, text in formulas + (_ERROR.findall(xml) if b't="e"' in xml else []):
        row, column = coordinate_to_tuple(at.decode())
        if row <= len(rows) and column <= len(rows[0]):
            rows[row - 1][column - 1] = html.unescape(text.decode())
    # Postcodes are often numbers that the format pads with zeros.
    for at, style in _STYLED.findall(xml) if digits else ():
        row, column = coordinate_to_tuple(at.decode())
        if (
            style in digits
            and row <= len(rows)
            and column <= len(rows[0])
            and type(value := _whole(rows[row - 1][column - 1])) is int
        ):
            rows[row - 1][column - 1] = str(value).zfill(digits[style])
    return len(formulas)

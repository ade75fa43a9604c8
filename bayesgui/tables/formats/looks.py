"""What calamine does not tell about a sheet: its number formats, its merges, and formulas that have no result."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from bayesgui.basics.progress import aside, tick, waiting_for
from bayesgui.tables.formats.spelling import changes_meaning
from bayesgui.tables.grid import Merge
from bayesgui.tables.limits import MOST_COLUMNS, MOST_ROWS

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_ODS_SIGNS = (
    rb'spanned="(?!1")',
    rb'-type="(percentage|currency)',
    rb':value="[^>]*>\s*<text:p>(0\d|[-\d.,]*+[^<])',
)
"""Merges, and numbers shown with a sign or a leading zero. Most large files have none, and need not be parsed."""


@dataclass(frozen=True)
class Looks:
    """Rows and columns are counted from 0."""

    formats: dict[int, dict[str, list[int]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    """For each column, the number formats that change a meaning, and the rows that have them."""
    uncalculated: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)
    """Those that calamine is not asked for."""

    def add_format(self, column: int, number_format: str, rows: Iterable[int]) -> None:
        if changes_meaning(number_format):
            self.formats[column][number_format].extend(rows)


def xls_looks(content: bytes, sheet_name: str) -> Looks:
    import xlrd

    looks = Looks()
    with xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    ) as book:
        formats = [getattr(book.format_map.get(style.format_key), "format_str", "") or "" for style in book.xf_list]
        if not any(map(changes_meaning, formats)):
            return looks
        sheet = waiting_for(aside(lambda: book.sheet_by_name(sheet_name)))
        for row in range(sheet.nrows):
            tick()
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_NUMBER:
                    looks.add_format(column, formats[sheet.cell_xf_index(row, column)], [row])
    return looks


def ods_looks(archive: ZipFile, sheet_name: str) -> Looks:
    content, looks = archive.read("content.xml"), Looks()
    if not any(re.search(sign, content) for sign in _ODS_SIGNS):
        return looks
    for rows, column, cell in _ods_cells(content, sheet_name):
        height, width = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            looks.merges.append(Merge(rows[0], column, rows[0] + height - 1, column + width - 1))
        if value := cell.get(f"{_OFFICE}value"):
            looks.add_format(column, _ods_format(cell, value), rows)
    return looks


def _ods_format(cell: Element, value: str) -> str:
    """The text as shown reads like a format once its digits are zeros: 91.3% or 00101."""
    shown = "".join(part for line in cell.iterfind("{*}p") for part in line.itertext()).strip()
    if shown == value or (shown.isdecimal() and not shown.startswith("0")):
        return ""
    zeros = re.sub(r"\d", "0", shown)
    return zeros if cell.get(f"{_OFFICE}value-type") == "percentage" else zeros.replace("%", '"%"')


def _ods_cells(content: bytes, sheet_name: str) -> Iterator[tuple[range, int, Element]]:
    """Cells and rows that repeat are stored once."""
    row, inside = 0, False
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if element.tag == f"{_TABLE}table":
            inside = element.get(f"{_TABLE}name") == sheet_name
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            tick()
            column, height = 0, inside * min(int(element.get(f"{_TABLE}number-rows-repeated", 1)), MOST_ROWS)
            for cell in element if inside else ():
                repeats = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS)
                yield from (
                    (range(row, row + height), column + step, cell) for step in range(repeats if len(cell) else 1)
                )
                column += repeats
            row += height
            element.clear()

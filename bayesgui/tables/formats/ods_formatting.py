"""The formatting and the extent of an OpenDocument sheet."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from bayesgui.basics.progress import tick
from bayesgui.tables.formats.formatting import SheetFormatting
from bayesgui.tables.grid import Merge
from bayesgui.tables.limits import check_extent

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_ODS_SIGNS = (
    rb'spanned="(?!1")',
    rb'visibility="(filter|collapse)',
    rb'-type="(percentage|currency)',
    rb':value="[^>]*>\s*<text:p>(0\d|[-\d.,]*+[^<])',
)
"""Merges, hidden rows, and numbers shown with a sign or a leading zero. A file without any need not be parsed."""
_LONG_GAPS = (
    rb'(?s)rows-repeated="\d{3,}"(?:(?!</table:table>).)*?value-type',
    rb'(?s)columns-repeated="\d{2,}"(?:(?!</table:table-row>).)*?(?:value-type|<text:p)',
)
"""With a value beyond them. Nearly every file has long gaps at its edges, which take no room."""


class _StoredCell(NamedTuple):
    """Cells and rows that repeat are stored once."""

    sheet: str
    rows: range
    columns: range
    element: Element
    is_in_hidden_row: bool


def check_ods_extent(name: str, archive: ZipFile) -> None:
    """Of every sheet, since calamine loads them all on opening."""
    content = archive.read("content.xml")
    if not any(re.search(gap, content) for gap in _LONG_GAPS):
        return
    for sheet, cells in groupby(_stored_cells(content), lambda cell: cell.sheet):
        last_row = last_column = filled_cells = 0
        for cell in cells:
            if cell.element.get(f"{_OFFICE}value-type"):
                last_row = cell.rows.stop
                last_column = max(last_column, cell.columns.stop)
                filled_cells += len(cell.rows) * len(cell.columns)
        check_extent(name, sheet, last_row, last_column, filled_cells)


def ods_formatting(archive: ZipFile, sheet_name: str) -> SheetFormatting:
    content = archive.read("content.xml")
    formatting = SheetFormatting()
    if not any(re.search(sign, content) for sign in _ODS_SIGNS):
        return formatting
    for sheet, rows, columns, cell, is_in_hidden_row in _stored_cells(content):
        if sheet != sheet_name:
            continue
        if is_in_hidden_row and len(cell):
            formatting.hidden_rows.update(rows)
        height = _count(cell, "rows-spanned")
        width = _count(cell, "columns-spanned")
        if height * width > 1:
            formatting.merges.append(Merge(rows[0], columns[0], rows[0] + height - 1, columns[0] + width - 1))
        value = cell.get(f"{_OFFICE}value")
        if value:
            for column in columns:
                formatting.add_format(column, _ods_format(cell, value), rows)
    return formatting


def _ods_format(cell: Element, value: str) -> str:
    """The text as shown reads like a format once its digits are zeros: 91.3% or 00101."""
    shown = "".join(part for line in cell.iterfind("{*}p") for part in line.itertext()).strip()
    if shown == value or (shown.isdecimal() and not shown.startswith("0")):
        return ""
    zeros = re.sub(r"\d", "0", shown)
    return zeros if cell.get(f"{_OFFICE}value-type") == "percentage" else zeros.replace("%", '"%"')


def _stored_cells(content: bytes) -> Iterator[_StoredCell]:
    sheet = ""
    rows = range(0)
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            sheet = element.get(f"{_TABLE}name", "")
            rows = range(0)
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            tick()
            rows = range(rows.stop, rows.stop + _count(element, "rows-repeated"))
            is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
            columns = range(0)
            for cell in element:
                columns = range(columns.stop, columns.stop + _count(cell, "columns-repeated"))
                yield _StoredCell(sheet, rows, columns, cell, is_hidden)
            element.clear()


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))

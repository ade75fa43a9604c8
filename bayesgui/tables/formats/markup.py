"""The tables of a web page, and Excel's XML Spreadsheet 2003: school systems export both as `.xls`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import aside, tick, waiting_for
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.decoding import Decoded
from bayesgui.tables.formats.placing import Row, SpanningCell, placed_grid
from bayesgui.tables.formats.spelling import speller
from bayesgui.tables.formats.web_page import web_tables
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.limits import MOST_ROWS

_EXCEL_XML = "urn:schemas-microsoft-com:office:spreadsheet"


def open_markup(name: str, decoded: Decoded) -> Book:
    start = decoded.text[:3000]
    is_excel = _EXCEL_XML in start and "<html" not in start.lower()
    with refusing_damage(name):
        sheets = (_excel_sheets if is_excel else web_tables)(decoded.text.strip())
    if not sheets:
        raise Problem(f"{name} is a web page or XML file without a table.", "Export it again as Excel or CSV.")

    def grid(sheet: str) -> RawSheet:
        return replace(placed_grid(name, sheets[sheet]), stores_numbers=is_excel)

    return Book(grid=grid, sheets=tuple(sheets), encoding=decoded.encoding, notices=decoded.notices)


def _excel_sheets(text: str) -> dict[str, list[Row]]:
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
    book: Any = waiting_for(aside(lambda: etree.fromstring(text.encode(), parser)))
    formats = {_own(shown.getparent(), "ID"): _own(shown, "Format") for shown in book.iter("{*}NumberFormat")}
    return {_own(sheet, "Name"): list(_excel_rows(sheet, formats)) for sheet in book.iter("{*}Worksheet")}


def _excel_rows(sheet: Any, formats: dict[str, str]) -> Iterator[Row]:
    number = 0
    for row in sheet.iter("{*}Row"):
        skipped = min(int(_own(row, "Index") or number + 1), MOST_ROWS) - number - 1
        yield from ([] for _ in range(skipped))
        yield [_excel_cell(cell, formats) for cell in row.iter("{*}Cell")]
        number += skipped + 1
        row.clear()
        tick()


def _excel_cell(cell: Any, formats: dict[str, str]) -> SpanningCell:
    data = next(cell.iterchildren("{*}Data"), None)
    text = "" if data is None else "".join(data.itertext()) if len(data) else data.text or ""
    if text and _own(data, "Type") == "Number":
        text = speller(formats.get(_own(cell, "StyleID"), "").replace("Percent", "0%"))(float(text))
    down, across, index = [int(_own(cell, attribute) or 0) for attribute in ("MergeDown", "MergeAcross", "Index")]
    return SpanningCell(text.removesuffix("T00:00:00.000"), down + 1, across + 1, index - 1)


def _own(element: Any, attribute: str) -> str:
    return str(element.get(f"{{{_EXCEL_XML}}}{attribute}", ""))

"""The tables of a web page, and Excel's XML Spreadsheet 2003: school systems export both as `.xls`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from lxml import etree

from bayesgui.basics.problem import Problem
from bayesgui.tables.formats.book import Book, refusing_damage
from bayesgui.tables.formats.decoding import Decoded
from bayesgui.tables.formats.spelling import speller
from bayesgui.tables.grid import Grid, Merge, grid_of
from bayesgui.tables.limits import MOST_COLUMNS, MOST_ROWS

_EXCEL_XML = "urn:schemas-microsoft-com:office:spreadsheet"


class _Cell(NamedTuple):
    text: str
    height: int = 1
    width: int = 1
    column: int = 0
    """It stands here or further right."""


_Sheets = dict[str, Callable[[], Iterator[list[_Cell]]]]


def open_markup(name: str, decoded: Decoded) -> Book:
    start = decoded.text[:3000]
    is_excel = _EXCEL_XML in start and "<html" not in start.lower()
    with refusing_damage(name):
        sheets = (_excel_sheets if is_excel else _web_tables)(decoded.text.strip().encode())
    if not sheets:
        raise Problem(f"{name} is a web page or XML file without a table.", "Export it again as Excel or CSV.")

    def grid(sheet: str) -> Grid:
        merges: list[Merge] = []
        with refusing_damage(name):
            return grid_of(name, _placed(sheets[sheet](), merges)).with_merges(merges)

    return Book(grid=grid, sheets=tuple(sheets), encoding=decoded.encoding, notices=decoded.notices)


def _placed(rows: Iterable[Iterable[_Cell]], merges: list[Merge]) -> Iterator[list[str]]:
    """Put each cell in the first column that no merged cell covers, and note the merges."""
    covered_until: dict[int, int] = {}
    for top, cells in enumerate(rows):
        row: list[str] = []
        for cell in cells:
            while len(row) < min(cell.column, MOST_COLUMNS) or covered_until.get(len(row), -1) >= top:
                row.append("")
            if cell.height > 1 or cell.width > 1:
                right = min(len(row) + cell.width - 1, MOST_COLUMNS)
                merges.append(Merge(top, len(row), top + cell.height - 1, right))
                covered_until |= dict.fromkeys(range(len(row), right + 1), top + cell.height - 1)
            row.append(cell.text)
        yield row


def _web_tables(content: bytes) -> _Sheets:
    page: Any = etree.fromstring(content, etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True))
    etree.strip_elements(page, "script", "style", with_tail=False)
    for gap in page.iter("br", "p", "div"):
        gap.tail = f" {gap.tail or ''}"
    # A table that holds other tables only lays out the page.
    tables = [table for table in page.iter("table") if table.find(".//table") is None]
    return {f"Table {place}": partial(_web_rows, table) for place, table in enumerate(tables, 1)}


def _web_rows(table: Any) -> Iterator[list[_Cell]]:
    for row in table.iter("tr"):
        yield [
            _Cell(" ".join("".join(cell.itertext()).split()), _span(cell, "rowspan"), _span(cell, "colspan"))
            for cell in row.iter("td", "th")
        ]


def _span(cell: Any, attribute: str) -> int:
    text = cell.get(attribute, "")
    return max(1, int(text)) if text.isdecimal() else 1


def _excel_sheets(content: bytes) -> _Sheets:
    book: Any = etree.fromstring(content, etree.XMLParser(encoding="utf-8", resolve_entities=False))
    formats = {_own(shown.getparent(), "ID"): _own(shown, "Format") for shown in book.iter("{*}NumberFormat")}
    return {_own(sheet, "Name"): partial(_excel_rows, sheet, formats) for sheet in book.iter("{*}Worksheet")}


def _excel_rows(sheet: Any, formats: dict[str, str]) -> Iterator[list[_Cell]]:
    number = 0
    for row in sheet.iter("{*}Row"):
        skipped = min(int(_own(row, "Index") or number + 1), MOST_ROWS) - number - 1
        yield from ([] for _ in range(skipped))
        yield [_excel_cell(cell, formats) for cell in row.iter("{*}Cell")]
        number += skipped + 1


def _excel_cell(cell: Any, formats: dict[str, str]) -> _Cell:
    data = cell.find("{*}Data")
    text = "" if data is None else "".join(data.itertext()).removesuffix("T00:00:00.000")
    if text and _own(data, "Type") == "Number":
        text = speller(formats.get(_own(cell, "StyleID"), "").replace("Percent", "0%"))(float(text))
    down, across, index = (int(_own(cell, attribute) or 0) for attribute in ("MergeDown", "MergeAcross", "Index"))
    return _Cell(text, down + 1, across + 1, index - 1)


def _own(element: Any, attribute: str) -> str:
    return str(element.get(f"{{{_EXCEL_XML}}}{attribute}", ""))

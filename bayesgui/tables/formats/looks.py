"""What calamine does not tell about a sheet: its number formats, and formulas that have no result.

Only the first rows are read. openpyxl would first load every text of the workbook, which is slow.
"""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from bayesgui.basics.progress import tick
from bayesgui.tables.grid import Merge
from bayesgui.tables.limits import MOST_CELLS, MOST_COLUMNS, check_size

SAMPLE_ROWS = 200
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@dataclass(frozen=True)
class Looks:
    formats: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By column, then row, counted from 0."""
    uncalculated: set[int] = field(default_factory=set)
    merges: list[Merge] | None = None
    """Given only where calamine cannot."""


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
        formats = [getattr(book.format_map.get(style.format_key), "format_str", "") for style in book.xf_list]
        sheet = book.sheet_by_name(sheet_name)
        for row in range(min(sheet.nrows, SAMPLE_ROWS)):
            for column in range(sheet.ncols):
                if sheet.cell_type(row, column) == xlrd.XL_CELL_NUMBER:
                    looks.formats[column][row] = formats[sheet.cell_xf_index(row, column)] or ""
    return looks


def xlsx_looks(name: str, archive: ZipFile, sheet_name: str) -> Looks:
    book = fromstring(archive.read("xl/workbook.xml"))
    part = _sheet_part(archive, book, sheet_name)
    _check_extent(name, archive, part)
    formats, looks = _style_formats(archive), Looks()
    results: dict[int, set[str]] = defaultdict(set)
    with archive.open(part) as file:
        for row, column, cell in _xlsx_cells(file):
            looks.formats[column][row] = formats.get(cell.get("s", "0"), "")
            if cell.find("{*}f") is not None and cell.get("t") != "str":
                results[column].add(cell.findtext("{*}v") or "")
    # Some programs write 0 for every result, and ask Excel to calculate on opening.
    asks = book.find("{*}calcPr[@fullCalcOnLoad]") is not None
    looks.uncalculated.update(column for column, seen in results.items() if "" in seen or (asks and seen == {"0"}))
    return looks


def _sheet_part(archive: ZipFile, book: Element, sheet_name: str) -> str:
    sheet = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == sheet_name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    return next(part for part in archive.namelist() if part.lower().endswith(target.lower().lstrip("./")))


def _check_extent(name: str, archive: ZipFile, part: str) -> None:
    """Calamine reserves room for the whole extent, so one stray cell in a far corner could use up all memory."""
    with archive.open(part) as file:
        declared = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', file.read(2000))
    if declared and (_column(declared[1].decode()) + 1) * int(declared[2]) > MOST_CELLS:
        # The declared extent also counts cells that are formatted but empty.
        for cell in re.finditer(rb'c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', archive.read(part)):
            check_size(name, int(cell[2]), _column(cell[1].decode()) + 1)


def _style_formats(archive: ZipFile) -> dict[str, str]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    own = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = _BUILT_IN | own
    used = styles.iterfind("{*}cellXfs/{*}xf")
    return {str(place): codes.get(style.get("numFmtId", ""), "") for place, style in enumerate(used)}


def _xlsx_cells(file: IO[bytes]) -> Iterator[tuple[int, int, Element]]:
    """A row or cell that does not say where it is follows the one before."""
    row = -1
    for element in islice((element for _, element in iterparse(file) if element.tag.endswith("}row")), SAMPLE_ROWS):
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column = _column(cell.get("r", "").rstrip("0123456789")) if cell.get("r") else column + 1
            yield row, column, cell


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def ods_looks(archive: ZipFile, sheet_name: str) -> Looks:
    content, merges = archive.read("content.xml"), list[Merge]()
    looks = Looks(merges=merges)
    has_merges = re.search(rb'rows-spanned="(?!1")', content)
    for row, column, cell in _ods_cells(content, sheet_name):
        if row >= SAMPLE_ROWS and not has_merges:
            break
        height, width = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if height * width > 1:
            merges.append(Merge(row, column, row + height - 1, column + width - 1))
        if row < SAMPLE_ROWS and cell.get(f"{_OFFICE}value"):
            # The text as shown reads like a format once its digits are zeros: 91.3% or 00101.
            shown = "".join(cell.itertext()).strip()
            plain = shown.isdecimal() and not shown.startswith("0")
            looks.formats[column][row] = "" if plain else re.sub(r"\d", "0", shown)
    return looks


def _ods_cells(content: bytes, sheet_name: str) -> Iterator[tuple[int, int, Element]]:
    row, inside = 0, False
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        if element.tag == f"{_TABLE}table":
            inside = element.get(f"{_TABLE}name") == sheet_name
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            tick()
            column = 0
            for cell in element if inside else ():
                repeats = min(int(cell.get(f"{_TABLE}number-columns-repeated", 1)), MOST_COLUMNS)
                yield from ((row, column + step, cell) for step in range(repeats if len(cell) else 1))
                column += repeats
            row += inside * int(element.get(f"{_TABLE}number-rows-repeated", 1))
            element.clear()

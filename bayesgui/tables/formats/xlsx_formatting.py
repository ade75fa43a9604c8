"""The formatting of every cell of an xlsx sheet. Its XML is searched, since parsing it would take ten times as long."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from bayesgui.basics.progress import tick
from bayesgui.tables.formats.formatting import SheetFormatting
from bayesgui.tables.formats.spelling import changes_meaning
from bayesgui.tables.grid import Merge
from bayesgui.tables.limits import MOST_SPARSE_CELLS, check_extent

_BUILT_IN = {"9": "0%", "10": "0.00%"}
_BLOCK = 1 << 19
_ROW = re.compile(rb"<(?:\w+:)?row\b([^>]*)>")
_CELL = re.compile(
    rb'<(?:\w+:)?c\b(?: r="([A-Z]+)\d+")?([^>]*)>'
    rb"(?:\s*<(?:\w+:)?(f)\b[^>]*>(?:[^<]*</[\w:]*f>)?\s*(?:<(?:\w+:)?v(>0<|>(?!<)))?)?"
)
"""Its column, its other attributes, any formula, and whether that has a result of zero, another or none."""
_ZERO = b">0<"
_EXTENT = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_HEAD_BYTES = 2000
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*+(?<!/)>(?!</)')
_ERROR_TYPE = b' t="e"'
_ERROR = re.compile(rb' r="([A-Z]+)(\d+)"[^>]* t="e"[^>/]*>(?:(?!c>).)*?v>(#[^<]+)<', re.DOTALL)
"""Its column, its row and its text, which may follow a formula."""
_HIDDEN = re.compile(rb"""hidden=["'](?:1|true)""")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):([A-Z]+)(\d+)"')


def xlsx_formatting(archive: ZipFile, sheet_name: str) -> SheetFormatting:
    part = _sheet_part(archive, sheet_name)
    formats = _style_formats(archive)
    formatting = SheetFormatting()
    results: dict[int, set[bytes]] = defaultdict(set)
    last_row = -1
    for block in _blocks(archive, part):
        for left, top, right, bottom in _MERGE.findall(block):
            formatting.merges.append(Merge(int(top) - 1, _column(left), int(bottom) - 1, _column(right)))
        formatting.hidden_rows.update(_hidden_rows(block))
        if _ERROR_TYPE in block:
            for letters, number, text in _ERROR.findall(block):
                formatting.errors[_column(letters)][int(number) - 1] = text.decode()
        if not (formats or b"<f" in block or b":f" in block):
            continue
        alike, last_row = _rows_by_cells(block, last_row)
        for cells, rows in alike.items():
            column = -1
            for letters, attributes, formula, result in cells:
                address, style, kind = _attributes(attributes)
                # A cell that does not say where it is follows the one before.
                column = _column(letters or address) if letters or address else column + 1
                if style in formats:
                    formatting.add_format(column, formats[style], rows)
                if formula and kind != b"str":
                    results[column].add(result)
    # Some programs write 0 for every result, and ask Excel to calculate on opening.
    asks = _book(archive).find("{*}calcPr[@fullCalcOnLoad]") is not None
    formatting.uncalculated.update(
        column for column, seen in results.items() if b"" in seen or (asks and seen == {_ZERO})
    )
    return formatting


def _hidden_rows(block: bytes) -> Iterator[int]:
    if not _HIDDEN.search(block):
        return
    for attributes in filter(_HIDDEN.search, _ROW.findall(block)):
        number = _attribute(attributes, b"r")
        if number:
            yield int(number) - 1


def _blocks(archive: ZipFile, part: str) -> Iterator[bytes]:
    """Each but the last ends with a row."""
    with archive.open(part) as file:
        rest = b""
        while more := file.read(max(_BLOCK, len(rest))):
            tick()
            rows, end, rest = (rest + more).rpartition(b"row>")
            yield rows + end
        yield rest


def _rows_by_cells(block: bytes, row: int) -> tuple[dict[tuple[tuple[bytes, ...], ...], list[int]], int]:
    """Most rows look alike, so they are grouped. `row` is the one before the block; its last is given back."""
    alike = defaultdict(list)
    pieces = _ROW.split(block)
    for attributes, cells in zip(pieces[1::2], pieces[2::2], strict=True):
        row = int(_attribute(attributes, b"r") or row + 2) - 1
        alike[tuple(_CELL.findall(cells))].append(row)
    return alike, row


@lru_cache(4096)
def _attributes(text: bytes) -> tuple[bytes, bytes, bytes]:
    return _attribute(text, b"r").rstrip(b"0123456789"), _attribute(text, b"s") or b"0", _attribute(text, b"t")


def _attribute(text: bytes, name: bytes) -> bytes:
    return found[1] if (found := re.search(rb"\s%b=[\"'](\w*)" % name, text)) else b""


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _book(archive: ZipFile) -> Element:
    return fromstring(archive.read("xl/workbook.xml"))


def _sheet_part(archive: ZipFile, sheet_name: str) -> str:
    sheet = next(sheet for sheet in _book(archive).iterfind(".//{*}sheet") if sheet.get("name") == sheet_name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(entry.attrib["Target"] for entry in links if entry.get("Id") == link)
    return next(part for part in archive.namelist() if part.lower().endswith(target.lower().lstrip("./")))


def check_xlsx_extent(name: str, archive: ZipFile, sheet_name: str) -> None:
    part = _sheet_part(archive, sheet_name)
    if _declares_a_modest_extent(archive, part):
        return
    last_row = 0
    columns: set[bytes] = set()
    filled_cells = 0
    for block in _blocks(archive, part):
        cells = _FILLED_CELL.findall(block)
        if cells:
            letters, rows = zip(*cells, strict=True)
            columns.update(letters)
            last_row = max(last_row, *map(int, set(rows)))
            filled_cells += len(cells)
    last_column = max(map(_column, columns), default=0) + 1
    check_extent(name, sheet_name, last_row, last_column, filled_cells)


def _declares_a_modest_extent(archive: ZipFile, part: str) -> bool:
    """It saves searching a large sheet. A small one is searched anyway, since some programs declare it wrongly."""
    if archive.getinfo(part).file_size < _BLOCK:
        return False
    with archive.open(part) as file:
        declared = _EXTENT.search(file.read(_HEAD_BYTES))
    return declared is not None and (_column(declared[1]) + 1) * int(declared[2]) <= MOST_SPARSE_CELLS


def _style_formats(archive: ZipFile) -> dict[bytes, str]:
    """The styles whose number format changes a meaning."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    own = {entry.get("numFmtId"): entry.get("formatCode", "") for entry in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = _BUILT_IN | own
    used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % place: code for place, code in enumerate(used) if changes_meaning(code)}

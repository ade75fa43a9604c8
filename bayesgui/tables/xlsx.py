"""Writing workbooks. openpyxl makes the package, the styles and the headings; the rows are then streamed into it.

A library's object for every cell would make a large export some twenty times slower.
"""

import io
import math
import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import PurePath
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from bayesgui.basics.arrays import Floats, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each, ticking
from bayesgui.tables.build import excel_format
from bayesgui.tables.cells.dates import EXCEL_1970
from bayesgui.tables.cells.labels import has_leading_zero
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.rows import joined_rows
from bayesgui.tables.table import Table

EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384
_EXCEL_TEXT = 32_767
_MARCH_1900 = 61
"""Excel has no dates before 1900, and counts a leap day in that year which never was."""
_SAMPLE = 300
_INDENT = 2
_WIDEST = 70
_LINE_HEIGHT, _TALLEST = 15, 409
_PRINTED_COLUMNS = 20
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,10}")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(tables: Sequence[Table], file: IO[bytes]) -> None:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = None
    rows = {f"xl/worksheets/sheet{place}.xml": _add_sheet(book, table) for place, table in enumerate(tables, 1)}
    outline = io.BytesIO()
    book.save(outline)
    with ZipFile(outline) as source, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            if name not in rows:
                target.writestr(name, source.read(name))
        for name in each(list(rows)):
            head, end, tail = source.read(name).partition(b"</sheetData>")
            with target.open(name, "w") as part:
                # The sheet reaches as far as its filter does.
                extent = re.findall(rb'<autoFilter (ref="[^"]*")', tail)[0]
                part.write(re.sub(rb'<dimension ref="[^"]*"', b"<dimension " + extent, head))
                part.writelines(rows[name])
                part.write(end + tail)


def _add_sheet(book: Workbook, table: Table) -> Iterator[bytes]:
    """Lay the sheet out now, and give its rows for later."""
    _check_fits(table)
    sheet = book.create_sheet(_title(table.name, book.sheetnames))
    sheet.row_dimensions[1].height = 32 if any(len(name) > 24 for name in table.names) else 20
    for place, column in enumerate(table.columns, 1):
        _add_heading(sheet.cell(1, place), column)
        sheet.column_dimensions[get_column_letter(place)].width = _width(column)
    sheet.freeze_panes = "A2"
    _set_up_printing(sheet, table)
    sheet.auto_filter.ref = f"A1:{get_column_letter(max(1, len(table.columns)))}{len(table) + 1}"
    styles = {column: _styles(sheet, column) for column in table.columns}
    return _rows(table, styles)


def _set_up_printing(sheet: Any, table: Table) -> None:
    """One page across, while that can still be read, with the headings on every page."""
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = len(table.columns) <= _PRINTED_COLUMNS


def _check_fits(table: Table) -> None:
    for size, most, what in ((len(table), EXCEL_ROWS - 1, "rows"), (len(table.columns), _EXCEL_COLUMNS, "columns")):
        if size > most:
            raise Problem(
                f"Excel holds at most {most:,} {what}, and this table has {size:,}.", "Save it as CSV instead."
            )


def _title(name: str, taken: Sequence[str]) -> str:
    if re.search(r"\.(xls[xmb]?|ods|[ct]sv|txt|tab|mdb|accdb)$", name, re.IGNORECASE):
        name = PurePath(name).stem
    base = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:31].strip(" '") or "Sheet"
    titles = (f"{base[:26]} ({copy})" if copy > 1 else base for copy in count(1))
    return next(title for title in titles if title.lower() not in (*map(str.lower, taken), "history"))


def _add_heading(cell: Any, column: Column) -> None:
    cell.value = _NOT_XML.sub("", column.name)
    cell.data_type = "s"
    cell.quotePrefix = column.name.startswith(("=", "+", "-", "@"))
    cell.font = Font(name="Calibri", size=11, bold=True)
    cell.fill = PatternFill("solid", fgColor="E8EDF4")
    cell.alignment = _alignment(column, "center", wrap=True)


def _alignment(column: Column, vertical: Literal["top", "center"], *, wrap: bool) -> Alignment:
    """The indent keeps numbers clear of the next column, and their heading clear of its filter button."""
    if column.is_measured:
        return Alignment("right", vertical, wrap_text=wrap or None, indent=_INDENT)
    return Alignment("left", vertical, wrap_text=wrap or None)


def _width(column: Column) -> float:
    """Room for the heading and its filter button, and for the longest of the first cells."""
    longest = max(map(len, column.cell_texts[column.cells[:_SAMPLE]]), default=0)
    if column.is_measured:
        longest = 16 if column.kind == "date" else min(longest + 2, 18)
    return min(max(9, min(len(column.name), 24) + 4, longest + 2), _WIDEST) + _INDENT * column.is_measured


def _styles(sheet: Any, column: Column) -> tuple[int, int]:
    """For its numbers, and for its texts, which are marked so that they stay text even when edited."""
    alignment = _alignment(column, "top", wrap=bool(_lines(column)))

    def style(number_format: str) -> int:
        cell = Cell(sheet, 1, 1)
        cell.number_format = number_format
        cell.quotePrefix = number_format == AS_TEXT
        cell.alignment = alignment
        return int(cell.style_id)

    return style(_number_format(column)), style(AS_TEXT)


def _lines(column: Column) -> dict[int, int]:
    """In a short table, the rows that hold a paragraph, and how many lines it takes."""
    texts = column.texts.tolist() if len(column) < 100 else []
    return {row: len(textwrap.wrap(text, _WIDEST)) for row, text in enumerate(texts, 2) if len(text) > _WIDEST}


def _number_format(column: Column) -> str:
    if column.number_format:
        return column.number_format
    if column.kind == "date":
        return "yyyy-mm-dd hh:mm" if (column.levels % 1).any() else "yyyy-mm-dd"
    if column.unit:
        decimals = next((places for places in (0, 1) if np.allclose(column.levels, column.levels.round(places), 0)), 2)
        return excel_format(column.unit, decimals if column.unit == "%" else 2 * bool(decimals))
    if column.kind != "number":
        return "General"
    padded = [text for text in column.cell_texts[:_SAMPLE].tolist() if has_leading_zero(text)]
    return "0" * len(padded[0]) if padded and not (column.levels % 1).any() else "General"


def _stored(column: Column) -> Floats:
    """The number that Excel keeps for each distinct cell, or NaN where it keeps the text."""
    if column.kind == "number" and column.number_format != AS_TEXT:
        return look_up(column.levels / (100 if column.unit == "%" else 1), column.cell_codes, np.nan)
    if column.kind == "date":
        days = look_up(column.levels + EXCEL_1970, column.cell_codes, np.nan)
        return np.where(days >= _MARCH_1900, days, np.nan)
    texts = column.cell_texts.tolist()
    if any(map(has_leading_zero, texts)):
        return np.full(len(texts), np.nan)
    return np.array([float(text) if _WHOLE.fullmatch(text) else np.nan for text in ticking(texts)])


def _rows(table: Table, styles: dict[Column, tuple[int, int]]) -> Iterator[bytes]:
    # LibreOffice does not make a row taller by itself.
    wrapped = sorted(pair for column in table.columns for pair in _lines(column).items())
    heights = {row: f' ht="{min(lines * _LINE_HEIGHT, _TALLEST)}" customHeight="1"' for row, lines in wrapped}
    numbers = count(2)
    for rows in joined_rows(table, lambda column: _cells(column, *styles[column]), ""):
        numbered = zip(rows, numbers, strict=False)
        yield "".join([f'<row r="{at}"{heights.get(at, "")}>{row}</row>' for row, at in numbered]).encode()


def _cells(column: Column, number_style: int, text_style: int) -> Iterator[str]:
    for cell, value in enumerate(ticking(_stored(column).tolist())):
        if not math.isnan(value):
            yield f'<c s="{number_style}"><v>{value:.16g}</v></c>'
        elif text := column.cell_texts[cell]:
            yield f'<c s="{text_style}" t="inlineStr"><is><t xml:space="preserve">{_escaped(text)}</t></is></c>'
        else:
            yield "<c/>"


def _escaped(text: str) -> str:
    text = _LOOKS_ESCAPED.sub("_x005F_", _NOT_XML.sub("", text[:_EXCEL_TEXT]))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

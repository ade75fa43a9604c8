"""Tables become the sheets of a workbook, laid out for reading and printing."""

import math
import re
import textwrap
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, takewhile
from pathlib import PurePath
from typing import IO, Any, Literal

import numpy as np
from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter

from bayesgui.basics.arrays import Floats, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each, ticking
from bayesgui.tables.build import excel_format
from bayesgui.tables.cells.dates import EXCEL_1970
from bayesgui.tables.cells.labels import has_leading_zero
from bayesgui.tables.column import AS_TEXT, Column
from bayesgui.tables.table import Table
from bayesgui.tables.writing.sheet_to_write import FreeSheet, SheetToWrite
from bayesgui.tables.writing.workbooks import HEADING_FILL, HEADING_FONT, new_workbook, put_text, storable
from bayesgui.tables.writing.xlsx_formulas import FormulaCell, keep_results
from bayesgui.tables.writing.xlsx_free import write_free_sheet

EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384
_EXCEL_TEXT = 32_767
_MARCH_1900 = 61
"""Excel has no dates before 1900, and counts a leap day in that year which never was."""
_SAMPLE = 300
_INDENT = 2
_WIDEST = 70
_DATE_LETTERS = 16
_MOST_NUMBER_LETTERS = 18
_LINE_HEIGHT, _TALLEST = 15, 409
_LETTERS_ACROSS_A_PAGE = 144
_LEAST_PRINTED_SCALE = 0.8
"""Type of 11 points prints at nearly 9."""
_PRINTED_MARGIN_INCHES = 0.4
_MOST_REPEATED_COLUMNS = 3
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,10}")
_CELLS_AT_ONCE = 5000
_FIRST_ROW = 2
_LONG_HEADING = 24
_SHORT_TABLE = 100


def write_xlsx(sheets: Sequence[SheetToWrite | FreeSheet], file: IO[bytes]) -> None:
    with new_workbook(file) as book:
        blocks: list[tuple[_SheetWriter, range]] = []
        for sheet in sheets:
            if isinstance(sheet, FreeSheet):
                write_free_sheet(book.create_sheet(_title(sheet.name, book.sheetnames)), sheet)
                continue
            writer = _SheetWriter(book, sheet)
            blocks.extend((writer, rows) for rows in _blocks_of_rows(sheet.table))
        for writer, rows in each(blocks):
            writer.write(rows)


def _blocks_of_rows(table: Table) -> Iterator[range]:
    """Each is a step of progress, and a chance to cancel."""
    rows = range(len(table))
    step = max(1, _CELLS_AT_ONCE // max(1, len(table.columns)))
    return (rows[start : start + step] for start in rows[::step])


class _SheetWriter:
    def __init__(self, book: Workbook, sheet: SheetToWrite) -> None:
        table = sheet.table
        _check_fits(table)
        self._sheet = book.create_sheet(_title(table.name, book.sheetnames))
        _lay_out(self._sheet, table)
        _set_up_printing(self._sheet, table, sheet.folded)
        _fold(self._sheet, table, sheet.folded)
        if sheet.formulas:
            keep_results(self._sheet)
        self._sheet.append([_heading(self._sheet, column) for column in table.columns])
        self._columns = [self._writer_of(column, sheet) for column in table.columns]

    def write(self, rows: range) -> None:
        for row in rows:
            self._sheet.append([column.cell(row) for column in self._columns])

    def _writer_of(self, column: Column, sheet: SheetToWrite) -> "_ValueWriter | _ShadedWriter | _FormulaWriter":
        if column.name in sheet.fills:
            return _ShadedWriter(self._sheet, column, sheet.fills[column.name])
        if column.name in sheet.formulas:
            has_results = column.name not in sheet.folded
            return _FormulaWriter(self._sheet, column, sheet.formulas[column.name], has_results=has_results)
        return _ValueWriter(self._sheet, column, feeds_formulas=bool(sheet.formulas))


class _ValueWriter:
    """A row is written as soon as it is appended, so two styled cells serve the whole column."""

    def __init__(self, sheet: Any, column: Column, *, feeds_formulas: bool) -> None:
        self._column = column
        self._numbers = stored_numbers(column).tolist()
        self._number_cell = _styled(WriteOnlyCell(sheet), column, number_format_of(column))
        self._text_cell = _styled(WriteOnlyCell(sheet), column, AS_TEXT)
        self._empty_cell = None
        if feeds_formulas and column.is_measured:
            # A mark that is typed over `abs`, or into a gap, should be stored as its neighbours are.
            self._text_cell.number_format = number_format_of(column)
            self._empty_cell = _styled(WriteOnlyCell(sheet), column, number_format_of(column))

    def shade(self, colour: str) -> None:
        for cell in (self._number_cell, self._text_cell):
            cell.fill = PatternFill("solid", fgColor=colour[1:])

    def cell(self, row: int) -> Cell | None:
        code = self._column.cells[row]
        if not math.isnan(self._numbers[code]):
            self._number_cell.value = self._numbers[code]
            return self._number_cell
        text = self._column.cell_texts[code]
        if not text:
            return self._empty_cell
        put_text(self._text_cell, text)
        return self._text_cell


class _ShadedWriter:
    """A writer for each colour: changing a cell's style would also change it in the rows already written."""

    def __init__(self, sheet: Any, column: Column, fills: Sequence[str | None]) -> None:
        self._fills = fills
        self._writers = {colour: _ValueWriter(sheet, column, feeds_formulas=False) for colour in set(fills)}
        for colour, writer in self._writers.items():
            if colour:
                writer.shade(colour)

    def cell(self, row: int) -> Cell | None:
        return self._writers[self._fills[row]].cell(row)


class _FormulaWriter:
    def __init__(self, sheet: Any, column: Column, formula: Callable[[int], str], *, has_results: bool) -> None:
        self._column = column
        self._formula = formula
        self._numbers = stored_numbers(column).tolist()
        self._cell = FormulaCell(sheet, row=1, column=1) if has_results else WriteOnlyCell(sheet)
        # Excel shows a formula in a text cell, instead of its result.
        _styled(self._cell, column, number_format_of(column).replace(AS_TEXT, "General"))

    def cell(self, row: int) -> Cell:
        self._cell.value = self._formula(row + _FIRST_ROW)
        if isinstance(self._cell, FormulaCell):
            self._cell.result = self._result(self._column.cells[row])
        return self._cell

    def _result(self, code: int) -> str | float:
        if math.isnan(self._numbers[code]):
            return storable(self._column.cell_texts[code])
        return float(self._numbers[code])


def _styled(cell: Cell, column: Column, number_format: str) -> Cell:
    cell.number_format = number_format
    cell.alignment = _alignment(column, "top", wrap=bool(_lines(column)))
    # With this mark, text stays text even when it is edited.
    cell.quotePrefix = number_format == AS_TEXT
    return cell


def _fold(sheet: Any, table: Table, names: Collection[str]) -> None:
    places = [place for place, name in enumerate(table.names, 1) if name in names]
    for place in places:
        dimension = sheet.column_dimensions[get_column_letter(place)]
        dimension.outlineLevel = 1
        dimension.hidden = True
    if places:
        sheet.column_dimensions[get_column_letter(places[-1] + 1)].collapsed = True


def _lay_out(sheet: Any, table: Table) -> None:
    has_long_heading = any(len(name) > _LONG_HEADING for name in table.names)
    sheet.row_dimensions[1].height = 32 if has_long_heading else 20
    for place, column in enumerate(table.columns, 1):
        sheet.column_dimensions[get_column_letter(place)].width = _width(column)
        # LibreOffice does not make a row taller by itself.
        for row, lines in _lines(column).items():
            height = min(lines * _LINE_HEIGHT, _TALLEST)
            sheet.row_dimensions[row].height = max(height, sheet.row_dimensions[row].height or 0)
    sheet.freeze_panes = "A2"
    extent = f"A1:{get_column_letter(max(1, len(table.columns)))}{len(table) + 1}"
    sheet.auto_filter.ref = extent
    # Some readers go by the declared extent, which openpyxl cannot know before it has the rows.
    sheet.calculate_dimension = lambda: extent


def _set_up_printing(sheet: Any, table: Table, folded: Collection[str]) -> None:
    """One page across, while that can still be read. Otherwise several, each with the columns that name the rows."""
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.page_margins.left = _PRINTED_MARGIN_INCHES
    sheet.page_margins.right = _PRINTED_MARGIN_INCHES
    shown = [place for place, column in enumerate(table.columns, 1) if column.name not in folded]
    letters = sum(sheet.column_dimensions[get_column_letter(place)].width for place in shown)
    fits_one_page = letters * _LEAST_PRINTED_SCALE <= _LETTERS_ACROSS_A_PAGE
    sheet.sheet_properties.pageSetUpPr.fitToPage = fits_one_page
    if fits_one_page:
        return
    sheet.page_setup.scale = round(100 * _LEAST_PRINTED_SCALE)
    labels = list(takewhile(lambda column: column.identifies, table.columns[:_MOST_REPEATED_COLUMNS]))
    sheet.print_title_cols = f"A:{get_column_letter(max(1, len(labels)))}"


def _check_fits(table: Table) -> None:
    advice = "Save it as CSV instead."
    if len(table) >= EXCEL_ROWS:
        raise Problem(f"Excel holds at most {EXCEL_ROWS - 1:,} rows, and this table has {len(table):,}.", advice)
    width = len(table.columns)
    if width > _EXCEL_COLUMNS:
        raise Problem(f"Excel holds at most {_EXCEL_COLUMNS:,} columns, and this table has {width:,}.", advice)


def _title(name: str, taken: Sequence[str]) -> str:
    if re.search(r"\.(xls[xmb]?|ods|[ct]sv|txt|tab|mdb|accdb|z?sav|arff)$", name, re.IGNORECASE):
        name = PurePath(name).stem
    base = re.sub(r"[\[\]:*?/\\\x00-\x1f]", " ", name)[:31].strip(" '") or "Sheet"
    titles = (f"{base[:26]} ({copy})" if copy > 1 else base for copy in count(1))
    return next(title for title in titles if title.lower() not in (*map(str.lower, taken), "history"))


def _heading(sheet: Any, column: Column) -> Cell:
    cell = WriteOnlyCell(sheet)
    put_text(cell, column.name)
    cell.quotePrefix = column.name.startswith(("=", "+", "-", "@"))
    cell.font = HEADING_FONT
    cell.fill = HEADING_FILL
    cell.alignment = _alignment(column, "center", wrap=True)
    return cell


def _alignment(column: Column, vertical: Literal["top", "center"], *, wrap: bool) -> Alignment:
    """The indent keeps numbers clear of the next column, and their heading clear of its filter button."""
    if column.is_measured:
        return Alignment("right", vertical, wrap_text=wrap or None, indent=_INDENT)
    return Alignment("left", vertical, wrap_text=wrap or None)


def _width(column: Column) -> float:
    """Room for the heading and its filter button, and for the longest of the first cells."""
    longest = max(map(len, column.cell_texts[column.cells[:_SAMPLE]]), default=0)
    if column.kind == "date":
        longest = _DATE_LETTERS
    elif column.kind == "number":
        longest = min(longest + 2, _MOST_NUMBER_LETTERS)
    heading = min(len(column.name), _LONG_HEADING) + 4
    width = min(max(9, heading, longest + 2), _WIDEST)
    return width + _INDENT if column.is_measured else width


def _lines(column: Column) -> dict[int, int]:
    """In a short table, the rows that hold a paragraph, and how many lines it takes."""
    if len(column) >= _SHORT_TABLE:
        return {}
    texts = column.texts.tolist()
    return {row: len(textwrap.wrap(text, _WIDEST)) for row, text in enumerate(texts, _FIRST_ROW) if len(text) > _WIDEST}


def number_format_of(column: Column) -> str:
    if column.number_format:
        return column.number_format
    if column.kind == "date":
        return "yyyy-mm-dd hh:mm" if (column.levels % 1).any() else "yyyy-mm-dd"
    if column.unit:
        return excel_format(column.unit, _decimals_with_unit(column))
    if column.kind != "number":
        return "General"
    padded = [text for text in column.cell_texts[:_SAMPLE].tolist() if has_leading_zero(text)]
    if padded and not (column.levels % 1).any():
        return "0" * len(padded[0])
    return "General"


def _decimals_with_unit(column: Column) -> int:
    """A percentage may have one decimal, but money has none or two."""
    levels = column.levels
    if np.allclose(levels, levels.round(), rtol=0):
        return 0
    if column.unit == "%" and np.allclose(levels, levels.round(1), rtol=0):
        return 1
    return 2


def stored_numbers(column: Column) -> Floats:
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

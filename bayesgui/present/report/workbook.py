"""The report's tables as a workbook, a sheet for each section, with real numbers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX
from openpyxl.worksheet.properties import PageSetupProperties

from bayesgui.basics import progress
from bayesgui.present.blocks import Cell, Chart, Code, Grid, Heading, Paragraph
from bayesgui.present.colours import LIGHT
from bayesgui.present.report.document import Beside, Part, Report, is_numeric
from bayesgui.tables.build import excel_format
from bayesgui.tables.writing.workbooks import new_workbook, put_text

_PLAIN_NUMBER = re.compile(r"[<>]?[+-]?[\d,]+(?:\.(\d+))?(%?)")
_BOLD = Font(name="Calibri", size=11, bold=True)
_PROSE_COLUMNS = 8
_COLUMN_WIDTH = 16
_WIDEST = 60


def write_report_workbook(report: Report, file: IO[bytes]) -> None:
    with new_workbook(file) as book:
        verdict = map(Paragraph, (report.subtitle, report.verdict.headline, *report.verdict.paragraphs))
        _ReportSheet(book, "Verdict", report.title).write(verdict)
        for section in progress.each(report.sections):
            _ReportSheet(book, section.title, section.title).write(section.parts)


class _ReportSheet:
    def __init__(self, book: Workbook, name: str, title: str) -> None:
        self._sheet = book.create_sheet(INVALID_TITLE_REGEX.sub(" ", name)[:28])
        self._cells: dict[int, dict[int, Any]] = defaultdict(dict)
        self._row = 3
        self._sheet.sheet_view.showGridLines = False
        self._sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        self._sheet.page_setup.orientation = "landscape"
        self._sheet.page_setup.fitToHeight = 0
        for column in range(1, _PROSE_COLUMNS + 1):
            self._widen(column, _COLUMN_WIDTH)
        self._text(1, 1, title).font = Font(name="Calibri", size=15, bold=True, color=LIGHT.accent[1:])

    def write(self, parts: Iterable[Part]) -> None:
        """The widths of the columns come first in the file, so the rows wait until all are known."""
        self._add(parts)
        for row in range(1, max(self._cells) + 1):
            progress.tick()
            cells = self._cells[row]
            self._sheet.append([cells.get(column) for column in range(1, max(cells, default=0) + 1)])

    def _new_cell(self, row: int, column: int) -> Any:
        cell = WriteOnlyCell(self._sheet)
        self._cells[row][column] = cell
        return cell

    def _add(self, parts: Iterable[Part]) -> None:
        """Charts are left out, and with them the notes on how to read them."""
        for before, part in pairwise((None, *parts)):
            match part:
                case Paragraph(aside=True) if isinstance(before, Chart):
                    pass
                case Beside():
                    self._add(part.grids)
                case Heading():
                    self._line(part.text).font = _BOLD
                case Paragraph():
                    self._paragraph(part.text)
                case Code():
                    for line in (*part.text.splitlines(), ""):
                        self._line(line).font = Font(name="Consolas", size=10)
                case Grid():
                    self._grid(part)

    def _text(self, row: int, column: int, text: str) -> Any:
        """Marked as text, so that it is never a formula."""
        cell = self._new_cell(row, column)
        put_text(cell, text)
        cell.quotePrefix = True
        return cell

    def _line(self, text: str) -> Any:
        self._row += 1
        return self._text(self._row - 1, 1, text)

    def _paragraph(self, text: str) -> None:
        self._sheet.merged_cells.add(f"A{self._row}:{get_column_letter(_PROSE_COLUMNS)}{self._row}")
        self._sheet.row_dimensions[self._row].height = 8 + 15 * math.ceil(len(text) / (_PROSE_COLUMNS * _COLUMN_WIDTH))
        self._line(text).alignment = Alignment(wrap_text=True, vertical="top")

    def _grid(self, grid: Grid) -> None:
        if grid.title:
            self._line(grid.title).font = _BOLD
        for at, heading in enumerate(grid.headings):
            written = self._text(self._row, at + 1, " ".join(heading.split()))
            written.font = _BOLD
            written.fill = _fill(LIGHT.wash)
            written.alignment = _alignment(at + 1, is_numeric(grid, at), wrap=True)
        for row in range(len(grid)):
            progress.tick()
            for at in range(len(grid.headings)):
                self._cell(self._row + 1 + row, at + 1, grid.cell(row, at))
        self._row += len(grid) + 2

    def _cell(self, row: int, column: int, cell: Cell) -> None:
        if not cell.text:
            return
        plain = _PLAIN_NUMBER.fullmatch(cell.text)
        if cell.value is None or not math.isfinite(cell.value) or " " in cell.text:
            written = self._text(row, column, cell.text)
            written.alignment = _alignment(column, cell.value is not None)
            self._widen(column, len(cell.text) + 3)
        else:
            written = self._new_cell(row, column)
            written.value = _stored(cell.value, cell.text) if plain else cell.value
            written.number_format = excel_format(plain[2], len(plain[1] or "")) if plain else "General"
        if cell.strong:
            written.font = _BOLD
        colour = cell.background(LIGHT)
        if colour:
            written.fill = _fill(colour)

    def _widen(self, column: int, letters: int) -> None:
        dimension = self._sheet.column_dimensions[get_column_letter(column)]
        dimension.width = min(max(dimension.width, letters), _WIDEST)


@cache
def _alignment(column: int, is_number: bool, *, wrap: bool = False) -> Alignment:
    """Words stand a little apart from any figures on their left."""
    return Alignment(
        horizontal="right" if is_number else "left", indent=int(column > 1 and not is_number), wrap_text=wrap
    )


@cache
def _fill(colour: str) -> PatternFill:
    return PatternFill("solid", fgColor=colour[1:])


def _stored(value: float, text: str) -> float:
    """Excel keeps 85% as 0.85. So does a share, but an attendance of 85% is 85 in its cell."""
    if not text.endswith("%"):
        return float(value)
    shown = float(text.strip("<>%").replace(",", ""))
    return float(min(value, value / 100, key=lambda share: abs(100 * share - shown)))

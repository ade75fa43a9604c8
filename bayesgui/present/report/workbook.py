"""The report's tables as a workbook, a sheet for each section, with real numbers."""

import io
import math
import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX
from openpyxl.worksheet.properties import PageSetupProperties

from bayesgui.basics import progress
from bayesgui.present.blocks import Cell, Chart, Code, Grid, Heading, Paragraph
from bayesgui.present.colours import LIGHT
from bayesgui.present.report.content import Beside, Part, Report, is_numeric
from bayesgui.tables.build import excel_format

_PLAIN_NUMBER = re.compile(r"[<>]?[+-]?[\d,]+(?:\.(\d+))?(%?)")
_BOLD = Font(name="Calibri", size=11, bold=True)
_PROSE_COLUMNS, _COLUMN_WIDTH, _WIDEST = 8, 16, 60


def as_workbook(report: Report) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = None
    verdict = map(Paragraph, (report.subtitle, report.verdict.headline, *report.verdict.paragraphs))
    _ReportSheet(book, "Verdict", report.title).add(verdict)
    for section in progress.each(report.sections):
        _ReportSheet(book, section.title, section.title).add(section.parts)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


class _ReportSheet:
    def __init__(self, book: Workbook, name: str, title: str) -> None:
        self._sheet, self._row = book.create_sheet(INVALID_TITLE_REGEX.sub(" ", name)[:28]), 3
        self._sheet.sheet_view.showGridLines = False
        self._sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        self._sheet.page_setup.orientation, self._sheet.page_setup.fitToHeight = "landscape", 0
        for column in range(1, _PROSE_COLUMNS + 1):
            self._widen(column, _COLUMN_WIDTH)
        self._text(1, 1, title).font = Font(name="Calibri", size=15, bold=True, color=LIGHT.accent[1:])

    def add(self, parts: Iterable[Part]) -> None:
        """Charts are left out, and with them the notes on how to read them."""
        for before, part in pairwise((None, *parts)):
            match part:
                case Paragraph(aside=True) if isinstance(before, Chart):
                    pass
                case Beside():
                    self.add(part.grids)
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
        cell = self._sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", text))
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    def _line(self, text: str) -> Any:
        self._row += 1
        return self._text(self._row - 1, 1, text)

    def _paragraph(self, text: str) -> None:
        self._sheet.merge_cells(start_row=self._row, end_row=self._row, start_column=1, end_column=_PROSE_COLUMNS)
        self._sheet.row_dimensions[self._row].height = 8 + 15 * math.ceil(len(text) / (_PROSE_COLUMNS * _COLUMN_WIDTH))
        self._line(text).alignment = Alignment(wrap_text=True, vertical="top")

    def _grid(self, grid: Grid) -> None:
        if grid.title:
            self._line(grid.title).font = _BOLD
        for at, heading in enumerate(grid.headings):
            made = self._text(self._row, at + 1, " ".join(heading.split()))
            made.font, made.fill = _BOLD, _fill(LIGHT.wash)
            made.alignment = _alignment(at + 1, is_numeric(grid, at), wrap=True)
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
            made = self._text(row, column, cell.text)
            made.alignment = _alignment(column, cell.value is not None)
            self._widen(column, len(cell.text) + 3)
        else:
            made = self._sheet.cell(row, column, _stored(cell.value, cell.text) if plain else cell.value)
            made.number_format = excel_format(plain[2], len(plain[1] or "")) if plain else "General"
        if cell.strong:
            made.font = _BOLD
        if colour := cell.background(LIGHT):
            made.fill = _fill(colour)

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

"""A sheet that is laid out cell by cell."""

from typing import Any

from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Alignment, Font

from bayesgui.basics.progress import ticking
from bayesgui.tables.writing.sheet_to_write import CellStyle, FreeCell, FreeSheet
from bayesgui.tables.writing.workbooks import HEADING_FILL, HEADING_FONT, put_text

_NARROWEST_LABELS, _WIDEST_LABELS = 30, 70
_VALUE_WIDTH = 18
_LINE_HEIGHT = 15
_FONTS = {
    CellStyle.TITLE: Font(name="Calibri", size=13, bold=True),
    CellStyle.NOTE: Font(name="Calibri", size=11, color="595959"),
    CellStyle.HEADING: HEADING_FONT,
}
_RUNS_ON = (CellStyle.TITLE, CellStyle.NOTE)


def write_free_sheet(sheet: Any, content: FreeSheet) -> None:
    _lay_out(sheet, content)
    for row in ticking(content.rows):
        sheet.append([_cell(sheet, cell, is_label=place == 0) for place, cell in enumerate(row)])


def _lay_out(sheet: Any, content: FreeSheet) -> None:
    in_tables = {number: row for number, row in enumerate(content.rows, 1) if row and row[0].style not in _RUNS_ON}
    longest = max((len(str(row[0].value)) for row in in_tables.values()), default=0)
    label_width = min(max(longest + 2, _NARROWEST_LABELS), _WIDEST_LABELS)
    sheet.column_dimensions["A"].width = label_width
    values = sheet.column_dimensions["B"]
    values.width = _VALUE_WIDTH
    values.min = 2
    values.max = max(2, *map(len, content.rows))
    for number, (label, *others) in in_tables.items():
        # LibreOffice does not make a row taller by itself.
        lines = max([_lines(label, label_width), *(_lines(cell, _VALUE_WIDTH) for cell in others)])
        if lines > 1:
            sheet.row_dimensions[number].height = lines * _LINE_HEIGHT
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True


def _lines(cell: FreeCell, width: int) -> int:
    if not isinstance(cell.value, str):
        return 1
    return min(1 + len(cell.value) // (width + 1), 10)


def _cell(sheet: Any, content: FreeCell, *, is_label: bool) -> Cell:
    cell = WriteOnlyCell(sheet)
    if isinstance(content.value, str):
        put_text(cell, content.value)
        cell.quotePrefix = True
    else:
        cell.value = content.value
        cell.number_format = content.number_format
    if content.style in _FONTS:
        cell.font = _FONTS[content.style]
    if content.style is CellStyle.HEADING:
        cell.fill = HEADING_FILL
    if content.style not in _RUNS_ON:
        cell.alignment = Alignment("left" if is_label else "right", "top", wrap_text=True)
    return cell

"""Formulas saved with their results. openpyxl saves one or the other, and Protected View calculates nothing."""

from collections.abc import Iterable
from typing import Any

from openpyxl.cell import Cell
from openpyxl.cell._writer import write_cell
from openpyxl.worksheet._writer import WorksheetWriter


class FormulaCell(Cell):
    result: str | float = ""


def keep_results(sheet: Any) -> None:
    """Call it once the sheet is laid out, before its first row."""
    sheet._writer = _WriterOfResults(sheet)
    sheet._writer.write_top()


class _WriterOfResults(WorksheetWriter):
    ws: Any

    def write_row(self, xf: Any, row: Iterable[Any], row_idx: int) -> None:
        height = dict(self.ws.row_dimensions.get(row_idx, {}))
        with xf.element("row", {"r": str(row_idx), **height}):
            for cell in row:
                if isinstance(cell, FormulaCell):
                    _write_formula(xf, cell)
                else:
                    write_cell(xf, self.ws, cell, cell.has_style)


def _write_formula(xf: Any, cell: FormulaCell) -> None:
    kind = "str" if isinstance(cell.result, str) else "n"
    with xf.element("c", {"r": cell.coordinate, "s": str(cell.style_id), "t": kind}):
        with xf.element("f"):
            xf.write(str(cell.value).removeprefix("="))
        with xf.element("v"):
            xf.write(str(cell.result))

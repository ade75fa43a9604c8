"""The rows that the reader left out or doubts, to be seen and put back."""

from collections.abc import Sequence

from PySide6.QtWidgets import QDialog, QLayout, QWidget

from bayesgui.basics.wording import shortened
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.present.blocks import Grid
from bayesgui.tables.decisions.choices import with_rows
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow


def choose_rows(parent: QWidget, odd_rows: Sequence[OddRow], reading: Reading) -> Reading | None:
    """The Reading that the user's ticks ask for; None if they cancel."""
    dialog = _OddRowsDialog(parent.window(), odd_rows)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    for left_out in (True, False):
        rows = [odd for odd, ticked in zip(dialog.rows, dialog.ticks, strict=True) if ticked != left_out]
        reading = with_rows(reading, rows, left_out=left_out)
    return reading


class _OddRowsDialog(QDialog):
    def __init__(self, parent: QWidget, odd_rows: Sequence[OddRow]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Left-out rows")
        self.rows = [odd for odd in odd_rows if odd.digest]
        self.ticks = [not odd.left_out for odd in self.rows]
        page = column(gap=10, margin=WIDE)
        if self.rows:
            self._view = GridView("Rows below the headings", _grid(self.rows), sortable=False, fit_rows=9)
            self._view.cells.ticks = self.ticks
            self._view.cells.ticked.connect(self._tick)
            self._view.show_grid(self._view.grid)
            page.addLayout(
                _section("Rows that do not look like data", "Tick a row to put it in the table.", self._view)
            )
        titles = [odd for odd in odd_rows if not odd.digest]
        if titles:
            view = GridView("Rows above the table", _grid(titles), sortable=False, fit_rows=5)
            page.addLayout(_section("Rows above the table", "To use these, choose an earlier heading row.", view))
        done = button("OK", self.accept, "primary")
        page.addLayout(row(STRETCH, done, button("Cancel", self.reject)))
        self.setLayout(page)
        self.setMinimumWidth(min(860, parent.width() - 80))
        done.setDefault(True)

    def _tick(self, place: int, ticked: bool) -> None:
        """Rows are remembered by their content, so identical ones go together."""
        for other, odd in enumerate(self.rows):
            if odd.digest == self.rows[place].digest:
                self.ticks[other] = ticked
        self._view.cells.swap(self._view.grid)


def _section(title: str, advice: str, view: GridView) -> QLayout:
    return column(label(title, "heading"), label(advice, "muted"), view, gap=4)


def _grid(rows: Sequence[OddRow]) -> Grid:
    lines = [(f"Row {odd.number:,}", odd.reason.capitalize(), shortened(" · ".join(odd.cells), 300)) for odd in rows]
    return Grid("", ("Row", "Looks like", "Holds"), lines)

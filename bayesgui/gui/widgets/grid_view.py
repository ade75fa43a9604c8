"""Any Grid on screen: sortable, smooth at any size, and copied so that it pastes into Excel."""

import csv
import io
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from bayesgui.basics import progress
from bayesgui.basics.arrays import Ints
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.grid_model import GridModel
from bayesgui.present.blocks import Grid
from bayesgui.tables.write import inert

_CELLS_MEASURED = 1500
_WIDEST = 380


class GridView(QTableView):
    """Rows in signals and arguments are the grid's own, however the view is sorted."""

    cell_pressed = Signal(int, int)
    """By a click, Enter or Space."""
    row_chosen = Signal(int)
    """The current row has changed."""

    def __init__(self, name: str, grid: Grid | None = None, *, sortable: bool = True, fit_rows: int = 0) -> None:
        """With `fit_rows` it is just as tall as its rows, up to so many; without, it takes the room it is given."""
        super().__init__()
        self._model, self._fit_rows, self._widths = GridModel(self), fit_rows, list[int]()
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.verticalHeader().setResizeContentsPrecision(0)
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(0)
        header.setHighlightSections(False)
        self.verticalHeader().setHighlightSections(False)
        if sortable:
            # A click on a heading would also select the column, which takes seconds with a million rows.
            header.sectionPressed.disconnect()
            header.sectionEntered.disconnect()
            header.setSortIndicatorShown(True)
            header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.clicked.connect(self._press)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.show_grid(grid if grid is not None else Grid("", ()))

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid) -> None:
        self._model.reset(grid, np.arange(len(grid)))
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.verticalHeader().setVisible(bool(len(grid) and grid.row_label(0)))
        # Qt measures a heading of two lines as if it were one, and would cut it short.
        two_lines = any("\n" in heading for heading in grid.headings)
        self.horizontalHeader().setTextElideMode(
            Qt.TextElideMode.ElideNone if two_lines else Qt.TextElideMode.ElideRight
        )
        self._widths = self._natural_widths()
        self._fit()

    def update_grid(self, grid: Grid) -> None:
        """As `show_grid`, but a grid of the same shape keeps the sorting, the selection and the scrolling."""
        if len(grid) and (len(grid), grid.headings) == (len(self.grid), self.grid.headings):
            self._model.swap(grid)
            self._widths = self._natural_widths()
            self._fit()
        else:
            self.show_grid(grid)

    @property
    def cells(self) -> GridModel:
        return self._model

    def selected_rows(self) -> list[int]:
        return sorted({int(self._model.order[index.row()]) for index in self.selectionModel().selectedRows()})

    def choose_row(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(int(np.flatnonzero(self._model.order == row)[0]), 0))

    def copy(self, *, everything: bool = False) -> None:
        """The selected cells, or the whole grid with its headings when at most one cell is selected."""
        grid, order, selection = self.grid, self._model.order, self.selectionModel().selection()
        spans = [selection.at(index) for index in range(selection.count())]
        everything = everything or sum(span.width() * span.height() for span in spans) <= 1
        rows, columns = order, list(range(len(grid.headings)))
        if not everything:
            rows = order[np.unique(np.concatenate([np.arange(span.top(), span.bottom() + 1) for span in spans]))]
            columns = sorted({column for span in spans for column in range(span.left(), span.right() + 1)})
        Jobs.of(self).run(self, "Copying", lambda: _tabbed(grid, rows, columns), QApplication.clipboard().setText)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self._press(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, header = QMenu(self), self.horizontalHeader()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("&Copy", lambda: self.copy())
        menu.addAction("Copy the &whole table", lambda: self.copy(everything=True))
        if header.isSortIndicatorShown() and (column := self.currentIndex().column()) >= 0:
            menu.addAction("Sort &up", lambda: header.setSortIndicator(column, Qt.SortOrder.AscendingOrder))
            menu.addAction("Sort &down", lambda: header.setSortIndicator(column, Qt.SortOrder.DescendingOrder))
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_model"):
            self._model.look = look()
        super().changeEvent(event)

    def _press(self, index: QModelIndex) -> None:
        self.cell_pressed.emit(int(self._model.order[index.row()]), index.column())

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(int(self._model.order[index.row()]))

    def _sort(self, column: int, direction: Qt.SortOrder) -> None:
        if self.horizontalHeader().isSortIndicatorShown():
            grid, descending = self.grid, direction == Qt.SortOrder.DescendingOrder
            self._model.reset(grid, grid.order(column, descending) if column >= 0 else np.arange(len(grid)))

    def _natural_widths(self) -> list[int]:
        """Measured on a sample of rows."""
        grid, metrics = self.grid, QFontMetrics(self._model.bold.resolve(self.font()))
        count = min(len(grid), 60, max(2, _CELLS_MEASURED // max(1, len(grid.headings))))
        rows = np.linspace(0, len(grid) - 1, count).astype(int).tolist()
        widths = []
        for column, heading in enumerate(grid.headings):
            texts = sorted((self._model.cell(row, column).text for row in rows), key=len)[-3:]
            longest = max(metrics.horizontalAdvance(text[:90]) for text in (*heading[:40].split("\n"), *texts))
            widths.append(min(longest + (42 if self._model.ticks and not column else 20), _WIDEST))
        return widths

    def _fit(self) -> None:
        """Share spare room among the columns, and squeeze the wide ones if that avoids scrolling."""
        room, wanted = self.viewport().width(), sum(self._widths)
        widths = [width * room // wanted for width in self._widths] if 0 < wanted <= room else self._widths
        excess = [max(0, width - 170) for width in widths]
        if 0 < wanted - room <= sum(excess):
            widths = [w + (room - wanted) * over // sum(excess) for w, over in zip(widths, excess, strict=True)]
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + (max(0, room - sum(widths)) if column == len(widths) - 1 else 0))
        if self._fit_rows:
            rows = min(len(self.grid), self._fit_rows) * self.verticalHeader().defaultSectionSize()
            bar = self.horizontalScrollBar().sizeHint().height() if sum(widths) > room else 0
            self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + bar + 2 * self.frameWidth())


def _tabbed(grid: Grid, rows: Ints, columns: Sequence[int]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    if len(rows) == len(grid):
        writer.writerow(inert(" ".join(grid.headings[column].split())) for column in columns)
    for row in rows.tolist():
        progress.tick()
        writer.writerow(inert(grid.cell(row, column).text) for column in columns)
    return text.getvalue()

"""Any Grid on screen: sortable, smooth at any size, and copied so that it pastes into Excel."""

import csv
import io
from collections.abc import Sequence
from itertools import compress

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QItemSelectionRange, QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFontMetrics, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QMenu, QTableView

from bayesgui.basics import progress
from bayesgui.basics.arrays import Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.grid_model import GridModel
from bayesgui.gui.widgets.grid_widths import Need, fitted, has_room, needs
from bayesgui.gui.widgets.specialist import follow_switch, shows_specialist_parts
from bayesgui.present.blocks import Grid
from bayesgui.tables.writing.write import inert

_COPYING = Task("Copying")
_SORTING = Task("Sorting")
_CELLS_AT_ONCE = 10_000
TICK_BOX_WIDTH = 22
_PRESSING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


class GridView(QTableView):
    """Rows in signals and arguments are the grid's own, however the view is sorted."""

    cell_pressed = Signal(int, int)
    """By a click, Enter or Space."""
    row_chosen = Signal(int)
    """The current row has changed."""

    def __init__(self, name: str, grid: Grid | None = None, *, sortable: bool = True, fit_rows: int = 0) -> None:
        """With `fit_rows` it is just as tall as its rows, up to so many; without, it takes the room it is given."""
        super().__init__()
        self._model = GridModel(self)
        self._fit_rows = fit_rows
        self.extra_widths: dict[int, int] = {}
        """By column, for what a delegate draws beside the text."""
        self._sorting = object()
        self._roomy = self._tight = self._needs = list[Need]()
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        for margin in (self.verticalHeader(), self.horizontalHeader()):
            margin.setResizeContentsPrecision(0)
            margin.setHighlightSections(False)
            # Sharing the view's selection, it would ask about every selected cell each time it was painted.
            margin.setSelectionModel(QItemSelectionModel(self._model, self))
        header = self.horizontalHeader()
        header.setTextElideMode(Qt.TextElideMode.ElideNone)  # Qt would measure two lines as one.
        header.sectionResized.connect(self._fit_heading)
        if sortable:
            # A click on a heading would also select the column.
            header.sectionPressed.disconnect()
            header.sectionEntered.disconnect()
            header.setSortIndicatorShown(True)
            header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._sort)
        self.clicked.connect(self._press)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.show_grid(grid if grid is not None else Grid("", ()))
        follow_switch(self, self._show_specialist_columns)

    @property
    def grid(self) -> Grid:
        return self._model.grid

    def show_grid(self, grid: Grid) -> None:
        for column in self.grid.specialist_columns:
            self.setColumnHidden(column, False)
        self._model.reset(grid, np.arange(len(grid)))
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.verticalHeader().setVisible(bool(len(grid) and grid.row_label(0)))
        self._measure()
        if grid.specialist_columns:
            self._show_specialist_columns(shows_specialist_parts())

    def update_grid(self, grid: Grid) -> None:
        """As `show_grid`, but a grid of the same shape keeps the sorting, the selection and the scrolling."""
        if len(grid) and (len(grid), grid.headings) == (len(self.grid), self.grid.headings):
            self._model.swap(grid)
            self._measure()
        else:
            self.show_grid(grid)

    @property
    def cells(self) -> GridModel:
        return self._model

    def selected_rows(self) -> list[int]:
        return sorted(self._rows_in(self._spans).tolist())

    def choose_row(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(int(np.flatnonzero(self._model.order == row)[0]), 0))

    def show_column(self, column: int, shown: bool) -> None:
        if shown == self.isColumnHidden(column):
            self.setColumnHidden(column, not shown)
            self._fit()

    def rename_current(self) -> None:
        if self.state() != QTableView.State.EditingState:
            self.edit(self.currentIndex().siblingAtColumn(0))

    def copy(self, *, everything: bool = False) -> None:
        """The selected cells, or the whole grid with its headings when at most one cell is selected."""
        grid = self.grid
        spans = self._spans
        jobs = Jobs.of(self)
        rows = self._model.order
        columns = list(range(len(grid.headings)))
        if not everything and sum(span.width() * span.height() for span in spans) > 1:
            rows = self._rows_in(spans)
            columns = sorted({column for span in spans for column in range(span.left(), span.right() + 1)})

        def copied(text: str) -> None:
            QApplication.clipboard().setText(text)
            jobs.announced.emit(f"Copied {counted(len(rows), 'row')}.")

        jobs.run(self, _COPYING, lambda: _tabbed(grid, rows, columns), copied)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif not (event.key() in _PRESSING and self.currentIndex().isValid()):
            super().keyPressEvent(event)
        elif self._model.ticks and event.key() == Qt.Key.Key_Space:
            self._model.toggle(self.currentIndex().row())
        elif self._model.can_rename:
            self.rename_current()
        else:
            self._press(self.currentIndex())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        header = self.horizontalHeader()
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

    @property
    def _spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def _show_specialist_columns(self, shown: bool) -> None:
        for column in self.grid.specialist_columns:
            self.show_column(column, shown)

    def _rows_in(self, spans: Sequence[QItemSelectionRange]) -> Ints:
        is_in = np.zeros(len(self.grid), dtype=bool)
        for span in spans:
            is_in[span.top() : span.bottom() + 1] = True
        return self._model.order[is_in]

    def _press(self, index: QModelIndex) -> None:
        self.cell_pressed.emit(int(self._model.order[index.row()]), index.column())

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_chosen.emit(int(self._model.order[index.row()]))

    def _sort(self, column: int, direction: Qt.SortOrder) -> None:
        grid = self.grid
        descending = direction == Qt.SortOrder.DescendingOrder
        wanted = self._sorting = object()

        def show(order: Ints) -> None:
            if wanted is self._sorting and len(order) == len(self.grid):
                self._model.reset(self.grid, order)

        if not self.horizontalHeader().isSortIndicatorShown():
            return
        if column < 0:
            show(np.arange(len(grid)))
        else:
            Jobs.of(self).run(self, _SORTING, lambda: grid.order(column, descending), show, self._not_sorted, "preview")

    def _not_sorted(self, problem: Problem) -> None:
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        Jobs.of(self).report(problem)

    def _measure(self) -> None:
        metrics = QFontMetrics(self._model.bold.resolve(self.font()))
        self._roomy, self._tight = needs(
            self.grid, metrics, self.extra_widths | ({0: TICK_BOX_WIDTH} if self._model.ticks else {})
        )
        self._fit()

    def _fit_heading(self, column: int) -> None:
        if column < min(len(self._needs), len(self._model.headings)):
            self._model.headings[column] = self._needs[column].heading(self.fontMetrics(), self.columnWidth(column))

    def _fit(self) -> None:
        room = self.viewport().width()
        shown = [not self.isColumnHidden(column) for column in range(len(self._roomy))]
        fits = has_room((need.width for need in compress(self._roomy, shown)), room)
        self._needs = self._roomy if fits else self._tight
        widths = fitted([need.width * is_shown for need, is_shown in zip(self._needs, shown, strict=True)], room)
        for column, width in enumerate(widths):
            if width == self.columnWidth(column):
                self._fit_heading(column)
            elif width:
                self.setColumnWidth(column, width)
        if widths:
            self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(widths) - 1)
            self.updateGeometries()
        if self._fit_rows:
            rows = min(len(self.grid), self._fit_rows) * self.verticalHeader().defaultSectionSize()
            bar = self.horizontalScrollBar().sizeHint().height() if sum(widths) > room else 0
            self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + bar + 2 * self.frameWidth())


def _tabbed(grid: Grid, rows: Ints, columns: Sequence[int]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    if len(rows) == len(grid):
        writer.writerow(inert(" ".join(grid.headings[column].split())) for column in columns)
    for some in progress.each(np.array_split(rows, 1 + len(rows) * len(columns) // _CELLS_AT_ONCE)):
        writer.writerows(zip(*(map(inert, grid.column_texts(column, some)) for column in columns), strict=True))
    return text.getvalue()

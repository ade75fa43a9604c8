"""A Grid as a Qt model, which makes only the cells that are looked at."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont

from bayesgui.basics.arrays import Ints
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.controls import tip
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.direction import in_reading_order

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Plain numbers: comparing Qt's enums is slow, and `data` is called for every role of every visible cell.
_TEXT = 0
_TIP = 3
_FONT = 6
_ALIGN = 7
_BACKGROUND = 8
_EDIT, _TICK, _SPOKEN = 2, 10, 11
_ROLES = frozenset((_EDIT, _TICK, _TEXT, _TIP, _FONT, _ALIGN, _BACKGROUND))
_LONGEST_WITHOUT_A_TIP = 16
_MOST_CELLS_KEPT = 20_000
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class GridModel(QAbstractTableModel):
    """The first column can offer tick boxes or be typed over. It only reports that: the owner makes the new grid."""

    ticked = Signal(int, bool)
    renamed = Signal(int, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", ())
        self.order: Ints = np.arange(0)
        self.headings: list[str] = []
        """As they are shown: broken and shortened to fit."""
        self.ticks: Sequence[bool] = ()
        self.can_rename = False
        self.look = look()
        self.bold = QFont()
        self.bold.setWeight(QFont.Weight.DemiBold)
        self._cells: dict[tuple[int, int], Cell] = {}

    def reset(self, grid: Grid, order: Ints) -> None:
        self.beginResetModel()
        if grid.headings != self.grid.headings:
            self.headings = list(grid.headings)
        self.grid = grid
        self.order = order
        self._cells = {}
        self.endResetModel()

    def swap(self, grid: Grid) -> None:
        """For a grid of the same shape."""
        self.grid, self._cells = grid, {}
        self.dataChanged.emit(self.index(0, 0), self.index(len(grid) - 1, len(grid.headings) - 1))

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() or not (self.ticks or self.can_rename):
            return _PLAIN
        return _PLAIN | (Qt.ItemFlag.ItemIsEditable if self.can_rename else Qt.ItemFlag.ItemIsUserCheckable)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if role == _TICK:
            self.toggle(index.row())
        elif value != self.cell(index.row(), 0).text:
            self.renamed.emit(int(self.order[index.row()]), value.strip())
        return True

    def toggle(self, shown_row: int) -> None:
        row = int(self.order[shown_row])
        self.ticked.emit(row, not self.ticks[row])

    def cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            if len(self._cells) > _MOST_CELLS_KEPT:
                self._cells.clear()
            self._cells[row, column] = self.grid.cell(int(self.order[row]), column)
        return self._cells[row, column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.grid.headings)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in _ROLES:
            return None
        if role == _TICK:
            return self._tick_at(index)
        cell = self.cell(index.row(), index.column())
        if role == _TEXT:
            return in_reading_order(str(cell.brief or cell.text))
        if role == _EDIT:
            return str(cell.text)
        if role == _ALIGN:
            return _LEFT if cell.value is None else _RIGHT
        if role == _BACKGROUND:
            colour = cell.background(self.look)
            return QColor(colour) if colour else None
        if role == _FONT:
            return self.bold if cell.strong else None
        if not cell.tip and len(cell.text) > _LONGEST_WITHOUT_A_TIP:
            return tip(cell.text)
        return tip(cell.tip)

    def _tick_at(self, index: Index) -> Qt.CheckState | None:
        if index.column() or not self.ticks:
            return None
        if self.ticks[self.order[index.row()]]:
            return Qt.CheckState.Checked
        return Qt.CheckState.Unchecked

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _ALIGN, _TIP, _SPOKEN):
            return None
        if orientation == Qt.Orientation.Vertical:
            if role == _TEXT and section < len(self.order):
                return self.grid.row_label(int(self.order[section]))
            return _RIGHT if role == _ALIGN else None
        if section >= len(self.grid.headings):
            return None
        if role == _ALIGN:
            is_numeric = any(self.cell(row, section).value is not None for row in range(min(3, len(self.order))))
            return _RIGHT if is_numeric else _LEFT
        heading = self.grid.headings[section]
        if role == _TEXT:
            return self.headings[section]
        if role == _TIP:
            return tip(heading)
        return heading

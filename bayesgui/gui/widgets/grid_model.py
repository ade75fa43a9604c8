"""A Grid as a Qt model, which makes only the cells that are looked at."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from bayesgui.basics.arrays import Ints
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.controls import tip
from bayesgui.present.blocks import Cell, Grid

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Plain numbers: comparing Qt's enums is slow, and `data` is called for every role of every visible cell.
_TEXT, _TIP, _FONT, _ALIGN, _BACKGROUND = 0, 3, 6, 7, 8
_ROLES = frozenset((_TEXT, _TIP, _FONT, _ALIGN, _BACKGROUND))
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid("", ())
        self.order: Ints = np.arange(0)
        self.look = look()
        self.bold = QFont()
        self.bold.setWeight(QFont.Weight.DemiBold)
        self._cells: dict[tuple[int, int], Cell] = {}

    def reset(self, grid: Grid, order: Ints) -> None:
        self.beginResetModel()
        self.grid, self.order, self._cells = grid, order, {}
        self.endResetModel()

    def cell(self, row: int, column: int) -> Cell:
        if (row, column) not in self._cells:
            if len(self._cells) > 20_000:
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
        cell = self.cell(index.row(), index.column())
        if role == _TEXT:
            return str(cell.text)
        if role == _ALIGN:
            return _LEFT if cell.value is None else _RIGHT
        if role == _BACKGROUND:
            return QColor(colour) if (colour := cell.background(self.look)) else None
        if role == _FONT:
            return self.bold if cell.strong else None
        return tip(cell.tip or (cell.text if len(cell.text) > 16 else ""))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role not in _ROLES:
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
        return heading if role == _TEXT else tip(heading) if role == _TIP else None

"""A grid's column of names, each cut to the column's width so that it still differs from the others."""

import numpy as np
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from bayesgui.basics.short_names import ShortNames
from bayesgui.gui.widgets.grid_model import Index
from bayesgui.gui.widgets.grid_view import TICK_BOX_WIDTH, GridView
from bayesgui.present.blocks import Grid

_PADDING = 18


def has_names_first(view: GridView) -> GridView:
    view.setItemDelegateForColumn(0, _NameDelegate(view))
    return view


class _NameDelegate(QStyledItemDelegate):
    def __init__(self, view: GridView) -> None:
        super().__init__(view)
        self._view = view
        self._grid: Grid | None = None
        self._names = ShortNames(())

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        grid = self._view.grid
        if grid is not self._grid:
            self._grid = grid
            self._names = ShortNames(grid.column_texts(0, np.arange(len(grid))))

        room = self._view.columnWidth(0) - _PADDING
        if self._view.cells.ticks:
            room -= TICK_BOX_WIDTH
        metrics = QFontMetrics(option.font)
        option.text = self._names.fit(option.text, lambda form: metrics.horizontalAdvance(form) <= room)

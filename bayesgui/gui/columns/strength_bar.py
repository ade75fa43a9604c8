"""How much a column says about the outcome, as a bar beside the word for it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from bayesgui.gui.theme import look
from bayesgui.gui.widgets.grid_model import GridModel, Index

_PAD, _THICKNESS, _LONGEST = 9, 6, 60
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class StrengthBar(QStyledItemDelegate):
    def __init__(self, cells: GridModel) -> None:
        super().__init__(cells)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = self._cells.cell(index.row(), index.column())
        colours = look()
        box = QRectF(option.rect).adjusted(_PAD, 0, -_PAD, 0)
        length = min(_LONGEST, box.width() - option.fontMetrics.horizontalAdvance("Something") - _PAD)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, option.palette.highlight())
        painter.setPen(QColor(colours.ink if cell.shade else colours.muted))
        painter.drawText(box.adjusted(0, 0, -length - _PAD, 0), _RIGHT, cell.text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for share, colour in ((1, colours.line), (cell.shade, colours.accent)) if cell.text else ():
            painter.setBrush(QColor(colour))
            bar = QRectF(box.right() - length, box.center().y() - _THICKNESS / 2, length * share, _THICKNESS)
            painter.drawRoundedRect(bar, _THICKNESS / 2, _THICKNESS / 2)
        painter.restore()

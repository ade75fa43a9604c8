"""How a step is drawn in its list: its title and row count, over a quiet line of detail."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from bayesgui.gui.theme import look
from bayesgui.gui.widgets.grid_model import Index

_PAD = 7


class StepDelegate(QStyledItemDelegate):
    """An item's text is three lines: title, detail and rows."""

    NEEDS_A_LOOK = Qt.ItemDataRole.UserRole

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, (title, detail, rows) = look(), (*index.data().split("\n"), "", "")[:3]
        urgent = index.data(self.NEEDS_A_LOOK)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(colours.wash))
        painter.fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), QColor(colours.line))
        top = option.rect.adjusted(_PAD, _PAD, -_PAD, -option.rect.height() // 2)
        below = top.translated(0, top.height())
        count_width = option.fontMetrics.horizontalAdvance(rows)
        _write(painter, below.adjusted(0, 0, -count_width - _PAD, 0), detail, colours.muted)
        _write(
            painter,
            below.adjusted(below.width() - count_width - 2, 0, 0, 0),
            rows,
            colours.caution if urgent else colours.muted,
        )
        font = QFont(option.font)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        _write(painter, top, title, colours.caution if urgent else colours.ink)
        painter.restore()


def _write(painter: QPainter, box: QRect, text: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, shortened)

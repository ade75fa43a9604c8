"""Chances as bars, painted at once so that they keep up with typing."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bayesgui.basics.wording import percent
from bayesgui.gui.theme import look
from bayesgui.present.colours import NEUTRAL
from bayesgui.present.predict.one_case import Bar

_LINE = 26
_BAR = 14
_FIGURE_WIDTH = 52
_WIDEST_NAME = 150


class ChanceBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: tuple[Bar, ...] = ()
        self._is_tentative = False
        self.setAccessibleName("Chances")

    def show_bars(self, bars: tuple[Bar, ...], *, is_tentative: bool) -> None:
        self.bars = bars
        self._is_tentative = is_tentative
        self.setAccessibleDescription(", ".join(f"{bar.name} {percent(bar.chance)}" for bar in bars))
        self.setFixedHeight(_LINE * len(bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        names = min(max((self.fontMetrics().horizontalAdvance(bar.name) for bar in self.bars), default=0), _WIDEST_NAME)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, bar in enumerate(self.bars):
                self._paint(painter, bar, QRectF(0, at * _LINE, self.width(), _LINE), names + 12)

    def _paint(self, painter: QPainter, bar: Bar, line: QRectF, left: int) -> None:
        colours = look()
        middle = Qt.AlignmentFlag.AlignVCenter
        painter.setPen(QColor(colours.muted if self._is_tentative else colours.ink))
        name = self.fontMetrics().elidedText(" ".join(bar.name.split()), Qt.TextElideMode.ElideRight, left - 10)
        painter.drawText(line, middle | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute, name)
        painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, percent(bar.chance))
        track = QRectF(left, line.center().y() - _BAR / 2, line.width() - left - _FIGURE_WIDTH, _BAR)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((colours.ground, 1.0), (NEUTRAL if self._is_tentative else bar.colour, bar.chance)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(track.left(), track.top(), track.width() * share, _BAR), 3, 3)
        if bar.before is not None:
            mark = QRectF(track.left() + track.width() * bar.before - 1, track.top() - 3, 2, _BAR + 6)
            painter.fillRect(mark, QColor(colours.ink))

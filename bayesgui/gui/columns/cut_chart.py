"""A histogram whose cut points can be dragged. They are painted over the picture, so they move without a redraw."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen

from bayesgui.basics.wording import number
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.prepare.bands import Bands
from bayesgui.present.blocks import Chart
from bayesgui.present.distribution import cut_shift
from bayesgui.tables.column import Column

_REACH = 9


class CutChart(ChartView):
    cuts_moving = Signal(tuple)
    cuts_set = Signal(tuple)

    def __init__(self) -> None:
        super().__init__()
        self.cuts: list[float] = []
        self._column: Column | None = None
        self._with_cuts: Callable[[Sequence[float]], Chart] | None = None
        self._held: int | None = None
        self._moved, self._shift = False, 0.0
        self.setMouseTracking(True)

    def show_column(self, column: Column, chart_with_cuts: Callable[[Sequence[float]], Chart]) -> None:
        same = self._column is not None and self._column.name == column.name
        self._column = column
        self._with_cuts = chart_with_cuts
        self.show_chart(chart_with_cuts(()), keep_until_drawn=same)

    def show_bands(self, bands: Bands) -> None:
        assert self._column
        self.cuts, self._held, self._shift = list(bands.cuts), None, cut_shift(self._column, bands)
        self.update()

    def chart_to_save(self) -> Chart | None:
        return self._with_cuts([self._place(cut) for cut in self.cuts]) if self._with_cuts else None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.picture and self._column):
            return
        plot, colours = self.picture.plot, look()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for cut in self.cuts:
                text = number(cut, self._column.unit)
                x = min(max(self.picture.x_of(self._place(cut)), plot.left()), plot.right())
                width = painter.fontMetrics().horizontalAdvance(text) + 14
                height = painter.fontMetrics().height() + 2
                handle = QRectF(x - width / 2, plot.top(), width, height)
                painter.setPen(QPen(QColor(colours.ink), 1.5))
                painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()))
                painter.setBrush(QColor(colours.paper))
                painter.drawRoundedRect(handle, height / 2, height / 2)
                painter.drawText(handle, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._cut_near(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        self._moved = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            is_near = self._cut_near(event.position()) is not None
            return self.setCursor(Qt.CursorShape.SplitHCursor if is_near else Qt.CursorShape.ArrowCursor)
        self.cuts[self._held], self._moved = self._value_at(event.position()), True
        self.cuts_moving.emit(tuple(sorted(set(self.cuts))))
        return self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragged = self._held is not None and self._moved
        self._held = None
        if was_dragged:
            self.cuts_set.emit(tuple(sorted(set(self.cuts))))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Adds a cut, or takes one away."""
        point = event.position()
        is_of_numbers = self._column is not None and self._column.kind == "number"
        if not (is_of_numbers and self.picture and self.picture.plot.contains(point)):
            return
        near = self._cut_near(point)
        toggled = self._value_at(point) if near is None else self.cuts[near]
        self.cuts_set.emit(tuple(sorted(set(self.cuts) ^ {toggled})))

    def _place(self, cut: float) -> float:
        """Where each whole number has a bar, a cut is drawn beside the bar and not through it."""
        return cut if cut % 1 else cut + self._shift

    def _cut_near(self, point: QPointF) -> int | None:
        if not (self.picture and self.cuts):
            return None
        gaps = [abs(self.picture.x_of(self._place(cut)) - point.x()) for cut in self.cuts]
        if min(gaps) > _REACH:
            return None
        return gaps.index(min(gaps))

    def _value_at(self, point: QPointF) -> float:
        """A round number within the column's range."""
        assert self.picture and self._column
        levels = self._column.levels
        low = float(levels[0])
        high = float(levels[-1])
        decimals = -math.floor(math.log10((high - low or 1) / 25))
        value = min(max(self.picture.values_at(point)[0] - self._shift, low), high)
        return float(round(value, decimals if (levels % 1).any() else min(decimals, 0)))

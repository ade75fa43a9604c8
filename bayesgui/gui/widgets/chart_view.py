"""Any Chart on screen. It is drawn in the background, so the window never waits for matplotlib."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from bayesgui.basics.files import write_bytes
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.theme import look
from bayesgui.gui.widgets import dialogs
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import Look

_DRAWING = Task("Drawing")
_COPYING = Task("Copying the picture")
_NARROWEST_ALONE = 560

PICTURES = {".png": "PNG picture", ".svg": "SVG drawing"}


@dataclass(frozen=True)
class ChartImage:
    image: QImage
    plot: QRectF
    """Where the first axes lie in the widget."""
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    def values_at(self, point: QPointF) -> tuple[float, float]:
        across = (point.x() - self.plot.left()) / self.plot.width()
        up = (self.plot.bottom() - point.y()) / self.plot.height()
        (left, right), (bottom, top) = self.x_range, self.y_range
        return left + across * (right - left), bottom + up * (top - bottom)

    def x_of(self, value: float) -> float:
        left, right = self.x_range
        return self.plot.left() + (value - left) / (right - left) * self.plot.width()


class ChartView(QWidget):
    point_pressed = Signal(float, float)
    """In the units of the first axes."""

    def __init__(self, chart: Chart | None = None, *, fixed_height: bool = False) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.picture: ChartImage | None = None
        self._asked: tuple[Chart, Look, QSize, float] | None = None
        self._fixed_height = fixed_height
        self._resized = QTimer(self, singleShot=True, interval=40)
        self._resized.timeout.connect(self._draw)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setAccessibleName("Chart")
        self.show_chart(chart)

    def show_chart(self, chart: Chart | None, *, keep_until_drawn: bool = False) -> None:
        """`keep_until_drawn` avoids flicker when a chart follows a slider."""
        self.chart = chart
        if chart is None or not keep_until_drawn:
            self.picture = self._asked = None
        if chart is not None:
            self.setAccessibleName(f"Chart: {chart.title}")
            if self._fixed_height:
                self.setFixedHeight(chart.height)
        self.update()

    def chart_to_save(self) -> Chart | None:
        return self.chart

    def save(self) -> None:
        chart = self.chart_to_save()
        if chart is not None:
            save_picture(self, chart.title, self._content(chart))

    def copy(self) -> None:
        chart = self.chart_to_save()
        if chart is not None:
            copy_picture(self, self._content(chart))

    def _content(self, chart: Chart) -> Callable[[str], bytes]:
        from bayesgui.present.drawing import titled_chart_bytes

        width = max(self.width(), _NARROWEST_ALONE)
        height = max(self.height(), chart.height)
        return lambda form: titled_chart_bytes(chart, form, width, height)

    def sizeHint(self) -> QSize:
        return QSize(420, self.chart.height if self.chart else 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.chart is not None and self._asked != self._wanted(self.chart):
            self._resized.start(40 if self._asked and self._asked[0] is self.chart else 0)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look().paper)
            if self.picture:
                painter.drawImage(0, 0, self.picture.image)
            if self.hasFocus():
                painter.setPen(look().accent)
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self.picture
            and event.button() == Qt.MouseButton.LeftButton
            and self.picture.plot.contains(event.position())
        ):
            self.point_pressed.emit(*self.picture.values_at(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.picture:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("&Save as PNG or SVG…", self.save)
            menu.addAction("&Copy", self.copy)
            menu.popup(event.globalPos())

    def _wanted(self, chart: Chart) -> tuple[Chart, Look, QSize, float]:
        return chart, look(), self.size(), self.devicePixelRatio()

    def _draw(self) -> None:
        if self.chart is not None:
            wanted = self._asked = self._wanted(self.chart)
            Jobs.of(self).run(
                self, _DRAWING, lambda: _picture(*wanted), lambda picture: self._show(wanted, picture), lane="drawing"
            )

    def _show(self, wanted: object, picture: ChartImage) -> None:
        if wanted is self._asked:
            self.picture = picture
            self.update()


def save_picture(parent: QWidget, title: str, content: Callable[[str], bytes]) -> None:
    """Ask where, and save `content("png")` or `content("svg")`, which is called in the background."""
    path = dialogs.file_to_save(parent, "Save the picture", title, PICTURES)
    if path:
        form = path.suffix.lower()[1:]
        jobs = Jobs.of(parent)
        jobs.run(
            parent.window(),
            Task(f"Saving {path.name}"),
            lambda: write_bytes(path, content(form)),
            lambda _: jobs.saved.emit([path]),
            lane="saving",
        )


def copy_picture(parent: QWidget, content: Callable[[str], bytes]) -> None:
    """The picture that would be saved: under its title, and on white."""
    Jobs.of(parent).run(
        parent.window(),
        _COPYING,
        lambda: QImage.fromData(content("png")),
        QApplication.clipboard().setImage,
        lane="drawing",
    )


def _picture(chart: Chart, colours: Look, size: QSize, scale: float) -> ChartImage:
    from bayesgui.present.drawing import drawn

    with drawn(chart, colours, size.width(), size.height(), scale) as figure:
        figure.canvas.draw()
        pixels = np.asarray(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]
        axes = figure.axes[0] if figure.axes else figure.add_subplot()
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBA8888).copy()
    image.setDevicePixelRatio(scale)
    left, bottom, width, height = axes.get_position().bounds
    plot = QRectF(
        left * size.width(), (1 - bottom - height) * size.height(), width * size.width(), height * size.height()
    )
    return ChartImage(image, plot, axes.get_xlim(), axes.get_ylim())

"""A report's pages on screen, just as they will print. They are drawn in the background, one after another."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.theme import look
from bayesgui.gui.widgets.controls import label, named
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, refill
from bayesgui.present.report import Paper, Report

_DOTS_PER_INCH = 150
"""More than a screen shows, so that fine rules survive and the page can be scaled to any width."""
_SCREEN_DOTS_PER_INCH = 92
_DRAWING = Task("Drawing the pages")


class PagePreview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.report: Report | None = None
        """The one that is showing."""
        self._pages = column(gap=WIDE)
        self.setWidget(framed(column(self._pages, STRETCH), "page"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        named(self, "Preview")

    def show_report(self, make: Callable[[], Report], paper: Paper) -> None:
        """`make` is called in the background."""
        self.report = None
        jobs = Jobs.of(self)
        jobs.stream(self, _DRAWING, lambda: _pictures(make(), paper), self._add, self.show_problem, "drawing")

    def show_problem(self, problem: Problem) -> None:
        self.stop()
        self.report = None
        refill(self._pages, label(problem.headline, "heading", wrap=True), label(problem.advice, wrap=True))

    def stop(self) -> None:
        Jobs.of(self).drop(self, _DRAWING)

    def _add(self, drawn: tuple[Report, QImage]) -> None:
        report, image = drawn
        if self.report is None:
            refill(self._pages)
        self.report = report
        self._pages.addWidget(named(PageImage(image), f"Page {self._pages.count() + 1} of {report.title}"))


class PageImage(QWidget):
    """As wide as there is room for, up to life size."""

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.image = image
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def heightForWidth(self, width: int) -> int:
        return self._size_within(width).height()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._size_within(self.width())
        place = QRect((self.width() - size.width()) // 2, 0, size.width(), size.height())
        pixels = round(size.width() * self.devicePixelRatio())
        with QPainter(self) as painter:
            painter.drawImage(place, self.image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation))
            painter.setPen(look().line)
            painter.drawRect(place.adjusted(0, 0, -1, -1))

    def _size_within(self, width: int) -> QSize:
        scale = min(width / self.image.width(), _SCREEN_DOTS_PER_INCH / _DOTS_PER_INCH)
        return self.image.size() * scale


def _pictures(report: Report, paper: Paper) -> Iterator[tuple[Report, QImage]]:
    from bayesgui.present.report.paper import page_picture, set_pages

    for page in set_pages([report], paper):
        yield report, QImage.fromData(page_picture(page, _DOTS_PER_INCH))

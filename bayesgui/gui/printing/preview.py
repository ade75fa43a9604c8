"""A report's pages on screen, just as they will print. They are drawn in the background, one after another."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea

from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.widgets.controls import label, named
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, framed, refill
from bayesgui.present.report import Paper, Report

_PAGE_PIXELS = 680
_ROOM_FOR_SCROLL_BAR = 24
_DRAWING = "Drawing the pages"


class PagePreview(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.report: Report | None = None
        """The one that is showing."""
        self._pages = column(gap=WIDE)
        self.setWidget(framed(column(self._pages, STRETCH), "page"))
        self.setMinimumWidth(_PAGE_PIXELS // 2)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        named(self, "Preview")

    @staticmethod
    def best_width() -> int:
        return _PAGE_PIXELS + _ROOM_FOR_SCROLL_BAR

    def show_report(self, make: Callable[[], Report], paper: Paper) -> None:
        """`make` is called in the background."""
        self.report = None
        pixel_ratio = self.devicePixelRatio()
        jobs = Jobs.of(self)
        jobs.stream(
            self, _DRAWING, lambda: _pictures(make(), paper, pixel_ratio), self._add, self.show_problem, "drawing"
        )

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
        page = QLabel(pixmap=QPixmap.fromImage(image))
        page.setFrameShape(QFrame.Shape.StyledPanel)
        page.setAccessibleName(f"Page {self._pages.count() + 1} of {report.title}")
        self._pages.addWidget(page, alignment=Qt.AlignmentFlag.AlignHCenter)


def _pictures(report: Report, paper: Paper, pixel_ratio: float) -> Iterator[tuple[Report, QImage]]:
    from bayesgui.present.report.paper import page_picture, set_pages

    for page in set_pages([report], paper):
        inches = page.width / 72
        image = QImage.fromData(page_picture(page, pixel_ratio * _PAGE_PIXELS / inches))
        image.setDevicePixelRatio(pixel_ratio)
        yield report, image

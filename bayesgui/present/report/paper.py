"""The report's pages, drawn by matplotlib: as a PDF, or as pictures for a printer. It needs no window."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from bayesgui.basics import progress
from bayesgui.present.blocks import Chart
from bayesgui.present.colours import LIGHT
from bayesgui.present.direction import in_reading_order
from bayesgui.present.drawing import drawn
from bayesgui.present.report.content import Report
from bayesgui.present.report.layout import PAGE_HEIGHT, PAGE_WIDTH, pages_of
from bayesgui.present.report.marks import Box, Mark, Picture, Text

_PRINTER_DOTS_PER_INCH = 300
_PIXELS_PER_POINT = 96 / 72


def as_pdf(report: Report) -> bytes:
    content = io.BytesIO()
    with PdfPages(content, metadata={"Title": report.title, "Creator": "bayesgui"}) as pdf:
        for marks in progress.each(_pages(report)):
            with _page(marks) as figure:
                pdf.savefig(figure)
    return content.getvalue()


def page_pictures(report: Report, wanted: slice) -> list[bytes]:
    """As PNG, hardly compressed, since they go straight to the printer."""
    return [_picture_of(marks) for marks in progress.each(_pages(report)[wanted])]


def _pages(report: Report) -> list[list[Mark]]:
    with _page([]):  # Text is measured under the same conditions as it is drawn.
        return pages_of(report)


def _picture_of(marks: Sequence[Mark]) -> bytes:
    picture = io.BytesIO()
    with _page(marks) as figure:
        figure.savefig(picture, format="png", dpi=_PRINTER_DOTS_PER_INCH, pil_kwargs={"compress_level": 1})
    return picture.getvalue()


@contextmanager
def _page(marks: Sequence[Mark]) -> Iterator[Figure]:
    size = PAGE_WIDTH * _PIXELS_PER_POINT, PAGE_HEIGHT * _PIXELS_PER_POINT
    with drawn(Chart("", lambda figure, _: figure.set_layout_engine(None)), LIGHT, *size) as figure:
        figure.add_artist(_Marks(marks))
        yield figure


class _Marks(Artist):
    """One artist for the whole page, which is many times quicker than one for each cell."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        super().__init__()
        self._marks = marks

    def draw(self, renderer: RendererBase) -> None:
        scale = self.figure.dpi / 72
        for mark in self._marks:
            match mark:
                case Text():
                    _draw_text(mark, renderer, scale)
                case Box():
                    _draw_box(mark, renderer, scale)
                case Picture():
                    _draw_picture(mark, renderer, scale)


def _draw_text(text: Text, renderer: RendererBase, scale: float) -> None:
    if text.text.strip():
        pen = renderer.new_gc()
        pen.set_foreground(text.style.colour)
        y = text.y if renderer.flipy() else PAGE_HEIGHT - text.y
        words = in_reading_order(text.text)
        renderer.draw_text(pen, text.x * scale, y * scale, words, text.style.font_for(words), 0)
        pen.restore()


def _draw_box(box: Box, renderer: RendererBase, scale: float) -> None:
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    place = Affine2D().scale(box.width, box.height).translate(box.x, PAGE_HEIGHT - box.y - box.height).scale(scale)
    renderer.draw_path(pen, Path.unit_rectangle(), place, to_rgba(box.colour))
    pen.restore()


def _draw_picture(picture: Picture, renderer: RendererBase, scale: float) -> None:
    """The chart is laid out on its own, and then moved to its place, so that it stays a sharp drawing."""
    width, height = picture.width * _PIXELS_PER_POINT, picture.height * _PIXELS_PER_POINT
    with drawn(picture.chart, LIGHT, width, height) as figure:
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        figure.set_dpi(72 * scale)
        corner = picture.x / 72, (PAGE_HEIGHT - picture.y - picture.height) / 72
        figure.bbox_inches.set_points(figure.bbox_inches.get_points() + corner)
        figure.draw(renderer)

"""Pages drawn by matplotlib: as a PDF, or as pictures for a printer or a preview. It needs no window."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate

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
from bayesgui.present.direction import runs_of_one_direction
from bayesgui.present.drawing import drawn
from bayesgui.present.report.document import Report
from bayesgui.present.report.layout import PrintedPage, pages_of
from bayesgui.present.report.marks import Box, Picture, Text
from bayesgui.present.report.paper_size import Paper

_PIXELS_PER_POINT = 96 / 72


def set_pages(reports: Iterable[Report], paper: Paper) -> list[PrintedPage]:
    """Each report begins a page of its own."""
    pages = []
    for report in progress.each(list(reports)):
        with _figure_of(PrintedPage(*paper.value, ())):  # Text is measured under the same conditions as it is drawn.
            pages += pages_of(report, paper)
    return pages


def as_pdf(pages: Sequence[PrintedPage], title: str) -> bytes:
    content = io.BytesIO()
    with PdfPages(content, metadata={"Title": title, "Creator": "bayesgui"}) as pdf:
        for page in progress.each(pages):
            with _figure_of(page) as figure:
                pdf.savefig(figure)
    return content.getvalue()


def page_picture(page: PrintedPage, dots_per_inch: float) -> bytes:
    """As PNG, hardly compressed, since it goes straight to the printer or the screen."""
    picture = io.BytesIO()
    with _figure_of(page) as figure:
        figure.savefig(picture, format="png", dpi=dots_per_inch, pil_kwargs={"compress_level": 1})
    return picture.getvalue()


@contextmanager
def _figure_of(page: PrintedPage) -> Iterator[Figure]:
    blank = Chart("", lambda figure, _: figure.set_layout_engine(None))
    with drawn(blank, LIGHT, page.width * _PIXELS_PER_POINT, page.height * _PIXELS_PER_POINT) as figure:
        figure.add_artist(_Marks(page))
        yield figure


class _Marks(Artist):
    """One artist for the whole page, which is many times quicker than one for each cell."""

    def __init__(self, page: PrintedPage) -> None:
        super().__init__()
        self._page = page

    def draw(self, renderer: RendererBase) -> None:
        scale = self.figure.dpi / 72
        for mark in self._page.marks:
            match mark:
                case Text():
                    _draw_text(mark, renderer, scale, self._page.height)
                case Box():
                    _draw_box(mark, renderer, scale, self._page.height)
                case Picture():
                    _draw_picture(mark, renderer, scale, self._page.height)


def _draw_text(text: Text, renderer: RendererBase, scale: float, page_height: float) -> None:
    if text.text.strip():
        pen = renderer.new_gc()
        pen.set_foreground(text.style.colour)
        y = text.y if renderer.flipy() else page_height - text.y
        runs = runs_of_one_direction(text.text)
        lefts = accumulate(map(text.style.advance, runs[:-1]), initial=text.x)
        for run, left in zip(runs, lefts, strict=True):
            renderer.draw_text(pen, left * scale, y * scale, run, text.style.font_for(run), 0)
        pen.restore()


def _draw_box(box: Box, renderer: RendererBase, scale: float, page_height: float) -> None:
    pen = renderer.new_gc()
    pen.set_linewidth(0)
    place = Affine2D().scale(box.width, box.height).translate(box.x, page_height - box.y - box.height).scale(scale)
    renderer.draw_path(pen, Path.unit_rectangle(), place, to_rgba(box.colour))
    pen.restore()


def _draw_picture(picture: Picture, renderer: RendererBase, scale: float, page_height: float) -> None:
    """The chart is laid out on its own, and then moved to its place, so that it stays a sharp drawing."""
    width = picture.width * _PIXELS_PER_POINT
    height = picture.height * _PIXELS_PER_POINT
    with drawn(picture.chart, LIGHT, width, height) as figure:
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        figure.set_dpi(72 * scale)
        corner = picture.x / 72, (page_height - picture.y - picture.height) / 72
        figure.bbox_inches.set_points(figure.bbox_inches.get_points() + corner)
        figure.draw(renderer)

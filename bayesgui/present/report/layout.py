"""A report set on pages. Each part becomes strips, and a page breaks only between strips.

Lengths are in points, from the top left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bayesgui.basics import progress
from bayesgui.present.blocks import Chart, Code, Grid, Heading, Paragraph
from bayesgui.present.colours import LIGHT
from bayesgui.present.compare.verdict import Verdict
from bayesgui.present.report.document import Beside, Part, Report, Section
from bayesgui.present.report.marks import Box, Mark, Picture, Strip, Style, Text, enlarged, stacked, text_strips
from bayesgui.present.report.paper_size import Paper
from bayesgui.present.report.tables import natural_width, table_strips

MARGIN = 50.0
_FOOTER_ABOVE_EDGE = 34.0
_ROOM_ABOVE_FOOTER = 8.0
_ROOM_FOR_PAGE_NUMBER = 90.0
_ROOM_ABOVE_A_CHART = 120.0
_POINTS_PER_PIXEL = 0.75
_GAP = 9.0
_GAP_AFTER_TEXT = 4.0
_GUTTER = 18.0
_LINES_KEPT_TOGETHER = 8
_BODY = Style(9.5)
_ASIDE = Style(8.5, LIGHT.muted)
_SMALL_HEADING = Style(9.5, bold=True)


@dataclass(frozen=True)
class PrintedPage:
    width: float
    height: float
    marks: tuple[Mark, ...]


def pages_of(report: Report, paper: Paper) -> list[PrintedPage]:
    """Larger type is the usual type set in a smaller frame, and then enlarged."""
    design = report.design
    width, height = sorted(paper.value, reverse=design.is_landscape)
    for scale in design.type_scales:
        frame_width = (width - 2 * MARGIN) / scale
        frame_height = (height - 2 * MARGIN - _ROOM_ABOVE_FOOTER) / scale
        frame = _Frame(frame_width, frame_height, design.has_wide_tables)
        bodies = frame.paginated(list(frame.strips(report.abridged())))
        if len(bodies) <= design.most_pages:
            break
    pages = []
    for number, body in enumerate(bodies, 1):
        marks = Strip(0, tuple(enlarged(mark, scale) for mark in body)).moved(MARGIN, MARGIN)
        footer = _footer(design.footer or report.title, f"Page {number} of {len(bodies)}", width, height)
        pages.append(PrintedPage(width, height, (*marks, *footer)))
    return pages


def _footer(words: str, place: str, page_width: float, page_height: float) -> list[Text]:
    baseline = page_height - _FOOTER_ABOVE_EDGE
    first_line = _ASIDE.wrapped(words, page_width - 2 * MARGIN - _ROOM_FOR_PAGE_NUMBER)[0]
    place_left = page_width - MARGIN - _ASIDE.width(place)
    return [Text(MARGIN, baseline, first_line, _ASIDE), Text(place_left, baseline, place, _ASIDE)]


@dataclass(frozen=True)
class _Frame:
    """The part of a page that lies inside its margins."""

    width: float
    height: float
    has_wide_tables: bool

    def strips(self, report: Report) -> Iterator[Strip]:
        yield from text_strips(report.title, Style(20, bold=True), self.width)
        yield from text_strips(report.subtitle, Style(9.5, LIGHT.muted), self.width)
        yield Strip(10)
        yield self._verdict(report.verdict)
        for section in progress.each(report.sections):
            yield from self._section(section)

    def paginated(self, strips: Sequence[Strip]) -> list[list[Mark]]:
        pages: list[list[Mark]] = [[]]
        top = 0.0
        for strip, together in zip(strips, _heights_kept_together(strips), strict=True):
            needed = together if together <= self.height else strip.height
            if strip.marks and top + needed > self.height:
                pages.append([])
                top = 0.0
                if strip.header:
                    pages[-1] += strip.header.marks
                    top += strip.header.height
            pages[-1] += strip.moved(0, top)
            top += strip.height
        return pages

    def _verdict(self, verdict: Verdict) -> Strip:
        padding = 14.0
        width = self.width - 2 * padding
        strips = text_strips(verdict.headline, Style(12.5, bold=True), width)
        for text in verdict.paragraphs:
            strips += [Strip(5), *text_strips(text, Style(10), width)]
        words = stacked([Strip(padding - 3), *strips, Strip(padding - 2)])
        wash = LIGHT.caution_wash if verdict.is_warning else LIGHT.wash
        edge = LIGHT.caution if verdict.is_warning else LIGHT.accent
        panel = Box(0, 0, self.width, words.height, wash), Box(0, 0, 2.5, words.height, edge)
        return Strip(words.height + 4, (*panel, *words.moved(padding, 0)))

    def _section(self, section: Section) -> Iterator[Strip]:
        yield Strip(8)
        if section.title:
            yield from _leading(text_strips(section.title, Style(13, LIGHT.accent, bold=True), self.width))
            yield Strip(9, (Box(0, 2, self.width, 0.6, LIGHT.line),), keeps_with_next=True)
        for part, following in zip(section.parts, (*section.parts[1:], None), strict=True):
            progress.tick()
            # A sentence stays with the table or chart that it introduces, and a note with what it explains.
            introduces = part is section.parts[0] and isinstance(part, Paragraph) and following is not None
            is_noted = isinstance(part, Chart | Grid) and isinstance(following, Paragraph) and following.aside
            keeps = introduces or is_noted or isinstance(part, Heading)
            gap = _GAP_AFTER_TEXT if isinstance(part, Paragraph | Heading) else _GAP
            *strips, last = self._part(part)
            yield from strips
            yield replace(last, height=last.height + gap, keeps_with_next=keeps)

    def _part(self, part: Part) -> list[Strip]:
        match part:
            case Heading():
                return [Strip(4), *_leading(text_strips(part.text, Style(11, bold=True), self.width))]
            case Paragraph():
                *lines, last = text_strips(part.text, _ASIDE if part.aside else _BODY, self.width)
                return [*_leading(lines[:_LINES_KEPT_TOGETHER]), *lines[_LINES_KEPT_TOGETHER:], last]
            case Code():
                return text_strips(part.text, Style(7.5, fixed=True), self.width)
            case Chart():
                height = min(part.height * _POINTS_PER_PIXEL, self.height - _ROOM_ABOVE_A_CHART)
                return [*_title(part.title, self.width), Strip(height, (Picture(0, 0, self.width, height, part),))]
            case Grid():
                return self._table(part, self.width)
            case Beside():
                return self._beside(part.grids)

    def _table(self, grid: Grid, width: float) -> list[Strip]:
        return [*_title(grid.title, width), *table_strips(grid, width, fills_the_line=self.has_wide_tables)]

    def _beside(self, grids: Sequence[Grid]) -> list[Strip]:
        widest = max(map(natural_width, grids))
        across = min(len(grids), int((self.width + _GUTTER) // (widest + _GUTTER)))
        if across <= 1:
            return [strip for grid in grids for strip in (*self._table(grid, self.width), Strip(_GAP))][:-1]
        stride = (self.width + _GUTTER) / across
        lines = []
        for start in range(0, len(grids), across):
            tables = [stacked(self._table(grid, stride - _GUTTER)) for grid in grids[start : start + across]]
            marks = (mark for place, table in enumerate(tables) for mark in table.moved(place * stride, 0))
            lines.append(Strip(max(table.height for table in tables), tuple(marks)))
        spaced = [replace(line, height=line.height + _GAP) for line in lines[:-1]]
        return [*_leading(spaced), lines[-1]]


def _title(title: str, width: float) -> list[Strip]:
    if not title:
        return []
    return _leading([Strip(5), *text_strips(title, _SMALL_HEADING, width), Strip(3)])


def _leading(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, keeps_with_next=True) for strip in strips]


def _heights_kept_together(strips: Sequence[Strip]) -> list[float]:
    """The height of each strip together with those that must follow it on the same page."""
    heights = [strip.height for strip in strips]
    for at in reversed(range(len(strips) - 1)):
        if strips[at].keeps_with_next:
            heights[at] += heights[at + 1]
    return heights

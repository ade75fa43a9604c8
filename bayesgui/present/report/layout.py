"""The report set on A4 pages. Each part becomes strips, and a page breaks only between strips.

Lengths are in points, from the top left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bayesgui.basics import progress
from bayesgui.present.blocks import Chart, Code, Grid, Heading, Paragraph
from bayesgui.present.colours import LIGHT
from bayesgui.present.compare.verdict import Verdict
from bayesgui.present.report.content import Beside, Part, Report
from bayesgui.present.report.marks import Box, Mark, Picture, Strip, Style, Text, stacked, text_strips
from bayesgui.present.report.tables import natural_width, table_strips

PAGE_WIDTH, PAGE_HEIGHT = 595.3, 841.9
MARGIN = 50.0
WIDTH = PAGE_WIDTH - 2 * MARGIN
_POINTS_PER_PIXEL = 0.75
_BOTTOM = PAGE_HEIGHT - MARGIN - 8
_GAP, _GUTTER = 9.0, 18.0
_BODY, _ASIDE, _SMALL_HEADING = Style(9.5), Style(8.5, LIGHT.muted), Style(9.5, bold=True)


def pages_of(report: Report) -> list[list[Mark]]:
    pages = _paginated(list(_strips(report.abridged())))
    for number, page in enumerate(pages, 1):
        place, title = f"Page {number} of {len(pages)}", _ASIDE.wrapped(report.title, WIDTH - 90)[0]
        page.append(Text(MARGIN, PAGE_HEIGHT - 34, title, _ASIDE))
        page.append(Text(MARGIN + WIDTH - _ASIDE.width(place), PAGE_HEIGHT - 34, place, _ASIDE))
    return pages


def _strips(report: Report) -> Iterator[Strip]:
    yield from text_strips(report.title, Style(22, bold=True), WIDTH)
    yield from text_strips(report.subtitle, Style(9.5, LIGHT.muted), WIDTH)
    yield Strip(12)
    yield _verdict(report.verdict)
    for section in progress.each(report.sections):
        yield Strip(12)
        yield from _leading(text_strips(section.title, Style(13, LIGHT.accent, bold=True), WIDTH))
        yield Strip(9, (Box(0, 2, WIDTH, 0.6, LIGHT.line),), keeps_with_next=True)
        for part, following in zip(section.parts, (*section.parts[1:], None), strict=True):
            progress.tick()
            # A sentence stays with the table or chart that it introduces, and a note with what it explains.
            introduces = part is section.parts[0] and isinstance(part, Paragraph) and following is not None
            is_noted = isinstance(part, Chart | Grid) and isinstance(following, Paragraph) and following.aside
            *strips, last = _part(part)
            keeps = introduces or is_noted or isinstance(part, Heading)
            yield from strips
            gap = 4.0 if isinstance(part, Paragraph | Heading) else _GAP
            yield replace(last, height=last.height + gap, keeps_with_next=keeps)


def _verdict(verdict: Verdict) -> Strip:
    padding = 14.0
    strips = text_strips(verdict.headline, Style(12.5, bold=True), WIDTH - 2 * padding)
    for text in verdict.paragraphs:
        strips += [Strip(5), *text_strips(text, Style(10), WIDTH - 2 * padding)]
    words = stacked([Strip(padding - 3), *strips, Strip(padding - 2)])
    wash, edge = (LIGHT.caution_wash, LIGHT.caution) if verdict.is_warning else (LIGHT.wash, LIGHT.accent)
    panel = Box(0, 0, WIDTH, words.height, wash), Box(0, 0, 2.5, words.height, edge)
    return Strip(words.height + 4, (*panel, *words.moved(padding, 0)))


def _part(part: Part) -> list[Strip]:
    match part:
        case Heading():
            return [Strip(4), *_leading(text_strips(part.text, Style(11, bold=True), WIDTH))]
        case Paragraph():
            *lines, last = text_strips(part.text, _ASIDE if part.aside else _BODY, WIDTH)
            return [*_leading(lines[:8]), *lines[8:], last]
        case Code():
            return text_strips(part.text, Style(7.5, fixed=True), WIDTH)
        case Chart():
            height = min(part.height * _POINTS_PER_PIXEL, _BOTTOM - MARGIN - 120)
            return [*_title(part.title, WIDTH), Strip(height, (Picture(0, 0, WIDTH, height, part),))]
        case Grid():
            return _table(part, WIDTH)
        case Beside():
            return _beside(part.grids)


def _title(title: str, width: float) -> list[Strip]:
    return _leading([Strip(5), *text_strips(title, _SMALL_HEADING, width), Strip(3)]) if title else []


def _table(grid: Grid, width: float) -> list[Strip]:
    return [*_title(grid.title, width), *table_strips(grid, width)]


def _beside(grids: Sequence[Grid]) -> list[Strip]:
    across = max(1, int((WIDTH + _GUTTER) // (max(map(natural_width, grids)) + _GUTTER)))
    if across == 1:
        return [strip for grid in grids for strip in (*_table(grid, WIDTH), Strip(_GAP))]
    width, lines = (WIDTH + _GUTTER) / across - _GUTTER, []
    for start in range(0, len(grids), across):
        tables = [stacked(_table(grid, width)) for grid in grids[start : start + across]]
        marks = (mark for place, table in enumerate(tables) for mark in table.moved(place * (width + _GUTTER), 0))
        lines.append(Strip(max(table.height for table in tables) + _GAP, tuple(marks)))
    return [*_leading(lines[:-1]), lines[-1]]


def _leading(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, keeps_with_next=True) for strip in strips]


def _paginated(strips: Sequence[Strip]) -> list[list[Mark]]:
    # The height of each strip together with those that must follow it on the same page.
    needed = [0.0] * (len(strips) + 1)
    for at in reversed(range(len(strips))):
        needed[at] = strips[at].height + (needed[at + 1] if strips[at].keeps_with_next else 0)
    pages: list[list[Mark]] = [[]]
    top = MARGIN
    for strip, together in zip(strips, needed, strict=False):
        if top + (together if together <= _BOTTOM - MARGIN else strip.height) > _BOTTOM and strip.marks:
            pages.append([])
            top = MARGIN
            if strip.header:
                pages[-1] += strip.header.moved(MARGIN, top)
                top += strip.header.height
        pages[-1] += strip.moved(MARGIN, top)
        top += strip.height
    return pages

"""A Grid set for printing. Wide text wraps, and a table that is still too wide carries on underneath."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from bayesgui.basics import progress
from bayesgui.present.blocks import Cell, Grid
from bayesgui.present.colours import LIGHT
from bayesgui.present.report.document import is_numeric
from bayesgui.present.report.marks import Box, Mark, Strip, Style, stacked, text_strips

_CELL = Style(8)
_STRONG = Style(8, bold=True)
_HEADING = Style(7.5, LIGHT.muted, bold=True)
_PADDING = 4.0
_NEVER_WRAPPED, _SQUEEZED = 84.0, 56.0
_MOST_SPARE = 44.0
"""For each column: figures spread over a whole page are hard to read across."""
_MOST_LINES = 24
_ROWS_KEPT_TOGETHER = 14


def natural_width(grid: Grid) -> float:
    return sum(wanted for _, wanted in _needs(grid))


def table_strips(grid: Grid, width: float, *, fills_the_line: bool = False) -> list[Strip]:
    needs, strips = _needs(grid), list[Strip]()
    squeezed = [(min(least, _SQUEEZED), wanted) for least, wanted in needs]
    if sum(least for least, _ in squeezed) <= width < sum(least for least, _ in needs):
        needs = squeezed
    for columns in _runs([least for least, _ in needs], width):
        widths = _shared([needs[at] for at in columns], width, width if fills_the_line else _MOST_SPARE)
        if strips:
            strips.append(Strip(8))
        strips += _rows(grid, columns, widths)
    return strips


def _needs(grid: Grid) -> list[tuple[float, float]]:
    """Each column's least width, and the width at which nothing wraps."""
    needs = []
    for heading, *texts in zip(*grid.texts(), strict=True):
        cells = max(map(_STRONG.width, texts), default=0)
        least = min(max([cells, *map(_HEADING.width, heading.split())]), _NEVER_WRAPPED)
        wanted = max([cells, *map(_HEADING.width, heading.split("\n"))])
        needs.append((least + 2 * _PADDING + 0.1, wanted + 2 * _PADDING + 0.1))
    return needs


def _runs(least: Sequence[float], width: float) -> Iterator[list[int]]:
    """As many columns as fit, each run starting with the first column again."""
    run = [0]
    for at in range(1, len(least)):
        if sum(least[column] for column in (*run, at)) > width and len(run) > 1:
            yield run
            run = [0]
        run.append(at)
    yield run


def _shared(needs: Sequence[tuple[float, float]], width: float, most_spare: float) -> list[float]:
    """Spare room goes first to the columns that need the least of it to stop wrapping."""
    widths = [least for least, _ in needs]
    for turn, at in enumerate(sorted(range(len(needs)), key=lambda at: needs[at][1] - needs[at][0])):
        widths[at] = min(needs[at][1], widths[at] + (width - sum(widths)) / (len(needs) - turn))
    spare = min((width - sum(widths)) / len(widths), most_spare)
    return [each + spare for each in widths]


def _rows(grid: Grid, columns: Sequence[int], widths: Sequence[float]) -> Iterator[Strip]:
    headings = [Cell(grid.headings[at], 0 if is_numeric(grid, at) else None) for at in columns]
    header = _row(headings, widths, is_heading=True)
    if not any(grid.headings):
        header = Strip(0.4, (Box(0, 0, sum(widths), 0.4, LIGHT.line),))
    yield replace(header, keeps_with_next=len(grid) > 0)
    for row in range(len(grid)):
        progress.tick()
        # A short table stays whole, and a long one leaves no lone row on either page.
        keeps = row < len(grid) - 1 and (len(grid) <= _ROWS_KEPT_TOGETHER or not 2 <= row < len(grid) - 3)
        yield replace(_row([grid.cell(row, at) for at in columns], widths), keeps_with_next=keeps, header=header)


def _row(cells: Sequence[Cell], widths: Sequence[float], *, is_heading: bool = False) -> Strip:
    texts = []
    for cell, width in zip(cells, widths, strict=True):
        style = _HEADING if is_heading else _STRONG if cell.strong else _CELL
        lines = text_strips(cell.text, style, width - 2 * _PADDING, right=cell.value is not None)
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES:] = text_strips("…", style, width)
        texts.append(stacked(lines))
    height = max(text.height for text in texts) + 5
    marks: list[Mark] = [Box(0, 0, sum(widths), height, LIGHT.ground)] if is_heading else []
    for cell, text, left, width in zip(cells, texts, accumulate(widths, initial=0.0), widths, strict=False):
        colour = cell.background(LIGHT)
        if colour:
            marks.append(Box(left, 0, width, height, colour))
        marks += text.moved(left + _PADDING, height - text.height - 2.5 if is_heading else 2.5)
    return Strip(height, (*marks, Box(0, height - 0.4, sum(widths), 0.4, LIGHT.line)))

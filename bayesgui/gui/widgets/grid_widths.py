"""How wide a grid's columns are, and where their headings break."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from bayesgui.basics.short_names import ShortNames
from bayesgui.present.blocks import Grid
from bayesgui.present.direction import in_reading_order

_CELLS_MEASURED = 1500
_MOST_ROWS = 60
_FIRST_COLUMNS = 16
_PADDING = 22
_WIDEST = 380
_WIDEST_WHEN_SCROLLING = 260
_WIDEST_HEADING = 170
_NARROWEST_SQUEEZED = 120


@dataclass(frozen=True)
class Need:
    """The width that a column asks for when its heading is on these lines."""

    lines: tuple[str, ...]
    width: int
    name: str = ""
    """The heading on one line, unless it has line breaks of its own."""
    among: ShortNames | None = None

    def heading(self, metrics: QFontMetrics, width: int) -> str:
        room = width - _PADDING + 6

        def fit(lines: Iterable[str]) -> bool:
            return all(metrics.horizontalAdvance(line) <= room for line in lines)

        lines = self.lines
        if self.name and self.among and not fit(lines):
            lines = self._broken(self.among.fit(self.name, lambda form: fit(self._broken(form))))
        elided = (metrics.elidedText(in_reading_order(line), Qt.TextElideMode.ElideRight, room) for line in lines)
        return "\n".join(elided)

    def _broken(self, heading: str) -> tuple[str, ...]:
        return _halves(heading) if len(self.lines) > 1 else (heading,)


def has_room(wanted: Iterable[int], room: int) -> bool:
    """A column of sentences may be cut short; it takes what the others leave."""
    return sum(min(width, _WIDEST) for width in wanted) <= room


def needs(grid: Grid, metrics: QFontMetrics, extra: Mapping[int, int]) -> tuple[list[Need], list[Need]]:
    """With headings as they are, and with long ones broken in two. Cells are measured on a sample of rows."""

    def width_of(texts: Sequence[str]) -> int:
        return max((metrics.horizontalAdvance(text[:90]) for text in texts), default=0) + _PADDING

    share = min(_MOST_ROWS, max(3, _CELLS_MEASURED // max(1, len(grid.headings))))
    many, few = (np.linspace(0, len(grid) - 1, min(len(grid), count)).astype(int) for count in (_MOST_ROWS, share))
    roomy, tight = [], []
    among = ShortNames(grid.headings)
    for column, heading in enumerate(grid.headings):
        longest = sorted(grid.shown_texts(column, many if column < _FIRST_COLUMNS else few), key=len)[-3:]
        cells = width_of(longest) + extra.get(column, 0)
        first, _, rest = heading.partition("\n")
        lines: tuple[str, ...] = (first, " ".join(rest.split())) if rest else (first,)
        whole = width_of(lines)
        name = "" if rest else first
        roomy.append(Need(lines, max(cells, min(whole, _WIDEST)), name, among))
        if not rest and whole > max(cells, _NARROWEST_SQUEEZED):
            whole = width_of(lines := _halves(first))
        tight.append(Need(lines, max(cells, min(whole, _WIDEST_HEADING)), name, among))
    return roomy, tight


def fitted(wanted: Sequence[int], room: int) -> list[int]:
    """Share spare room among the columns, or squeeze the wide ones if that avoids scrolling."""
    if sum(wanted) > room:
        caps = np.arange(max(wanted), _NARROWEST_SQUEEZED - 1, -1)  # The widest give way first.
        fitting = caps[np.minimum.outer(caps, wanted).sum(axis=1) <= room].tolist()
        cap = fitting[0] if fitting else min(max(room // 2, _NARROWEST_SQUEEZED), _WIDEST_WHEN_SCROLLING)
        wanted = [min(width, cap) for width in wanted]
    total = sum(wanted)
    edges = [edge * max(room, total) // max(total, 1) for edge in accumulate(wanted, initial=0)]
    return [right - left for left, right in pairwise(edges)]


def _halves(heading: str) -> tuple[str, ...]:
    spaces = [at for at, letter in enumerate(heading[:23]) if letter == " "]
    if not spaces:
        return (heading,)
    middle = min(spaces, key=lambda at: abs(2 * at - len(heading)))
    return heading[:middle], heading[middle + 1 :]

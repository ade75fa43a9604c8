"""Rows whose cells may span others, or skip some, become a grid."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from bayesgui.tables.grid import Merge, RawSheet, grid_of
from bayesgui.tables.limits import MOST_COLUMNS


class SpanningCell(NamedTuple):
    text: str
    height: int = 1
    width: int = 1
    column: int = 0
    """It stands here or further right."""


Row: TypeAlias = list[SpanningCell | str]
"""A cell that fills just the next free place can be given as its text."""


def placed_grid(name: str, rows: Iterable[Row]) -> RawSheet:
    merges: list[Merge] = []
    return grid_of(name, _placed(rows, merges)).with_merges(merges)


def _placed(rows: Iterable[Row], merges: list[Merge]) -> Iterator[list[str]]:
    """Put each cell in the first column that no merged cell covers, and note the merges."""
    covered_until: dict[int, int] = {}
    for top, cells in enumerate(rows):
        row: list[str] = []
        for cell in cells:
            text, height, width, column = (cell, 1, 1, 0) if isinstance(cell, str) else cell
            while len(row) < column <= MOST_COLUMNS or covered_until.get(len(row), -1) >= top:
                row.append("")
            if height > 1 or width > 1:
                right = min(len(row) + width - 1, MOST_COLUMNS)
                merges.append(Merge(top, len(row), top + height - 1, right))
                covered_until |= dict.fromkeys(range(len(row), right + 1), top + height - 1)
            row.append(text)
        yield row

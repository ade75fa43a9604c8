"""Warnings that cells may not stand under their own headings. Only the user can mend that."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.decisions.causes import ReaderNotice
from bayesgui.tables.layout.body import Body
from bayesgui.tables.layout.find import SheetLayout

_CHECKED_ROWS = 1000
_TOO_LONG = (
    "Row {rows} has more cells than the others, so values may be in the wrong columns. "
    "Look for a separator inside a cell.",
    "Rows {rows} have more cells than the others, so values may be in the wrong columns. "
    "Look for a separator inside a cell.",
)
_TOO_SHORT = (
    "Row {rows} has fewer cells than the others, so values may be in the wrong columns. "
    "Look for a missing separator, or a line break inside a cell.",
    "Rows {rows} have fewer cells than the others, so values may be in the wrong columns. "
    "Look for a missing separator, or a line break inside a cell.",
)


def shape_notices(layout: SheetLayout) -> Iterator[Notice]:
    yield from _uneven_rows(layout)
    yield from _lists_side_by_side(layout)


def _uneven_rows(layout: SheetLayout) -> Iterator[Notice]:
    """In a text file, a stray separator pushes the rest of its row along, and a missing one pulls it back."""
    grid = layout.grid
    rows = layout.rows
    usual_length = int(np.median(grid.lengths[rows]))
    headings_length = int(grid.lengths[layout.heading_row - 1]) if layout.heading_row else 0

    spills = np.zeros(len(rows), bool)
    for cells in grid.columns[max(usual_length, headings_length) :]:
        spills |= cells.filled[rows]
    yield from _about_rows(rows[spills].tolist(), *_TOO_LONG)

    short = rows[grid.lengths[rows] < usual_length][:_CHECKED_ROWS]
    shifted = [row for row in short.tolist() if _ends_early(layout.body, row)]
    yield from _about_rows(shifted, *_TOO_SHORT)

    if 0 < headings_length < usual_length and grid.columns[usual_length - 1].filled[rows].mean() > 0.5:
        text = "The rows have more cells than there are headings. Check that each heading is over its own column."
        yield Notice(text, urgent=True, kind=ReaderNotice.UNEVEN_ROWS)


def _ends_early(body: Body, row: int) -> bool:
    """A row may simply leave off its last blanks, so it must end with a value of the last column."""
    own_column, text = body.cells(row)[-1]
    last_column = body.profiles[-1]
    return own_column.stands_out(text) and (last_column.fits(text) or text in last_column.sample)


def _about_rows(rows: list[int], of_one: str, of_several: str) -> Iterator[Notice]:
    if rows:
        numbers = tuple(row + 1 for row in rows)
        sentence = of_one if len(rows) == 1 else of_several
        text = sentence.format(rows=listed(map(str, numbers)))
        yield Notice(text, urgent=True, kind=ReaderNotice.UNEVEN_ROWS, rows=numbers)


def _lists_side_by_side(layout: SheetLayout) -> Iterator[Notice]:
    """Most headings come again over other names, but not so exactly that the lists could be parted."""
    keys = [spelling_key(heading) for heading in layout.headings]
    if layout.lists > 1 or len(set(keys)) > len(keys) / 2 + 1:
        return
    repeated = [key for key, count in Counter(keys).items() if count > 1]
    for key in filter(names_rows, repeated):
        first = keys.index(key)
        second = keys.index(key, first + 1)
        left = layout.grid.columns[first].at(layout.rows)
        right = layout.grid.columns[second].at(layout.rows)
        if any(other not in (name, "") for name, other in zip(left, right, strict=True)):
            text = (
                f"'{layout.headings[first]}' heads several columns, so this may be several lists side by side. "
                "Each row was read as one. If it is not, put the lists under one another."
            )
            yield Notice(text, urgent=True, kind=ReaderNotice.SIDE_BY_SIDE)
            return

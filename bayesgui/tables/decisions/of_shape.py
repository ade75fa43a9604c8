"""Warnings that cells may not stand under their own headings. Only the user can mend that."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.layout.body import Body
from bayesgui.tables.layout.find import SheetLayout

_CHECKED_ROWS = 1000


def shape_notices(layout: SheetLayout) -> Iterator[Notice]:
    for text in (*_uneven_rows(layout), *_lists_side_by_side(layout)):
        yield Notice(text, urgent=True)


def _uneven_rows(layout: SheetLayout) -> Iterator[str]:
    """In a text file, a stray separator pushes the rest of its row along, and a missing one pulls it back."""
    grid, rows, body = layout.grid, layout.rows, layout.body
    lengths = grid.lengths[rows]
    usual, headed = int(np.median(lengths)), int(grid.lengths[layout.heading_row - 1]) * bool(layout.heading_row)
    spills = np.zeros(len(rows), bool)
    for cells in grid.columns[max(usual, headed) :]:
        spills |= cells.filled[rows]
    if spills.any():
        advice = "so values may be in the wrong columns. Look for a separator inside a cell."
        yield f"{_have(rows[spills])} more cells than the others, {advice}"
    # A row may simply leave off its last blanks, so it is named only if it ends with the last column's value.
    short = rows[lengths < usual][:_CHECKED_ROWS]
    if shifted := [row for row in short.tolist() if _ends_early(body, row)]:
        advice = "so values may be in the wrong columns. Look for a missing separator, or a line break inside a cell."
        yield f"{_have(np.array(shifted))} fewer cells than the others, {advice}"
    if 0 < headed < usual and grid.columns[usual - 1].filled[rows].mean() > 0.5:
        yield "The rows have more cells than there are headings. Check that each heading is over its own column."


def _ends_early(body: Body, row: int) -> bool:
    last = body.profiles[-1]
    return any(own.stands_out(text) and (last.fits(text) or text in last.sample) for own, text in body.cells(row)[-1:])


def _have(rows: Ints) -> str:
    numbers = [str(row + 1) for row in rows.tolist()]
    return f"Row {numbers[0]} has" if len(numbers) == 1 else f"Rows {listed(numbers)} have"


def _lists_side_by_side(layout: SheetLayout) -> Iterator[str]:
    """Most headings come again over other names, but not so exactly that the lists could be parted."""
    keys = [spelling_key(heading) for heading in layout.headings]
    if layout.lists > 1 or len(set(keys)) > len(keys) / 2 + 1:
        return
    for key in (key for key, count in Counter(keys).items() if count > 1 and names_rows(key)):
        first = keys.index(key)
        left, right = (layout.grid.columns[place].take(layout.rows) for place in (first, keys.index(key, first + 1)))
        if (left.texts[left.codes] != right.texts[right.codes])[right.filled].any():
            found = f"'{layout.headings[first]}' heads several columns, so this may be several lists side by side."
            yield f"{found} Each row was read as one. If it is not, put the lists under one another."
            return

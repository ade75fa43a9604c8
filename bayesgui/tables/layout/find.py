"""The table within one sheet."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.body import Body
from bayesgui.tables.layout.headings import find_heading_row, headings_at
from bayesgui.tables.layout.odd_rows import odd_rows
from bayesgui.tables.layout.side_by_side import lists_in, under_one_another
from bayesgui.tables.layout.side_notes import split_columns
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow, RowReason


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetLayout:
    grid: RawSheet
    body: Body
    headings: list[str]
    """One for each column of the sheet, perhaps blank."""
    joined: int = 0
    """How many rows of group headings were joined to them."""
    places: list[int]
    """Which columns of the sheet are the table's."""
    side_notes: list[int]
    odd_rows: tuple[OddRow, ...] = ()
    lists: int = 1
    """How many lists stand side by side in the sheet."""
    height: int
    """The sheet's own number of rows. The grid has more once its lists are under one another."""

    @property
    def numbered_odd_rows(self) -> tuple[OddRow, ...]:
        return tuple(replace(row, number=(row.number - 1) % self.height + 1) for row in self.odd_rows)

    @property
    def heading_row(self) -> int:
        """Counted from 1, or 0 for none."""
        return self.body.start if self.body.has_headings else 0

    @cached_property
    def rows(self) -> Ints:
        left_out = [row.number - 1 for row in self.odd_rows if row.left_out]
        return self.body.rows[~np.isin(self.body.rows, left_out)]

    @property
    def is_a_table(self) -> bool:
        """Rather than a page of notes: it has several columns, and numbers or categories in one of them."""
        patterned = any(profile.holds != "name" for profile in self.body.profiles)
        full = int(np.count_nonzero(self.body.grid.fill[self.rows] > 1))
        # A cover sheet often lists a few details in two columns.
        large = len(self.rows) >= 10 or (len(self.places) > 2 and any(self.headings))
        return patterned and large and full > len(self.rows) / 2


def find_layout(grid: RawSheet, reading: Reading) -> SheetLayout:
    top, has_headings = _top(grid, reading)
    height, lists = len(grid), lists_in(grid, top) if has_headings else []
    if lists and not reading.keep_side_by_side:
        grid = under_one_another(grid, lists, top)
    headings, joined = headings_at(grid, top) if has_headings else ([""] * len(grid.columns), 0)
    start = top + has_headings
    places, side_notes = split_columns(grid, headings, start)
    if reading.keep_side_notes:
        places = sorted(places + side_notes)
    body = Body(replace(grid, columns=tuple(grid.columns[place] for place in places)), start, has_headings)
    odd = (*_titles(grid, top - joined), *(() if grid.is_database else odd_rows(body, reading)))
    return SheetLayout(
        grid=grid,
        body=body,
        headings=headings,
        joined=joined,
        places=places,
        side_notes=side_notes,
        odd_rows=odd,
        lists=len(lists) or 1,
        height=height,
    )


def _top(grid: RawSheet, reading: Reading) -> tuple[int, bool]:
    if not grid.fill.any():
        return 0, False
    if reading.heading_row:
        return min(reading.heading_row, len(grid)) - 1, True
    top, has_headings = (0, True) if grid.is_database else find_heading_row(grid)
    return top, has_headings and reading.heading_row is None


def _titles(grid: RawSheet, end: int) -> list[OddRow]:
    rows = np.flatnonzero(grid.fill[:end])
    return [
        OddRow(
            number=row + 1,
            reason=RowReason.TITLE,
            cells=tuple(filter(None, cells)),
            digest="",
            sure=True,
            left_out=True,
        )
        for row, cells in zip(rows.tolist(), grid.rows(rows), strict=True)
    ]

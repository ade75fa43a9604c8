"""The table within one sheet."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Ints
from bayesgui.basics.languages import words
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.body import Body
from bayesgui.tables.layout.headings import find_heading_row, headings_at
from bayesgui.tables.layout.odd_rows import odd_rows
from bayesgui.tables.layout.profile import Row
from bayesgui.tables.layout.side_by_side import lists_in, under_one_another
from bayesgui.tables.layout.side_notes import split_columns
from bayesgui.tables.source import Reading
from bayesgui.tables.table import OddRow, RowReason

_ENOUGH_ROWS = 10


@dataclass(frozen=True, eq=False, kw_only=True)
class SheetLayout:
    grid: RawSheet
    body: Body
    headings: list[str]
    """One for each column of the sheet, perhaps blank."""
    joined: int
    """How many rows of group headings were joined to them."""
    places: list[int]
    """Which columns of the sheet are the table's."""
    side_notes: list[int]
    odd_rows: tuple[OddRow, ...]
    skips_hidden_rows: bool
    lists: int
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
        rows = self.body.rows[~np.isin(self.body.rows, left_out)]
        return rows[~np.isin(rows, self.hidden_rows)] if self.skips_hidden_rows else rows

    @cached_property
    def hidden_rows(self) -> Ints:
        """Those under the headings that a filter, or the user, has hidden in the spreadsheet."""
        return self.body.rows[np.isin(self.body.rows % self.height, list(self.grid.hidden_rows))]

    @cached_property
    def full_marks(self) -> Row:
        """The cells of the one row such as Points Possible. Classes with such a row each may have different totals."""
        rows = (row.number - 1 for row in self.odd_rows if row.left_out and words("full marks").matches(row.cells[0]))
        found = {tuple(self.grid.row(row)) for row in rows}
        return found.pop() if len(found) == 1 else [""] * len(self.grid.columns)

    @property
    def is_a_table(self) -> bool:
        """Rather than a page of notes, or a cover sheet that lists a few details in two columns."""
        has_values = any(column.holds != "name" for column in self.body.profiles)
        is_large = len(self.rows) >= _ENOUGH_ROWS or (len(self.places) > 2 and any(self.headings))
        return has_values and is_large and bool(np.median(self.body.grid.fill[self.body.rows]) > 1)


def find_layout(grid: RawSheet, reading: Reading) -> SheetLayout:
    height = len(grid)
    top, has_headings = _top(grid, reading)
    lists = lists_in(grid, top) if has_headings else []
    if lists and not reading.keep_side_by_side:
        grid = under_one_another(grid, lists, top)
    headings, joined = headings_at(grid, top) if has_headings else ([""] * len(grid.columns), 0)
    start = top + 1 if has_headings else top

    places, side_notes = split_columns(grid, headings, start)
    if reading.keep_side_notes:
        places = sorted(places + side_notes)
    body = Body(replace(grid, columns=tuple(grid.columns[place] for place in places)), start, has_headings)
    odd = [_title(grid, row) for row in np.flatnonzero(grid.fill[: top - joined]).tolist()]
    if len(body.rows) and not grid.is_database:
        odd += odd_rows(body, reading)
    return SheetLayout(
        grid=grid,
        body=body,
        headings=headings,
        joined=joined,
        places=places,
        side_notes=side_notes,
        odd_rows=tuple(odd),
        skips_hidden_rows=bool(reading.skip_hidden_rows),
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


def _title(grid: RawSheet, row: int) -> OddRow:
    cells = tuple(filter(None, grid.row(row)))
    return OddRow(number=row + 1, reason=RowReason.TITLE, cells=cells, digest="", sure=True, left_out=True)

"""Typed columns of equal length, with what the reader decided on the way."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property

from bayesgui.basics.arrays import Flags, Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key
from bayesgui.tables.column import Column


class RowReason(StrEnum):
    """What a row seems to be, if not a pupil."""

    TITLE = "a title or note"
    HEADINGS = "a repeat of the headings"
    NOTE = "a note with no marks"
    DETAILS = "a row of details about the columns"
    TOTAL = "a total or average"
    NOBODY = "an example or an unused row"
    UNLIKE = "a row that stands apart"
    CHOSEN = "a row that you chose"


@dataclass(frozen=True, kw_only=True)
class OddRow:
    """A row of the sheet that may not belong to the table."""

    number: int
    """As the spreadsheet shows it."""
    reason: RowReason
    cells: tuple[str, ...]
    """Its filled cells."""
    digest: str
    """What a Reading remembers it by. Empty for rows above the headings, which the heading row decides."""
    sure: bool
    """The reader leaves it out unless it is overruled."""
    left_out: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    name: str
    """The file's name, without its folder."""
    columns: tuple[Column, ...]
    row_numbers: Ints
    """Each row's number as the spreadsheet shows it."""
    notices: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    heading_row: int = 1
    """0 when the sheet has no headings."""
    odd_rows: tuple[OddRow, ...] = ()
    encoding: str = ""
    separator: str = ""
    """Like the encoding, empty where the format has none."""

    def __len__(self) -> int:
        return len(self.row_numbers)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def find(self, name: str) -> Column | None:
        """The column of this name, whatever its case or spacing."""
        return self._by_name.get(name, self._by_key.get(spelling_key(name)))

    def __getitem__(self, name: str) -> Column:
        column = self.find(name)
        if column is None:
            near = get_close_matches(name, self.names, n=1)
            advice = f"Did you mean '{near[0]}'?" if near else f"Its columns are {listed(self.names, most=12)}."
            raise Problem(f"{self.name} has no column called '{name}'.", advice)
        return column

    def take(self, rows: Ints | Flags) -> "Table":
        columns = tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, row_numbers=self.row_numbers[rows])

    def with_columns(self, columns: Iterable[Column]) -> "Table":
        """Replace the columns of the same names, and add the others at the end."""
        return replace(self, columns=tuple((self._by_name | {column.name: column for column in columns}).values()))

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        return {spelling_key(column.name): column for column in reversed(self.columns)}

"""Where a table comes from, and the user's overrulings of how it is read."""

from typing import Literal

from msgspec import Struct

Kind = Literal["number", "category", "date", "text"]


class Reading(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Every default means "let the reader decide". Project files hold this, so it never holds a cell's text."""

    sheet: str | None = None
    heading_row: int | None = None
    """Counted from 1 as the spreadsheet shows it; 0 says that there are no headings."""
    kinds: tuple[tuple[str, Kind], ...] = ()
    """Column name and the kind that the user gave it."""
    headings_from: str | None = None
    """The path of a file that holds the headings of a table that has none."""
    encoding: str | None = None
    separator: str | None = None
    """A space also stands for columns lined up with spaces."""
    put_back: tuple[str, ...] = ()
    """Digests of rows that are pupils, though the reader would leave them out or doubt them."""
    leave_out: tuple[str, ...] = ()
    """Digests of rows that the reader would keep, though it doubts them."""
    skip_hidden_rows: bool | None = None
    """Settles whether rows that a filter hides are left out. Until then they are read, with a question."""
    keep_side_notes: bool = False
    """Notes and keys beside the table are columns like the others."""
    keep_side_by_side: bool = False
    """Lists that stand beside one another are one wide table."""
    turned: bool = False
    """The headings run down the first column, and each other column is a pupil."""
    filled_down: tuple[tuple[str, bool], ...] = ()
    """Column name, and whether a blank in it stands for the value above."""
    fills_groups: bool = False
    """A class that is written once fills the blanks below it unasked, as projects saved by release 1 expect."""
    real_numbers: tuple[str, ...] = ()
    """Columns in which -99 or 999 is a number like any other."""
    decimal_comma: bool | None = None
    """Settles numbers such as 1,234 that can be read both ways."""
    day_first: bool | None = None
    """Settles dates such as 01/02/2024 that can be read both ways."""
    percentages: tuple[str, ...] = ()
    """Columns in which 0.91 means 91%."""
    exact_spellings: tuple[str, ...] = ()
    """Columns in which `a` and `A` are different categories."""


class Source(Struct, frozen=True, omit_defaults=True):
    path: str
    reading: Reading = Reading()

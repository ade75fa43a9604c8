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


class Source(Struct, frozen=True, omit_defaults=True):
    path: str
    reading: Reading = Reading()

"""How large a table may be."""

from bayesgui.basics.files import MOST_BYTES
from bayesgui.basics.problem import Problem

MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
_ROOM_FOR_HEADINGS = 20


def check_size(name: str, rows: int, columns: int) -> None:
    """`rows` counts the whole sheet, titles and headings included."""
    rows -= _ROOM_FOR_HEADINGS
    for size, most, what in (
        (columns, MOST_COLUMNS, "columns"),
        (rows, MOST_ROWS, "rows"),
        (rows * columns, MOST_CELLS, "cells"),
    ):
        if size > most:
            raise Problem(f"{name} has more than the limit of {most:,} {what}.", "Save a copy with only what you need.")


def check_unpacked(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Problem(f"{name} unpacks to more than the limit of 1 GiB.", "Save a copy with only what you need.")

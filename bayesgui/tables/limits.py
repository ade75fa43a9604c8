"""How large a table may be."""

from bayesgui.basics.files import MOST_BYTES
from bayesgui.basics.problem import Problem

MOST_ROWS = 2_000_000
MOST_COLUMNS = 2_000
MOST_CELLS = 50_000_000
MOST_SPARSE_CELLS = 10_000_000
"""The extent of a sheet that is nearly empty."""
_LEAST_FILLED_SHARE = 0.02
_LAST_COLUMN = 16_384
_ROOM_FOR_HEADINGS = 20
_SAVE_LESS = "Save a copy with only what you need."


def check_size(name: str, rows: int, columns: int) -> None:
    """`rows` counts the whole sheet, titles and headings included."""
    rows -= _ROOM_FOR_HEADINGS
    if columns > MOST_COLUMNS:
        raise Problem(f"{name} has more than the limit of {MOST_COLUMNS:,} columns.", _SAVE_LESS)
    if rows > MOST_ROWS:
        raise Problem(f"{name} has more than the limit of {MOST_ROWS:,} rows.", _SAVE_LESS)
    if rows * columns > MOST_CELLS:
        raise Problem(f"{name} has more than the limit of {MOST_CELLS:,} cells.", _SAVE_LESS)


def check_extent(name: str, sheet: str, rows: int, columns: int, filled_cells: int) -> None:
    """Calamine reserves room for a sheet's whole extent, so one stray cell in a far corner could use up all memory."""
    is_vast = rows * columns > MOST_SPARSE_CELLS or columns > MOST_COLUMNS
    if is_vast and filled_cells < _LEAST_FILLED_SHARE * rows * columns:
        from openpyxl.utils import get_column_letter

        letter = get_column_letter(min(columns, _LAST_COLUMN))
        raise Problem(
            f"The sheet '{sheet}' of {name} is nearly empty, but has cells as far as column {letter} and row {rows:,}.",
            "Press Ctrl+End in your spreadsheet program to go there, delete the stray cells, and save it again.",
        )
    check_size(name, rows, columns)


def check_unpacked(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Problem(f"{name} unpacks to more than the limit of 1 GiB.", _SAVE_LESS)

"""A sheet with a column for each pupil, and its headings down the side."""

from dataclasses import replace

import numpy as np

from bayesgui.tables.grid import RawSheet, grid_of
from bayesgui.tables.layout.profile import form_of

_MOST_ROWS = 60


def seems_turned(grid: RawSheet) -> bool:
    """It is wider than it is long, and each row holds one kind of thing, though not all the same kind."""
    rows = np.flatnonzero(grid.fill > len(grid.columns) / 2)
    if not 3 <= len(rows) <= min(_MOST_ROWS, len(grid.columns) - 2):
        return False
    forms = [{form_of(text) for text in row[1:]} - {"blank"} for row in grid.rows(rows[1:])]
    return all(len(form) <= 1 for form in forms) and {"number"} in forms and {"word"} in forms[1:]


def turned(name: str, grid: RawSheet) -> RawSheet:
    """Titles, which fill a single cell, would become columns and are left behind."""
    rows = np.flatnonzero(grid.fill > 1)
    return replace(grid_of(name, (cells.at(rows) for cells in grid.columns)), stores_numbers=grid.stores_numbers)

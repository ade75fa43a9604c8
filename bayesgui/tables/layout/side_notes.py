"""Which columns belong to the table, and which only hold notes beside it."""

from collections.abc import Sequence
from itertools import groupby

from bayesgui.tables.grid import RawColumn, RawSheet

_KEY_LENGTHS = range(3, 30)


def split_columns(grid: RawSheet, headings: Sequence[str], first_row: int) -> tuple[list[int], list[int]]:
    """The table's columns and the columns of notes. Those with neither a heading nor cells are in neither list."""
    counts = [int(cells.filled[first_row:].sum()) for cells in grid.columns]
    used = [place for place, count in enumerate(counts) if count or headings[place]]
    blocks = [list(run) for is_used, run in groupby(range(len(counts)), set(used).__contains__) if is_used]
    main = max(blocks, key=lambda block: (sum(counts[place] for place in block), len(block)), default=[])
    headed = [place for place in main if headings[place]] or main

    def is_notes(place: int) -> bool:
        if headed[0] <= place <= headed[-1] or counts[place] > max(counts) / 2:
            return False
        if not headings[place]:
            return any(headings)
        return place not in main and (headings[place].endswith(":") or _is_a_key(grid.columns[place], first_row))

    notes = [place for place in used if is_notes(place)]
    return [place for place in used if place not in notes], notes


def _is_a_key(cells: RawColumn, first_row: int) -> bool:
    """A short list of different things, straight under its heading, as in a table of grade boundaries."""
    count = int(cells.filled[first_row:].sum())
    return count in _KEY_LENGTHS and len(set(cells.at(slice(first_row, first_row + count))) - {""}) == count

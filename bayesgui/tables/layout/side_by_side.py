"""Class lists that stand beside one another, under the same headings."""

from dataclasses import replace

import numpy as np

from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.labels import names_rows
from bayesgui.tables.grid import RawColumn, RawSheet


def lists_in(grid: RawSheet, heading_row: int) -> list[list[int]]:
    """The columns of each list, if all the headings come again over other names."""
    keys = {place: spelling_key(text) for place, text in enumerate(grid.row(heading_row)) if text}
    width = len(set(keys.values()))
    places = list(keys)
    lists = [places[start : start + width] for start in range(0, len(places), max(width, 1))]
    if len(lists) < 2 or len({tuple(keys[place] for place in one) for one in lists}) > 1:
        return []
    unheaded = (cells for place, cells in enumerate(grid.columns[: places[-1]]) if place not in keys)
    if any(cells.filled[heading_row:].any() for cells in unheaded):
        return []
    for left, right in zip(lists[0], lists[1], strict=True):
        if names_rows(keys[left]):
            ours, theirs = (set(grid.columns[place].at(slice(heading_row + 1, None))) - {""} for place in (left, right))
            # The same pupils twice are two terms' marks, not two classes.
            return lists if len(ours & theirs) < len(theirs) / 2 else []
    return []


def under_one_another(grid: RawSheet, lists: list[list[int]], heading_row: int) -> RawSheet:
    """Each list takes as many rows as the sheet has, so that a row's number in the sheet can still be told."""
    columns = []
    for first, *others in zip(*lists, strict=True):
        texts = grid.columns[first].at(slice(None))
        for place in others:
            texts += [""] * (heading_row + 1) + grid.columns[place].at(slice(heading_row + 1, None))
        columns.append(RawColumn.of(texts))
    list_of = {place: first for first, places in enumerate(zip(*lists, strict=True)) for place in places}
    return replace(
        grid,
        columns=tuple(columns),
        lengths=np.full(len(grid) * len(lists), len(columns), np.int32),
        merges=(),
        uncalculated=frozenset(list_of[place] for place in grid.uncalculated if place in list_of),
        formatted=frozenset(list_of[place] for place in grid.formatted if place in list_of),
    )

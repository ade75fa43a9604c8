"""Rows as lines of a file. Each distinct cell is spelled once, however many rows hold it."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from bayesgui.basics.progress import each
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_CELLS_AT_ONCE = 100_000


def joined_rows(table: Table, spell: Callable[[Column], Iterable[str]], joiner: str) -> Iterator[Iterator[str]]:
    """Blocks of lines. `spell` gives a text for each distinct cell of a column."""
    spelled = [(np.fromiter(spell(column), object), column.cells) for column in table.columns]
    step = _CELLS_AT_ONCE // max(1, len(spelled))
    for start in each(range(0, len(table), step)):
        columns = (texts[cells[start : start + step]].tolist() for texts, cells in spelled)
        yield map(joiner.join, zip(*columns, strict=True))

"""Narrowing a list on screen to some of its rows. It never changes who is on the support list, or an export."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.languages.keys import without_accents
from bayesgui.prepare.steps import Condition
from bayesgui.prepare.steps.conditions import meeting
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_APOSTROPHES = re.compile("['’]")


@dataclass(frozen=True)
class RowFilter:
    name: str = ""
    """Any parts of a row's names or IDs, in any order, whatever their case or accents."""
    conditions: tuple[Condition, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.name.strip() or self.conditions)

    def rows_in(self, table: Table) -> Flags:
        kept = meeting(table, self.conditions)
        labels = [column for column in table.columns if column.identifies] or table.columns[:1]
        for part in _plain(self.name).replace(",", " ").split():
            kept &= np.logical_or.reduce([_holding(column, part) for column in labels])
        return kept


def _holding(column: Column, part: str) -> Flags:
    holds: Flags = np.array([part in text for text in _plain_cells(column)], dtype=bool)
    return holds[column.cells]


@lru_cache(maxsize=8)
def _plain_cells(column: Column) -> list[str]:
    """Kept, since each letter that is typed searches them again."""
    return [_plain(text) for text in column.cell_texts]


def _plain(text: str) -> str:
    return _APOSTROPHES.sub("", without_accents(text.casefold()))

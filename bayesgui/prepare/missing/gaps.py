"""The cells of a column that have no mark although one was due, and what they say instead."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints
from bayesgui.basics.languages import entries_of
from bayesgui.tables.cells.blanks import NoMark, why_no_mark
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import value_key

EMPTY = ""
_NO_MARK_WAS_DUE = (NoMark.NOT_TAKEN, NoMark.PENDING, NoMark.UNKNOWN)


@dataclass(frozen=True, eq=False)
class Gaps:
    texts: tuple[str, ...]
    """Each different thing that the cells say, in its commonest spelling."""
    of_row: Ints
    """An index into `texts`, or BLANK where the row has a mark or nothing is known of it."""

    def take(self, rows: Ints) -> "Gaps":
        return Gaps(self.texts, self.of_row[rows])

    @property
    def is_empty(self) -> Flags:
        """The rows whose cell says nothing at all."""
        if EMPTY not in self.texts:
            return np.zeros(len(self.of_row), dtype=bool)
        return np.equal(self.of_row, self.texts.index(EMPTY))

    def without_empty(self) -> "Gaps":
        """For a column whose empty cells are unknown. Its codes still count."""
        return Gaps(self.texts, np.where(self.is_empty, BLANK, self.of_row))


@lru_cache(1 << 10)
def gap_key(text: str) -> str:
    """Equal for spellings of one code: `abs`, `ABS` and `Abs.`"""
    key = value_key(text)
    return EMPTY if key in entries_of("written for empty") else key


@lru_cache(1 << 10)
def means_missed(key: str) -> bool:
    return key == EMPTY or why_no_mark(key) is NoMark.ABSENT


@lru_cache(1 << 10)
def is_gap(text: str) -> bool:
    """Of a cell without a mark. A subject not taken, a mark to come and a spreadsheet's error are no gaps."""
    return gap_key(text) == EMPTY or why_no_mark(text) not in _NO_MARK_WAS_DUE


def gaps_in(typed: Column, unknown_rows: Flags | None) -> Gaps | None:
    """None where there is no gap."""
    blank_cells = np.flatnonzero(typed.cell_codes == BLANK)
    if not len(blank_cells):
        return None
    uses = np.bincount(typed.cells, minlength=len(typed.cell_codes))
    commonest_first = blank_cells[np.argsort(-uses[blank_cells], kind="stable")]
    place_of_key: dict[str, int] = {}
    texts: list[str] = []
    of_cell = np.full(len(typed.cell_codes), BLANK, dtype=np.int32)
    for cell in commonest_first.tolist():
        text = typed.cell_texts[cell]
        key = gap_key(text)
        if not is_gap(text):
            continue
        if key not in place_of_key:
            place_of_key[key] = len(texts)
            texts.append(EMPTY if key == EMPTY else " ".join(text.split()))
        of_cell[cell] = place_of_key[key]
    of_row = of_cell[typed.cells]
    if unknown_rows is not None:
        of_row[unknown_rows] = BLANK
    return Gaps(tuple(texts), of_row) if (of_row != BLANK).any() else None

"""What a reader of one row's prediction should know about that row."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bayesgui.basics import progress
from bayesgui.basics.arrays import Flags, Texts, look_up
from bayesgui.prepare.coding import Coding
from bayesgui.tables.column import Column
from bayesgui.workflow.predicting.column_match import ColumnMatch

_MOST_SPELLED_OUT = 3


def _about_unread(match: ColumnMatch, column: Column, text: str) -> str:
    if column.kind == "number":
        return f"{match.name}: '{text}' is not a number and counts as blank"
    if column.kind == "date":
        return f"{match.name}: '{text}' is not a date and counts as blank"
    if match.has_pool:
        return f"{match.name}: '{text}' counts as a rare word"
    return f"{match.name}: '{text}' is new to the model and counts as blank"


class RowWarnings:
    """Gathers warnings, the gravest first. Past a few to a row, they are only counted."""

    def __init__(self, rows: int) -> None:
        self._texts = np.full(rows, "", dtype=object)
        self._counts = np.zeros(rows, dtype=np.int32)

    def add(self, rows: Flags, texts: str | Texts) -> None:
        """`texts` is one for all, or one for every row of the table."""
        spelled = self._with_room(rows)
        self._append(spelled, texts if isinstance(texts, str) else texts[spelled])

    def add_about_values(self, match: ColumnMatch, coding: Coding) -> None:
        column = match.column
        if column is None:
            return
        self._add_by_cell(match.unread, column, partial(_about_unread, match, column))
        spread = coding.spread
        if spread:
            usual = f"{coding.attribute.show(spread.low, 4)} to {coding.attribute.show(spread.high, 4)}"
            far = look_up(spread.far_outside(column.levels), column.codes, False)
            self._add_by_cell(
                far, column, lambda text: f"{match.name} {text} is far outside the training range ({usual})"
            )

    def texts(self) -> Texts:
        texts = self._texts.copy()
        over = self._counts > _MOST_SPELLED_OUT
        endings = np.array([f"; and {more} more" for more in range(self._counts.max(initial=0))], dtype=object)
        texts[over] += endings[self._counts[over] - _MOST_SPELLED_OUT]
        return texts

    def _add_by_cell(self, rows: Flags, column: Column, spell: Callable[[str], str]) -> None:
        progress.tick()
        spelled = self._with_room(rows)
        if spelled.any():
            cells, places = np.unique(column.cells[spelled], return_inverse=True)
            self._append(spelled, np.array([spell(text[:60]) for text in column.cell_texts[cells]], object)[places])

    def _with_room(self, rows: Flags) -> Flags:
        self._counts += rows
        return rows & (self._counts <= _MOST_SPELLED_OUT)

    def _append(self, rows: Flags, texts: str | Texts) -> None:
        self._texts[rows & (self._counts > 1)] += "; "
        self._texts[rows] += texts

"""The rows under the headings, as the rules that leave rows out see them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.tables.cells.numbers import numbers_of
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.profile import ColumnSample, profiles_of
from bayesgui.tables.table import RowReason

_ROWS_AT_EACH_END = 100
_MOST_UNUSUAL_ROWS = 1000
_NEARLY_EMPTY = 2
_USUALLY = 0.8


class RowJudgement(NamedTuple):
    reason: RowReason
    sure: bool = True
    """Losing a pupil is worse than keeping a total, so a row that could be either stays, with a question."""


Judgements = dict[int, RowJudgement]


@dataclass(frozen=True, eq=False)
class Body:
    grid: RawSheet
    """The table's columns only, with every row of the sheet."""
    start: int
    has_headings: bool
    _cells: dict[int, list[tuple[ColumnSample, str]]] = field(default_factory=dict)
    _numbers: dict[int, Floats] = field(default_factory=dict)

    @cached_property
    def rows(self) -> Ints:
        """Those that are not blank."""
        return np.flatnonzero(self.grid.fill[self.start :]) + self.start

    @cached_property
    def profiles(self) -> list[ColumnSample]:
        return profiles_of(self.grid, self.rows)

    @cached_property
    def suspects(self) -> list[int]:
        """The rows worth a close look: those near either end, and the unusual. Looking at all would be slow."""
        fill = self.grid.fill[self.rows]
        is_beside_a_gap = self.breaks(())[self.rows - 1] | self.breaks(())[self.rows + 1]
        is_unusual = self.lacks_words[self.rows] | is_beside_a_gap | (fill <= _NEARLY_EMPTY)
        emptiest_first = self.rows[is_unusual][np.argsort(fill[is_unusual], kind="stable")]
        ends = np.append(self.rows[:_ROWS_AT_EACH_END], self.rows[-_ROWS_AT_EACH_END:])
        return list(map(int, np.union1d(emptiest_first[:_MOST_UNUSUAL_ROWS], ends)))

    def cells(self, row: int) -> list[tuple[ColumnSample, str]]:
        """The filled cells of a row."""
        if row not in self._cells:
            texts = self._texts_of_suspects.get(row) or self.grid.row(row)
            self._cells[row] = [cell for cell in zip(self.profiles, texts, strict=True) if cell[1]]
        return self._cells[row]

    @cached_property
    def _texts_of_suspects(self) -> dict[int, tuple[str, ...]]:
        """Fetched together, which is many times quicker than row by row."""
        rows = self.grid.rows(np.array(self.suspects, dtype=np.intp))
        return dict(zip(self.suspects, rows, strict=True))

    def numbers(self, place: int) -> Floats:
        if place not in self._numbers:
            cells = self.grid.columns[place]
            self._numbers[place] = numbers_of(cells.texts.tolist(), False)[cells.codes]
        return self._numbers[place]

    def breaks(self, others: Iterable[int]) -> Flags:
        """For each row, and one past the last: whether it is blank, above the pupils, or one of these others."""
        flags = np.append(self.grid.fill == 0, True)
        flags[: self.start] = True
        flags[list(others)] = True
        return flags

    def has_categories(self, row: int) -> bool:
        """It has a class, a result or a date such as pupils have."""
        return any(column.holds in ("category", "date") and column.fits(text) for column, text in self.cells(row))

    @cached_property
    def lacks_words(self) -> Flags:
        """For each row: whether it has a blank where nearly every pupil has a name or a category."""
        lacks = np.zeros(len(self.grid), bool)
        for cells, column in zip(self.grid.columns, self.profiles, strict=True):
            if column.words.total() > _USUALLY * column.sample.total():
                lacks |= ~cells.filled
        return lacks

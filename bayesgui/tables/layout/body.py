"""The rows under the headings, as the rules that leave rows out see them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Ints
from bayesgui.tables.grid import RawSheet
from bayesgui.tables.layout.profile import ColumnSample, profiles_of
from bayesgui.tables.table import RowReason

TOTAL, DETAILS = RowReason.TOTAL, RowReason.DETAILS
"""Reasons that several rules give. A later rule may look for an earlier one's."""


@dataclass(frozen=True, eq=False)
class Body:
    grid: RawSheet
    """The table's columns only, with every row of the sheet."""
    start: int
    has_headings: bool

    @cached_property
    def rows(self) -> Ints:
        """Those that are not blank."""
        return np.flatnonzero(self.grid.fill[self.start :]) + self.start

    @cached_property
    def profiles(self) -> list[ColumnSample]:
        return profiles_of(self.grid, self.rows)

    def cells(self, row: int) -> list[tuple[ColumnSample, str]]:
        """The filled cells of a row."""
        return [(profile, text) for profile, text in zip(self.profiles, self.grid.row(row), strict=True) if text]

    def breaks(self, odd: dict[int, "RowJudgement"]) -> Flags:
        """For each row, and one past the last: whether it interrupts the run of ordinary rows."""
        flags = np.append(self.grid.fill == 0, True)
        flags[: self.start] = True
        flags[[row for row, verdict in odd.items() if verdict.sure]] = True
        return flags


@dataclass(frozen=True)
class RowJudgement:
    reason: RowReason
    sure: bool = True
    """Losing a pupil is worse than keeping a total, so a row that a rule is not sure of stays, with a notice."""

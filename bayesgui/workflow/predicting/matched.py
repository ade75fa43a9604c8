"""A new table as a model reads it, and whatever stops it from being predicted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Ints, Texts
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.examples import Examples
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.column_match import ColumnMatch, MatchNotice, Status

_MOST_REMARKS = 3
_MOST_NAMES = 12


@dataclass(frozen=True, eq=False)
class Takers:
    """The rows of a table that take a subject."""

    whole_table: Table
    rows: Ints


@dataclass(frozen=True, eq=False)
class Matched:
    table: Table
    """The user's columns as they were read, then those that steps made. If steps summarise it, the summary."""
    examples: Examples
    """One for each row of the table. The outcome is BLANK where the table does not give it."""
    columns: tuple[ColumnMatch, ...]
    """What the steps read, then the attributes that are needed."""
    sources: dict[str, Table | None]
    """The other tables that the steps need, by `source_label`. None for one that has not been read."""
    step_problem: Problem | None = None
    gaps: Texts | None = None
    """For each row, why a step left it blank."""
    other_notices: tuple[Notice, ...] = ()
    takers: Takers | None = None
    """Where rows that do not take the subject are left out of all the above."""
    spares: tuple[ColumnMatch, ...] = ()
    """Columns that are read only to stand in for needed ones."""

    @property
    def whole_table(self) -> Table:
        return self.takers.whole_table if self.takers else self.table

    @property
    def rows(self) -> Ints:
        """Where each row is in the `whole_table`."""
        return self.takers.rows if self.takers else np.arange(len(self.table))

    @property
    def unseen_grades(self) -> dict[str, Texts]:
        """By attribute: the rows' own grades, where the examples hold the nearest known grade instead."""
        columns = (*self.columns, *self.spares)
        return {column.name: column.unseen_grades for column in columns if column.unseen_grades is not None}

    @property
    def stops(self) -> list[ColumnMatch]:
        return [column for column in self.columns if column.status.stops]

    @property
    def is_ready(self) -> bool:
        return not self.stops and self.step_problem is None

    @property
    def notices(self) -> tuple[Notice, ...]:
        notices = []
        for column in self.columns:
            if column.remark and not column.status.stops:
                is_urgent = column.status is Status.DOUBTFUL
                notices.append(
                    Notice(column.remark, urgent=is_urgent, kind=MatchNotice.ABOUT_A_COLUMN, columns=(column.name,))
                )
        return (*notices, *self.other_notices)

    @property
    def why_stopped(self) -> str:
        missing = [stop for stop in self.stops if stop.status is Status.MISSING]
        odd = [stop for stop in self.stops if stop.status is not Status.MISSING]
        sentences = []
        if missing:
            sentences.append(self._about_missing(missing))
        sentences += [stop.remark for stop in odd[:_MOST_REMARKS]]
        others = [stop.name for stop in odd[_MOST_REMARKS:]]
        if others:
            sentences.append(f"Also look at {listed(others, most=_MOST_NAMES)}.")
        return " ".join(sentences)

    def _about_missing(self, missing: Sequence[ColumnMatch]) -> str:
        names = listed((f"'{column.name}'" for column in missing), "or", most=_MOST_NAMES)
        other_tables = [table.name for table in self.sources.values() if table is not None]
        if other_tables:
            return f"{listed([self.table.name, *other_tables])} give no column called {names}."
        return f"{self.table.name} has no column called {names}."

    def require_ready(self) -> None:
        """Raise the Problem that stops the run, if there is one."""
        if self.stops:
            raise Problem(self.why_stopped, "Correct the file, or do without the column.")
        if self.step_problem:
            raise self.step_problem

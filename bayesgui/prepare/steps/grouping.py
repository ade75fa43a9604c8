"""The rows of a log, grouped by key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from bayesgui.basics.arrays import BLANK, Flags, Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.steps.keys import keys_of
from bayesgui.prepare.steps.result import Gap, StepNotice, numbers_of_rows
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


@dataclass(frozen=True, eq=False)
class RowGroups:
    of_row: Ints
    """Each row's group, below `count`, or BLANK if it is in none."""
    count: int

    def among(self, rows: Flags) -> "RowGroups":
        return RowGroups(np.where(rows, self.of_row, BLANK), self.count)

    def of(self, values: Any) -> Any:
        """A value for each row, grouped by pandas. Every group gives a result, even one without rows."""
        return pd.Series(values, copy=False).groupby(self._grouper, observed=False)

    @cached_property
    def sizes(self) -> Ints:
        sizes: Ints = self._grouper.value_counts().to_numpy()[: self.count]
        return sizes

    def first_rows(self) -> Ints:
        return as_rows(self.of(np.arange(len(self.of_row))).first())

    def last_rows(self) -> Ints:
        return as_rows(self.of(np.arange(len(self.of_row))).last())

    @cached_property
    def _grouper(self) -> Any:
        return pd.Categorical.from_codes(self.of_row, pd.RangeIndex(self.count), validate=False)


def as_rows(found: Any) -> Ints:
    """Row numbers from pandas, with BLANK where it found none."""
    rows: Ints = found.fillna(BLANK).to_numpy(dtype=np.intp)
    return rows


def groups_of(columns: Sequence[Column]) -> RowGroups:
    """A group for each key, in the order that they first appear."""
    keys = keys_of(columns).of_row
    has_key = keys != BLANK
    of_row = np.full(len(keys), BLANK)
    of_row[has_key], distinct = pd.factorize(keys[has_key])
    return RowGroups(of_row, len(distinct))


@dataclass(frozen=True, eq=False)
class GroupedLog:
    table: Table
    """The key columns, with a row for each key."""
    groups: RowGroups
    """For each row of the log that counts, its row in `table`."""
    notices: tuple[Notice, ...]
    gaps: tuple[Gap, ...]


def group_log(log: Table, names: Sequence[str], counting: Flags | None = None) -> GroupedLog:
    """In a replay only the `counting` rows go into the figures, yet every key gets a row, and so does "no key"."""
    if not names:
        raise Problem("It does not say what each new row stands for.", "Choose a column, such as the pupil's ID.")
    columns = [log[name] for name in names]
    key_name = listed(column.name for column in columns)
    groups = groups_of(columns)
    keyless = groups.of_row == BLANK
    if keyless.all():
        raise Problem(f"No row has a value for {key_name}.", "Choose another column.")
    notices = _notices(log, columns, keyless, groups.count)
    rows = groups.first_rows()
    if counting is not None:
        rows = np.append(rows, np.flatnonzero(keyless)[:1])
        groups = RowGroups(groups.of_row, len(rows)).among(counting)
    gaps = (
        Gap(keyless[rows], f"This stands for {counted(keyless.sum(), 'row')} with no {key_name}"),
        Gap((groups.sizes == 0) & ~keyless[rows], "None of its rows passed the filter"),
    )
    keys = _with_label([column.take(rows) for column in columns])
    return GroupedLog(replace(log, columns=keys, row_numbers=log.row_numbers[rows]), groups, notices, gaps)


def _notices(log: Table, keys: Sequence[Column], keyless: Flags, count: int) -> tuple[Notice, ...]:
    names = [key.name for key in keys]
    text = f"{counted(len(log) - keyless.sum(), 'row')} became {count:,}, one for each {listed(names)}."
    grouped = StepNotice.GROUPED.notice(text, columns=names)
    if not keyless.any():
        return (grouped,)
    text = f"{counted(keyless.sum(), 'row')} with no {listed(names)} went into no figure."
    return grouped, StepNotice.NO_KEY.notice(text, columns=names, rows=numbers_of_rows(log, keyless), urgent=True)


def _with_label(keys: list[Column]) -> tuple[Column, ...]:
    """Names that repeat down a log can pass for categories. Now they name the rows, and no model may keep them."""
    naming = max(keys, key=lambda key: (key.is_id, key.kind != "date", key.distinct))
    return tuple(replace(key, identifies=True, is_id=True) if key is naming else key for key in keys)

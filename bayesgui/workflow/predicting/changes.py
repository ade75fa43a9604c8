"""What has changed since an earlier export: who is on the list, whose prediction moved, and which cells differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.wording import listed
from bayesgui.prepare.steps.keys import shared_keys
from bayesgui.tables.column import Column
from bayesgui.workflow.predicting.column_match import Status
from bayesgui.workflow.predicting.issued import IssuedList, IssuedNotice, RowMatch, match_rows
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import Places, SupportList


class ListChange(IntEnum):
    NEW = 0
    STILL_ON = 1
    CAME_OFF = 2


@dataclass(frozen=True, eq=False)
class ChangedColumn:
    name: str
    differs: Flags
    """For each of today's rows."""
    now: Column
    earlier: Column | None
    """In today's order. None for a column that the earlier export lacked."""


@dataclass(frozen=True, eq=False)
class Changes:
    """Arrays are by today's rows, with NaN where either list has no prediction for one."""

    predictions: Predictions
    issued: IssuedList
    match: RowMatch
    unnamed: frozenset[str] = frozenset()
    """Columns whose changes are not to be told."""

    @cached_property
    def earlier_chances(self) -> Floats | None:
        """Of the result to catch."""
        if self.issued.chances is None:
            return None
        return look_up(self.issued.chances @ self.predictions.model.outcome.in_focus, self.match.rows, np.nan)

    @cached_property
    def earlier_expected(self) -> Floats | None:
        return None if self.issued.expected is None else look_up(self.issued.expected, self.match.rows, np.nan)

    @property
    def goes_by_expected(self) -> bool:
        """Otherwise, moves are in the chance of the result to catch."""
        return self.earlier_expected is not None and self.predictions.leading_estimates is not None

    @property
    def before(self) -> Floats:
        readings = self.earlier_expected if self.goes_by_expected else self.earlier_chances
        assert readings is not None
        return readings

    @cached_property
    def now(self) -> Floats:
        predictions = self.predictions
        estimates = self.predictions.estimates
        if estimates and self.goes_by_expected:
            readings = estimates.scale.nearest(estimates.expected)  # As the earlier ones were exported.
        else:
            readings = predictions.chances @ predictions.model.outcome.in_focus
        return np.where(predictions.too_little, np.nan, readings)

    @cached_property
    def moves(self) -> Floats:
        """Rounded, since an export has only six decimals."""
        return (self.now - self.before).round(5)

    @cached_property
    def by_size_of_move(self) -> Ints:
        return np.argsort(-np.abs(self.moves), kind="stable")

    @cached_property
    def gone(self) -> Ints:
        """The earlier export's rows that were matched to none of today's."""
        return np.setdiff1d(np.arange(len(self.issued.table)), self.match.rows)

    @property
    def earlier_places(self) -> Places | None:
        """The size of the earlier list, if it held the likeliest rows. A new list starts from that."""
        was_listed = self.issued.listed
        outcome = self.predictions.model.outcome
        if was_listed is None or not was_listed.any() or self.issued.chances is None or not outcome.catch:
            return None
        chances = np.nan_to_num(self.issued.chances @ outcome.is_caught)
        held_the_likeliest = chances[was_listed].max() == chances.max()
        return Places(int(was_listed.sum())) if held_the_likeliest else None

    def list_changes(self, support: SupportList) -> Ints:
        """A ListChange, or BLANK."""
        return list_changes_from(self.were_on(self.issued.listed), support, self.predictions.too_little)

    def were_on(self, earlier_list: Flags | None) -> Flags:
        """For each of today's rows. The list goes by the earlier export's."""
        if earlier_list is None:
            return np.zeros(len(self.predictions), dtype=bool)
        return look_up(earlier_list, self.match.rows, False)

    @cached_property
    def changed_columns(self) -> tuple[ChangedColumn, ...]:
        """Of those that the model or its steps read, the strongest first."""
        matched = self.predictions.matched
        is_matched = self.match.rows != BLANK
        strength = {name: place for place, name in enumerate(self.predictions.model.strongest)}
        changed = []
        for column in sorted(matched.columns, key=lambda column: strength.get(column.name, len(strength))):
            now = matched.table.find(column.found or column.name)
            if now is None or column.status is Status.WITHOUT or now.name in self.unnamed:
                continue
            earlier = self.issued.table.find(now.name)
            if earlier is None:
                changed.append(ChangedColumn(now.name, is_matched & ~now.blank, now, None))
            else:
                earlier = earlier.take(self.match.rows)
                changed.append(ChangedColumn(now.name, is_matched & _differ(now, earlier), now, earlier))
        return tuple(changed)

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.match.notices, *self._gone_from_the_list())

    def _gone_from_the_list(self) -> Iterator[Notice]:
        table = self.issued.table
        was_listed = self.issued.listed
        if was_listed is None:
            text = f"{table.name} had no support list, so everyone on today's counts as new."
            yield Notice(text, kind=IssuedNotice.NO_EARLIER_LIST)
        elif was_listed[self.gone].any():
            rows = self.gone[was_listed[self.gone]]
            labels = [column for column in table.columns if column.identifies][:2]
            names = [" ".join(column.texts[row] for column in labels) for row in rows.tolist()]
            text = f"These were on the list in {table.name}, but have no match in this file: {listed(names, most=5)}."
            numbers = tuple(table.row_numbers[rows].tolist())
            yield Notice(text, urgent=True, kind=IssuedNotice.ROWS_GONE, rows=numbers)


def list_changes_from(was_on: Flags, support: SupportList, cannot_tell: Flags) -> Ints:
    """A listed pupil who can no longer be judged is not known to have come off."""
    stays = was_on & (support.marked | cannot_tell)
    kinds = [ListChange.STILL_ON, ListChange.NEW, ListChange.CAME_OFF]
    return np.select([stays, support.marked, was_on], kinds, BLANK)


def changes_since(predictions: Predictions, issued: IssuedList) -> Changes:
    changes = Changes(predictions, issued, match_rows(predictions.matched.table, issued.table))
    _ = changes.by_size_of_move, changes.changed_columns  # Now, so that the window's thread need not.
    return changes


def _differ(now: Column, earlier: Column) -> Flags:
    """A value that is only shown otherwise, as 91.0% for 91%, is no change. Nor is one that shows the same."""
    keys, earlier_keys = shared_keys([[now], [earlier]])
    are_blank = now.blank & earlier.blank
    may_differ = (keys.of_row != earlier_keys.of_row) | are_blank
    differs: Flags = may_differ & (now.texts != earlier.texts)
    return differs

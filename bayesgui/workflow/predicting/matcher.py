"""Finds each of a model's columns in a new table, or has the model's steps work it out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.steps import Replay, inputs_needed, replay_steps
from bayesgui.prepare.steps.lineage import new_names
from bayesgui.tables.build import category_column
from bayesgui.tables.column import Column
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status, checked
from bayesgui.workflow.predicting.match_choices import MatchChoices, source_label, table_in
from bayesgui.workflow.predicting.unmarked import not_marked_yet


class Matcher:
    def __init__(self, preparation: Preparation, table: Table, choices: MatchChoices) -> None:
        self.table = table
        self._steps = preparation.steps
        self._outcome = preparation.outcome
        self._choices = choices
        self._unspaced = {_unspaced(column.name): column for column in reversed(table.columns)}
        names = [coding.name for coding in (*preparation.codings, *self._outcome.parts)]
        self._names = dict.fromkeys([*names, *inputs_needed(table, self._steps, names), *choices.answers])
        self._from_steps = {name for step in self._steps for name in new_names(step)}
        self.tables_read: dict[str, Table] = {}
        self._step_inputs = self._checked_step_inputs(preparation.step_inputs)
        self.renamed = self._under_the_models_names()

    def located(self, name: str) -> ColumnMatch:
        if self._choices.of(name).without:
            return ColumnMatch(name, Status.WITHOUT, f"{name} is left out, as you chose.")
        column = self._find(name)
        if column is None:
            return ColumnMatch(name, Status.MISSING, f"{self.table.name} has no column called '{name}'.")
        twin = self._twin_of(name, column)
        if twin is not None:
            remark = (
                f"{self.table.name} has two columns called {name}; the second is shown as '{twin.name}'. "
                "Say which the model should read."
            )
            return ColumnMatch(name, Status.TWICE, remark)
        return ColumnMatch(name, Status.FINE, found=column.name)

    def step_input(self, name: str) -> ColumnMatch:
        """Only its scale is judged. What its blanks and words mean is up to the step."""
        located = self.located(name)
        match = self._step_inputs.get(spelling_key(name))
        if match is None or located.status is not Status.FINE:
            return located
        if match.status is Status.OTHER_SCALE:
            return replace(match, found=located.found, column=None, coded=None)
        answer = self._choices.of(name)
        if match.status is Status.FINE or answer.converts or answer.accepted:
            return replace(located, remark=match.remark)
        return located

    def attribute(self, coding: Coding, replay: Replay | None, is_from_steps: bool) -> ColumnMatch:
        located = self.located(coding.name)
        answer = self._choices.of(coding.name)
        steps_can_give = coding.name in self._from_steps
        if answer.without or (located.status.stops and not is_from_steps):
            return replace(located, steps_can_give=steps_can_give)
        table = replay.table if replay else self.renamed
        column = table.find(coding.name)
        if column is None and replay is not None:
            # A spread gives no column for a term that has not come yet.
            remark = f"This year's files have no rows for {coding.name}."
            return ColumnMatch(coding.name, Status.MISSING, remark, steps_can_give=True)
        if column is None or (is_from_steps and replay is None):
            return ColumnMatch(coding.name, Status.WAITING, steps_can_give=True)
        if not is_from_steps and spelling_key(coding.name) in self._step_inputs:
            column = self._find(coding.name) or column  # As it was typed, or it would be converted twice.
        match = checked(coding, column, answer, located.found or "")
        return replace(match, found=None if is_from_steps else located.found, steps_can_give=steps_can_give)

    def spare(self, coding: Coding, replay: Replay | None) -> ColumnMatch | None:
        """A column that may stand in for a needed one. It is read if it is there and sound, and never asked for."""
        match = self.attribute(coding, replay, coding.name in self._from_steps)
        if match.status.stops or not match.coded:
            return None
        return match

    def replayed(self, wanted: Sequence[str]) -> Replay | None:
        """Nothing runs while a column is missing."""
        if not self._has_inputs(wanted):
            return None
        return replay_steps(self.renamed, self._steps, wanted, self._read)

    def with_outcome(self, replay: Replay, wanted: Sequence[str]) -> Replay:
        """Steps that make only the outcome run apart: their gaps and failures are no reason to doubt a prediction."""
        parts = [part.name for part in self._outcome.parts]
        with suppress(Problem):
            if any(replay.table.find(name) is None for name in parts):
                return self.replayed([*wanted, *parts]) or replay
        return replay

    def shown(self, replay: Replay) -> Table:
        if replay.table.row_numbers is not self.table.row_numbers:  # A step has made other rows of them.
            return replay.table
        return self.table.with_columns(one for one in replay.table.columns if self.renamed.find(one.name) is None)

    def _checked_step_inputs(self, codings: Sequence[Coding]) -> dict[str, ColumnMatch]:
        """Steps are given these as the model reads them, on the scale of training."""
        matches = {}
        for coding in codings:
            column = self._find(coding.name)
            if column is not None and column.kind == "number":
                matches[spelling_key(coding.name)] = checked(coding, column, self._choices.of(coding.name), column.name)
        return matches

    def _twin_of(self, name: str, column: Column) -> Column | None:
        """The reader calls the second of two alike headings `Mark (2)`. One that is empty or a copy leaves no doubt."""
        answer = self._choices.of(name)
        twin = self.table.find(f"{column.name} (2)")
        if twin is None or answer.column or answer.accepted or self._is_known(twin.name):
            return None
        if twin.blank.all() or np.array_equal(twin.texts, column.texts):
            return None
        return twin

    def _is_known(self, name: str) -> bool:
        return _unspaced(name) in map(_unspaced, self._names)

    def _has_inputs(self, names: Sequence[str]) -> bool:
        return all(self.renamed.find(name) is not None for name in inputs_needed(self.renamed, self._steps, names))

    def _read(self, source: Source) -> Table:
        label = source_label(source)
        if label not in self._choices.sources:
            raise Problem(f"It needs the table '{label}'.", "Say which file holds that table now.")
        self.tables_read[label] = table_in(self._choices.sources[label], source)
        return self.tables_read[label]

    def _find(self, name: str) -> Column | None:
        wanted = self._choices.of(name).column or name
        found = self.table.find(wanted)
        if found is None:
            return self._unspaced.get(_unspaced(wanted))
        return found

    def _under_the_models_names(self) -> Table:
        """A column that the user goes without is there, but blank, so that steps can still run."""
        found = {name: self._as_answered(name) for name in self._names}
        named = [_called(column, name) for name, column in found.items() if column is not None]
        taken = set(map(spelling_key, found))
        others = [column for column in self.table.columns if spelling_key(column.name) not in taken]
        return replace(self.table, columns=(*others, *named))

    def _as_answered(self, name: str) -> Column | None:
        answer = self._choices.of(name)
        if answer.without:
            blank = category_column(name, np.full(len(self.table), BLANK), ())
            return replace(blank, unknown_rows=blank.blank)
        step_input = self._step_inputs.get(spelling_key(name))
        column = step_input.column if step_input else self._find(name)
        if column is not None and answer.not_yet:
            return not_marked_yet(column)
        return column


def _unspaced(name: str) -> str:
    return spelling_key(name).replace(" ", "")


def _called(column: Column, name: str) -> Column:
    return column if column.name == name else replace(column, name=name)

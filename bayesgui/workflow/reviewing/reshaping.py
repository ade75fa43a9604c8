"""Results with several rows for each pupil, made into one row each."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from bayesgui.basics.languages import words
from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import LookUp, Spread, Step, replay_steps, run_steps
from bayesgui.prepare.steps.grouping import groups_of
from bayesgui.prepare.vocabulary import is_forecast, is_target
from bayesgui.tables.cells.topics import subject_of
from bayesgui.tables.column import Column
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table

_SHARE_OF_SUBJECTS = 0.5
_ROWS_THAT_STAND_ALONE = 0.9
"""A few resits may repeat a pupil and subject. A file in which most do is a log of the terms, and no results."""


def reshaped(results: Table, steps: Sequence[Step], needed: Sequence[str], export: Table) -> Table:
    """By the steps that made the `needed` columns in training. Failing that, as exam boards' files ask: by subject."""
    on_its_own_sheet: list[Step] = [step for step in steps if not isinstance(step, LookUp)]
    ways = [(on_its_own_sheet, list(needed))]
    for step in steps:
        if isinstance(step, LookUp):
            ways.append((list(step.steps), [there for there, here in step.columns if here in needed]))
    for own_steps, names in ways:
        with suppress(Problem):
            table = replay_steps(results, own_steps, names, no_other_table).table
            if names and all(table.find(name) is not None for name in names):
                return table
    spread = _spread_by_subject(results, export)
    if spread is None:
        return results
    return run_steps(results, [spread], no_other_table).table


def no_other_table(source: Source) -> Table:
    raise Problem(f"The results also need {source.path}.", "Put the results in a column of their own.")


def _spread_by_subject(results: Table, export: Table) -> Spread | None:
    """Not where the export itself has a row for each pupil and subject."""
    key = next((column for column in results.columns if column.is_id), None)
    subjects = next(filter(_holds_subjects, results.columns), None)
    if key is None or subjects is None or export.find(subjects.name) is not None:
        return None
    if groups_of([key, subjects]).count < _ROWS_THAT_STAND_ALONE * len(results):
        return None
    others = [column.name for column in results.columns if not column.identifies and column is not subjects]
    values = [name for name in others if not is_target(name) and not is_forecast(name)]
    if len(values) > 1:
        values = [name for name in values if words("mark", "result").found_in(name)]
    if len(values) != 1:
        return None
    return Spread((key.name,), (subjects.name,), (values[0],))


def _holds_subjects(column: Column) -> bool:
    if column.kind != "category" or column.identifies or not column.values:
        return False
    return bool(np.mean([subject_of(value) != "" for value in column.values]) >= _SHARE_OF_SUBJECTS)

"""The look-up step: bring columns from another table by key. It never adds or removes a row."""

from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.steps.definitions import LookUp, Summarise
from bayesgui.prepare.steps.keys import Keys, examples, shared_keys
from bayesgui.prepare.steps.made import renamed
from bayesgui.prepare.steps.result import Gap, StepResult
from bayesgui.prepare.steps.sources import source_name
from bayesgui.tables.build import number_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_ROWS_TO_JUDGE = 5
"""With fewer, finding none of them may be chance and not the wrong file."""


def look_up_columns(table: Table, step: LookUp, other: Table) -> StepResult:
    if not step.keys or not step.columns:
        raise Problem("It needs a column to match on and a column to bring in.", "Choose at least one of each.")
    here, there = [table[name] for name, _ in step.keys], [other[name] for _, name in step.keys]
    mine, theirs = shared_keys([here, there])
    chosen = theirs.last_rows() if step.repeated == "last" else theirs.first_rows()
    found = look_up(chosen != BLANK, mine.of_row, False)
    keyless = mine.of_row == BLANK
    unmatched = ~found & ~keyless
    if not found.any() and unmatched.sum() >= _ROWS_TO_JUDGE:
        raise _nothing_matches(step, here, there, mine, theirs)
    repeats = look_up(theirs.sizes > 1, mine.of_row, False)
    zeroed = _zeroed(step)
    columns, unsure = [], np.zeros(theirs.count, dtype=bool)
    for name, new_name in each(step.columns):
        differing = _differing(other[name], theirs, chosen) > 0
        unsure |= differing
        column = other[name].take(mine.spread(np.where(differing & (step.repeated == "blank"), BLANK, chosen)))
        if spelling_key(name) in zeroed and unmatched.any():
            column = number_column(name, np.where(unmatched, 0, column.numbers), column.unit)
        columns.append(renamed(column, new_name))
    report = _Report(step, here, mine, all_zeroed=all(spelling_key(name) in zeroed for name, _ in step.columns))
    report.matched(found, unused=int(np.sum((theirs.sizes > 0) & (mine.sizes == 0))))
    report.unmatched(unmatched, keyless)
    report.repeated(repeats, look_up(unsure, mine.of_row, False))
    return StepResult(table.with_columns(columns), step, tuple(report.notices), tuple(report.gaps))


def _zeroed(step: LookUp) -> set[str]:
    summaries = [summary for inner in step.steps if isinstance(inner, Summarise) for summary in inner.summaries]
    adding = (summary for summary in summaries if summary.figure in ("count", "distinct", "sum"))
    return {spelling_key(summary.name) for summary in adding} if step.zero_for_none else set()


def _differing(column: Column, keys: Keys, chosen: Ints) -> Ints:
    """For each key, how many of its rows disagree with the chosen one."""
    return keys.among(column.codes != column.codes[keys.spread(chosen)]).sizes


def _nothing_matches(step: LookUp, here: list[Column], there: list[Column], mine: Keys, theirs: Keys) -> Problem:
    ours, others = examples(here, mine, mine.of_row != BLANK), examples(there, theirs, theirs.of_row != BLANK)
    return Problem(
        f"No {listed(column.name for column in here)} was found in {source_name(step.source)}.",
        f"This table has {ours}; that one has {others or 'only blanks'}. Check the file and the columns to match.",
    )


class _Report:
    def __init__(self, step: LookUp, columns: Sequence[Column], keys: Keys, *, all_zeroed: bool) -> None:
        self._step, self._columns, self._keys, self._all_zeroed = step, columns, keys, all_zeroed
        self._source, self._key = source_name(step.source), listed(column.name for column in columns)
        self.notices: list[Notice] = []
        self.gaps: list[Gap] = []

    def matched(self, rows: Flags, unused: int) -> None:
        text = f"Matched {rows.sum():,} of {counted(len(rows), 'row')}."
        self.notices.append(
            Notice(text + (f" {self._source} has {unused:,} more that no row here uses." if unused else ""))
        )

    def unmatched(self, rows: Flags, keyless: Flags) -> None:
        if rows.any():
            zeros = any(spelling_key(name) in _zeroed(self._step) for name, _ in self._step.columns)
            effect = "Counts and totals are 0 there" if zeros else "The new columns are blank there"
            text = f"{self._source} has no match for {self._some(rows)}. {effect}."
            self.notices.append(Notice(text, urgent=bool(rows.mean() > 0.5)))
        if not self._all_zeroed:
            self.gaps.append(Gap(rows, f"{self._source} has no row with this {self._key}"))
        if keyless.any():
            self.notices.append(Notice(f"{counted(keyless.sum(), 'row')} with no {self._key} could not be looked up."))
            self.gaps.append(Gap(keyless, f"No {self._key} to look up in {self._source}"))

    def repeated(self, rows: Flags, unsure: Flags) -> None:
        if (agreed := rows & ~unsure).any():
            self.notices.append(Notice(f"{self._source} has several matches for {self._some(agreed)}, and they agree."))
        if not unsure.any():
            return
        text = f"{self._source} has several matches for {self._some(unsure)}, and they disagree."
        if self._step.repeated != "blank":
            self.notices.append(Notice(f"{text} The {self._step.repeated} was used."))
            return
        advice = "Those cells are blank: summarise that table, match on another column too, or take its first or last."
        self.notices.append(Notice(f"{text} {advice}", urgent=True))
        self.gaps.append(Gap(unsure, f"{self._source} has rows with this {self._key} that disagree"))

    def _some(self, rows: Flags) -> str:
        return f"{counted(rows.sum(), 'row')} ({self._key} {examples(self._columns, self._keys, rows)})"

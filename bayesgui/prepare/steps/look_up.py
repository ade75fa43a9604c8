"""The look-up step: bring columns from another table by key. It never adds or removes a row."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.steps.columns import renamed
from bayesgui.prepare.steps.definitions import LookUp, Summarise
from bayesgui.prepare.steps.join import Join
from bayesgui.prepare.steps.keys import Keys, examples, shared_keys
from bayesgui.prepare.steps.result import Gap, StepNotice, StepResult, numbers_of_rows
from bayesgui.prepare.steps.sources import source_name
from bayesgui.tables.build import number_column
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_ROWS_TO_JUDGE = 5
"""With fewer, finding none of them may be chance and not the wrong file."""
_MOST_ROWS = 0.5


def look_up_columns(table: Table, step: LookUp, other: Table) -> StepResult:
    here = [table[name] for name, _ in step.keys]
    there = [other[name] for _, name in step.keys]
    mine, theirs = shared_keys([here, there])
    join = Join(mine.of_row, theirs.of_row, step.repeated)
    keyless = mine.of_row == BLANK
    unmatched = ~join.is_found & ~keyless
    if not join.is_found.any() and unmatched.sum() >= _ROWS_TO_JUDGE:
        raise _nothing_matches(step, here, there, mine, theirs)
    zeroed = _zeroed(step)
    columns = []
    disagreeing = np.zeros(len(table), dtype=bool)
    for name, new_name in each(step.columns):
        rows, disagrees = join.rows_for(other[name])
        disagreeing |= disagrees
        column = other[name].take(rows)
        if spelling_key(name) in zeroed and unmatched.any():
            column = _with_zeros(column, unmatched)
        columns.append(renamed(column, new_name))
    report = _LookUpReport(table, step, here, mine)
    report.matched(join.is_found, join.unused_keys)
    report.unmatched(unmatched)
    report.keyless(keyless)
    report.agreeing(join.is_repeated & ~disagreeing)
    report.disagreeing(disagreeing)
    return StepResult(table.with_columns(columns), step, tuple(report.notices), tuple(report.gaps))


def _zeroed(step: LookUp) -> set[str]:
    """The columns in which no rows means 0."""
    if not step.zero_for_none:
        return set()
    summaries = [summary for inner in step.steps if isinstance(inner, Summarise) for summary in inner.summaries]
    return {spelling_key(summary.name) for summary in summaries if summary.figure in ("count", "distinct", "sum")}


def _with_zeros(column: Column, rows: Flags) -> Column:
    filled = number_column(column.name, np.where(rows, 0, column.numbers), column.unit)
    if column.unknown_rows is None:
        return filled
    return replace(filled, unknown_rows=column.unknown_rows & ~rows)


def _nothing_matches(step: LookUp, here: list[Column], there: list[Column], mine: Keys, theirs: Keys) -> Problem:
    ours = examples(here, mine, mine.of_row != BLANK)
    others = examples(there, theirs, theirs.of_row != BLANK)
    found = f"This table has {ours}; that one has {others}." if others else f"This table has {ours}; that one has none."
    return Problem(
        f"No {listed(column.name for column in here)} was found in {source_name(step.source)}.",
        f"{found} Check the file and the columns to match.",
    )


class _LookUpReport:
    def __init__(self, table: Table, step: LookUp, key_columns: Sequence[Column], keys: Keys) -> None:
        self._table = table
        self._step = step
        self._key_columns = key_columns
        self._keys = keys
        self._source = source_name(step.source)
        self._key = listed(column.name for column in key_columns)
        self.notices: list[Notice] = []
        self.gaps: list[Gap] = []

    def matched(self, rows: Flags, unused: int) -> None:
        text = f"Matched {rows.sum():,} of {counted(len(rows), 'row')}."
        if unused:
            text += f" It has {unused:,} more that no row here uses."
        self.notices.append(StepNotice.MATCHED.notice(text, source=self._source))

    def unmatched(self, rows: Flags) -> None:
        if not rows.any():
            return
        zeroed = _zeroed(self._step)
        are_zeroed = [spelling_key(name) in zeroed for name, _ in self._step.columns]
        effect = "Counts and totals are 0 there." if any(are_zeroed) else "The new columns are blank there."
        text = f"{self._source} has no match for {self._some(rows)}. {effect}"
        self._note(StepNotice.UNMATCHED, text, rows, urgent=bool(rows.mean() > _MOST_ROWS))
        if not all(are_zeroed):
            self.gaps.append(Gap(rows, f"{self._source} has no row with this {self._key}"))

    def keyless(self, rows: Flags) -> None:
        if rows.any():
            text = f"{counted(rows.sum(), 'row')} with no {self._key} could not be looked up in {self._source}."
            self._note(StepNotice.NOT_LOOKED_UP, text, rows)
            self.gaps.append(Gap(rows, f"No {self._key} to look up in {self._source}"))

    def agreeing(self, rows: Flags) -> None:
        if rows.any():
            text = f"{self._source} has several matches for {self._some(rows)}, and they agree."
            self._note(StepNotice.REPEATS_AGREE, text, rows)

    def disagreeing(self, rows: Flags) -> None:
        if not rows.any():
            return
        effects = {
            "first": "The first was used.",
            "last": "The last was used.",
            "blank": "Those cells are blank: spread or summarise that table, match on another column too, "
            "or take its first or last.",
        }
        text = f"{self._source} has several matches for {self._some(rows)}, and they disagree."
        is_blank = self._step.repeated == "blank"
        self._note(StepNotice.REPEATS_DISAGREE, f"{text} {effects[self._step.repeated]}", rows, urgent=is_blank)
        if is_blank:
            self.gaps.append(Gap(rows, f"{self._source} has rows with this {self._key} that disagree"))

    def _note(self, kind: StepNotice, text: str, rows: Flags, *, urgent: bool = False) -> None:
        columns = [name for _, name in self._step.columns]
        numbers = numbers_of_rows(self._table, rows)
        self.notices.append(kind.notice(text, columns=columns, rows=numbers, source=self._source, urgent=urgent))

    def _some(self, rows: Flags) -> str:
        return f"{counted(rows.sum(), 'row')} ({self._key} {examples(self._key_columns, self._keys, rows)})"

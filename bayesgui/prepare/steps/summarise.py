"""The summarise step: one row for each key, with figures about its rows."""

import msgspec
import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.prepare.steps.columns import (
    date_column,
    figure_column,
    graded,
    measured,
    renamed,
    unknown_in_any,
    unread_notices,
    with_unknown,
)
from bayesgui.prepare.steps.conditions import in_words, meeting
from bayesgui.prepare.steps.coverage import check_coverage, coverage_of
from bayesgui.prepare.steps.definitions import Summarise, Summary
from bayesgui.prepare.steps.grouping import RowGroups, group_log
from bayesgui.prepare.steps.keys import keys_of
from bayesgui.prepare.steps.result import StepNotice, StepResult
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table


def summarise(log: Table, step: Summarise, counting: Flags | None = None) -> StepResult:
    grouped = group_log(log, step.keys, counting)
    notices = list(grouped.notices)
    if step.covered:
        notices += check_coverage(log, grouped.groups, step)
    else:
        step = msgspec.structs.replace(step, covered=coverage_of(log, grouped.groups, step))
    figures = Figures(log, grouped.groups, release_1_rules=step.release_1_rules)
    columns = [figures.column(summary) for summary in each(step.summaries)]
    has_rows = grouped.groups.sizes > 0
    if not has_rows.all():
        rows = np.where(has_rows, np.arange(len(has_rows)), BLANK)
        columns = [column.take(rows) for column in columns]
    for summary in step.summaries:
        notices += figures.notices(summary)
    return StepResult(grouped.table.with_columns(columns), step, tuple(dict.fromkeys(notices)), grouped.gaps)


class Figures:
    """Works out summaries of one log."""

    def __init__(self, log: Table, groups: RowGroups, *, release_1_rules: bool = False) -> None:
        self._log = log
        self._groups = groups
        self._release_1_rules = release_1_rules

    def column(self, summary: Summary) -> Column:
        if summary.figure == "share":
            return self._share(summary)
        groups = self._groups.among(self._meeting(summary)) if summary.where else self._groups
        if summary.figure == "count":
            return figure_column(summary.name, groups.sizes.astype(np.float64))
        if not summary.column:
            raise Problem(f"'{summary.name}' does not say which column to use.", "Choose one.")
        column = self._log[summary.column]
        if summary.figure == "distinct":
            return figure_column(summary.name, _different_values(groups, column))
        if summary.figure == "sum":
            figure = _total(summary.name, groups, measured(self._valued(column), "number"))
        elif summary.figure == "mean":
            figure = _average(summary.name, groups, measured(self._valued(column)))
        else:
            figure = renamed(column.take(self._chosen_rows(groups, summary)), summary.name)
        return with_unknown(figure, _without_a_record(groups, [column]))

    def notices(self, summary: Summary) -> list[Notice]:
        notices: list[Notice] = []
        if summary.figure in ("sum", "mean"):
            notices += unread_notices(self._valued(self._log[summary.column]))
        # A word spelt differently this year would otherwise pass for a count of zero.
        if summary.where and not self._meeting(summary).any():
            text = f"{summary.name}: there is no row where {in_words(summary.where)}."
            notices.append(StepNotice.NEVER_MET.notice(text, columns=[summary.name], urgent=True))
        return notices

    def _valued(self, column: Column) -> Column:
        return column if self._release_1_rules else graded(column)

    def _meeting(self, summary: Summary) -> Flags:
        return meeting(self._log, summary.where, release_1_rules=self._release_1_rules)

    def _share(self, summary: Summary) -> Column:
        """Out of the rows where it is known."""
        if not summary.where:
            raise Problem(f"'{summary.name}' does not say which rows to find the share of.", "Give it a condition.")
        groups = self._groups
        for condition in summary.where:
            column = self._log[condition.column]
            if condition.test in ("is", "is not", "contains") and column.is_measured:
                # Among marks, `abs` has no number but can be asked about.
                groups = groups.among((column.cell_texts != "")[column.cells])
            elif condition.test in ("is", "is not", "contains"):
                groups = groups.among(~column.blank)
            elif condition.test not in ("blank", "not blank"):
                groups = groups.among(~self._valued(column).blank)
        shares = groups.of(self._meeting(summary).astype(np.float64)).mean().to_numpy()
        tested = [self._log[condition.column] for condition in summary.where]
        return with_unknown(figure_column(summary.name, 100 * shares, "%"), _without_a_record(self._groups, tested))

    def _chosen_rows(self, groups: RowGroups, summary: Summary) -> Ints:
        """Each key's row with the lowest, highest or latest value; the last of any that tie."""
        column = self._valued(self._log[summary.column])
        chosen = self._best_rows(groups.among(~column.blank), summary)
        if self._release_1_rules:
            return chosen
        # With no value at all, a code such as `abs` says why.
        has_code = column.blank & (column.cell_texts != "")[column.cells]
        return np.where(chosen == BLANK, groups.among(has_code).last_rows(), chosen)

    def _best_rows(self, groups: RowGroups, summary: Summary) -> Ints:
        name = summary.order if summary.figure == "latest" else summary.column
        if not name:
            return groups.last_rows()
        order = self._valued(self._log[name])
        if not order.ordered:
            order = measured(order)
        ranks = order.codes
        if summary.figure == "min":
            ranks = np.where(order.blank, BLANK, order.distinct - order.codes)
        best_ranks = groups.of(ranks).transform("max").to_numpy()
        return groups.among(ranks == best_ranks).last_rows()


def _different_values(groups: RowGroups, column: Column) -> Floats:
    values = keys_of([column]).of_row
    counts: Floats = groups.among(values != BLANK).of(values).nunique().to_numpy(dtype=np.float64)
    return counts


def _total(name: str, groups: RowGroups, column: Column) -> Column:
    """No rows add up to 0, but rows that are all blank add up to blank."""
    totals = groups.of(column.numbers).sum(min_count=1).to_numpy()
    return figure_column(name, np.where(groups.sizes == 0, 0, totals), column.unit)


def _average(name: str, groups: RowGroups, column: Column) -> Column:
    means = groups.of(column.numbers).mean().to_numpy()
    if column.kind == "date":
        return date_column(name, means)
    return figure_column(name, means, column.unit)


def _without_a_record(groups: RowGroups, columns: list[Column]) -> Flags:
    """The keys that have no row, or only rows of which nothing is known."""
    unknown = unknown_in_any(columns)
    recorded = groups if unknown is None else groups.among(~unknown)
    return np.equal(recorded.sizes, 0)

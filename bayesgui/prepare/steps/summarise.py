"""The summarise step: one row for each key, with figures about its rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, ratio
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.steps.conditions import in_words, meeting
from bayesgui.prepare.steps.definitions import Figure, Summarise, Summary
from bayesgui.prepare.steps.keys import Keys, keys_of, paired
from bayesgui.prepare.steps.made import date_column, figure_column, measured, renamed, unread_notices
from bayesgui.prepare.steps.result import Gap, StepResult
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

FIGURES: dict[Figure, str] = {
    "count": "Number of rows",
    "sum": "Total",
    "mean": "Average",
    "min": "Lowest",
    "max": "Highest",
    "share": "Share of rows",
    "latest": "Latest",
    "distinct": "Number of different",
}


@dataclass(frozen=True, eq=False)
class Groups:
    table: Table
    """The key columns, with a row for each key, in the order they first appear."""
    keys: Keys
    """For each row of the log that counts, its row in `table`."""
    notices: tuple[Notice, ...]
    gaps: tuple[Gap, ...]


def group(log: Table, names: Sequence[str], counting: Flags | None = None) -> Groups:
    """In a replay only the `counting` rows go into the figures, yet every key gets a row, and so does "no key"."""
    if not names:
        raise Problem("It does not say what each new row stands for.", "Choose a column, such as the pupil's ID.")
    columns = [log[name] for name in names]
    keys, said = keys_of(columns), listed(column.name for column in columns)
    keyless = keys.of_row == BLANK
    if keyless.all():
        raise Problem(f"No row has a value for {said}.", "Choose another column.")
    first = keys.first_rows()
    rows = np.sort(first[first != BLANK])
    places = np.full(keys.count, BLANK)
    places[keys.of_row[rows]] = np.arange(len(rows))
    notices = [Notice(f"{counted(len(log) - keyless.sum(), 'row')} became {len(rows):,}, one for each {said}.")]
    if keyless.any():
        notices.append(Notice(f"{counted(keyless.sum(), 'row')} with no {said} went into no figure.", urgent=True))
    if counting is not None:
        rows = np.append(rows, np.flatnonzero(keyless)[:1])
    keys = Keys(keys.spread(places), len(rows))
    keys = keys if counting is None else keys.among(counting)
    gaps = (
        Gap(keyless[rows], f"This stands for {counted(keyless.sum(), 'row')} with no {said}"),
        Gap((keys.sizes == 0) & ~keyless[rows], "None of its rows passed the filter"),
    )
    table = replace(
        log, columns=_with_label([column.take(rows) for column in columns]), row_numbers=log.row_numbers[rows]
    )
    return Groups(table, keys, tuple(notices), gaps)


def _with_label(keys: list[Column]) -> tuple[Column, ...]:
    """Names that repeat down a log can pass for categories. Now they name the rows, and no model may keep them."""
    naming = max(keys, key=lambda key: (key.is_id, key.kind != "date", key.distinct))
    return tuple(replace(key, identifies=True, is_id=True) if key is naming else key for key in keys)


def summarise(log: Table, step: Summarise, counting: Flags | None = None) -> StepResult:
    groups = group(log, step.keys, counting)
    rowless = groups.gaps[0].rows | groups.gaps[1].rows
    columns = [summary_column(log, groups.keys, summary) for summary in each(step.summaries)]
    if rowless.any():
        columns = [column.take(np.where(rowless, BLANK, np.arange(len(rowless)))) for column in columns]
    added = dict.fromkeys(summary.column for summary in step.summaries if summary.figure in ("sum", "mean"))
    notices = [notice for name in added for notice in unread_notices(log[name])]
    notices += [notice for summary in step.summaries for notice in _never_met(log, summary)]
    return StepResult(groups.table.with_columns(columns), step, (*groups.notices, *notices), groups.gaps)


def summary_column(log: Table, keys: Keys, summary: Summary) -> Column:
    if summary.figure == "share":
        return _share(log, keys, summary)
    keys = keys.among(meeting(log, summary.where)) if summary.where else keys
    if summary.figure == "count":
        return figure_column(summary.name, keys.sizes.astype(np.float64))
    if not summary.column:
        raise Problem(f"'{summary.name}' does not say which column to use.", "Choose one.")
    column = log[summary.column]
    if summary.figure == "distinct":
        return figure_column(summary.name, _distinct(keys, keys_of([column])))
    if summary.figure in ("sum", "mean"):
        return _added(keys, measured(column, "number" if summary.figure == "sum" else None), summary)
    return renamed(column.take(_chosen_rows(log, keys.among(~column.blank), summary)), summary.name)


def _share(log: Table, keys: Keys, summary: Summary) -> Column:
    """Out of the rows where it is known."""
    if not summary.where:
        raise Problem(f"'{summary.name}' does not say which rows to find the share of.", "Give it a condition.")
    for condition in summary.where:
        column = log[condition.column]
        if condition.test in ("is", "is not", "contains"):
            # Among marks, `abs` has no number but can be asked about.
            keys = keys.among((column.cell_texts != "")[column.cells] if column.is_measured else ~column.blank)
        elif condition.test not in ("blank", "not blank"):
            keys = keys.among(~column.blank)
    met = keys.among(meeting(log, summary.where))
    return figure_column(summary.name, 100 * ratio(met.sizes, keys.sizes, np.nan), "%")


def _distinct(keys: Keys, values: Keys) -> Floats:
    first = paired(keys, values).first_rows()
    return Keys(keys.of_row[first[first != BLANK]], keys.count).sizes.astype(np.float64)


def _added(keys: Keys, column: Column, summary: Summary) -> Column:
    """No rows add up to 0, but rows that are all blank add up to blank."""
    known = keys.among(~column.blank) if column.blank.any() else keys
    totals = np.bincount(known.of_row + 1, column.numbers, minlength=keys.count + 1)[1:]
    if summary.figure == "sum":
        return figure_column(summary.name, np.where(known.sizes < keys.sizes.clip(max=1), np.nan, totals), column.unit)
    means = ratio(totals, known.sizes, np.nan)
    return (
        date_column(summary.name, means) if column.kind == "date" else figure_column(summary.name, means, column.unit)
    )


def _chosen_rows(log: Table, keys: Keys, summary: Summary) -> Ints:
    """Each key's row with the lowest, highest or latest value; the last of any that tie."""
    name = summary.order if summary.figure == "latest" else summary.column
    if not name:
        return keys.last_rows()
    order = log[name] if log[name].ordered else measured(log[name])
    codes = np.where(order.blank, BLANK, order.distinct - order.codes) if summary.figure == "min" else order.codes
    return keys.among(codes == keys.spread(keys.highest(codes))).last_rows()


def _never_met(log: Table, summary: Summary) -> list[Notice]:
    """A word spelt differently this year would otherwise pass for a count of zero."""
    if not summary.where or meeting(log, summary.where).any():
        return []
    return [Notice(f"{summary.name}: there is no row where {in_words(summary.where)}.", urgent=True)]

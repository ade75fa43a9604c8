"""Which terms or months a log covers. They are known by their shape, in any language: most pupils have each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.progress import each
from bayesgui.basics.wording import listed, number, spelling_key
from bayesgui.prepare.steps.conditions import meeting
from bayesgui.prepare.steps.definitions import Coverage, PeriodNaming, Summarise, Summary
from bayesgui.prepare.steps.grouping import RowGroups
from bayesgui.prepare.steps.periods import FewerPeriods, Shortfall, periods_in_words
from bayesgui.prepare.steps.result import StepNotice
from bayesgui.prepare.steps.year_names import without_years
from bayesgui.tables.build import table_of
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind, typed_column
from bayesgui.tables.table import Table

_FEWEST_KEYS = 10
"""So that what a model remembers is shared by many pupils, and tells of none."""
_MOST_PERIODS = 60
_KEYS_TO_LEARN = 0.7
_KEYS_TO_COUNT = 0.3
"""A term that only a few teachers have filled in is not there yet."""
_ROWS_IN_PERIODS = 0.9
"""Optional subjects leave more rows than this outside the values that everyone has."""
_ROWS_IN_A_MONTH = 0.02
_ENOUGH_MONTHS = 0.75
_DAYS_OF_A_LOG = (28, 366)
"""One pupil's rows span more than a month, and no more than a year."""
_ROWS_TO_JUDGE_MONTHS = 30


@dataclass(frozen=True, eq=False)
class _Periods:
    names: tuple[str, ...]
    rows: RowGroups
    """The rows that count, grouped by their period."""


def coverage_of(log: Table, keys: RowGroups, step: Summarise) -> tuple[Coverage, ...]:
    if keys.count < _FEWEST_KEYS:
        return ()
    summarised = [summary.column for summary in step.summaries]
    others = {spelling_key(name) for name in (*step.keys, *summarised)}
    candidates = [column for column in log.columns if column.kind == "date" or spelling_key(column.name) not in others]
    found = (_covered(column, keys) for column in each(candidates) if not column.identifies and column.distinct > 1)
    return tuple(coverage for coverage in found if coverage)


def check_coverage(log: Table, keys: RowGroups, step: Summarise) -> list[Notice]:
    """Stops where a figure would be made from fewer periods than it was learned from."""
    notices = []
    shortfalls = []
    for learned in step.covered:
        column = log.find(learned.column)
        if column is None:
            continue
        if learned.naming == "months" and len(log) < _ROWS_TO_JUDGE_MONTHS:
            continue
        present = _present(column, keys, learned.naming, _KEYS_TO_COUNT)
        share_needed = _ENOUGH_MONTHS if learned.naming == "months" else 1
        if 0 < len(present) < share_needed * len(learned.periods):
            shortfalls.append(Shortfall(_affected(step, learned, learned.periods, present), learned, present))
        elif share_needed * len(present) > len(learned.periods):
            notices += _more_periods(step, learned, present)
    shortfalls = [shortfall for shortfall in shortfalls if shortfall.summaries]
    if shortfalls:
        raise FewerPeriods(min(shortfalls, key=lambda one: len(one.present) / len(one.learned.periods)))
    return notices


def _covered(column: Column, keys: RowGroups) -> Coverage | None:
    if column.kind == "date":
        months = _present(column, keys, "months", 0) if _is_a_years_log(column, keys) else ()
        return Coverage(column.name, months, "months") if len(months) > 1 else None
    if column.distinct > _MOST_PERIODS:
        return None
    has_years = bool(column.values) and all("" != without_years(value) != value for value in column.values)
    naming: PeriodNaming = "with years" if has_years else "values"
    common = _present(column, keys, naming, _KEYS_TO_LEARN)
    periods = _periods(column, keys, naming)
    rows_in_common = periods.rows.sizes[np.isin(periods.names, common)].sum()
    if len(common) < 2 or rows_in_common < _ROWS_IN_PERIODS * keys.sizes.sum():
        return None
    return Coverage(column.name, common, naming)


def _is_a_years_log(dates: Column, keys: RowGroups) -> bool:
    days = keys.of(dates.numbers)
    long_span = (days.max() - days.min()).quantile(0.9)
    return bool(_DAYS_OF_A_LOG[0] <= long_span <= _DAYS_OF_A_LOG[1])


def _present(column: Column, keys: RowGroups, naming: PeriodNaming, share_of_keys: float) -> tuple[str, ...]:
    periods = _periods(column, keys, naming)
    if naming == "months":
        is_present = periods.rows.sizes > _ROWS_IN_A_MONTH * periods.rows.sizes.sum()
    else:
        keys_with_it = periods.rows.of(keys.of_row).nunique().to_numpy()
        is_present = keys_with_it >= share_of_keys * np.count_nonzero(keys.sizes)
    return tuple(name for name, present in zip(periods.names, is_present, strict=True) if present)


def _periods(column: Column, keys: RowGroups, naming: PeriodNaming) -> _Periods:
    if naming == "months":
        column = as_kind(column, "date")
        labels = [str(day.month) for day in column.levels.astype("datetime64[D]").tolist()]
    elif column.is_measured:
        labels = [number(level) for level in column.levels.tolist()]
    elif naming == "with years":
        labels = [without_years(value) for value in column.values]
    else:
        labels = list(column.values)
    places = {name: place for place, name in enumerate(dict.fromkeys(labels))}
    of_row = look_up(np.array([places[label] for label in labels], dtype=np.intp), column.codes, BLANK)
    return _Periods(tuple(places), RowGroups(of_row, len(places)).among(keys.of_row != BLANK))


def _affected(step: Summarise, learned: Coverage, more: Sequence[str], fewer: Sequence[str]) -> tuple[str, ...]:
    """The figures that take in a period which is among `more` but not among `fewer`."""
    shared = set(map(spelling_key, fewer))
    differing = [period for period in more if spelling_key(period) not in shared]
    return tuple(summary.name for summary in step.summaries if _takes_in(summary, learned, differing))


def _takes_in(summary: Summary, learned: Coverage, periods: Sequence[str]) -> bool:
    limits = [one for one in summary.where if spelling_key(one.column) == spelling_key(learned.column)]
    if not limits or summary.figure == "share" or learned.naming == "months":
        return True
    return bool(meeting(table_of("", [typed_column(learned.column, periods)]), limits).any())


def _more_periods(step: Summarise, learned: Coverage, present: Sequence[str]) -> list[Notice]:
    names = _affected(step, learned, present, learned.periods)
    if not names:
        return []
    text = (
        f"The model learned {listed(names, most=4)} from {periods_in_words(learned, learned.periods)}, "
        f"but this file covers {periods_in_words(learned, present)}."
    )
    return [StepNotice.OTHER_PERIODS.notice(text, columns=names, urgent=True)]

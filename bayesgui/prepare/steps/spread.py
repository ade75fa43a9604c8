"""The spread step: a row for each pupil, subject and term becomes a column for each subject and term."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted, listed, spelling_key
from bayesgui.prepare.steps.columns import renamed
from bayesgui.prepare.steps.definitions import Spread
from bayesgui.prepare.steps.grouping import RowGroups, group_log, groups_of
from bayesgui.prepare.steps.join import Join
from bayesgui.prepare.steps.result import Gap, StepNotice, StepResult, numbers_of_rows
from bayesgui.prepare.steps.year_names import without_years
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

MOST_COLUMNS = 500
MOST_CELLS = 20_000_000


def spread(log: Table, step: Spread, counting: Flags | None = None) -> StepResult:
    """Once learned, it gives those of its columns that the log has rows for, and no others."""
    _check(log, step)
    grouped = group_log(log, step.keys, counting)
    pupils = grouped.groups
    headings, names = _headings([log[name] for name in step.across], pupils)
    join = _joined_cells(pupils, headings, step)
    columns = []
    disagreeing = np.zeros(pupils.count, dtype=bool)
    for value in each(step.values):
        rows, disagrees = join.rows_for(log[value])
        rows_by_heading = rows.reshape(headings.count, pupils.count)
        disagreeing |= disagrees.reshape(rows_by_heading.shape).any(axis=0)
        for name, its_rows in zip(names, rows_by_heading, strict=True):
            columns.append(renamed(log[value].take(its_rows), step.column_name(name, value)))
    if step.columns:
        wanted = set(map(spelling_key, step.columns))
        columns = [column for column in columns if spelling_key(column.name) in wanted]
    else:
        step = replace(step, columns=tuple(column.name for column in columns), kept=_alike_for_each(log, pupils, step))
    kept = [_first_known(log[name], pupils) for name in step.kept if log.find(name) is not None]
    table = grouped.table.with_columns([*kept, *columns])
    unplaced = (pupils.of_row != BLANK) & (headings.of_row == BLANK)
    notices = (*grouped.notices, *_unplaced(log, step, unplaced), *_disagreeing(table, step, disagreeing))
    gap = Gap(disagreeing & (step.repeated == "blank"), f"Its rows for one {listed(step.across)} disagree")
    return StepResult(table, step, notices, (*grouped.gaps, gap))


def _check(log: Table, step: Spread) -> None:
    if not step.across or not step.values:
        raise Problem("It needs a column to name the new ones and a column to fill them.", "Choose one of each.")
    parts = [spelling_key(name) for name in (*step.keys, *step.across, *step.values)]
    if len(set(parts)) < len(parts):
        raise Problem("It uses one column twice.", "Choose different columns for the rows, the headings and the cells.")
    for name in step.across:
        if log[name].is_id:
            raise Problem(f"'{name}' says who each row is, so it cannot name columns.", "Choose the subject or term.")


def _headings(across: Sequence[Column], pupils: RowGroups) -> tuple[RowGroups, list[str]]:
    """Each row's new column, and their names. The last part changes slowest, so that a term's columns are together."""
    combinations = groups_of(across).among(pupils.of_row != BLANK)
    if combinations.count > MOST_COLUMNS or combinations.count * pupils.count > MOST_CELLS:
        raise Problem(
            f"It would make {combinations.count:,} columns for {counted(pupils.count, 'row')}, which is too many.",
            "Name the columns by something with fewer values, or summarise the table.",
        )
    first_rows = combinations.first_rows()
    occurring = np.flatnonzero(first_rows != BLANK)
    if not len(occurring):
        raise Problem(f"No row has a value for {listed(column.name for column in across)}.", "Choose another column.")
    in_order = occurring[np.lexsort([_places(column)[first_rows[occurring]] for column in across])]
    names: dict[str, str] = {}
    heading_of_combination = np.full(combinations.count, BLANK)
    for combination in in_order.tolist():
        name = " ".join(_part_of_name(column, first_rows[combination]) for column in across)
        names.setdefault(spelling_key(name), name)
        heading_of_combination[combination] = list(names).index(spelling_key(name))
    return RowGroups(look_up(heading_of_combination, combinations.of_row, BLANK), len(names)), list(names.values())


def _places(column: Column) -> Ints:
    """For each row, its value's place in the column's own order, or else in the order of first appearance."""
    if column.ordered or column.is_measured:
        return column.codes
    return groups_of([column]).of_row


def _part_of_name(column: Column, row: int) -> str:
    """`Autumn 2025` is `Autumn`, so that next year's file gives the same columns, unless two terms would be one."""
    text = str(column.cell_texts[column.cells[row]])
    if column.is_measured:
        return text if column.kind == "date" else f"{column.name} {text}"
    timeless = {without_years(value) for value in column.values} - {""}
    value = column.values[column.codes[row]]
    return without_years(value) if len(timeless) == column.distinct else value


def _joined_cells(pupils: RowGroups, headings: RowGroups, step: Spread) -> Join:
    """Every cell of the new columns, column by column, joined to the row of the log that fills it."""
    is_placed = (pupils.of_row != BLANK) & (headings.of_row != BLANK)
    cell_of_row = np.where(is_placed, headings.of_row * pupils.count + pupils.of_row, BLANK)
    return Join(np.arange(headings.count * pupils.count), cell_of_row, step.repeated)


def _alike_for_each(log: Table, pupils: RowGroups, step: Spread) -> tuple[str, ...]:
    """The other columns that say one thing about each pupil, such as the name."""
    used = {spelling_key(name) for name in (*step.keys, *step.across, *step.values)}
    others = [column for column in log.columns if spelling_key(column.name) not in used]
    most_values = {one.name: pupils.among(~one.blank).of(one.codes).nunique().max() for one in each(others)}
    return tuple(name for name, most in most_values.items() if most == 1)


def _first_known(column: Column, pupils: RowGroups) -> Column:
    known = pupils.among(~column.blank).first_rows()
    return column.take(np.where(known == BLANK, pupils.first_rows(), known))


def _unplaced(log: Table, step: Spread, rows: Flags) -> list[Notice]:
    if not rows.any():
        return []
    text = f"{counted(rows.sum(), 'row')} with no {listed(step.across, 'or')} went into no column."
    return [StepNotice.NOT_SPREAD.notice(text, columns=step.across, rows=numbers_of_rows(log, rows), urgent=True)]


def _disagreeing(table: Table, step: Spread, rows: Flags) -> list[Notice]:
    if not rows.any():
        return []
    effects = {
        "first": "The first was used.",
        "last": "The last was used.",
        "blank": "Those cells are blank: name the columns by something more, or take the first or last.",
    }
    text = (
        f"Rows for the same {listed(step.across)} disagree in {counted(rows.sum(), 'case')}. {effects[step.repeated]}"
    )
    numbers = numbers_of_rows(table, rows)
    return [
        StepNotice.SPREAD_DISAGREES.notice(text, columns=step.values, rows=numbers, urgent=step.repeated == "blank")
    ]

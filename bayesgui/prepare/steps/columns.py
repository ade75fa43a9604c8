"""Reading columns as the steps need them, and building the columns that they add."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.steps.result import StepNotice
from bayesgui.tables.build import number_column, ranked
from bayesgui.tables.cells.blanks import is_code, is_code_among_numbers
from bayesgui.tables.cells.grades import grade_numbers, is_written_grade, plus_lowers, whole_grades
from bayesgui.tables.column import Column
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.kinds import Habits, as_kind, column_of
from bayesgui.tables.source import Kind

_MOST_GRADES = 200
_ABOVE_ANY_GRADE = 11
_DIGITS = 12
_DAYS = (-719_162, 2_932_896)
"""The years 1 to 9999."""


def measured(column: Column, kind: Kind | None = None) -> Column:
    """The column as numbers or dates. Without a `kind`, either will do."""
    if column.is_measured and kind in (None, column.kind):
        return column
    read = as_kind(column, kind or "number")
    if column.distinct and not read.distinct:
        if kind == "date":
            raise Problem(f"'{column.name}' does not hold dates.", "Choose a column of dates.")
        raise Problem(f"'{column.name}' does not hold numbers.", "Choose a column of numbers.")
    return read


def holds_grades(column: Column) -> bool:
    """Whether grades such as U or `4+` stand among its numbers. Among marks out of 100, a U is only a code."""
    if column.kind == "date" or column.distinct > _MOST_GRADES:
        return False
    texts = column.cell_texts.tolist()
    if not any(map(is_written_grade, texts)):
        return False
    numbers = grade_numbers(texts)
    if np.nanmax(numbers) == 0:
        # With no number beside it, a U may be the lowest of the letter grades.
        return all(is_written_grade(text) or is_code(text) for text in texts)
    return bool(np.nanmax(numbers) < _ABOVE_ANY_GRADE)


def graded(column: Column, *, whole: bool = False) -> Column:
    """A column of grades as numbers, with its cells as they were written. Any other column stays as it is."""
    if not holds_grades(column):
        return column
    texts = column.cell_texts
    numbers = whole_grades(texts) if whole else grade_numbers(texts)
    if plus_lowers(column.name, texts.tolist()):
        fine_steps = numbers - whole_grades(texts)
        numbers = whole_grades(texts) - fine_steps
    if column.is_measured:
        numbers = np.where(column.cell_codes == BLANK, numbers, look_up(column.levels, column.cell_codes, np.nan))
    levels, codes = ranked(numbers)
    return replace(column, kind="number", cell_codes=codes, levels=levels, values=(), ordered=False)


def unread_notices(column: Column) -> tuple[Notice, ...]:
    """Says which words were passed over in reading a column as numbers. The reader has told of a number's codes."""
    codes = as_kind(column, "number").blank_codes if column.kind != "date" else ()
    if column.is_measured:
        codes = tuple((text, count) for text, count in codes if not is_code_among_numbers(text))
    if not codes:
        return ()
    cells = counted(sum(count for _, count in codes), "cell")
    words = listed(f"'{text}'" for text, _ in codes)
    text = f"{column.name}: {cells} with no number ({words}) counted as blank."
    return (StepNotice.NOT_NUMBERS.notice(text, columns=[column.name]),)


def unknown_in_any(columns: Iterable[Column]) -> Flags | None:
    """The rows in which any of the columns is blank for want of a record."""
    unknown = [column.unknown_rows for column in columns if column.unknown_rows is not None]
    return reduce(np.logical_or, unknown) if unknown else None


def with_unknown(column: Column, rows: Flags | None) -> Column:
    """Its blanks in these rows are for want of a record, and all its other blanks are not."""
    unknown = None if rows is None else rows & column.blank
    if unknown is not None and not unknown.any():
        unknown = None
    return replace(column, unknown_rows=unknown, cell_texts=lambda: column.cell_texts)


def tidy(numbers: Floats) -> Floats:
    """Without the noise of binary arithmetic, so that 0.1 + 0.2 is 0.3 and equal ratios are equal."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(_DIGITS - 1 - np.floor(np.log10(np.abs(numbers))), 0, 22)
        rounded: Floats = np.where(np.abs(numbers) < 1e-11, numbers, np.rint(numbers * scale) / scale) + 0.0
    return rounded


def figure_column(name: str, numbers: Floats, unit: str = "") -> Column:
    return number_column(name, tidy(numbers), unit)


def date_column(name: str, days: Floats) -> Column:
    column = number_column(name, np.where((days >= _DAYS[0]) & (days <= _DAYS[1]), np.floor(days), np.nan))
    texts = np.datetime_as_string(column.levels.astype("datetime64[D]")).tolist()
    return replace(column, kind="date", cell_texts=np.array(["", *texts], dtype=object))


def read_column(name: str, cells: Ints, texts: Iterable[str], kind: Kind | None) -> Column:
    """Read as the same words in a spreadsheet would be. `cells` point into the texts, or are BLANK."""
    distinct = RawColumn.of([*texts, ""])
    return column_of(name, RawColumn(distinct.codes[cells], distinct.texts).take(slice(None)), kind, Habits())


def renamed(column: Column, name: str) -> Column:
    """Another table's ID (a teacher's, say) does not tell these rows apart."""
    return replace(column, name=name, is_id=False, cell_texts=lambda: column.cell_texts)

"""Reading columns as the steps need them, and making columns from their sums."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed
from bayesgui.tables.build import number_column
from bayesgui.tables.column import Column
from bayesgui.tables.grid import RawColumn
from bayesgui.tables.kinds import Habits, as_kind, column_of
from bayesgui.tables.source import Kind

_DIGITS = 12
_DAYS = (-719_162, 2_932_896)
"""The years 1 to 9999."""


def measured(column: Column, kind: Kind | None = None) -> Column:
    """The column as numbers or dates. Without a `kind`, either will do."""
    if column.is_measured and kind in (None, column.kind):
        return column
    read = as_kind(column, kind or "number")
    if column.distinct and not read.distinct:
        wanted = "dates" if kind == "date" else "numbers"
        raise Problem(f"'{column.name}' does not hold {wanted}.", f"Choose a column of {wanted}.")
    return read


def unread_notices(column: Column) -> tuple[Notice, ...]:
    """Says which words were passed over in reading a column of categories as numbers."""
    codes = () if column.is_measured else as_kind(column, "number").blank_codes
    if not codes:
        return ()
    cells, words = counted(sum(count for _, count in codes), "cell"), listed(f"'{text}'" for text, _ in codes)
    return (Notice(f"{column.name}: {cells} with no number ({words}) counted as blank."),)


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

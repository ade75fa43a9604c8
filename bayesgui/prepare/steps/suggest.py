"""First guesses for a new step, which the user then corrects."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, count

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.basics.progress import each
from bayesgui.prepare.steps.columns import graded
from bayesgui.prepare.steps.definitions import Condition, Figure, Rfm, Spread, Summarise, Summary
from bayesgui.prepare.steps.keys import keys_of, shared_keys
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_MOST_KEYS = 3
_COLUMNS_TRIED = 30
_MOST_HEADINGS = 60
_HEADINGS_TRIED = 8
_FEW_REPEATS = 0.02
"""Of the rows. A few may have been entered twice."""
_MOST_AVERAGES = 6
_FULL_ENOUGH = 0.3


def free_name(name: str, table: Table, tag: str = "") -> str:
    """`Mark`, or else `Mark (Spring)`, or else `Mark (2)`."""
    tagged = (f"{name} ({each})" for each in chain(filter(None, [tag]), count(2)))
    return next(free for free in chain([name], tagged) if table.find(free) is None)


def likely_keys(table: Table, other: Table) -> tuple[tuple[str, str], ...]:
    """The fewest shared headings that tell the other table's rows apart; else the columns that share most values."""
    shared = [column for column in other.columns if table.find(column.name)][:_COLUMNS_TRIED]
    shared.sort(key=lambda column: (not column.is_id, not column.identifies))
    choices = [[column] for column in shared] + [shared[:size] for size in range(2, _MOST_KEYS + 1)]
    if shared:
        best = next((columns for columns in each(choices) if not has_repeats(columns)), shared[:1])
        return tuple((table[column.name].name, column.name) for column in best)
    there = other[likely_key(other)]
    here = max(each(table.columns[:_COLUMNS_TRIED]), key=lambda column: _share_found(column, there))
    return ((here.name, there.name),)


def likely_key(table: Table) -> str:
    """What a log has many rows for."""
    columns = (column for column in table.columns if column.identifies and column.distinct < len(table))
    return next(columns, table.columns[0]).name


def has_repeats(columns: Sequence[Column]) -> bool:
    """Whether these columns fail to tell the rows apart."""
    keys = keys_of(columns).of_row
    known = keys[keys != BLANK]
    return not len(known) or len(np.unique(known)) < len(known)


@dataclass(frozen=True, eq=False)
class LogShapes:
    """The ways to make one row for each key."""

    log: Table
    spread: Spread
    summary: Summarise
    likeliest: Spread | None
    """The spread, where the log is plainly a table of marks written one under another."""


def log_shapes(table: Table, keys: Sequence[str]) -> LogShapes | None:
    """None unless it has many rows for each key, and not just a few entered twice."""
    columns = [table.find(key) for key in keys]
    key_columns = [column for column in columns if column is not None]
    if len(key_columns) < len(keys) or _share_repeated(key_columns) <= _FEW_REPEATS:
        return None
    spread = likely_spread(table, keys)
    is_plain = bool(spread.across and spread.values) and _fills_a_grid(table, spread)
    return LogShapes(table, spread, likely_summary(table, keys), spread if is_plain else None)


def _fills_a_grid(log: Table, spread: Spread) -> bool:
    across = [log[name] for name in spread.across]
    if any(column.kind == "date" for column in across) or not _holds_marks_or_grades(log[spread.values[0]]):
        return False
    cells = _distinct_keys([log[key] for key in spread.keys]) * _distinct_keys(across)
    return len(log) >= _FULL_ENOUGH * cells


def _holds_marks_or_grades(column: Column) -> bool:
    return _holds_marks(column) or column.ordered


def likely_spread(log: Table, keys: Sequence[str]) -> Spread:
    """Named by the fewest columns that tell a key's rows apart, and filled with the first mark that varies."""
    key_columns = [log[key] for key in keys]
    others = [column for column in log.columns if column not in key_columns and _varies_within(key_columns, column)]
    few_valued = [column for column in others if column.distinct <= _MOST_HEADINGS]
    # Marks also have few values, so words are tried first.
    few_valued.sort(key=_holds_marks)
    tried = few_valued[:_HEADINGS_TRIED]
    choices = [choice for size in range(1, _MOST_KEYS + 1) for choice in combinations(tried, size)]
    choices.sort(key=lambda choice: sum(map(_holds_marks, choice)))
    apart = (choice for choice in each(choices) if _share_repeated([*key_columns, *choice]) <= _FEW_REPEATS)
    across = [column for column in next(apart, ()) if len(others) > 1]
    values = sorted(
        (column for column in others if column not in across), key=lambda column: not _holds_marks_or_grades(column)
    )
    across.sort(key=log.columns.index)
    return Spread(tuple(keys), tuple(column.name for column in across), tuple(column.name for column in values[:1]))


def likely_summary(log: Table, keys: Sequence[str]) -> Summarise:
    """The average of each mark, or failing that the number of rows."""
    marks = [column for column in log.columns if column.name not in keys and _holds_marks(column)]
    names = [column.name for column in marks[:_MOST_AVERAGES]]
    averages = tuple(Summary(free_name(figure_name("mean", name, ()), log), "mean", name) for name in names)
    return Summarise(tuple(keys), averages or (Summary(free_name("Rows", log), "count"),))


def _holds_marks(column: Column) -> bool:
    return graded(column).kind == "number" and not column.identifies


def _varies_within(keys: Sequence[Column], column: Column) -> bool:
    return _distinct_keys([*keys, column]) > _distinct_keys(keys) * (1 + _FEW_REPEATS)


def _distinct_keys(columns: Sequence[Column]) -> int:
    keys = keys_of(columns).of_row
    return len(np.unique(keys[keys != BLANK]))


def _share_repeated(columns: Sequence[Column]) -> float:
    with_a_key = np.count_nonzero(keys_of(columns).of_row != BLANK)
    return float(1 - _distinct_keys(columns) / with_a_key) if with_a_key else 0.0


def likely_rfm(log: Table) -> Rfm:
    who = likely_key(log)
    dates = [column.name for column in log.columns if column.kind == "date"]
    numbers = [column for column in log.columns if column.kind == "number" and column.name != who]
    numbers.sort(key=lambda column: column.unit in ("", "%"))
    return Rfm(who, dates[0] if dates else "", numbers[0].name if numbers else "", name=free_name("Value", log))


def figure_name(figure: Figure, column: str, where: Iterable[Condition]) -> str:
    """`Average Mark`, `Share Late`."""
    words = {"count": "Rows", "distinct": "Different", "sum": "Total", "mean": "Average", "min": "Lowest"}
    word = (words | {"max": "Highest"}).get(figure, figure.capitalize())
    tests = (
        " or ".join(each.values) if each.test == "is" else f"{each.column} {each.test} {' '.join(each.values)}"
        for each in where
    )
    return " ".join(" ".join([word, column, *tests]).split())


def _share_found(here: Column, there: Column) -> float:
    mine, theirs = shared_keys([[here], [there]])
    return float(np.mean(np.isin(mine.of_row, theirs.of_row) & (mine.of_row != BLANK)))

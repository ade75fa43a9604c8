"""First guesses for a new step, which the user then corrects."""

from collections.abc import Iterable
from itertools import chain, count

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.basics.progress import each
from bayesgui.prepare.steps.definitions import Condition, Figure, Rfm
from bayesgui.prepare.steps.keys import keys_of, shared_keys
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

_MOST_KEYS = 3
_COLUMNS_TRIED = 30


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
        best = next((columns for columns in each(choices) if keys_of(columns).sizes.max(initial=0) == 1), shared[:1])
        return tuple((table[column.name].name, column.name) for column in best)
    there = other[likely_key(other)]
    here = max(each(table.columns[:_COLUMNS_TRIED]), key=lambda column: _share_found(column, there))
    return ((here.name, there.name),)


def likely_key(table: Table) -> str:
    """What a log has many rows for."""
    columns = (column for column in table.columns if column.identifies and column.distinct < len(table))
    return next(columns, table.columns[0]).name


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
    return float(np.mean(look_up(theirs.first_rows() != BLANK, mine.of_row, False)))

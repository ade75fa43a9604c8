"""Columns as a network sees them: a few named values each, with numbers banded."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, count_each, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import number
from bayesgui.networks.grade_bands import banded_grades, grade_bands
from bayesgui.networks.network import MOST_TABLE_CELLS
from bayesgui.prepare.bands import BandRule, Bands
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import coding_for
from bayesgui.tables.column import Column

MOST_VALUES = 50
_FEW_NUMBERS = 5
_THIRDS = BandRule("count", 3)


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: tuple[str, ...]
    codes: Ints
    """For each row, an index into `values`, or BLANK."""
    ordered: bool = False
    bands: Bands | None = None
    """When the user named the bands, their cut points are not in the names."""


def variable_from(column: Column, choice: ColumnChoice) -> Variable:
    """With the user's bands, or with their merged and ordered categories."""
    if not column.distinct:
        raise Problem(f"{column.name} is empty.", "Leave it out.")
    if column.is_measured:
        counts = count_each(column.codes, column.distinct)[:, None].astype(np.float64)
        bands = learn_bands(choice.bands, column.levels, counts, column.unit)
        names = _date_ranges(bands) if column.kind == "date" else bands.names
        codes = look_up(bands.codes(column.levels), column.codes, BLANK)
        is_named = choice.bands and choice.bands.names
        return Variable(column.name, names, codes, ordered=True, bands=bands if is_named else None)
    coding = coding_for(column, choice)
    values = coding.attribute.categories
    if len(values) > MOST_VALUES:
        raise Problem(
            f"{column.name} has {len(values):,} different values, and the limit here is {MOST_VALUES}.",
            "Leave it out, or merge some of its values.",
        )
    return Variable(column.name, values, coding.code(column).ranks, coding.attribute.ordered)


def node_from(column: Column, choice: ColumnChoice) -> Variable:
    """Many grades are banded as numbers are, unless the user has grouped them."""
    variable = variable_from(column, choice)
    if column.is_measured or choice.bands or choice.grouping:
        return variable
    attribute = coding_for(column, choice).attribute
    thirds = grade_bands(attribute, variable.codes)
    if thirds is None:
        return variable
    return Variable(
        column.name, thirds.bands.names, banded_grades(attribute, variable.codes, thirds.spans), ordered=True
    )


def learn_bands(rule: BandRule | None, levels: Floats, counts: Floats, unit: str) -> Bands:
    """Without a rule, a few distinct numbers keep a band each, and more are cut into thirds.

    `counts` is a crosstab of the levels by class. With one class there is nothing for the automatic rule to learn from.
    """
    if rule and (rule.method != "auto" or counts.shape[1] > 1):
        return rule.learn(levels, counts, unit)
    occurring = levels[counts.sum(axis=1) > 0].tolist()
    if not 0 < len(occurring) <= _FEW_NUMBERS:
        return _THIRDS.learn(levels, counts, unit)
    halfway = tuple(low / 2 + high / 2 for low, high in pairwise(occurring))
    names = tuple(number(level, unit) for level in occurring)
    return Bands(halfway, names if len(set(names)) == len(names) else tuple(map(repr, occurring)))


def count_together(columns: Sequence[Variable]) -> Floats:
    """An axis for each column: how often each combination occurs among the rows where all are known."""
    return counter_beside(columns[:-1])(columns[-1])


def counter_beside(columns: Sequence[Variable]) -> Callable[[Variable], Floats]:
    """`count_together` for these columns and any one more, with the work on these done once."""
    shape = [len(column.values) + 1 for column in columns]
    cells: Ints = np.zeros(1, dtype=np.intp)
    for column, size in zip(columns, shape, strict=True):
        cells = cells * size + column.codes + 1
    stride = math.prod(shape)
    cells = cells + stride

    def count(last: Variable) -> Floats:
        counts = np.bincount(last.codes * np.intp(stride) + cells, minlength=stride * (len(last.values) + 1))
        known = counts.reshape(-1, *shape)[(slice(1, None),) * (len(shape) + 1)]
        return np.ascontiguousarray(np.moveaxis(known, 0, -1), dtype=np.float64)

    return count


def fit_in_a_table(columns: Sequence[Variable]) -> bool:
    """Counting needs more room than the table does, because blank is one more value of each column."""
    sizes = [len(column.values) for column in columns]
    return math.prod(sizes) <= MOST_TABLE_CELLS and math.prod(size + 1 for size in sizes) <= 16 * MOST_TABLE_CELLS


def _date_ranges(bands: Bands) -> tuple[str, ...]:
    days = [str(np.datetime64(math.ceil(cut), "D")) for cut in bands.cuts]
    return (f"before {days[0]}", *(f"from {day}" for day in days)) if days else ("any date",)

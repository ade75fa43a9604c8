"""Which rows meet a condition, and the filter step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.prepare.steps.definitions import Condition, Filter, Test
from bayesgui.prepare.steps.formula.functions import contains
from bayesgui.prepare.steps.formula.values import TextValues, check_percent, compare
from bayesgui.prepare.steps.result import StepResult
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

TESTS: dict[Test, str] = {
    "is": "is",
    "is not": "is not",
    ">=": "is at least",
    ">": "is over",
    "<=": "is at most",
    "<": "is under",
    "contains": "contains",
    "blank": "is blank",
    "not blank": "is not blank",
}


def filter_rows(table: Table, step: Filter) -> StepResult:
    kept = passing(table, step)
    notice = Notice(f"Kept {kept.sum():,} of {counted(len(table), 'row')} and left out {len(table) - kept.sum():,}.")
    return StepResult(table.take(kept), step, (notice,))


def passing(table: Table, step: Filter) -> Flags:
    if not step.conditions:
        raise Problem("It has no condition.", "Say which rows to keep.")
    kept = meeting(table, step.conditions, match_any=step.match_any)
    if not kept.any():
        raise Problem(f"There is no row where {in_words(step.conditions, step.match_any)}.", "Change the condition.")
    return kept


def meeting(table: Table, conditions: Sequence[Condition], *, match_any: bool = False) -> Flags:
    met = (_met(table[condition.column], condition) for condition in conditions)
    return reduce(np.logical_or if match_any else np.logical_and, met, np.full(len(table), not match_any))


def in_words(conditions: Sequence[Condition], match_any: bool = False) -> str:
    said = (f"{each.column} {TESTS[each.test]} {' or '.join(each.values)}".strip() for each in conditions)
    return (" or " if match_any else " and ").join(said)


def _met(column: Column, condition: Condition) -> Flags:
    if condition.test in ("blank", "not blank"):
        return column.blank if condition.test == "blank" else ~column.blank
    if not condition.values:
        raise Problem(f"'{in_words([condition])}' needs a value.", "Type one, or choose one from the list.")
    cells = _each_cell_once(column)
    met = reduce(np.logical_or, (_tested(cells, condition.test, value) for value in condition.values))
    by_row: Flags = (~met if condition.test == "is not" else met).take(column.cells)
    return by_row


def _each_cell_once(column: Column) -> Column:
    return replace(column, cells=np.arange(len(column.cell_codes)), cell_texts=lambda: column.cell_texts)


def _tested(column: Column, test: Test, value: str) -> Flags:
    if "%" not in value and test != "contains":
        check_percent(column, number_of(value))
    typed = TextValues(np.zeros(len(column), dtype=np.intp), (value,))
    sign = "=" if test in ("is", "is not") else test
    return np.equal((contains(column, typed) if test == "contains" else compare(sign, column, typed)).values, 1)

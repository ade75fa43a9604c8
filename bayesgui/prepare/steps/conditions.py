"""Which rows meet a condition, and the filter step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.prepare.steps.definitions import Condition, Filter, Test
from bayesgui.prepare.steps.formula.functions import contains
from bayesgui.prepare.steps.formula.grades import for_comparing
from bayesgui.prepare.steps.formula.values import TextValues, check_percent, compare
from bayesgui.prepare.steps.result import StepNotice, StepResult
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
    text = f"Kept {kept.sum():,} of {counted(len(table), 'row')} and left out {len(table) - kept.sum():,}."
    notice = StepNotice.FILTERED.notice(text, columns=[condition.column for condition in step.conditions])
    return StepResult(table.take(kept), step, (notice,))


def passing(table: Table, step: Filter) -> Flags:
    if not step.conditions:
        raise Problem("It has no condition.", "Say which rows to keep.")
    kept = meeting(table, step.conditions, match_any=step.match_any, release_1_rules=step.release_1_rules)
    if not kept.any():
        raise Problem(f"There is no row where {in_words(step.conditions, step.match_any)}.", "Change the condition.")
    return kept


def meeting(
    table: Table, conditions: Sequence[Condition], *, match_any: bool = False, release_1_rules: bool = False
) -> Flags:
    met = (_met(table[condition.column], condition, release_1_rules) for condition in conditions)
    return reduce(np.logical_or if match_any else np.logical_and, met, np.full(len(table), not match_any))


def in_words(conditions: Sequence[Condition], match_any: bool = False) -> str:
    phrases = (f"{each.column} {TESTS[each.test]} {' or '.join(each.values)}".strip() for each in conditions)
    return (" or " if match_any else " and ").join(phrases)


def _met(column: Column, condition: Condition, release_1_rules: bool) -> Flags:
    if condition.test in ("blank", "not blank"):
        return column.blank if condition.test == "blank" else ~column.blank
    if not condition.values:
        raise Problem(f"'{in_words([condition])}' needs a value.", "Type one, or choose one from the list.")
    cells = _each_cell_once(column)
    met = reduce(np.logical_or, (_tested(cells, condition.test, value, release_1_rules) for value in condition.values))
    by_row: Flags = (~met if condition.test == "is not" else met).take(column.cells)
    return by_row


def _each_cell_once(column: Column) -> Column:
    return replace(
        column, cells=np.arange(len(column.cell_codes)), cell_texts=lambda: column.cell_texts, unknown_rows=None
    )


def _tested(column: Column, test: Test, value: str, release_1_rules: bool) -> Flags:
    if "%" not in value and test != "contains":
        check_percent(column, number_of(value))
    typed = TextValues(np.zeros(len(column), dtype=np.intp), (value,))
    if test == "contains":
        return np.equal(contains(column, typed).values, 1)
    sign = "=" if test in ("is", "is not") else test
    sides = (column, typed) if release_1_rules else for_comparing(sign, column, typed)
    return np.equal(compare(sign, *sides).values, 1)

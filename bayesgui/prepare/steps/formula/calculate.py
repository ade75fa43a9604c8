"""The formula step: work a parsed formula out for every row."""

from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from bayesgui.basics.arrays import Flags
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.steps.columns import unknown_in_any, with_unknown
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.prepare.steps.formula import percentages
from bayesgui.prepare.steps.formula.functions import FUNCTIONS, SIGNS, operate
from bayesgui.prepare.steps.formula.grades import as_written, for_arithmetic, for_choosing, for_comparing
from bayesgui.prepare.steps.formula.parse import (
    Call,
    Chain,
    Node,
    Number,
    Reference,
    TextLiteral,
    columns_in,
    is_typed_percentage,
    tree_of,
)
from bayesgui.prepare.steps.formula.values import (
    Numbers,
    TextValues,
    Value,
    as_column,
    as_numbers,
    check_percent,
    truth,
)
from bayesgui.prepare.steps.result import Gap, StepNotice, StepResult, numbers_of_rows
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

_FEW_CATEGORIES = 12
_ARITHMETIC = ("+", "-", "*", "/", "^")
_ON_NUMBERS = {
    *("SUM", "AVERAGE", "MIN", "MAX", "COUNT", "ROUND", "ROUNDUP", "ROUNDDOWN", "INT", "MOD", "ABS", "SQRT"),
    *("LN", "LOG10", "EXP", "POWER", *SIGNS),
}
_CHOOSING = ("IF", "IFS", "IFERROR")


def calculate(table: Table, step: Formula) -> StepResult:
    formula = tree_of(step)
    working = _Working(table, release_1_rules=step.release_1_rules)
    with np.errstate(all="ignore"):
        column = as_column(step.name, as_written(working.value_of(formula)))
    inputs = [table[name] for name in columns_in(formula)]
    if _spells_out_labels(column, inputs):
        column = as_kind(column, "text")
    column = with_unknown(column, unknown_in_any(inputs))
    by_zero = working.by_zero & column.blank
    too_large = working.impossible & column.blank & ~by_zero
    lacking = column.blank & ~by_zero & ~too_large
    sentences = (
        (by_zero, "{name} is blank in {rows}: it would divide by zero."),
        (too_large, "{name} is blank in {rows}: the answer is too large."),
        (lacking, "{name} is blank in {rows}: a value that it needs is blank or cannot be used."),
    )
    notices = tuple(_left_blank(table, step, rows, sentence) for rows, sentence in sentences if rows.any())
    gaps = (
        Gap(by_zero, f"{step.name} is blank: it would divide by zero"),
        Gap(too_large, f"{step.name} is blank: the answer is too large"),
    )
    return StepResult(table.with_columns([column]), step, notices, gaps)


def _left_blank(table: Table, step: Formula, rows: Flags, sentence: str) -> Notice:
    text = sentence.format(name=step.name, rows=counted(rows.sum(), "row"))
    return StepNotice.LEFT_BLANK.notice(text, columns=[step.name], rows=numbers_of_rows(table, rows))


def _spells_out_labels(column: Column, inputs: list[Column]) -> bool:
    """Many categories made from names or IDs are as private as those, so they must not become an attribute unasked."""
    has_many_values = column.kind == "category" and column.distinct > _FEW_CATEGORIES
    return has_many_values and any(each.identifies for each in inputs)


def _check_scale(sign: str, value: Value, beside: Node) -> None:
    """Stop at what a formula copied from Excel would silently get wrong by a hundred times."""
    match beside:
        case Number(100, False) if sign == "*" and not isinstance(value, TextValues) and value.unit == "%":
            raise Problem("Percentages already run from 0 to 100.", "Leave out the multiplication by 100.")
        case Number(typed, False) if sign not in "*/^&":
            check_percent(value, typed)


class _Working:
    def __init__(self, table: Table, *, release_1_rules: bool) -> None:
        self._table = table
        self._release_1_rules = release_1_rules
        self.by_zero = np.zeros(len(table), dtype=bool)
        self.impossible = np.zeros(len(table), dtype=bool)

    def value_of(self, node: Node) -> Value:
        tick()
        rows = len(self._table)
        match node:
            case Number(value, True):
                return self._finite(Numbers(np.full(rows, value / 100), "typed percent"))
            case Number(value):
                return self._finite(Numbers(np.full(rows, value)))
            case TextLiteral(text):
                return TextValues(np.zeros(rows, dtype=np.intp), (text,))
            case Reference(column):
                return self._table[column]
            case Call("TRUE" | "FALSE" as name, ()):
                return truth(np.full(rows, name == "TRUE"))
            case Call():
                return self._still_typed(node, self._finite(self._call(node)))
            case Chain():
                return self._still_typed(node, self._chain(node))

    def _still_typed(self, node: Node, value: Value) -> Value:
        if self._release_1_rules or not isinstance(value, Numbers) or value.kind != "number":
            return value
        return replace(value, kind="typed percent") if is_typed_percentage(node) else value

    def _chain(self, chain: Chain) -> Value:
        value = self.value_of(chain.first)
        for place, (sign, node) in enumerate(chain.rest):
            other = self.value_of(node)
            _check_scale(sign, value, node)
            if not place:
                _check_scale(sign, other, chain.first)
            value = self._finite(self._operate(sign, value, other))
        return value

    def _operate(self, sign: str, left: Value, right: Value) -> Value:
        if sign == "&":
            return operate(sign, left, right)
        if sign not in _ARITHMETIC:
            sides = (left, right) if self._release_1_rules else for_comparing(sign, left, right)
            return operate(sign, *sides)
        if not self._release_1_rules:
            left = for_arithmetic(left)
            right = for_arithmetic(right)
        if sign == "/":
            self.by_zero |= as_numbers(right).values == 0
        result = operate(sign, left, right)
        return result if self._release_1_rules else percentages.after_sign(sign, left, right, result)

    def _call(self, call: Call) -> Value:
        function = (FUNCTIONS | SIGNS).get(call.name)
        if function is None:
            near = get_close_matches(call.name, FUNCTIONS, n=1)
            advice = f"Did you mean {near[0]}?" if near else f"There are {listed(FUNCTIONS, most=len(FUNCTIONS))}."
            raise Problem(f"There is no function called {call.name}.", advice)
        if not function.fewest <= len(call.arguments) <= function.most:
            given = counted(len(call.arguments), "value")
            raise Problem(f"{call.name} cannot work with {given}.", f"For example, {function.example}.")
        arguments = [self.value_of(argument) for argument in call.arguments]
        if self._release_1_rules:
            return function.work(*arguments)
        if call.name in _ON_NUMBERS:
            arguments = [for_arithmetic(argument) for argument in arguments]
        elif call.name in _CHOOSING:
            arguments = for_choosing(arguments)
        return percentages.after_function(call.name, arguments, function.work(*arguments))

    def _finite(self, value: Value) -> Value:
        if not isinstance(value, Numbers):
            return value
        endless = np.isinf(value.values)
        self.impossible |= endless
        return replace(value, values=np.where(endless, np.nan, value.values))

"""The formula step: work a parsed formula out for every row."""

from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.basics.wording import counted, listed
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.prepare.steps.formula.functions import FUNCTIONS, SIGNS, operate
from bayesgui.prepare.steps.formula.parse import Call, Chain, Node, Number, Reference, TextLiteral, columns_in, parse
from bayesgui.prepare.steps.formula.values import (
    Numbers,
    TextValues,
    Value,
    as_column,
    as_numbers,
    check_percent,
    truth,
)
from bayesgui.prepare.steps.result import Gap, StepResult
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import as_kind
from bayesgui.tables.table import Table

_FEW_CATEGORIES = 12


def calculate(table: Table, step: Formula) -> StepResult:
    working, formula = _Working(table), parse(step.text)
    with np.errstate(all="ignore"):
        column = as_column(step.name, working.value_of(formula))
    if _spells_out_labels(column, [table[name] for name in columns_in(formula)]):
        column = as_kind(column, "text")
    by_zero = working.by_zero & column.blank
    impossible = working.impossible & column.blank & ~by_zero
    causes = {
        "it would divide by zero": by_zero,
        "the answer is too large": impossible,
        "a value that it needs is blank or cannot be used": column.blank & ~by_zero & ~impossible,
    }
    found = {cause: rows for cause, rows in causes.items() if rows.any()}
    notices = [Notice(f"{step.name} is blank in {counted(rows.sum(), 'row')}: {why}.") for why, rows in found.items()]
    gaps = tuple(Gap(rows, f"{step.name} is blank: {why}") for why, rows in found.items() if why != [*causes][-1])
    return StepResult(table.with_columns([column]), step, tuple(notices), gaps)


def _spells_out_labels(made: Column, inputs: list[Column]) -> bool:
    """Many categories made from names or IDs are as private as those, so they must not become an attribute unasked."""
    return made.kind == "category" and made.distinct > _FEW_CATEGORIES and any(each.identifies for each in inputs)


def _check_scale(sign: str, value: Value, beside: Node) -> None:
    """Stop at what a formula copied from Excel would silently get wrong by a hundred times."""
    match beside:
        case Number(100, False) if sign == "*" and not isinstance(value, TextValues) and value.unit == "%":
            raise Problem("Percentages already run from 0 to 100.", "Leave out the multiplication by 100.")
        case Number(typed, False) if sign not in "*/^&":
            check_percent(value, typed)


class _Working:
    def __init__(self, table: Table) -> None:
        self._table = table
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
                return self._finite(self._call(node))
            case Chain():
                return self._chain(node)

    def _chain(self, chain: Chain) -> Value:
        value = self.value_of(chain.first)
        for place, (sign, node) in enumerate(chain.rest):
            other = self.value_of(node)
            _check_scale(sign, value, node)
            if not place:
                _check_scale(sign, other, chain.first)
            if sign == "/":
                other = as_numbers(other)
                self.by_zero |= other.values == 0
            value = self._finite(operate(sign, value, other))
        return value

    def _call(self, call: Call) -> Value:
        function = (FUNCTIONS | SIGNS).get(call.name)
        if function is None:
            near = get_close_matches(call.name, FUNCTIONS, n=1)
            advice = f"Did you mean {near[0]}?" if near else f"There are {listed(FUNCTIONS, most=len(FUNCTIONS))}."
            raise Problem(f"There is no function called {call.name}.", advice)
        if not function.fewest <= len(call.arguments) <= function.most:
            given = counted(len(call.arguments), "value")
            raise Problem(f"{call.name} cannot work with {given}.", f"For example, {function.example}.")
        return function.work(*map(self.value_of, call.arguments))

    def _finite(self, value: Value) -> Value:
        if not isinstance(value, Numbers) or not (endless := np.isinf(value.values)).any():
            return value
        self.impossible |= endless
        return replace(value, values=np.where(endless, np.nan, value.values))

"""The functions and signs that a formula may use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, look_up
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import spelling_key
from bayesgui.prepare.steps.columns import date_column, measured, tidy
from bayesgui.prepare.steps.formula.values import (
    Numbers,
    TextValues,
    Value,
    alike,
    as_numbers,
    as_truth,
    as_words,
    blanks,
    compare,
    counted_as,
    holds_numbers,
    per_text,
    truth,
)
from bayesgui.tables.column import Column

MANY = 255
_MOST_DECIMALS = 15


@dataclass(frozen=True)
class Function:
    work: Callable[..., Value]
    fewest: int
    most: int
    example: str


def operate(sign: str, left: Value, right: Value) -> Value:
    if sign == "&":
        return per_text(str.__add__, as_words(left), as_words(right))
    if sign in "+-":
        return _add(1 if sign == "+" else -1, *alike(as_numbers(left), as_numbers(right)))
    if sign in "*/^":
        first = as_numbers(left).values
        second = as_numbers(right).values
        worked = {"*": np.multiply, "/": np.divide, "^": np.power}[sign](first, second)
        return Numbers(np.where(np.isnan(first) | np.isnan(second), np.nan, worked))
    return compare(sign, left, right)


def _add(direction: int, left: Numbers, right: Numbers) -> Numbers:
    total = left.values + direction * right.values
    # 1.1 - 1 - 0.1 leaves only binary noise.
    total[np.abs(total) < 1e-14 * np.abs(left.values)] = 0
    is_date = (left.kind == "date") != (right.kind == "date")
    return Numbers(total, "date" if is_date else "number", left.unit if left.unit == right.unit else "")


def _pick(first: Flags, known: Flags, yes: Value, no: Value) -> Value:
    """`yes` in the `first` rows and `no` in the others; blank where not `known`."""
    filled = [side for side in (yes, no) if not blanks(side).all()]
    if all(map(holds_numbers, filled)):
        return _pick_numbers(first, known, *alike(as_numbers(yes), as_numbers(no)))
    if_yes = as_words(yes)
    if_no = as_words(no)
    moved = np.where(if_no.codes == BLANK, BLANK, if_no.codes + len(if_yes.texts))
    return TextValues(np.where(known, np.where(first, if_yes.codes, moved), BLANK), if_yes.texts + if_no.texts)


def _pick_numbers(first: Flags, known: Flags, yes: Numbers, no: Numbers) -> Numbers:
    def picked(if_yes: Floats, if_no: Floats) -> Floats:
        return np.where(known, np.where(first, if_yes, if_no), np.nan)

    result = replace(_giving_the_kind(yes, no), values=picked(yes.values, no.values))
    if yes.whole_grades is None and no.whole_grades is None:
        return result
    whole_grades = picked(counted_as(yes), counted_as(no))
    return replace(result, whole_grades=whole_grades, plus_lowers=yes.plus_lowers or no.plus_lowers)


def _giving_the_kind(yes: Numbers, no: Numbers) -> Numbers:
    """The first, unless it is blank, or a mere TRUE or FALSE beside real numbers."""
    if blanks(yes).all():
        return no
    if yes.kind == "truth" and no.kind != "truth" and not blanks(no).all():
        return no
    return yes


def _if(test: Value, yes: Value, no: Value | None = None) -> Value:
    holds = as_truth(test)
    if no is None:
        no = Numbers(np.full(len(holds), np.nan))
    return _pick(holds == 1, ~np.isnan(holds), yes, no)


def _ifs(test: Value, yes: Value, *others: Value) -> Value:
    if len(others) % 2:
        raise Problem("IFS needs a result after every test.", f"For example, {FUNCTIONS['IFS'].example}.")
    if not others:
        return _if(test, yes)
    return _if(test, yes, _ifs(*others))


def _if_blank(value: Value, otherwise: Value) -> Value:
    missing = blanks(value)
    return _pick(~missing, np.ones_like(missing), value, otherwise)


def _logic(deciding: float, *tests: Value) -> Numbers:
    """One `deciding` answer settles it even when others are blank."""
    answers = [as_truth(test) for test in tests]
    settled = reduce(np.logical_or, (answer == deciding for answer in answers))
    unknown = reduce(np.logical_or, map(np.isnan, answers))
    return Numbers(np.where(settled, deciding, np.where(unknown, np.nan, 1 - deciding)), "truth")


def _across(combine: Callable[[Floats, Floats], Floats], *values: Value) -> Numbers:
    parts = alike(*map(as_numbers, values))
    combined = reduce(combine, (part.values for part in parts))
    return Numbers(combined, "date" if parts[0].kind == "date" else "number", parts[0].unit)


def _extreme(choose: Callable[[Floats, Floats], Floats], *values: Value) -> Numbers:
    """The lowest or highest of some grades is still a grade."""
    chosen = _across(choose, *values)
    parts = [as_numbers(value) for value in values]
    if all(part.whole_grades is None for part in parts):
        return chosen
    plus_lowers = any(part.plus_lowers for part in parts)
    return replace(chosen, whole_grades=reduce(choose, map(counted_as, parts)), plus_lowers=plus_lowers)


def _add_known(total: Floats, more: Floats) -> Floats:
    return np.where(np.isnan(total), more, total + np.nan_to_num(more))


def _count(*values: Value) -> Numbers:
    return Numbers(reduce(np.add, (1.0 - blanks(value) for value in values)))


def _average(*values: Value) -> Numbers:
    total = _across(_add_known, *values)
    return replace(total, values=total.values / _count(*map(as_numbers, values)).values)


def _round(whole: Callable[[Floats], Floats], value: Value, decimals: Value | None = None) -> Numbers:
    """Away from zero, as in Excel, where numpy would round 2.5 to 2."""
    given = as_numbers(value)
    scale: Floats | float = 1.0
    if decimals is not None:
        places = np.clip(np.trunc(as_numbers(decimals).values), -_MOST_DECIMALS, _MOST_DECIMALS)
        scale = 10.0**places
    size = whole(tidy(np.abs(given.values) * scale))
    return Numbers(np.sign(given.values) * size / scale, unit=given.unit)


def _each_number(work: Callable[..., Floats], *values: Value) -> Numbers:
    return Numbers(work(*(tidy(as_numbers(value).values) for value in values)))


def _signed(direction: int, value: Value) -> Numbers:
    given = as_numbers(value)
    kind = "number" if given.kind == "truth" else given.kind
    return replace(given, values=direction * given.values, kind=kind, whole_grades=None)


def _date_part(part: str, value: Value) -> Numbers:
    if isinstance(value, Column):
        value = measured(value, "date")
    dates = as_numbers(value)
    if dates.kind != "date":
        raise Problem(f"{part.upper()} needs a date.", f"For example, {FUNCTIONS[part.upper()].example}.")
    column = date_column("", dates.values)
    parts = [getattr(day, part) for day in column.levels.astype("datetime64[D]").tolist()]
    return Numbers(look_up(np.array(parts, dtype=np.float64), column.codes, np.nan))


def _cut(piece: Callable[..., str], text: Value, *places: Value) -> TextValues:
    def cut(whole: str, *numbers: str) -> str:
        return piece(whole, *map(int, numbers)) if all(numbers) else ""

    counts = (Numbers(np.trunc(np.clip(as_numbers(place).values, 0, 1e6))) for place in places)
    return per_text(cut, as_words(text), *map(as_words, counts))


def _length(text: Value) -> Numbers:
    words = as_words(text)
    return Numbers(np.array([*map(len, words.texts), 0], dtype=np.float64)[words.codes])


def contains(text: Value, part: Value) -> Numbers:
    def found(whole: str, sought: str) -> str:
        return "found" if spelling_key(sought) in spelling_key(whole) else ""

    return truth(~blanks(per_text(found, as_words(text), as_words(part))))


FUNCTIONS = {
    "IF": Function(_if, 2, 3, 'IF([Mark] >= 40, "Pass", "Fail")'),
    "IFS": Function(_ifs, 2, 60, 'IFS([Mark] >= 70, "High", [Mark] >= 40, "Middle", TRUE, "Low")'),
    "IFERROR": Function(_if_blank, 2, 2, "IFERROR([Paid] / [Lessons], 0)"),
    "ISBLANK": Function(lambda value: truth(blanks(value)), 1, 1, "ISBLANK([Mark])"),
    "AND": Function(partial(_logic, 0.0), 1, MANY, "AND([Maths] >= 4, [English] >= 4)"),
    "OR": Function(partial(_logic, 1.0), 1, MANY, "OR([Maths] < 4, [English] < 4)"),
    "NOT": Function(lambda test: Numbers(1 - as_truth(test), "truth"), 1, 1, 'NOT([Year] = "7")'),
    "SUM": Function(partial(_across, _add_known), 1, MANY, "SUM([Paper 1], [Paper 2])"),
    "AVERAGE": Function(_average, 1, MANY, "AVERAGE([Autumn], [Spring])"),
    "MIN": Function(partial(_extreme, np.fmin), 1, MANY, "MIN([Autumn], [Spring])"),
    "MAX": Function(partial(_extreme, np.fmax), 1, MANY, "MAX([Autumn], [Spring])"),
    "COUNT": Function(lambda *values: _count(*map(as_numbers, values)), 1, MANY, "COUNT([Test 1], [Test 2])"),
    "ROUND": Function(partial(_round, lambda size: np.floor(size + 0.5)), 1, 2, "ROUND([Mark], 1)"),
    "ROUNDUP": Function(partial(_round, np.ceil), 1, 2, "ROUNDUP([Mark], 0)"),
    "ROUNDDOWN": Function(partial(_round, np.floor), 1, 2, "ROUNDDOWN([Mark], 0)"),
    "INT": Function(partial(_each_number, np.floor), 1, 1, "INT([Days] / 7)"),
    "MOD": Function(partial(_each_number, np.mod), 2, 2, "MOD([Days], 7)"),
    "ABS": Function(partial(_each_number, np.abs), 1, 1, "ABS([Mark] - [Target])"),
    "SQRT": Function(partial(_each_number, np.sqrt), 1, 1, "SQRT([Area])"),
    "LN": Function(partial(_each_number, np.log), 1, 1, "LN([Income])"),
    "LOG10": Function(partial(_each_number, np.log10), 1, 1, "LOG10([Income])"),
    "EXP": Function(partial(_each_number, np.exp), 1, 1, "EXP([Rate])"),
    "POWER": Function(partial(operate, "^"), 2, 2, "POWER([Side], 2)"),
    "YEAR": Function(partial(_date_part, "year"), 1, 1, "YEAR([Date of birth])"),
    "MONTH": Function(partial(_date_part, "month"), 1, 1, "MONTH([Date of birth])"),
    "DAY": Function(partial(_date_part, "day"), 1, 1, "DAY([Date of birth])"),
    "LEFT": Function(partial(_cut, lambda text, count=1: text[:count]), 1, 2, "LEFT([Form], 1)"),
    "RIGHT": Function(partial(_cut, lambda text, count=1: text[max(len(text) - count, 0) :]), 1, 2, "RIGHT([Form], 1)"),
    "MID": Function(partial(_cut, lambda text, at, count: text[max(at - 1, 0) :][:count]), 3, 3, "MID([Code], 2, 3)"),
    "LEN": Function(_length, 1, 1, "LEN([Comment])"),
    "CONTAINS": Function(contains, 2, 2, 'CONTAINS([Course], "maths")'),
}
SIGNS = {
    "sign -": Function(partial(_signed, -1), 1, 1, "-[Mark]"),
    "sign +": Function(partial(_signed, 1), 1, 1, "+[Mark]"),
}

"""Numbers that are not on the model's scale: what to ask about them, and the conversion that the user chose."""

import re
from dataclasses import dataclass

from bayesgui.basics.languages import word_key, words
from bayesgui.basics.wording import number
from bayesgui.prepare.coding import Coding
from bayesgui.prepare.scales.notation import multiplied, written_total
from bayesgui.prepare.scales.other_scale import ScaleCheck
from bayesgui.tables.column import Column

_USUAL_TOTALS = (5, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 100, 120, 150, 200)
_BONUS = 1.1
"""A mark may go so far over its total."""
_LOWEST_BEST_MARK = 0.75
"""Of the total, in a whole year group."""
_TOTAL_IN_HEADING = re.compile(r"(?P<before>.*\D)(?P<total>[1-9]\d{0,2})[)\]]?")


@dataclass(frozen=True)
class Totals:
    """What the marks are out of."""

    here: float
    learned: float


@dataclass(frozen=True)
class ScaleDoubt:
    remark: str
    stops: bool = True
    conversion: float | None = None
    """What the numbers could be multiplied by, where fractions and percentages were plainly mixed up."""
    totals: Totals | None = None
    """The likeliest, where the numbers could be marks out of another total."""


def learned_total(coding: Coding) -> float:
    """As it was written, or else the lowest usual total that holds the training marks."""
    assert coding.spread
    return coding.total or _total_in(coding.name) or _usual_total(min(coding.spread.high, _BONUS * coding.spread.top))


def totals_in_headings(coding: Coding, heading: str) -> Totals | None:
    """`Mock /70` matched to `Mock /100`."""
    here = _total_in(heading)
    learned = _total_in(coding.name)
    if here and learned and here != learned and not coding.total:
        return Totals(here, learned)
    return None


def rescaled(coding: Coding, column: Column, factor: float | None, totals: Totals | None) -> tuple[Column, str]:
    """The column, and a sentence that says what was done to it."""
    name = coding.name
    unit = coding.attribute.unit
    if totals:
        here = number(totals.here)
        learned = number(totals.learned)
        remark = f"{name} was converted from marks out of {here} to marks out of {learned}."
        return multiplied(column, totals.learned / totals.here, unit), remark
    if factor and factor > 1:
        return multiplied(column, factor, unit), f"{name} was multiplied by 100."
    if factor:
        return multiplied(column, factor, unit), f"{name} was divided by 100."
    return column, ""


def scale_doubt(coding: Coding, column: Column) -> ScaleDoubt | None:
    name = coding.name
    earlier = coding.spread
    attribute = coding.attribute
    if earlier is None or column.kind != "number" or not column.distinct:
        return None
    check = ScaleCheck(column.numbers[~column.blank], column.unit, earlier, attribute.unit)
    learned = f"{attribute.show(earlier.low, 4)} to {attribute.show(earlier.high, 4)}"
    total = written_total(column)
    if column.full_marks and not coding.total and earlier.high <= _BONUS * total and not check.is_another_scale:
        return _drift(coding, check)  # The training sheet may have had the same total, and a hard test.
    if total and not coding.total and not _LOWEST_BEST_MARK * total <= earlier.high <= _BONUS * total:
        remark = f"{name} is marked out of {total} here, but ran from {learned} in training."
        return ScaleDoubt(remark, totals=Totals(total, learned_total(coding)))
    # Where the total is written and is the model's own, low marks are only low marks.
    if total or not check.is_another_scale:
        return _drift(coding, check)
    ends = dict.fromkeys(number(level, column.unit, 4) for level in column.levels[[0, -1]])
    remark = f"{name} seems to be on another scale: {' to '.join(ends)} here, but {learned} in training."
    if check.conversion or column.unit or not earlier.are_marks:
        return ScaleDoubt(remark, conversion=check.conversion)
    return ScaleDoubt(remark, totals=Totals(_usual_total(float(column.levels[-1])), learned_total(coding)))


def _drift(coding: Coding, check: ScaleCheck) -> ScaleDoubt | None:
    if not check.has_drifted:
        return None
    here = number(check.middle, check.unit, 4)
    before = coding.attribute.show(check.earlier.middle, 4)
    finding = f"{coding.name} is typically {here} here, but was {before} in training."
    return ScaleDoubt(f"{finding} Check that it is measured in the same way.", stops=False)


def _usual_total(best_mark: float) -> float:
    return next((total for total in _USUAL_TOTALS if best_mark <= total), best_mark)


def _total_in(heading: str) -> int:
    """The 50 of `Test /50` or `Test (out of 50)`, but not of `Test 1 of 50`. Else 0."""
    parts = _TOTAL_IN_HEADING.fullmatch(heading)
    if parts is None:
        return 0
    before = parts["before"].rstrip()
    if before.endswith("/"):
        is_total = not before[-2:-1].isdecimal()
    else:
        is_total = any(word_key(before).endswith(found) for found in words("before a total").find_all(before))
    return int(parts["total"]) if is_total else 0

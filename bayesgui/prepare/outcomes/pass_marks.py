"""Likely ways to band an outcome that is a mark or a grade. They are offered, never assumed."""

from bayesgui.basics.notice import Overrule
from bayesgui.basics.wording import number
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices, Group, Grouping
from bayesgui.prepare.coding import counts_of
from bayesgui.prepare.vocabulary import more_is_worse
from bayesgui.stats.cuts import share_boundaries
from bayesgui.tables.column import Column

# The top of a scale, and its usual pass marks.
_PASS_MARKS = ((1, (0.5,)), (4, (2,)), (7, (4,)), (9, (4, 5)), (10, (5, 6)), (20, (10,)), (100, (50, 40, 60)))
_TOTALS_WITH_BONUSES = (10, 20, 100)
_BONUS = 0.1
_SHARE_WITH_A_BONUS = 0.1
_PASS_GRADES = ("4", "5", "C")


def band_offers(column: Column, choices: ColumnChoices) -> list[Overrule]:
    if column.kind == "number" and column.distinct > 2:
        rules = _for_marks(column).items()
        return [Overrule(label, choices.changed([column.name], bands=rule)) for label, rule in rules]
    if column.ordered and column.distinct > 3:
        groupings = _for_grades(column).items()
        return [Overrule(label, choices.changed([column.name], grouping=grouping)) for label, grouping in groupings]
    return []


def pass_marks(column: Column) -> list[float]:
    lowest = column.levels[0]
    highest = column.levels[-1]
    if lowest < 0 or more_is_worse(column.name):
        return []
    usual = next((marks for top, marks in _PASS_MARKS if _is_marked_out_of(column, top)), ())
    return [float(mark) for mark in usual if lowest < mark <= highest]


def _is_marked_out_of(column: Column, top: float) -> bool:
    """A few bonus marks may go a little over a round total."""
    highest = column.levels[-1]
    if highest <= top:
        return True
    if top not in _TOTALS_WITH_BONUSES or highest > top * (1 + _BONUS):
        return False
    counts = counts_of(column)
    return bool(counts[column.levels > top].sum() <= _SHARE_WITH_A_BONUS * counts.sum())


def _for_marks(column: Column) -> dict[str, BandRule]:
    rules = {
        f"Pass from {number(mark, column.unit)}": BandRule("cuts", cuts=(mark,), names=("Fail", "Pass"))
        for mark in pass_marks(column)
    }
    return rules | {
        "Lower and upper half": BandRule("count", 2, names=("Lower half", "Upper half")),
        "Low, middle, high": BandRule("quartiles", names=("Low", "Middle", "High")),
    }


def _for_grades(column: Column) -> dict[str, Grouping]:
    values = column.values
    starts = [at for at, value in enumerate(values) if at and value.upper() in _PASS_GRADES]
    return {
        f"{values[at]} and above": Grouping(
            (Group(f"Below {values[at]}", values[:at]), Group(f"{values[at]} and above", values[at:])), ordered=True
        )
        for at in starts or share_boundaries(counts_of(column), [0.5]).tolist()
    }

"""A summary over fewer terms than it was learned from: the stop, and steps that would suit the file as it is."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.steps.definitions import Condition, Coverage, Filter, Formula, LookUp, Step, Summarise
from bayesgui.prepare.steps.formula.parse import reference


@dataclass(frozen=True)
class Shortfall:
    summaries: tuple[str, ...]
    """The figures that would mean something else, by their names in the Summarise step."""
    learned: Coverage
    present: tuple[str, ...]
    """The periods that the file has now."""


class FewerPeriods(Problem):
    def __init__(self, shortfall: Shortfall) -> None:
        learned = shortfall.learned
        super().__init__(
            f"The model learned {listed(shortfall.summaries, most=4)} from {periods_in_words(learned, learned.periods)}"
            f", but this file covers only {periods_in_words(learned, shortfall.present)}.",
            "A figure over less of the year means something else. Train again on just that much of the past years.",
        )
        self.shortfall = shortfall


def periods_in_words(coverage: Coverage, periods: Sequence[str]) -> str:
    if coverage.naming == "months":
        return listed((calendar.month_name[int(month)] for month in periods), most=12)
    return f"{coverage.column} {listed(periods, most=12)}"


def restricted_to(steps: Sequence[Step], shortfall: Shortfall) -> tuple[Step, ...]:
    """The same steps, with the summaries that fell short made from only the periods that are there now."""
    restricted: list[Step] = []
    for step in steps:
        if isinstance(step, LookUp):
            step = replace(step, steps=restricted_to(step.steps, shortfall))
        if isinstance(step, Summarise) and any(summary.name in shortfall.summaries for summary in step.summaries):
            if _can_take_a_condition(step, shortfall):
                step = _with_the_condition(step, shortfall)
            else:
                restricted += [added for added in _keeping_periods(shortfall) if added not in restricted]
        restricted.append(step)
    return tuple(restricted)


def _can_take_a_condition(step: Summarise, shortfall: Shortfall) -> bool:
    """A share's conditions say which rows are wanted, and not which count. Months first need a column."""
    has_a_share = any(one.figure == "share" and one.name in shortfall.summaries for one in step.summaries)
    return not has_a_share and shortfall.learned.naming != "months"


def _with_the_condition(step: Summarise, shortfall: Shortfall) -> Summarise:
    """Unlike a filter, it spares the step's other figures, one of which may be the summer's result."""
    summaries = []
    for summary in step.summaries:
        if summary.name in shortfall.summaries:
            summary = replace(summary, where=(*summary.where, _in_the_periods(shortfall)))
        summaries.append(summary)
    return replace(step, summaries=tuple(summaries))


def _keeping_periods(shortfall: Shortfall) -> list[Step]:
    column = shortfall.learned.column
    if shortfall.learned.naming != "months":
        return [Filter((_in_the_periods(shortfall),))]
    month = Formula(f"Month of {column}", f"MONTH({reference(column)})")
    return [month, Filter((Condition(month.name, "is", shortfall.present),))]


def _in_the_periods(shortfall: Shortfall) -> Condition:
    learned = shortfall.learned
    return Condition(learned.column, "is" if learned.naming == "values" else "contains", shortfall.present)

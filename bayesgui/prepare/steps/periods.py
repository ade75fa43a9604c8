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
            restricted += [added for added in _keeping_periods(shortfall) if added not in restricted]
        restricted.append(step)
    return tuple(restricted)


def _keeping_periods(shortfall: Shortfall) -> list[Step]:
    column = shortfall.learned.column
    match shortfall.learned.naming:
        case "values":
            return [Filter((Condition(column, "is", shortfall.present),))]
        case "with years":
            return [Filter((Condition(column, "contains", shortfall.present),))]
        case "months":
            month = Formula(f"Month of {column}", f"MONTH({reference(column)})")
            return [month, Filter((Condition(month.name, "is", shortfall.present),))]

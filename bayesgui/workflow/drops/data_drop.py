"""The part of the year that a file has reached, and a project's choices cut down to it."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import auto

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.notice import NoticeKind
from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps.periods import Shortfall, restricted_to
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study, studies_of


class DropNotice(NoticeKind):
    COST = auto()
    PART_OF_THE_YEAR = auto()


@dataclass(frozen=True)
class DataDrop:
    """By what it lacks, so the default is the whole year."""

    not_yet: tuple[str, ...] = ()
    """Attributes, in the order of the training table."""
    shortfalls: tuple[Shortfall, ...] = ()

    @property
    def is_whole_year(self) -> bool:
        return not self.not_yet and not self.shortfalls

    def has_more_than(self, other: "DataDrop") -> bool:
        periods = {shortfall.learned.column: len(shortfall.present) for shortfall in self.shortfalls}
        has_more_periods = any(periods.get(one.learned.column, math.inf) > len(one.present) for one in other.shortfalls)
        return has_more_periods or not set(other.not_yet) <= set(self.not_yet)

    def applied_to(self, recipe: Recipe) -> Recipe:
        """A copy to train from. The project keeps every column for the drops to come."""
        steps = recipe.steps
        for shortfall in self.shortfalls:
            steps = restricted_to(steps, shortfall)
        return replace(recipe, steps=steps, not_yet=self.not_yet)


WHOLE_YEAR = DataDrop()


def studies_at(drop: DataDrop, recipe: Recipe, whole_year: Sequence[Study]) -> tuple[Study, ...]:
    """The same outcomes as in the `whole_year`, from only what the drop has."""
    if drop.is_whole_year:
        return tuple(whole_year)
    outcomes = whole_year[0].roles.names("outcome")
    choices = replace(recipe.columns, outcomes=outcomes)
    if drop.shortfalls:
        # Keeping some months adds a column that says which, and that is nothing to learn from.
        new_columns = set(studies_of(drop.applied_to(recipe))[0].table.names) - set(whole_year[0].table.names)
        choices = choices.changed(new_columns, role="ignored")
    studies = studies_of(drop.applied_to(recipe.applying(choices)))
    if drop.shortfalls:
        _require_the_same_results(studies[0], whole_year[0], outcomes)
    wanted = [study.outcomes for study in whole_year]
    return tuple(study for study in studies if not study.outcomes or study.outcomes in wanted)


def attributes_and_inputs(study: Study) -> list[str]:
    """With the columns that attributes are calculated from, in the order of the table."""
    assert study.steps
    attributes = study.roles.names("attribute")
    inputs = {name for attribute in attributes for name in study.steps.made_from.get(attribute, ())}
    return [name for name in study.table.names if name in inputs or name in attributes]


def resting_on(study: Study, names: Collection[str]) -> tuple[str, ...]:
    """The attributes that are among these columns, or are calculated from any of them."""
    assert study.steps
    made_from = study.steps.made_from
    attributes = study.roles.names("attribute")
    return tuple(name for name in attributes if name in names or not made_from.get(name, frozenset()).isdisjoint(names))


def _require_the_same_results(study: Study, whole_year: Study, outcomes: Sequence[str]) -> None:
    table = study.prepared_table()
    for name in outcomes:
        results = table[name].texts
        real_results = whole_year.prepared_table()[name].texts
        if len(results) == len(real_results):
            is_same = np.array_equal(np.sort(results), np.sort(real_results))
        else:
            is_same = whole_year.steps is not None and name not in whole_year.steps.made_from
        if not is_same:
            raise Problem(
                f"{name} is summarised in the same step as the figures that would cover less of the year.",
                "Look it up in a step of its own, so that it still covers the whole year.",
            )

"""Which of a project's columns a new file has. Every attribute is looked for, since a new model may read any."""

from dataclasses import replace

from msgspec import structs

from bayesgui.basics.problem import Problem
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import coding_for
from bayesgui.prepare.steps import Formula, Scorecard, Step, steps_for
from bayesgui.prepare.steps.lineage import new_names
from bayesgui.prepare.steps.periods import FewerPeriods
from bayesgui.tables.source import Source
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop, resting_on, studies_at
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status
from bayesgui.workflow.predicting.match_choices import MatchChoices, with_sources_for
from bayesgui.workflow.predicting.matching import Matched, match
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study
from bayesgui.workflow.studying.table_cache import table_at


def drop_in(source: Source, choices: MatchChoices, recipe: Recipe, whole_year: Study) -> DataDrop:
    """Raises a Problem where the steps cannot run on the file, or where it has nothing to predict from."""
    drop = WHOLE_YEAR
    study = whole_year
    matched = _matched(study, source, choices)
    while isinstance(matched.step_problem, FewerPeriods) and matched.step_problem.shortfall not in drop.shortfalls:
        drop = replace(drop, shortfalls=(*drop.shortfalls, matched.step_problem.shortfall))
        study = studies_at(drop, recipe, [whole_year])[0]
        matched = _matched(study, source, choices)
    if matched.step_problem:
        raise matched.step_problem
    not_yet = resting_on(study, [column.name for column in matched.columns if _is_not_there(column)])
    if len(not_yet) == len(study.roles.names("attribute")):
        raise Problem(
            f"{matched.table.name} has none of the columns that the project learns from.",
            "Choose this year's copy of the project's spreadsheet.",
        )
    return replace(drop, not_yet=not_yet)


def steps_of_attributes(study: Study) -> tuple[Step, ...]:
    assert study.steps
    return steps_for(study.steps.learned, study.roles.names("attribute"))


def _matched(study: Study, source: Source, choices: MatchChoices) -> Matched:
    """A missing column would hold up the steps, and hide what else is missing."""
    preparation = _preparation_of_inputs(study)
    names = [coding.name for coding in preparation.codings]
    choices = with_sources_for(choices, preparation.steps, names, source, study.inputs.steps)
    matched = match(preparation, table_at(source), choices)
    is_waiting = any(column.status is Status.WAITING for column in matched.columns)
    missing = [stop.name for stop in matched.stops if stop.status is Status.MISSING]
    if missing and is_waiting:
        return match(preparation, table_at(source), choices.going_without(missing))
    return matched


def _preparation_of_inputs(study: Study) -> Preparation:
    """A calculated attribute is stood for by its inputs, as a formula cannot run while one of them is missing."""
    training = study.ready()
    assert study.steps
    steps = study.steps.learned
    calculated = {name for step in steps if isinstance(step, Formula | Scorecard) for name in new_names(step)}
    attributes = study.roles.names("attribute")
    inputs = {name for attribute in attributes for name in study.steps.made_from.get(attribute, ())}
    wanted = (inputs | set(attributes)) - calculated
    codings = (coding_for(column, ColumnChoice(column.name)) for column in study.table.columns if column.name in wanted)
    outcome = structs.replace(training.outcome, own_columns=())  # Or only those who take the subject would be seen.
    return Preparation(tuple(codings), outcome, steps)


def _is_not_there(column: ColumnMatch) -> bool:
    """A gradebook has its later columns from the start, left empty."""
    if column.status in (Status.MISSING, Status.WITHOUT, Status.EMPTY):
        return True
    return column.column is not None and bool(column.column.blank.all())

"""Which of a project's columns a new file has. Every attribute is looked for, since a new model may read any."""

from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from bayesgui.basics.problem import Problem
from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import coding_for
from bayesgui.prepare.steps import Formula, Scorecard, Step, steps_for
from bayesgui.prepare.steps.lineage import new_names
from bayesgui.prepare.steps.periods import FewerPeriods
from bayesgui.tables.source import Source
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop, attributes_and_inputs, resting_on, studies_at
from bayesgui.workflow.drops.earliness import stages_of
from bayesgui.workflow.model import Preparation
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status
from bayesgui.workflow.predicting.match_choices import MatchChoices, with_sources_for
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.matching import match
from bayesgui.workflow.predicting.run import PredictionRun
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study, study_of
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


def drop_to_train_for(source: Source, recipe: Recipe) -> DataDrop:
    """Before there is any model. A column that is missing out of its turn is left to be asked about."""
    whole_year = study_of(recipe)
    with suppress(Problem):
        drop = drop_in(source, MatchChoices(), recipe, whole_year)
        if not drop.not_yet or drop.not_yet in (stage.drop.not_yet for stage in stages_of(whole_year)):
            return drop
    return WHOLE_YEAR


def drop_to_offer(run: PredictionRun, trained_for: DataDrop, recipe: Recipe, whole_year: Study) -> DataDrop | None:
    """The file's own drop, if the models need what it lacks or were trained without what it has."""
    is_lacking = any(_lacks_something(outcome.matched) for outcome in run.outcomes)
    if not is_lacking and trained_for.is_whole_year:
        return None
    try:
        drop = drop_in(run.source, run.choices, recipe, whole_year)
    except Problem:
        return None  # The match report says what is wrong with the file.
    if drop != trained_for and (is_lacking or drop.has_more_than(trained_for)):
        return drop
    return None


def _lacks_something(matched: Matched) -> bool:
    """A step that fails may be a formula on a term that has not come."""
    return matched.step_problem is not None or any(map(_is_not_there, matched.columns))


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
    names = [name for name in attributes_and_inputs(study) if name not in calculated]
    codings = [coding_for(study.table[name], ColumnChoice(name)) for name in names]
    outcome = structs.replace(training.outcome, own_columns=())  # Or only those who take the subject would be seen.
    return Preparation(tuple(codings), outcome, steps)


def _is_not_there(column: ColumnMatch) -> bool:
    """A gradebook has its later columns from the start, left empty."""
    if column.status in (Status.MISSING, Status.WITHOUT, Status.EMPTY):
        return True
    return column.column is not None and bool(column.column.blank.all())

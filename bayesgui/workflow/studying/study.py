"""A recipe's table, prepared as far as it can be: read, put through its steps, given roles, and coded."""

from dataclasses import dataclass, replace
from functools import lru_cache

from bayesgui.basics import progress
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.prepare.cautions import cautions
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcome import outcome_for
from bayesgui.prepare.roles import Roles, Unused, assign_roles, outcome_names, require_attributes
from bayesgui.prepare.steps import Step, StepsRun, run_steps
from bayesgui.prepare.training import Training, training_for
from bayesgui.tables.kinds import with_kinds
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.giveaways import gives_away
from bayesgui.workflow.studying.one_offs import sparse_columns, without_remarks
from bayesgui.workflow.studying.table_cache import Stamp, stamp, table_at


@dataclass(frozen=True)
class Inputs:
    """All that a study depends on. Its results are current for as long as these are equal."""

    source: Source
    steps: tuple[Step, ...]
    stamps: tuple[Stamp, ...]
    choices: ColumnChoices
    fold_column: str

    @staticmethod
    def of(recipe: Recipe) -> "Inputs":
        stamps = tuple(map(stamp, recipe.paths))
        fold_column = recipe.testing.column if recipe.testing.method == "folds" else ""
        return Inputs(recipe.source, recipe.steps, stamps, recipe.columns, fold_column)


@dataclass(frozen=True, eq=False)
class Study:
    inputs: Inputs
    sheet: Table
    """As it was read."""
    steps: StepsRun | None
    """None when a step could not run."""
    table: Table
    """After the steps."""
    roles: Roles
    training: Training | None = None
    """None when the outcome is not yet usable."""
    problem: Problem | None = None
    """What stands in the way of training."""
    column_notices: tuple[Notice, ...] = ()

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.table_notices, *self.column_notices)

    @property
    def table_notices(self) -> tuple[Notice, ...]:
        return (*self.sheet.notices, *(self.steps.notices if self.steps else ()))

    def prepared_table(self) -> Table:
        """The table after every step, or the Problem with the step that failed."""
        if self.steps is None and self.problem:
            raise self.problem
        return self.table

    def ready(self) -> Training:
        """The training rows, or the Problem that stands in the way."""
        if self.problem:
            raise self.problem
        assert self.training
        return self.training


def study_of(recipe: Recipe) -> Study:
    """Raises only when the spreadsheet cannot be read. A later problem is kept, so that the user can see to mend it."""
    inputs = Inputs.of(recipe)
    sheet = table_at(recipe.source)
    study = Study(inputs, sheet, None, sheet, assign_roles(sheet, inputs.choices, (), {}))
    try:
        for stage in (_with_steps, _with_roles, _without_remarks, _with_training):
            study = stage(study)
        require_attributes(study.roles)
    except Problem as problem:
        study = replace(study, problem=problem)
    about_training = cautions(study.table, study.training, inputs.choices) if study.training else ()
    return replace(study, column_notices=(*study.roles.notices(inputs.choices), *study.column_notices, *about_training))


@lru_cache(maxsize=2)
def _steps_run(source: Source, steps: tuple[Step, ...], _stamps: tuple[Stamp, ...]) -> tuple[StepsRun, Table]:
    run = run_steps(table_at(source), steps, table_at)
    return run, with_kinds(run.table, source.reading.kinds) if steps else run.table


def _with_steps(study: Study) -> Study:
    run, table = _steps_run(study.inputs.source, study.inputs.steps, study.inputs.stamps)
    return replace(study, steps=run, table=table, roles=assign_roles(table, study.inputs.choices, (), {}))


def _with_roles(study: Study) -> Study:
    assert study.steps
    table, choices = study.table, study.inputs.choices
    barred = dict.fromkeys(study.steps.training_only, Unused.STACKED)
    if study.inputs.fold_column:
        barred[table[study.inputs.fold_column].name] = Unused.FOLDS
    outcomes = outcome_names(table, choices.changed(barred, role="ignored"))
    for outcome in outcomes:
        barred |= dict.fromkeys(study.steps.gives_away(outcome), Unused.CALCULATED)
    return replace(study, roles=assign_roles(table, choices, outcomes, barred))


def _without_remarks(study: Study) -> Study:
    used = (study.table[name] for name in (*study.roles.names("attribute"), *study.roles.names("outcome")))
    cleaned, notices = without_remarks(used, study.inputs.choices)
    if not cleaned:
        return study
    return _with_roles(replace(study, table=study.table.with_columns(cleaned), column_notices=notices))


def _with_training(study: Study) -> Study:
    table, choices = study.table, study.inputs.choices
    outcome = outcome_for(table, study.roles.names("outcome"), choices)
    training = training_for(table, study.roles, outcome, choices)
    guessed = [(at, coding.name) for at, coding in enumerate(training.codings) if not choices.of(coding.name).role]
    unused = {name: Unused.GIVEAWAY for at, name in progress.each(guessed) if gives_away(training.examples, at)}
    unused |= sparse_columns(table, study.roles, choices)
    unused |= {name: Unused.IDENTITY for _, name in guessed if name == training.id_name}
    return replace(study, roles=study.roles.without(unused), training=training.without(unused) if unused else training)

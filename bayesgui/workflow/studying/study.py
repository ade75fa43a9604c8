"""A recipe's table, prepared as far as it can be: read, put through its steps, given roles, and coded."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import msgspec

from bayesgui.basics import progress
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.row_noun import RowNoun
from bayesgui.prepare.cautions import TrainingCaution, about_only_siblings, cautions
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcomes.building import outcome_for
from bayesgui.prepare.outcomes.subjects import own_columns, siblings_of, target_columns
from bayesgui.prepare.pupil_labels import with_pupil_labels
from bayesgui.prepare.pupils import noun_for_rows
from bayesgui.prepare.roles import Roles, Unused, assign_roles, outcome_names, require_attributes
from bayesgui.prepare.steps import Step, StepsRun, Years, run_steps
from bayesgui.prepare.training import Training, training_for
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import with_kinds
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.tables.yes_or_no import holds_only_yes, with_blanks_as_no
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.giveaways import gives_away
from bayesgui.workflow.studying.rare_words import RareWords
from bayesgui.workflow.studying.table_cache import Stamp, stamp, table_at


@dataclass(frozen=True)
class Inputs:
    """All that a study depends on. Its results are current for as long as these are equal."""

    source: Source
    steps: tuple[Step, ...]
    stamps: tuple[Stamp, ...]
    choices: ColumnChoices
    fold_column: str
    not_yet: tuple[str, ...] = ()

    @property
    def word_choices(self) -> ColumnChoices:
        """The choices, in which a column that the user read as categories keeps its rare words unless told not to."""
        categories = [name for name, kind in self.source.reading.kinds if kind == "category"]
        unsaid = [name for name in categories if self.choices.of(name).keep_rare is None]
        return self.choices.changed(unsaid, keep_rare=True)

    @staticmethod
    def of(recipe: Recipe) -> "Inputs":
        stamps = tuple(map(stamp, recipe.paths))
        fold_column = recipe.testing.column if recipe.testing.method in ("folds", "years") else ""
        return Inputs(recipe.source, recipe.steps, stamps, recipe.columns, fold_column, recipe.not_yet)


@dataclass(frozen=True, eq=False)
class Study:
    inputs: Inputs
    sheet: Table
    """As it was read."""
    steps: StepsRun | None
    """None when a step could not run."""
    table: Table
    """After the steps, and without its rare words. Models, networks and reports are made from this alone."""
    roles: Roles
    training: Training | None = None
    """None when the outcome is not yet usable."""
    problem: Problem | None = None
    """What stands in the way of training."""
    column_notices: tuple[Notice, ...] = ()
    unpooled: tuple[Column, ...] = ()
    """The columns that lost rare words, as they were before."""
    outcomes: tuple[str, ...] = ()
    """The columns that this study predicts: one, or several that make a joint outcome."""

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (*self.table_notices, *self.column_notices)

    @property
    def table_notices(self) -> tuple[Notice, ...]:
        return (*self.sheet.notices, *(self.steps.notices if self.steps else ()))

    @cached_property
    def row_noun(self) -> RowNoun:
        return noun_for_rows(self.table)

    def prepared_table(self) -> Table:
        """The table after every step, with all its words; or the Problem with the step that failed."""
        if self.steps is None and self.problem:
            raise self.problem
        return self.table.with_columns(self.unpooled) if self.unpooled else self.table

    def ready(self) -> Training:
        """The training rows, or the Problem that stands in the way."""
        if self.problem:
            raise self.problem
        assert self.training
        return self.training


def study_of(recipe: Recipe) -> Study:
    """The first of `studies_of`, which is the only one unless each outcome has a model of its own."""
    return next(_studies(recipe))


def studies_of(recipe: Recipe) -> tuple[Study, ...]:
    """One for each model to be made. They share their inputs, their table and their roles.

    Raises only when the spreadsheet cannot be read. A later problem is kept, so that the user can see to mend it.
    """
    return tuple(_studies(recipe))


def _studies(recipe: Recipe) -> Iterator[Study]:
    inputs = Inputs.of(recipe)
    sheet = table_at(recipe.source)
    study = Study(inputs, sheet, None, sheet, assign_roles(sheet, inputs.choices, (), {}))
    shared = _through(study, (_with_steps, _with_labels, _with_roles))
    outcomes = shared.roles.names("outcome")
    if shared.problem or not inputs.choices.each or not outcomes:
        yield _finished(shared, outcomes)
        return
    for outcome in progress.each(outcomes):
        yield _finished(shared, (outcome,))


def _finished(shared: Study, outcomes: tuple[str, ...]) -> Study:
    choices = shared.inputs.choices
    study = _through(replace(shared, outcomes=outcomes), (_with_training, _with_attributes_checked))
    found = cautions(study.table, study.training, choices) if study.training else ()
    about_training = [notice for notice in found if not _is_explained_by_a_step(notice, study)]
    return replace(study, column_notices=(*study.roles.notices(choices), *study.column_notices, *about_training))


def _is_explained_by_a_step(caution: Notice, study: Study) -> bool:
    """The formula that left the outcome blank in these rows has said so, and why."""
    if caution.kind is not TrainingCaution.NO_OUTCOME or study.steps is None:
        return False
    return any((notice.columns, notice.rows) == (caution.columns, caution.rows) for notice in study.steps.notices)


def _through(study: Study, stages: Iterable[Callable[[Study], Study]]) -> Study:
    """As far as the first problem."""
    if study.problem:
        return study
    try:
        for stage in stages:
            study = stage(study)
    except Problem as problem:
        return replace(study, problem=problem)
    return study


def _with_attributes_checked(study: Study) -> Study:
    require_attributes(study.roles)
    return study


@lru_cache(maxsize=2)
def _steps_run(source: Source, steps: tuple[Step, ...], _stamps: tuple[Stamp, ...]) -> tuple[StepsRun, Table]:
    run = run_steps(table_at(source), steps, table_at)
    return run, with_kinds(run.table, source.reading.kinds) if steps else run.table


def _with_steps(study: Study) -> Study:
    run, table = _steps_run(study.inputs.source, study.inputs.steps, study.inputs.stamps)
    return replace(study, steps=run, table=table, roles=assign_roles(table, study.inputs.choices, (), {}))


def _with_labels(study: Study) -> Study:
    inputs = study.inputs
    named = (*dict(inputs.source.reading.kinds), *inputs.choices.outcomes, inputs.fold_column)
    settled = {column.name for column in map(study.table.find, named) if column is not None}
    table = with_pupil_labels(study.table, settled)
    return replace(study, table=table, roles=assign_roles(table, inputs.choices, (), {}))


def _with_roles(study: Study) -> Study:
    """The outcome is settled first, because its blanks and its rare words are treated unlike any other column's."""
    assert study.steps
    barred = dict.fromkeys(study.steps.training_only, Unused.STACKED)
    if study.inputs.fold_column:
        barred[study.table[study.inputs.fold_column].name] = Unused.FOLDS
    rare_words = RareWords.of(study.table, study.inputs.word_choices)
    outcomes = _outcomes(study, rare_words, barred)
    _refuse_the_year(study, outcomes)
    others = [column for column in study.table.columns if column.name not in outcomes and column.name not in barred]
    answers = [with_blanks_as_no(column) for column in others if holds_only_yes(column)]
    if answers:
        study = replace(study, table=study.table.with_columns(answers))
    study = _without_rare_words(study, rare_words, outcomes, barred)
    assert study.steps
    for outcome in outcomes:
        barred |= _doubted(study, outcome)
        barred |= dict.fromkeys(study.steps.gives_away(outcome), Unused.CALCULATED)
    barred = dict.fromkeys(study.inputs.not_yet, Unused.NOT_YET) | barred
    roles = assign_roles(study.table, study.inputs.choices, outcomes, barred)
    about_siblings = []
    if not roles.names("attribute"):
        barred = {name: reason for name, reason in barred.items() if reason is not Unused.SIBLING}
        roles = assign_roles(study.table, study.inputs.choices, outcomes, barred)
        if roles.names("attribute"):
            about_siblings.append(about_only_siblings(roles.names("attribute")))
    attributes = [study.table[name] for name in roles.names("attribute")]
    notices = rare_words.notices(attributes, [study.table[name] for name in outcomes], study.inputs.choices)
    return replace(study, roles=roles, column_notices=(*about_siblings, *notices))


def _doubted(study: Study, outcome: str) -> dict[str, Unused]:
    """The columns that are set aside for this outcome's sake, unless the user has given them a role."""
    assert study.steps
    table = study.table
    doubted = dict.fromkeys(siblings_of(table, table[outcome]), Unused.SIBLING)
    if table[outcome].kind == "number" or table[outcome].ordered:
        doubted |= dict.fromkeys(target_columns(table, table[outcome]), Unused.TARGET)
    doubted |= dict.fromkeys(study.steps.known_with(outcome), Unused.LATE)
    return {name: reason for name, reason in doubted.items() if not study.inputs.choices.of(name).role}


def _refuse_the_year(study: Study, outcomes: Collection[str]) -> None:
    for step in study.inputs.steps:
        if isinstance(step, Years) and step.column in outcomes:
            raise Problem(f"{step.column} only says which year a row came from.", "Choose another column to predict.")


def _outcomes(study: Study, rare_words: RareWords, barred: Collection[str]) -> tuple[str, ...]:
    """An outcome keeps its short rare words, so a column of notes is never guessed to be one."""
    choices = study.inputs.choices.changed(barred, role="ignored")
    while True:
        outcomes = outcome_names(study.table, choices)
        if choices.outcomes or not outcomes or not rare_words.are_notes(study.table[outcomes[0]]):
            return outcomes
        choices = choices.changed(outcomes, role="ignored")


def _without_rare_words(
    study: Study, rare_words: RareWords, outcomes: Collection[str], barred: Collection[str]
) -> Study:
    """Also in columns that are not used, since a network or the errors by group may show them."""
    changes = {}
    for column in progress.each(study.table.columns):
        is_used = study.inputs.choices.of(column.name).role == "attribute"
        if column.name in outcomes:
            changes[column] = rare_words.without_remarks(column)
        elif column.name not in barred and (column.kind == "category" or is_used):
            changes[column] = rare_words.pooled(column)
    unpooled = tuple(column for column, changed in changes.items() if changed is not column)
    if not unpooled:
        return study
    return replace(study, table=study.table.with_columns(changes.values()), unpooled=unpooled)


def _with_training(study: Study) -> Study:
    table = study.table
    choices = study.inputs.choices
    outcome = outcome_for(table, study.outcomes, choices)
    if len(study.outcomes) == 1:
        own = own_columns(table, outcome.name, study.roles.names("outcome"))
        outcome = msgspec.structs.replace(outcome, own_columns=own)
    training = training_for(table, study.roles, outcome, choices)
    guessed = [(at, coding.name) for at, coding in enumerate(training.codings) if not choices.of(coding.name).role]
    unused = {name: Unused.GIVEAWAY for at, name in progress.each(guessed) if gives_away(training.examples, at)}
    unused |= {name: Unused.IDENTITY for _, name in guessed if name == training.id_name}
    return replace(study, roles=study.roles.without(unused), training=training.without(unused) if unused else training)

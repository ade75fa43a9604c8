"""One prediction run: read the sheet, find the other tables, match the columns and predict.

The window and the command line both fill in a request and show the run that comes back.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed
from bayesgui.prepare.outcomes.subjects import has_any
from bayesgui.prepare.steps import Step
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.outcome_notices import across_outcomes
from bayesgui.workflow.predicting.cautions import PredictionNotice, cautions
from bayesgui.workflow.predicting.changes import Changes, changes_since
from bayesgui.workflow.predicting.column_match import ColumnMatch, Status
from bayesgui.workflow.predicting.issued import read_issued
from bayesgui.workflow.predicting.match_choices import MatchChoices, with_usual_sources
from bayesgui.workflow.predicting.matched import Matched
from bayesgui.workflow.predicting.predictions import Predictions, match_to, predict
from bayesgui.workflow.predicting.sheets import (
    reading_notices,
    sheet_to_predict,
    with_dates_as_learned,
)
from bayesgui.workflow.predicting.training_rows import rows_learned_from
from bayesgui.workflow.studying.table_cache import table_at


@dataclass(frozen=True)
class PredictionRequest:
    source: Source
    choices: MatchChoices = field(default_factory=MatchChoices)
    project_steps: tuple[Step, ...] = ()
    """Those of the open project, which may lend the tables that the model's steps read."""
    without_missing: bool = False
    """Go without every column that the sheet lacks, and do not stop to ask."""
    earlier: Source | None = None
    """An earlier export, to show what has changed since."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """The user's names for added columns, which the earlier export may have."""


@dataclass(frozen=True, eq=False)
class OutcomeRun:
    """One model's share of a run."""

    model: Model
    matched: Matched
    predictions: Predictions | None
    """None while the match needs an answer."""
    changes: Changes | None = None
    earlier_problem: Problem | None = None
    """Why the earlier export could not be used. The predictions stand without it."""

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.predictions is None:
            return self.matched.notices
        about_changes = self.changes.notices if self.changes else ()
        return (*cautions(self.predictions), *about_changes)


@dataclass(frozen=True, eq=False)
class PredictionRun:
    source: Source
    """What was read, which may be another sheet of the workbook that was asked for."""
    sheet: Table
    choices: MatchChoices
    """With the usual sources filled in."""
    outcomes: tuple[OutcomeRun, ...]
    """One for each model, in the order given."""
    untaken: tuple[str, ...] = ()
    """Among several subjects, those that no row takes. They have no share of the run."""

    @property
    def first(self) -> OutcomeRun:
        return self.outcomes[0]

    @property
    def predictions(self) -> tuple[Predictions, ...]:
        """One for each outcome, once the run is ready."""
        return tuple(outcome.predictions for outcome in self.outcomes if outcome.predictions is not None)

    @property
    def is_ready(self) -> bool:
        return all(outcome.predictions is not None for outcome in self.outcomes)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """All that should be read before the predictions are used. The sheet's own notices say how it was read."""
        notices = across_outcomes({outcome.model.outcome.name: outcome.notices for outcome in self.outcomes})
        if not self.untaken:
            return notices
        text = f"Nobody in this file has a mark toward {listed(self.untaken, 'or')}, so that is not predicted."
        return (Notice(text, urgent=True, kind=PredictionNotice.SUBJECT_NOT_TAKEN), *notices)

    @property
    def first_unready(self) -> OutcomeRun:
        """The one whose match needs an answer next; the first of all once none does."""
        return next((outcome for outcome in self.outcomes if outcome.predictions is None), self.first)

    @cached_property
    def matched(self) -> Matched:
        """One match report for all the outcomes: each column once, as the outcome that has most trouble finds it."""
        each = [outcome.matched for outcome in self.outcomes]
        columns: dict[str, ColumnMatch] = {}
        for column in (column for matched in each for column in matched.columns):
            if column.name not in columns or (column.status.stops and not columns[column.name].status.stops):
                columns[column.name] = column
        sources = {label: table for matched in each for label, table in matched.sources.items()}
        return replace(self.first_unready.matched, columns=tuple(columns.values()), sources=sources)

    @property
    def lacking_sources(self) -> list[str]:
        """The labels of the tables that steps need and nobody has given."""
        needed = dict.fromkeys(label for outcome in self.outcomes for label in outcome.matched.sources)
        return [label for label in needed if label not in self.choices.sources]


def run_prediction(models: Sequence[Trained], request: PredictionRequest) -> PredictionRun:
    """A match that needs an answer is no error: the run comes back not ready, and says what it needs."""
    source = sheet_to_predict(models[0], request.source)
    source = with_dates_as_learned(source, models[0].model)
    sheet = table_at(source)
    choices = request.choices
    outcomes = []
    for trained in progress.each(list(models)):
        choices = with_usual_sources(choices, trained.model, source, request.project_steps)
        matched = match_to(trained.model, sheet, choices)
        missing = [stop.name for stop in matched.stops if stop.status is Status.MISSING]
        if missing and request.without_missing:
            choices = choices.going_without(missing)
            matched = match_to(trained.model, sheet, choices)
        outcomes.append(_outcome_run(trained, matched, replace(request, source=source)))
    columns = [column for outcome in outcomes for column in outcome.matched.columns]
    sheet = replace(sheet, notices=reading_notices(sheet, source.reading, choices, columns))
    taken = [outcome for outcome in outcomes if not _nobody_takes(outcome)] or outcomes
    untaken = tuple(outcome.model.outcome.name for outcome in outcomes if outcome not in taken)
    return PredictionRun(source, sheet, choices, tuple(taken), untaken)


def _nobody_takes(outcome: OutcomeRun) -> bool:
    """Its own columns are empty, or gone without. A column that is only missing may have been renamed."""
    matched = outcome.matched
    own_names = outcome.model.outcome.own_columns
    own_matches = [column for column in matched.columns if column.name in own_names]
    if not own_matches or any(column.status in (Status.MISSING, Status.WAITING) for column in own_matches):
        return False
    headings = [*own_names, *(column.found for column in own_matches if column.found)]
    own = [column for column in map(matched.table.find, headings) if column is not None]
    return not own or not has_any(own).any()


def _outcome_run(trained: Trained, matched: Matched, request: PredictionRequest) -> OutcomeRun:
    model = trained.model
    if not matched.is_ready:
        return OutcomeRun(model, matched, None)
    predictions = predict(model, matched)
    if trained.study and (matched.examples.outcome != BLANK).any():
        learned_from = rows_learned_from(trained.study, request.source, matched.table)
        predictions = replace(predictions, learned_from=learned_from)
    # Worked out now, so that the window's thread need not.
    _ = predictions.ranked, predictions.counts, predictions.scored, predictions.has_warning
    if request.earlier is None:
        return OutcomeRun(model, matched, predictions)
    try:
        issued = read_issued(request.earlier, model.outcome, request.renamed)
        changes = changes_since(predictions, issued)
    except Problem as problem:
        return OutcomeRun(model, matched, predictions, earlier_problem=problem)
    return OutcomeRun(model, matched, predictions, changes)

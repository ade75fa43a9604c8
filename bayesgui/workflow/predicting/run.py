"""One prediction run: read the sheet, find the other tables, match the columns and predict.

The window and the command line both fill in a request and show the run that comes back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bayesgui.basics import progress
from bayesgui.basics.notice import Notice
from bayesgui.prepare.steps import Step
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.predicting.cautions import cautions
from bayesgui.workflow.predicting.column_match import Status
from bayesgui.workflow.predicting.match_choices import MatchChoices, with_usual_sources
from bayesgui.workflow.predicting.matching import Matched
from bayesgui.workflow.predicting.predictions import Predictions, match_to, predict
from bayesgui.workflow.predicting.sheets import (
    reading_notices,
    sheet_to_predict,
    training_sheet_notices,
    with_dates_as_learned,
)
from bayesgui.workflow.studying.table_cache import table_at


@dataclass(frozen=True)
class PredictionRequest:
    source: Source
    choices: MatchChoices = field(default_factory=MatchChoices)
    project_steps: tuple[Step, ...] = ()
    """Those of the open project, which may lend the tables that the model's steps read."""
    without_missing: bool = False
    """Go without every column that the sheet lacks, and do not stop to ask."""


@dataclass(frozen=True, eq=False)
class OutcomeRun:
    """One model's share of a run."""

    model: Model
    matched: Matched
    predictions: Predictions | None
    """None while the match needs an answer."""

    @property
    def notices(self) -> tuple[Notice, ...]:
        if self.predictions is None:
            return self.matched.notices
        return cautions(self.predictions)


@dataclass(frozen=True, eq=False)
class PredictionRun:
    source: Source
    """What was read, which may be another sheet of the workbook that was asked for."""
    sheet: Table
    choices: MatchChoices
    """With the usual sources filled in."""
    outcomes: tuple[OutcomeRun, ...]
    """One for each model, in the order given."""
    sheet_notices: tuple[Notice, ...] = ()

    @property
    def first(self) -> OutcomeRun:
        return self.outcomes[0]

    @property
    def is_ready(self) -> bool:
        return all(outcome.predictions is not None for outcome in self.outcomes)

    @property
    def notices(self) -> tuple[Notice, ...]:
        """All that should be read before the predictions are used. The sheet's own notices say how it was read."""
        of_outcomes = (notice for outcome in self.outcomes for notice in outcome.notices)
        once_each = {notice.text: notice for notice in of_outcomes}
        return (*self.sheet_notices, *once_each.values())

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
        outcomes.append(_outcome_run(trained, matched))
    columns = [column for outcome in outcomes for column in outcome.matched.columns]
    sheet = replace(sheet, notices=reading_notices(sheet, source.reading, choices, columns))
    return PredictionRun(source, sheet, choices, tuple(outcomes), training_sheet_notices(models[0], source, sheet))


def _outcome_run(trained: Trained, matched: Matched) -> OutcomeRun:
    if not matched.is_ready:
        return OutcomeRun(trained.model, matched, None)
    predictions = predict(trained.model, matched)
    # Worked out now, so that the window's thread need not.
    _ = predictions.ranked, predictions.counts, predictions.scored, predictions.has_warning
    return OutcomeRun(trained.model, matched, predictions)

"""The file being predicted, and its predictions, kept in step with the model and with the disk."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from bayesgui.basics import progress
from bayesgui.basics.arrays import BLANK
from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.gui.state import State
from bayesgui.prepare.steps import Step
from bayesgui.prepare.steps.sources import sources_of
from bayesgui.tables.source import Reading, Source
from bayesgui.tables.table import Table
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.predicting.match_choices import MatchChoices, usual_sources, with_neighbours
from bayesgui.workflow.predicting.matching import Matched
from bayesgui.workflow.predicting.predictions import Predictions, match_to, predict
from bayesgui.workflow.studying.table_cache import Stamp, stamp, table_at

_PREDICTING, _LOOKING = "Predicting", "Looking at the other sheets"
_MOST_SHEETS_TRIED = 6


@dataclass(frozen=True, eq=False)
class Run:
    source: Source
    sheet: Table
    """As it was read."""
    choices: MatchChoices
    """With the usual sources filled in."""
    matched: Matched
    predictions: Predictions | None


class Batch(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, state: State) -> None:
        super().__init__(parent)
        self._state = state
        self.source: Source | None = None
        self.choices = MatchChoices()
        self.run: Run | None = None
        """The latest. Its match report may be shown while the next is under way, but see `predictions`."""
        self.problem: Problem | None = None
        self.is_busy = False
        self.suggestion: Source | None = None
        """While no file is chosen: another sheet of the model's own workbook that it can predict."""
        self._suggested_for: Trained | None = None
        self._model: Model | None = None
        self._history = state.history
        self._stamps: dict[str, Stamp] = {}

    @property
    def predictions(self) -> Predictions | None:
        """Only those of the present model, file and choices."""
        return self.run.predictions if self.run and not self.is_busy else None

    @property
    def paths(self) -> list[str]:
        """Of every file that is read."""
        given = self.run.choices.sources if self.run else self.choices.sources
        sources = [self.source, *given.values()] if self.source else []
        return [path for source in sources for path in (source.path, source.reading.headings_from) if path]

    def open(self, source: Source) -> None:
        self._state.jobs.drop(self, _LOOKING)
        self.source, self.choices, self.run = source, MatchChoices(), None
        self._history = self._state.history
        self.start()

    def read_as(self, reading: Reading) -> None:
        assert self.source
        self.source, self.choices = Source(self.source.path, reading), self.choices.for_changed_values()
        self.start()

    def choose(self, choices: MatchChoices) -> None:
        self.choices = choices
        self.start()

    def catch_up(self) -> None:
        """Predict again if the model or a file has changed. The file is let go with the project that it was for."""
        if self.source is None:
            self._suggest()
        elif self._state.history is not self._history or (trained := self._state.model) is None:
            self._state.jobs.drop(self, _PREDICTING)
            self.source = self.run = self.problem = None
            self.is_busy = False
            self.changed.emit()
        elif any(stamp(path) != before for path, before in self._stamps.items()):
            self.choices = self.choices.for_changed_values()
            self.start()
        elif trained.model is not self._model:
            self.start()

    def start(self) -> None:
        state, source = self._state, self.source
        if source is None or state.model is None:
            return
        trained, model = state.model, state.model.model
        if self._model and self._model.preparation.codings != model.preparation.codings:
            self.choices = self.choices.for_changed_values()
        choices, steps = self.choices, state.recipe.steps if state.history else ()
        paths = [*self.paths, *(given.path for given in choices.sources.values()), *state.files]
        self._model, self._stamps = model, {str(path): stamp(str(path)) for path in paths}
        self.is_busy, self.problem = True, None
        state.jobs.run(self, _PREDICTING, lambda: _run(trained, source, choices, steps), self._done, self._failed)
        self.changed.emit()

    def _suggest(self) -> None:
        if (trained := self._state.model) is not self._suggested_for:
            self._suggested_for, self.suggestion = trained, None
            self._state.jobs.drop(self, _LOOKING)
            if trained and trained.study and len(trained.study.sheet.sheets) > 1:
                self._state.jobs.run(self, _LOOKING, partial(_other_sheet, trained), self._suggested)

    def _suggested(self, source: Source | None) -> None:
        self.suggestion = source
        self.changed.emit()

    def _done(self, run: Run) -> None:
        self.source, self.run, self.is_busy = run.source, run, False
        self.changed.emit()

    def _failed(self, problem: Problem) -> None:
        self.run, self.problem, self.is_busy = None, problem, False
        self.changed.emit()


def _with_sources(model: Model, source: Source, choices: MatchChoices, steps: tuple[Step, ...]) -> MatchChoices:
    usual = usual_sources(model, source.path, table_at(source), steps)
    return choices.reading(usual | with_neighbours(model, choices.sources))


def _other_sheet(trained: Trained) -> Source | None:
    """Of those that it did not learn from and that have all it needs, the one with the most results still to come."""
    assert trained.study
    model, inputs, own = trained.model, trained.study.inputs, trained.study.sheet
    learned_from = {
        own.sheet,
        *(one.reading.sheet for one in sources_of(inputs.steps) if one.path == inputs.source.path),
    }
    unknown: dict[Source, float] = {}
    for name in progress.each([name for name in own.sheets if name not in learned_from][:_MOST_SHEETS_TRIED]):
        source = Source(inputs.source.path, Reading(sheet=name))
        with suppress(Problem):
            matched = match_to(model, table_at(source), _with_sources(model, source, MatchChoices(), inputs.steps))
            if matched.is_ready:
                unknown[source] = float((matched.examples.outcome == BLANK).mean())
    return max(unknown, key=unknown.__getitem__, default=None)


def _run(trained: Trained, source: Source, choices: MatchChoices, project_steps: tuple[Step, ...]) -> Run:
    if trained.study and source == Source(trained.study.inputs.source.path):
        source = _other_sheet(trained) or source
    model, sheet = trained.model, table_at(source)
    choices = _with_sources(model, source, choices, project_steps)
    matched = match_to(model, sheet, choices)
    predictions = predict(model, matched) if matched.is_ready else None
    if predictions is not None:
        # Worked out here, so that the window's thread need not.
        _ = predictions.ranked, predictions.counts, predictions.scored, predictions.has_warning
    converted = {column.found for column in matched.columns if choices.of(column.name).factor}
    still_true = (notice for notice in sheet.notices if not _is_answered(notice, source.reading, converted))
    notices = tuple(_without_retyping(notice, source.reading) for notice in still_true)
    return Run(source, replace(sheet, notices=notices), choices, matched, predictions)


def _is_answered(notice: Notice, reading: Reading, converted: set[str | None]) -> bool:
    """The reader's question whether fractions are percentages, once the match report has converted them."""
    offers = (one.settings.percentages for one in notice.overrules if isinstance(one.settings, Reading))
    asked = {name for names in offers for name in names} - set(reading.percentages)
    return bool(asked) and asked <= converted


def _without_retyping(notice: Notice, reading: Reading) -> Notice:
    """The model's kinds govern, so an offer to read a column as another kind would do nothing."""
    kept = (
        one for one in notice.overrules if isinstance(one.settings, Reading) and one.settings.kinds == reading.kinds
    )
    return replace(notice, overrules=tuple(kept))

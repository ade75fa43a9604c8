"""The file being predicted, and its predictions, kept in step with the model and with the disk."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal

from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Task
from bayesgui.gui.state import State
from bayesgui.prepare.coding import Coding
from bayesgui.tables.source import Reading, Source
from bayesgui.workflow.drops.data_drop import DataDrop
from bayesgui.workflow.drops.finding import drop_to_offer, drop_to_train_for
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.run import OutcomeRun, PredictionRequest, PredictionRun, run_prediction
from bayesgui.workflow.predicting.sheets import suggested_sheet
from bayesgui.workflow.studying.table_cache import Stamp, stamp

_PREDICTING = Task("Predicting")
_LOOKING = Task("Looking at the other sheets")
_READING = Task("Seeing which columns the file has")


class Batch(QObject):
    changed = Signal()
    training_wanted = Signal(object)
    """With the DataDrop of a file that was chosen before there was a model."""

    def __init__(self, parent: QObject, state: State) -> None:
        super().__init__(parent)
        self._state = state
        self.source: Source | None = None
        self.choices = MatchChoices()
        self.earlier: Source | None = None
        """An export to show the changes since."""
        self.renamed: Mapping[str, str] = {}
        """The user's names for the columns that an export adds."""
        self.run: PredictionRun | None = None
        """The latest. Its match report may be shown while the next is under way, but see `predictions`."""
        self.drop: DataDrop | None = None
        """The file's part of the year, where models trained for that would suit it better."""
        self.opening = object()
        """Another each time that a file is chosen."""
        self.problem: Problem | None = None
        self.is_busy = False
        self.suggestion: Source | None = None
        """While no file is chosen: another sheet of the model's own workbook that it can predict."""
        self._suggested_for: Trained | None = None
        self._models: list[Model] = []
        self._history = state.history
        self._stamps: dict[str, Stamp] = {}

    @property
    def predictions(self) -> Predictions | None:
        """Of the subject in view, and only those of the present model, file and choices."""
        return self.outcome_run.predictions if self.outcome_run and self.ready_run else None

    @property
    def ready_run(self) -> PredictionRun | None:
        """The run, if it is current and every subject has its predictions."""
        return self.run if self.run and self.run.is_ready and not self.is_busy else None

    @property
    def outcome_run(self) -> OutcomeRun | None:
        """Of the subject in view."""
        return self._state.in_view(self.run.outcomes if self.run else (), lambda run: run.model.outcome.name)

    @property
    def paths(self) -> list[str]:
        """Of every file that is read."""
        given = self.run.choices.sources if self.run else self.choices.sources
        sources = [self.source, *given.values()] if self.source else []
        if self.earlier:
            sources.append(self.earlier)
        return [path for source in sources for path in (source.path, source.reading.headings_from) if path]

    def open(self, source: Source) -> None:
        self._state.jobs.drop(self, _LOOKING)
        self.source = source
        self.choices = MatchChoices()
        self.run = None
        self._history = self._state.history
        self.earlier = self.drop = None
        self.opening = object()
        if self._state.model is None and self._state.history:
            self._ask_for_training(source)
        self.start()

    def read_as(self, reading: Reading) -> None:
        assert self.source
        self.source, self.choices = Source(self.source.path, reading), self.choices.for_changed_values()
        self.start()

    def choose(self, choices: MatchChoices) -> None:
        self.choices = choices
        self.start()

    def compare_with(self, earlier: Source | None) -> None:
        self.earlier = earlier
        self.start()

    def catch_up(self) -> None:
        """Predict again if the model or a file has changed. The file is let go with the project that it was for."""
        if self.source is None:
            self._suggest()
        elif self._state.history is not self._history:
            self._state.jobs.drop(self, _PREDICTING)
            self.source = self.run = self.problem = self.earlier = self.drop = None
            self.is_busy = False
            self.changed.emit()
        elif any(stamp(path) != before for path, before in self._stamps.items()):
            self.choices = self.choices.for_changed_values()
            self.start()
        elif [trained.model for trained in self._state.chosen_models] != self._models:
            self.start()

    def start(self) -> None:
        state, source = self._state, self.source
        if source is None or state.model is None:
            return
        chosen = state.chosen_models
        models = [trained.model for trained in chosen]
        if self._models and _codings(self._models) != _codings(models):
            self.choices = self.choices.for_changed_values()
        choices = self.choices
        steps = state.recipe.steps if state.history else ()
        paths = [*self.paths, *(given.path for given in choices.sources.values()), *state.files]
        self._models = models
        self._stamps = {str(path): stamp(str(path)) for path in paths}
        self.is_busy, self.problem = True, None
        request = PredictionRequest(source, choices, steps, earlier=self.earlier, renamed=self.renamed)
        find_drop = self._drop_finder()

        def work() -> tuple[PredictionRun, DataDrop | None]:
            run = run_prediction(chosen, request)
            return run, find_drop(run)

        state.jobs.run(self, _PREDICTING, work, self._done, self._failed)
        self.changed.emit()

    def _drop_finder(self) -> Callable[[PredictionRun], DataDrop | None]:
        """A saved model has no project to train again from."""
        state = self._state
        if state.saved_models or state.study is None:
            return lambda _: None
        return partial(drop_to_offer, trained_for=state.drop, recipe=state.recipe, whole_year=state.study)

    def _ask_for_training(self, source: Source) -> None:
        recipe = self._state.recipe

        def found(drop: DataDrop) -> None:
            if self._state.history is self._history and self._state.model is None and not self._state.is_training:
                self.training_wanted.emit(drop)

        self._state.jobs.run(self, _READING, partial(drop_to_train_for, source, recipe), found)

    def _suggest(self) -> None:
        trained = self._state.model
        if trained is not self._suggested_for:
            self._suggested_for = trained
            self.suggestion = None
            self._state.jobs.drop(self, _LOOKING)
            if trained and trained.study and len(trained.study.sheet.sheets) > 1:
                self._state.jobs.run(self, _LOOKING, partial(suggested_sheet, trained), self._suggested)

    def _suggested(self, source: Source | None) -> None:
        self.suggestion = source
        self.changed.emit()

    def _done(self, found: tuple[PredictionRun, DataDrop | None]) -> None:
        run, self.drop = found
        self.source = run.source
        self.run = run
        self.is_busy = False
        self.changed.emit()

    def _failed(self, problem: Problem) -> None:
        self.run = self.drop = None
        self.problem, self.is_busy = problem, False
        self.changed.emit()


def _codings(models: list[Model]) -> list[tuple[Coding, ...]]:
    return [model.preparation.codings for model in models]

"""The things that a user asks for which need a question or a file: opening, training and saving."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Overrule
from bayesgui.basics.wording import counted, listed
from bayesgui.gui import memory
from bayesgui.gui.jobs import Task
from bayesgui.gui.project import Project
from bayesgui.gui.save_model_dialog import models_to_save
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.state import State
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.focus import finish_typing
from bayesgui.prepare.outcomes.outcome import NeedsBands
from bayesgui.workflow.comparing.compare import seconds_for
from bayesgui.workflow.drops.data_drop import WHOLE_YEAR, DataDrop
from bayesgui.workflow.files.model_file import open_models, save_models
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.suffixes import MODEL_SUFFIX, MODEL_SUFFIXES, NETWORK_SUFFIX
from bayesgui.workflow.model import Model, Trained
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study

_OPENING = Task("Opening the model")
_LONG_WAIT_SECONDS = 60


class Actions(QObject):
    table_to_predict = Signal(Path)
    table_dropped_on_predict = Signal(Path)
    network_file = Signal(Path)

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self.window, self.state = window, state
        self.project = Project(window, state)
        self._awaiting_bands: Study | None = None
        self._to_train: Recipe | None = None
        state.changed.connect(self._train_if_due, Qt.ConnectionType.QueuedConnection)

    def choose_file(self) -> None:
        path = dialogs.anything_to_open(self.window)
        if path:
            self.open(path)

    def choose_model(self) -> None:
        path = dialogs.model_to_open(self.window)
        if path:
            self.open_model(path)

    def open(self, path: Path, tab: TabId = TabId.DATA) -> None:
        suffix = path.suffix.lower()
        if suffix in MODEL_SUFFIXES:
            self.open_model(path)
        elif suffix == NETWORK_SUFFIX:
            self.state.tab_wanted.emit(TabId.RELATIONSHIPS)
            self.network_file.emit(path)
        else:
            self.project.open(path, tab)

    def open_model(self, path: Path) -> None:
        def opened(models: tuple[Model, ...]) -> None:
            memory.remember_file(path)
            self.state.use_saved_models([Trained(model) for model in models], path)
            self.state.tab_wanted.emit(TabId.PREDICT)

        self.state.jobs.run(self, _OPENING, lambda: open_models(path), opened)

    def find_source(self) -> None:
        """Point the project at a spreadsheet that has moved, or at next year's, keeping every choice."""
        recipe = self.state.recipe
        old = self.state.missing_file or recipe.source.path
        path = dialogs.file_to_open(self.window, f"Choose the file to use in place of {Path(old).name}")
        if path:
            self.state.change(
                "changing the spreadsheet", recipe.with_paths(lambda one: str(path) if one == old else one)
            )

    def train(self) -> None:
        if self.train_for(WHOLE_YEAR):
            self.state.tab_wanted.emit(TabId.COMPARE)

    def train_for(self, drop: DataDrop) -> bool:
        """False if it could not start, and then the user has been shown why."""
        finish_typing()
        state = self.state
        study = next((study for study in state.studies if study.problem and state.is_settled), None)
        if study and study.problem:
            state.look_at(listed(study.outcomes))
            state.tab_wanted.emit(TabId.COLUMNS if study.steps else TabId.DATA)
            if isinstance(study.problem, NeedsBands):  # The Columns tab offers bands without being asked.
                self._awaiting_bands = study
            else:
                dialogs.show_problem(self.window, study.problem)
            return False
        if not self._accepts_the_wait():
            return False
        state.train(drop)
        return True

    def take_bands(self, offer: Overrule) -> None:
        """If training has just stopped for want of them, it goes on."""
        was_stopped = self.state.study is self._awaiting_bands
        self.state.overrule(offer)
        self._to_train = self.state.recipe if was_stopped else None

    def train_with(self, offer: Overrule) -> None:
        self.state.overrule(offer)
        self._to_train = self.state.recipe

    def has_current_model(self) -> bool:
        return self.state.model is not None and (self.state.saved_model is not None or not self.state.is_stale)

    def save_model(self) -> None:
        models = models_to_save(self.window, self.state)
        if not models:
            return
        name = f"{models[0].outcome.name} - {models[0].title}"
        if len(models) > 1:
            name = f"{Path(self.project.name).stem} - {counted(len(models), 'subject')}"
        kinds = {MODEL_SUFFIX: "bayesgui model"}
        self.save("Save the model", name, kinds, lambda path: save_models(models, path), remember=True)

    def save(
        self,
        title: str,
        name: str,
        kinds: Mapping[str, str],
        write: Callable[[Path], object],
        also_reading: tuple[str | Path, ...] = (),
        *,
        remember: bool = False,
        when_saved: Callable[[Path], object] | None = None,
    ) -> None:
        """Ask where, then call `write` in the background. No file that is being read can be chosen."""
        path = dialogs.file_to_save(self.window, title, name, kinds)
        if path is None:
            return
        inputs = [*self.state.files, *also_reading]

        def work() -> None:
            refuse_overwriting(path, inputs)
            write(path)

        def saved(_: None) -> None:
            if remember:
                memory.remember_file(path)
            if when_saved:
                when_saved(path)
            self.state.jobs.saved.emit([path])

        self.state.jobs.run(self, Task(f"Saving {path.name}"), work, saved, lane="saving")

    def _train_if_due(self) -> None:
        if self._to_train and self.state.is_settled:
            due, self._to_train = self._to_train, None
            if self.state.recipe is due:
                self.train()

    def _accepts_the_wait(self) -> bool:
        state = self.state
        recipe = self.state.recipe
        studies = [study for study in state.studies if not study.problem]
        waits = {learner: sum(seconds_for(study, learner) for study in studies) for learner in recipe.learners}
        slow = [learner for learner, seconds in waits.items() if seconds > _LONG_WAIT_SECONDS]
        if not slow:
            return True
        names = listed(learner.title for learner in slow)
        minutes = counted(sum(waits.values()) / 60, "minute")
        headline = f"{names} will take about {minutes} on so many rows."
        others = tuple(learner for learner in recipe.learners if learner not in slow)
        if not others:
            return dialogs.confirm(self.window, headline, "", "Start")
        advice = "The other models' results will appear first, and you can cancel at any time."
        trains_all = dialogs.ask(self.window, headline, advice, {True: "Start", False: "Leave it out"})
        if trains_all is None:
            return False
        if not trains_all:
            state.change(f"leaving out {names}", replace(recipe, learners=others))
        return True

"""Opening a table or a project, saving the choices, and never losing them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui import memory
from bayesgui.gui.jobs import Task
from bayesgui.gui.pasting import PastedTables, is_pasted, with_pasted_table_beside
from bayesgui.gui.shell.recovery import Keepsake
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.state import State, studies_to_show
from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.focus import finish_typing
from bayesgui.workflow.files.outputs import refuse_overwriting
from bayesgui.workflow.files.project_file import recipe_for, save_project
from bayesgui.workflow.files.suffixes import PROJECT_SUFFIX
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import Study
from bayesgui.workflow.studying.table_cache import Stamp, stamp

_READING = Task("Reading")


@dataclass(frozen=True)
class _Opened:
    recipe: Recipe
    file_stamp: Stamp
    studies: tuple[Study, ...] = ()
    problem: Problem | None = None


class Project(QObject):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self.path: Path | None = None
        self._saved: Recipe | None = None
        self._file_stamp: Stamp = None
        """Of the project file, when this window last read or wrote it."""
        self._pasted = PastedTables()
        self._held_back: Callable[[], None] = lambda: None
        self._keepsake = Keepsake()
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._keep_in_case_of_a_crash)
        self._dialog_wait = QTimer(self, singleShot=True, interval=100)
        self._dialog_wait.timeout.connect(lambda: self._held_back())
        state.changed.connect(self._pause.start)

    @property
    def name(self) -> str:
        state = self._state
        path = self.path or (Path(state.recipe.source.path) if state.history else state.saved_model_path)
        return path.name if path else ""

    @property
    def has_unsaved_choices(self) -> bool:
        return self._state.history is not None and self._state.recipe != self._saved

    def open(self, path: Path, tab: TabId = TabId.DATA) -> None:
        """What is open stays open until the new file has been read."""
        self._dialog_wait.stop()
        self._state.jobs.run(self, _READING, lambda: _read(path), partial(self._take_up, path, tab))

    def pasted_table(self) -> Path | None:
        """The clipboard as a file: its cells, or the file that was copied."""
        clipboard = QApplication.clipboard()
        try:
            return dialogs.first_file(clipboard.mimeData()) or self._pasted.add(clipboard.text())
        except Problem as problem:
            dialogs.show_problem(self._window, problem)
            return None

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        kinds = {PROJECT_SUFFIX: "bayesgui project"}
        path = dialogs.file_to_save(self._window, "Save the project", Path(self.name).stem, kinds)
        return path is not None and self._save_to(path)

    def may_be_left(self) -> bool:
        finish_typing()
        if not self.has_unsaved_choices:
            return True
        advice = "A project keeps your columns, bands and settings, so that you can train again next year."
        headline = f"Save your choices for {self.name}?"
        saves = dialogs.ask(self._window, headline, advice, {True: "Save", False: "Don't save"})
        if saves is None:
            return False
        return not saves or self.save()

    def close(self) -> None:
        self._pause.stop()
        self._keepsake.release()
        self._pasted.discard()

    def _take_up(self, path: Path, tab: TabId, opened: _Opened) -> None:
        if QApplication.activeModalWidget():  # What it goes on to change must still be open when it closes.
            self._held_back = partial(self._take_up, path, tab, opened)
            self._dialog_wait.start()
            return
        before_asking = stamp(str(path))
        if not self.may_be_left():
            return
        if stamp(str(path)) != before_asking:  # The choices have just been saved to this very file.
            self.open(path, tab)
            return
        is_rescued = path.parent == Keepsake.folder()
        is_own = not (is_rescued or path.is_relative_to(RESOURCES) or is_pasted(path))
        self.path = path if is_own and path.suffix.lower() == PROJECT_SUFFIX else None
        self._saved = None if is_rescued else opened.recipe
        self._file_stamp = opened.file_stamp
        self._state.begin(opened.recipe, opened.studies, opened.problem)
        self._state.tab_wanted.emit(tab)
        if is_own:
            memory.remember_file(path)
            self._offer_back(opened.recipe)
        elif is_rescued:
            self._pasted.adopt(opened.recipe)
            self._keep_in_case_of_a_crash()
            Keepsake.discard(path)

    def _offer_back(self, opened: Recipe) -> None:
        """After a crash, someone who double-clicks their file never sees the start page's offer."""
        for kept in Keepsake.abandoned():
            with suppress(Problem):
                recipe = recipe_for(kept)
                if recipe.source.path == opened.source.path:
                    self._ask_to_restore(kept, recipe)
                    return

    def _ask_to_restore(self, kept: Path, recipe: Recipe) -> None:
        headline = f"Your choices for {self.name} were not saved when bayesgui last closed."
        restores = dialogs.ask(self._window, headline, "", {True: "Restore them", False: "Discard"})
        if restores is None:
            return
        if restores:
            self._state.change("restoring your choices", recipe)
            self._keep_in_case_of_a_crash()
        Keepsake.discard(kept)

    def _save_to(self, path: Path) -> bool:
        finish_typing()
        was_changed_elsewhere = path == self.path and stamp(str(path)) not in (self._file_stamp, None)
        if not was_changed_elsewhere:
            return self._write(path)
        headline = f"{path.name} has changed since you opened or saved it."
        advice = "Another window or another person may have saved it. Replacing it would lose their choices."
        keeps_both = dialogs.ask(self._window, headline, advice, {True: "Save under another name…", False: "Replace"})
        if keeps_both is None:
            return False
        return self.save_as() if keeps_both else self._write(path)

    def _write(self, path: Path) -> bool:
        state = self._state
        try:
            refuse_overwriting(path, state.files)
            state.change("saving the pasted table", with_pasted_table_beside(path, state.recipe))
            save_project(_with_outcome_named(state.recipe, state.study), path)
        except Problem as problem:
            dialogs.show_problem(self._window, problem)
            return False
        self.path = path
        self._saved = state.recipe
        self._file_stamp = stamp(str(path))
        memory.remember_file(path)
        state.changed.emit()
        state.jobs.saved.emit([path])
        return True

    def _keep_in_case_of_a_crash(self) -> None:
        if not self.has_unsaved_choices:
            return self._keepsake.release()
        with suppress(Problem, OSError):  # A full disk must not interrupt the work that this protects.
            save_project(self._state.recipe, self._keepsake.claim(Path(self.name).stem))
        return None


def _read(path: Path) -> _Opened:
    """A project opens even when its spreadsheet has gone, so that the user can find it."""
    file_stamp = stamp(str(path))
    recipe = recipe_for(path)
    try:
        return _Opened(recipe, file_stamp, studies=studies_to_show(recipe))
    except Problem as problem:
        if path.suffix.lower() != PROJECT_SUFFIX:
            raise
        return _Opened(recipe, file_stamp, problem=problem)


def _with_outcome_named(recipe: Recipe, study: Study | None) -> Recipe:
    """A guessed outcome is written down, so that a new last column next year does not take its place."""
    if recipe.columns.outcomes or study is None or study.training is None:
        return recipe
    return recipe.applying(replace(recipe.columns, outcomes=study.roles.names("outcome")))

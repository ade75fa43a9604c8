"""Opening a table or a project, saving the choices, and never losing them."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from bayesgui.basics.files import read_bytes, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.gui import memory
from bayesgui.gui.shell.recovery import Keepsake
from bayesgui.gui.state import State
from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets import dialogs
from bayesgui.workflow.outputs import refuse_overwriting
from bayesgui.workflow.project_file import PROJECT_SUFFIX, recipe_for, save_project
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.study import Study, study_of

Opened = tuple[Recipe, Study | None, Problem | None]


class Project(QObject):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self._window, self._state = window, state
        self.path: Path | None = None
        self._saved: Recipe | None = None
        self._pasted: Path | None = None
        self._keepsake = Keepsake()
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._keep_in_case_of_a_crash)
        state.changed.connect(self._pause.start)

    @property
    def name(self) -> str:
        state = self._state
        path = self.path or (Path(state.recipe.source.path) if state.history else state.saved_model_path)
        return path.name if path else ""

    @property
    def has_unsaved_choices(self) -> bool:
        return self._state.history is not None and self._state.recipe != self._saved

    def open(self, path: Path, tab: str = "") -> None:
        """What is open stays open until the new file has been read."""

        def opened(result: Opened) -> None:
            if not self.may_be_left():
                return
            is_own = not (path.is_relative_to(RESOURCES) or path.parent in (self._pasted, Keepsake.folder()))
            self.path = path if is_own and path.suffix.lower() == PROJECT_SUFFIX else None
            self._saved = None if path.parent == Keepsake.folder() else result[0]
            self._state.begin(*result)
            self._state.tab_wanted.emit(tab or "Data")
            if is_own:
                memory.remember_file(path)
            elif path.parent == Keepsake.folder():
                self._keep_in_case_of_a_crash()
                Keepsake.discard(path)

        self._state.jobs.run(self, "Reading", lambda: _read(path), opened)

    def paste(self) -> None:
        if path := self.pasted_table():
            self.open(path)

    def pasted_table(self) -> Path | None:
        """The clipboard as a file that lasts until the window closes."""
        if not (text := QApplication.clipboard().text()).strip():
            advice = "Select the cells in Excel, with their headings, and copy them first."
            dialogs.tell(self._window, Problem("There is no table on the clipboard.", advice))
            return None
        self._pasted = self._pasted or Path(tempfile.mkdtemp(prefix="bayesgui-"))
        count = len(list(self._pasted.iterdir()))
        path = self._pasted / f"Pasted table{f' {count + 1}' if count else ''}.tsv"
        write_bytes(path, text.encode("utf-8-sig", errors="replace"))
        return path

    def save(self) -> bool:
        return self._save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        kinds = {PROJECT_SUFFIX: "bayesgui project"}
        path = dialogs.file_to_save(self._window, "Save the project", Path(self.name).stem, kinds)
        return path is not None and self._save_to(path)

    def may_be_left(self) -> bool:
        if not self.has_unsaved_choices:
            return True
        advice = "A project keeps your columns, bands and settings, so that you can train again next year."
        answer = dialogs.ask(self._window, f"Save your choices for {self.name}?", advice, "Save", "Don't save")
        return self.save() if answer == "Save" else answer != dialogs.CANCEL

    def close(self) -> None:
        self._pause.stop()
        self._keepsake.release()
        if self._pasted:
            shutil.rmtree(self._pasted, ignore_errors=True)

    def _save_to(self, path: Path) -> bool:
        state = self._state
        try:
            refuse_overwriting(path, state.files)
            state.change("saving the pasted table", self._with_pasted_table_beside(path))
            save_project(_with_outcome_named(state.recipe, state.study), path)
        except Problem as problem:
            dialogs.tell(self._window, problem)
            return False
        self.path, self._saved = path, state.recipe
        memory.remember_file(path)
        state.said.emit(f"Saved {path.name} in {path.parent}")
        state.changed.emit()
        return True

    def _with_pasted_table_beside(self, path: Path) -> Recipe:
        """A project holds no rows, so a pasted table needs a file of its own."""
        recipe = self._state.recipe
        if Path(recipe.source.path).parent != self._pasted:
            return recipe
        names = (path.with_name(f"{path.stem} table{f' {count}' if count > 1 else ''}.tsv") for count in range(1, 1000))
        copy = next(name for name in names if not name.exists())
        write_bytes(copy, read_bytes(Path(recipe.source.path)))
        return replace(recipe, source=replace(recipe.source, path=str(copy)))

    def _keep_in_case_of_a_crash(self) -> None:
        if not self.has_unsaved_choices:
            return self._keepsake.release()
        with suppress(Problem, OSError):  # A full disk must not interrupt the work that this protects.
            save_project(self._state.recipe, self._keepsake.claim(Path(self.name).stem))
        return None


def _read(path: Path) -> Opened:
    """A project opens even when its spreadsheet has gone, so that the user can find it."""
    recipe = recipe_for(path)
    try:
        return recipe, study_of(recipe), None
    except Problem as problem:
        if path.suffix.lower() != PROJECT_SUFFIX:
            raise
        return recipe, None, problem


def _with_outcome_named(recipe: Recipe, study: Study | None) -> Recipe:
    """A guessed outcome is written down, so that a new last column next year does not take its place."""
    if recipe.columns.outcomes or study is None or study.training is None:
        return recipe
    return recipe.applying(replace(recipe.columns, outcomes=study.roles.names("outcome")))

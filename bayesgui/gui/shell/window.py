"""The main window. It shows the start page at once, and brings in the workspace when the libraries have loaded."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget

from bayesgui import __version__
from bayesgui.basics.problem import Problem
from bayesgui.gui import memory, theme
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.shell.commands import Command, Menus
from bayesgui.gui.shell.guide import Guide
from bayesgui.gui.shell.start_page import StartPage
from bayesgui.gui.shell.status_bar import StatusBar, hand_over
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.focus import move_focus
from bayesgui.gui.widgets.specialist import follow_switch, show_specialist_parts, shows_specialist_parts
from bayesgui.present.colours import DARK, LIGHT

if TYPE_CHECKING:
    from bayesgui.gui.workspace import Workspace

_STARTING = Task("Starting")
_LOADING_CHARTS = Task("Loading charts")
_THEMES = {"light": LIGHT, "dark": DARK}
_THEME_TITLES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}


class MainWindow(QMainWindow):
    loaded = Signal()
    """Every library has been."""

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.status = StatusBar(self.jobs)
        self.menus = Menus(self.menuBar())
        self.start_page = StartPage()
        self.workspace: Workspace | None = None
        self._waiting: list[Callable[[Workspace], object]] = []
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.setWindowTitle("bayesgui")
        self.setAcceptDrops(True)
        self.menus.add(self._commands())
        follow_switch(self, lambda _: self.menus.refresh())
        self.jobs.failed.connect(self.show_problem)
        self.start_page.file_wanted.connect(self._choose_file)
        self.start_page.model_wanted.connect(self._choose_model)
        self.start_page.path_wanted.connect(self.open)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        QTimer.singleShot(0, self, self._load)

    def open(self, path: Path, tab: TabId = TabId.DATA) -> None:
        self.when_loaded(lambda space: space.do.open(path.absolute(), tab))

    def show_problem(self, problem: Problem) -> None:
        dialogs.show_problem(self, problem)

    def when_loaded(self, act: Callable[["Workspace"], object]) -> None:
        if self.workspace:
            act(self.workspace)
        else:
            self._waiting.append(act)

    def _show_workspace(self, shown: bool) -> None:
        self._pages.setCurrentWidget(self.workspace if shown and self.workspace else self.start_page)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dialogs.first_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = dialogs.first_file(event.mimeData())
        if path:
            # Later, because the program that the file came from is frozen until the drop returns.
            QTimer.singleShot(0, self, lambda: self.when_loaded(lambda space: space.receive(path)))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self._pages, forward=forward) or super().focusNextPrevChild(forward)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.workspace:
            self.workspace.state.check_files()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.jobs.finish_saving() or (self.workspace and not self.workspace.do.project.may_be_left()):
            return event.ignore()
        self.jobs.close()
        if self.workspace:
            self.workspace.do.project.close()
        return event.accept()

    def _load(self) -> None:
        libraries = partial(import_module, "bayesgui.gui.workspace")
        self.jobs.run(self, _STARTING, libraries, self._loaded, lane="drawing")

    def _loaded(self, _: object) -> None:
        from bayesgui.gui.workspace import Workspace

        self.workspace = Workspace(self, self.jobs, self.menus, self.status)
        self.workspace.wanted.connect(self._show_workspace)
        self._pages.addWidget(self.workspace)
        while self._waiting:
            self._waiting.pop(0)(self.workspace)
        self._load_charts()

    def _load_charts(self) -> None:
        """Ahead of the first chart, but not while the user is waiting for a table."""
        if self.jobs.running:
            QTimer.singleShot(50, self, self._load_charts)
        else:
            self.jobs.run(self, _LOADING_CHARTS, _warm_up_charts, lambda _: self.loaded.emit(), lane="drawing")

    def _choose_file(self) -> None:
        path = dialogs.anything_to_open(self)
        if path:
            self.open(path)

    def _choose_model(self) -> None:
        path = dialogs.model_to_open(self)
        if path:
            self.when_loaded(lambda space: space.do.open_model(path))

    def _commands(self) -> list[Command]:
        keys = QKeySequence.StandardKey
        themes = (
            Command("View", 9, title, partial(self._wear, choice), checked=partial(_is_chosen, choice))
            for choice, title in _THEME_TITLES.items()
        )
        return [
            Command("File", 0, "&Open…", self._choose_file, keys.Open),
            Command("File", 0, "Use a saved &model…", self._choose_model, "Ctrl+Shift+O"),
            Command("File", 8, "Clear recent &files", self._forget_files),
            Command("File", 9, "&Quit", self.close, "Ctrl+Q"),
            Command("Model", 9, "&Cancel", self.jobs.cancel, "Esc"),
            Command("View", 8, "S&pecialist detail", _turn_the_switch, "Ctrl+Shift+D", checked=shows_specialist_parts),
            *themes,
            Command("Help", 0, "&Guide", self._show_guide, "F1"),
            Command("Help", 8, "Show the &log folder", lambda: hand_over(memory.own_folder())),
            Command("Help", 9, "&About bayesgui", self._about),
        ]

    def _forget_files(self) -> None:
        memory.forget_files()
        self.start_page.refresh()

    def _wear(self, choice: str) -> None:
        memory.settings().setValue("theme", choice)
        wear_chosen_look()
        self.menus.refresh()

    def _follow_system(self) -> None:
        wear_chosen_look()

    def _show_guide(self) -> None:
        guide = self.findChild(Guide) or Guide(self)
        guide.show()
        guide.activateWindow()

    def _about(self) -> None:
        about = "Free software under the MIT licence. It uses no network: your data never leaves this computer."
        dialogs.show_problem(self, Problem(f"bayesgui {__version__}", about), "app")


def wear_chosen_look() -> None:
    theme.wear(_THEMES.get(_chosen_theme()) or theme.system_look())


def _turn_the_switch() -> None:
    show_specialist_parts(not shows_specialist_parts())


def _warm_up_charts() -> None:
    import_module("bayesgui.present.drawing").warm_up()


def _is_chosen(choice: str) -> bool:
    return _chosen_theme() == choice


def _chosen_theme() -> str:
    return str(memory.settings().value("theme", "system"))

"""The six tabs under one header, and the commands that act on what is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.shell.commands import Command, Menus
from bayesgui.gui.shell.status_bar import StatusBar
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.state import State
from bayesgui.gui.tabs import TABS
from bayesgui.gui.tools import tools
from bayesgui.gui.widgets.controls import button, named
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, column, framed, row
from bayesgui.present.columns import study_sentence
from bayesgui.workflow.files.suffixes import MODEL_SUFFIXES, NETWORK_SUFFIX, PROJECT_SUFFIX

_FILE_CHECK_MILLISECONDS = 2000


class Workspace(QWidget):
    wanted = Signal(bool)
    """Whether the window should show this, or else the start page."""

    def __init__(self, window: QWidget, jobs: Jobs, menus: Menus, status: StatusBar) -> None:
        super().__init__(window)
        self._window = window
        self._menus = menus
        self._status = status
        self.state = State(self, jobs)
        self.do = Actions(window, self.state)
        self.tabs = {tab: kind(self.do) for tab, kind in TABS.items()}
        self._bar = named(QTabBar(expanding=False), "Tabs")
        self._pages = QStackedWidget()
        self._bar.setObjectName("steps")
        for number, tab in enumerate(self.tabs.values(), 1):
            self._bar.addTab(f"{number}  {tab.title}")
            self._pages.addWidget(tab)
        self._train = button("Train and compare", self.do.train, "primary", "train", "Ctrl+T")
        self._train.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # Or a click would leave it ringed beside the results.
        self._open = button("Open", self.do.choose_file, icon="open", hint="Open (Ctrl+O)")
        self._save = button("Save model", self.do.save_model, icon="save", hint="Save model (Ctrl+M)")
        self.setLayout(column(self._header(), (self._pages, 1), gap=0))
        menus.add([*self._commands(), *tools(self.do)])
        self._bar.currentChanged.connect(self._pages.setCurrentIndex)
        self.state.changed.connect(self._refresh)
        self.state.tab_wanted.connect(self.show_tab)
        self._described: object = None
        watch = QTimer(self, interval=_FILE_CHECK_MILLISECONDS)
        watch.timeout.connect(self.state.check_files)
        watch.start()
        self._refresh()

    @property
    def current_tab(self) -> TabId:
        return list(self.tabs)[self._bar.currentIndex()]

    def show_tab(self, tab: TabId) -> None:
        self._bar.setCurrentIndex(list(self.tabs).index(tab))
        self.wanted.emit(True)

    def receive(self, path: Path) -> None:
        """A dropped file. On the Predict tab, a spreadsheet is for the page in view."""
        is_table = path.suffix.lower() not in (*MODEL_SUFFIXES, PROJECT_SUFFIX, NETWORK_SUFFIX)
        can_predict = self.state.model is not None or self.state.history is not None
        if is_table and self.isVisible() and self.current_tab is TabId.PREDICT and can_predict:
            self.do.table_dropped_on_predict.emit(path)
        else:
            self.do.open(path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window two buttons give up their words, so that every tab stays in sight."""
        for each in (self._open, self._save):
            each.setText(each.accessibleName())
        wanted = sum(part.sizeHint().width() + GAP for part in (self._bar, self._open, self._train, self._save))
        if wanted + WIDE > self.width():
            for each in (self._open, self._save):
                each.setText("")

    def _paste(self) -> None:
        path = self.do.project.pasted_table()
        if path:
            self.receive(path)

    def _header(self) -> QWidget:
        line = row(self._bar, STRETCH, self._open, self._train, self._save)
        line.setAlignment(self._bar, Qt.AlignmentFlag.AlignBottom)
        line.setContentsMargins(WIDE // 2, 0, WIDE, 0)
        header = framed(line)
        header.setObjectName("header")
        return header

    def _refresh(self) -> None:
        state, project = self.state, self.do.project
        self._train.setEnabled(self._can_train())
        self._save.setEnabled(self.do.has_current_model())
        self._menus.refresh()
        self._window.setWindowTitle(
            f"{project.name.replace('[*]', '')}[*] – bayesgui" if project.name else "bayesgui[*]"
        )
        self._window.setWindowModified(project.has_unsaved_choices)
        if state.study is not self._described:
            self._described = state.study
            self._status.describe(study_sentence(state.study) if state.study else "")

    def _can_train(self) -> bool:
        return self.state.study is not None

    def _close_table(self) -> None:
        if self.do.project.may_be_left():
            self.do.project.path = None
            self.state.begin(None)
            self.wanted.emit(False)

    def _commands(self) -> list[Command]:
        do = self.do
        state = self.state
        keys = QKeySequence.StandardKey

        def is_open() -> bool:
            return state.history is not None

        def to_undo() -> str:
            return state.history.to_undo if state.history else ""

        def to_redo() -> str:
            return state.history.to_redo if state.history else ""

        return [
            Command("File", 0, "Use &another spreadsheet with these choices…", do.find_source, enabled=is_open),
            Command("File", 1, "&Save project", do.project.save, keys.Save, is_open),
            Command("File", 1, "Save &project as…", do.project.save_as, "Ctrl+Shift+S", is_open),
            Command("File", 8, "&Close, and show the start page", self._close_table, "Ctrl+W"),
            Command("Edit", 0, "&Undo", partial(state.step_through_history, -1), keys.Undo, to_undo, to_undo),
            Command("Edit", 0, "&Redo", partial(state.step_through_history, 1), keys.Redo, to_redo, to_redo),
            Command("Edit", 1, "&Paste a table", self._paste, keys.Paste),
            *(
                Command("View", 0, f"&{number} {kind.title}", partial(self.show_tab, tab), f"Ctrl+{number}")
                for number, (tab, kind) in enumerate(TABS.items(), 1)
            ),
            Command("Model", 0, "&Train and compare", do.train, "Ctrl+T", self._can_train),
            Command("Model", 1, "&Save model…", do.save_model, "Ctrl+M", do.has_current_model),
        ]

"""How columns go together. It needs no outcome, and with a BIF file no spreadsheet either."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLayout

from bayesgui.gui import memory
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.relationships.correlations_page import CorrelationsPage
from bayesgui.gui.relationships.crosstab_page import CrosstabPage
from bayesgui.gui.relationships.network_page import NetworkPage
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.tab import Prompt, Tab
from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import OneLine, button
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.pages import Pages
from bayesgui.gui.widgets.specialist import follow_switch, shows_specialist_parts, specialist
from bayesgui.networks.bif import read_bif
from bayesgui.networks.network import Network
from bayesgui.workflow.files.suffixes import NETWORK_SUFFIX

_READING = Task("Reading the network")


class RelationshipsTab(Tab):
    title = "Relationships"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._file: tuple[Path, Network] | None = None
        self._opened_beside: object = None
        """The history of the table that was open when the file was. Another table takes the file's place."""
        actions.network_file.connect(self._open)
        follow_switch(self, lambda _: self.update_now())

    def prompt(self) -> Prompt | None:
        if self._opened_beside is not self.state.history:
            self._file = None
        if self._file:
            return None
        if self.state.history is None:
            advice = "Open a spreadsheet to see which of its columns go together."
            buttons = [("Open a spreadsheet…", self.do.choose_file)]
            if shows_specialist_parts():
                buttons.append(("Open a BIF file…", self._choose_file))
            return Prompt("No spreadsheet is open", advice, tuple(buttons))
        study = self.state.study
        if study and study.steps is None and study.problem:
            go = (("Go to Data", partial(self.state.tab_wanted.emit, TabId.DATA)),)
            return Prompt(study.problem.headline, study.problem.advice, go, "warning")
        return self.prompt_for_table()

    def build(self) -> QLayout:
        tools = row()
        self._pages: Pages[NetworkPage | CorrelationsPage | CrosstabPage] = Pages(
            "Kinds of relationship",
            {
                "Network": partial(NetworkPage, self.do, tools),
                "Correlations": partial(CorrelationsPage, self.state),
                "Two columns": partial(CrosstabPage, self.state),
            },
        )
        self._bar = self._pages.bar
        self._bar.currentChanged.connect(self.update_now)
        self._file_name, self._close = OneLine(kind="heading"), button("Close this file", self._leave_file, "link")
        self._network_buttons = framed(row(tools, specialist(button("Open a BIF file…", self._choose_file, "link"))))
        return column(
            row(self._bar, self._file_name, self._close, STRETCH, self._network_buttons), (self._pages, 1), gap=6
        )

    def refresh(self) -> None:
        index = 0 if self._file else self._bar.currentIndex()
        page = self._pages.turn_to(index)
        self._network_buttons.setVisible(index == 0)
        self._bar.setVisible(not self._file)
        self._close.setVisible(bool(self._file))
        self._file_name.setText(self._file[0].name if self._file else "")
        if self._file and isinstance(page, NetworkPage):
            page.show_file(self._file)
        elif self.state.study:
            page.show_study(self.state.study)

    def _choose_file(self) -> None:
        path = dialogs.file_to_open(self, "Open a Bayesian network", [NETWORK_SUFFIX], "Bayesian networks")
        if path:
            self._open(path)

    def _open(self, path: Path) -> None:
        def opened(network: Network) -> None:
            memory.remember_file(path)
            self._file, self._opened_beside = (path, network), self.state.history
            self.update_now()

        self.state.jobs.run(self, _READING, partial(read_bif, path), opened)

    def _leave_file(self) -> None:
        self._file = None
        self.update_now()

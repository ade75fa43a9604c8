"""The network of the open table, kept in step with the user's choices, or the network of a BIF file."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from bayesgui.basics.notice import Notice, problem_notice
from bayesgui.basics.problem import Problem
from bayesgui.basics.row_noun import RowNoun
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.relationships.columns_panel import ColumnsPanel
from bayesgui.gui.relationships.explorer import Explorer
from bayesgui.gui.relationships.links_panel import LinksPanel
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import column, framed, refill
from bayesgui.gui.widgets.pages import offer_tab
from bayesgui.gui.widgets.specialist import follow_switch, shows_specialist_parts, specialist
from bayesgui.networks.network import Network
from bayesgui.networks.settings import NetworkSettings
from bayesgui.present.relationships.grids import information_grid
from bayesgui.workflow.studying.relationships import LearnedNetwork, learning, with_network_in_compare
from bayesgui.workflow.studying.study import Study

_LEARNING = Task("Learning the network")
_FADE_MILLISECONDS = 200


class NetworkPage(QWidget):
    def __init__(self, actions: Actions, tools: QBoxLayout) -> None:
        """Its buttons go in `tools`, beside the sub-tabs."""
        super().__init__()
        self.do = actions
        self._state = actions.state
        self.learned: LearnedNetwork | None = None
        self._asked: tuple[Study, NetworkSettings] | None = None
        self._file: tuple[Path, Network] | None = None
        self._columns = ColumnsPanel(self._state)
        self._links = LinksPanel(self._state)
        self.explorer = Explorer(actions)
        self._matrix = GridView("Information matrix", sortable=False, fit_rows=6)
        self._matrix_title = label(kind="heading")
        self._matrix_box = framed(column(self._matrix_title, self._matrix, gap=4))
        self._again = button("Try again", self._retry)
        refill(self.explorer.under_diagram, specialist(self._matrix_box), self._again)
        self._use = button("Use in Compare", self._use_in_compare, "link", hint="Test this network as a classifier")
        self._export = self.explorer.export_button(self._file_name, lambda: self._file[:1] if self._file else ())
        refill(tools, self._use, specialist(self._export))
        self.setLayout(column(self.explorer))
        self._slow = QTimer(self, singleShot=True, interval=_FADE_MILLISECONDS)
        self._slow.timeout.connect(self._fade)
        self._links.threshold_tried.connect(self._try_threshold)
        self._links.matrix_wanted.connect(self._show_matrix)
        self.explorer.side.addTab(self._columns, "Columns")
        self.explorer.side.addTab(self._links, "Links")
        follow_switch(self, lambda _: self._offer_links())
        self._matrix_box.hide()
        self._again.hide()

    def show_study(self, study: Study) -> None:
        if self._file:
            self._file = None
            self._offer_choices(True)
        self._learn(study, self._state.recipe.network)

    def show_file(self, file: tuple[Path, Network]) -> None:
        if file is not self._file:
            self._state.jobs.drop(self, _LEARNING)
            self._file, self._asked = file, None
            self._offer_choices(False)
            self._show(None, file[1], [])

    def _offer_choices(self, offered: bool) -> None:
        self.explorer.start_afresh()
        side = self.explorer.side
        side.setTabVisible(side.indexOf(self._columns), offered)
        self._offer_links()
        side.setCurrentIndex(0 if offered else 1)

    def _offer_links(self) -> None:
        side = self.explorer.side
        offer_tab(side.tabBar(), side.indexOf(self._links), self._file is None and shows_specialist_parts())

    def _learn(self, study: Study, settings: NetworkSettings) -> None:
        if self._asked != (study, settings):
            self._asked = (study, settings)
            self._use.setEnabled(False)
            self._slow.start()
            work = partial(learning, study, settings)
            self._state.jobs.stream(self, _LEARNING, work, partial(self._learned, study), self._stopped)

    def _learned(self, study: Study, learned: LearnedNetwork) -> None:
        self._columns.show_columns(study.table, learned)
        self._links.show_settings(learned)
        trouble = [problem_notice(learned.problem)] if learned.problem else []
        if trouble and self.explorer.side.currentWidget() is not self._links:
            self.explorer.side.setCurrentWidget(self._columns)
        if learned.network or trouble:
            self._show(learned, learned.network, [*trouble, *learned.notices])

    def _stopped(self, problem: Problem) -> None:
        self._show(None, None, [problem_notice(problem)])
        self._again.show()

    def _show(self, learned: LearnedNetwork | None, network: Network | None, notices: list[Notice]) -> None:
        self.learned = learned
        self._slow.stop()
        self._again.hide()
        self._use.setEnabled(bool(learned and network))
        self._use.setVisible(self._file is None)
        self._export.setEnabled(network is not None)
        self._show_matrix()
        codes = [variable.codes for variable in learned.columns] if learned else []
        outcomes = self._asked[0].roles.names("outcome") if self._asked else ()
        noun = self._asked[0].row_noun if self._asked else RowNoun.ROW
        self.explorer.show_network(network, notices, codes=codes, outcome=next(iter(outcomes), ""), noun=noun)

    def _show_matrix(self) -> None:
        learned = self.learned
        self._matrix_box.setVisible(bool(learned and learned.information and self._links.matrix.isChecked()))
        if learned and learned.information:
            names = [column.name for column in learned.columns]
            self._matrix.show_grid(information_grid(names, learned.information.bits, learned.settings.threshold))
            self._matrix_title.setText(self._matrix.grid.title)

    def _fade(self) -> None:
        self.explorer.diagram.fade()
        self._export.setEnabled(False)

    def _retry(self) -> None:
        asked = self._asked
        if asked:
            self._asked = None
            self._learn(*asked)

    def _try_threshold(self, bits: float) -> None:
        if self._asked:
            self._learn(self._asked[0], replace(self._asked[1], threshold=bits))

    def _use_in_compare(self) -> None:
        assert self.learned and self._asked
        recipe = with_network_in_compare(self._state.recipe, self._asked[0], self.learned.settings)
        self._state.change("using the network in Compare", recipe)
        self.do.train()

    def _file_name(self) -> str:
        return f"{(self._file[0] if self._file else Path(self._state.recipe.source.path)).stem} network"

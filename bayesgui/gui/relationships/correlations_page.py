"""Correlations of the number columns: a heat map, and the grids behind it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Task
from bayesgui.gui.state import State
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, card, column, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.gui.widgets.specialist import follow_switch
from bayesgui.present.relationships import correlations
from bayesgui.workflow.studying.relationships import Correlations, correlations_around_outcome
from bayesgui.workflow.studying.study import Study

_CORRELATING = Task("Correlating")
_PLAIN_GRIDS = {"Correlations": correlations.correlation_grid, "Means and standard deviations": correlations.means_grid}
_ALL_GRIDS = _PLAIN_GRIDS | {"Covariances": correlations.covariance_grid}


class CorrelationsPage(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._study: Study | None = None
        self._found: Correlations | None = None
        self._sentence = label(wrap=True)
        self._notices = NoticesView(most=1)
        self._chart = ChartView()
        self._grid = has_names_first(GridView("Correlations"))
        self._view = Chooser("Show", lambda _: self._show_view(), letters=24)
        self._save = button("Save picture…", self._chart.save, "link")
        top = row((self._sentence, 1), column(row(self._save, self._view), STRETCH), gap=24)
        self._pair = OneLine(kind="muted")
        self._chart.point_pressed.connect(self._name_pair)
        self.setLayout(column(card(top, self._notices, (self._chart, 1), self._pair, (self._grid, 1))))
        follow_switch(self, self._offer_views)

    def show_study(self, study: Study) -> None:
        if study is not self._study:
            self._study = study
            self._show(None, "Working out the correlations…")
            self._state.jobs.run(
                self, _CORRELATING, partial(correlations_around_outcome, study), self._show, self._failed
            )

    def _offer_views(self, with_covariances: bool) -> None:
        grids = _ALL_GRIDS if with_covariances else _PLAIN_GRIDS
        current = self._view.value if self._view.value in grids.values() else None
        self._view.offer([("Heat map", None), *grids.items()], current)
        self._show_view()

    def _failed(self, problem: Problem) -> None:
        self._study = None
        self._show(None, str(problem))

    def _show(self, found: Correlations | None, otherwise: str = "") -> None:
        self._found = found
        self._sentence.setText(correlations.strongest_sentence(found) if found else otherwise)
        self._notices.show_notices(found.notices if found else ())
        self._chart.show_chart(correlations.heat_map(found) if found else None)
        self._pair.setText("Click a square to read its figure.")
        self._view.setVisible(found is not None and len(found.columns) > 1)
        self._show_view()

    def _name_pair(self, x: float, y: float) -> None:
        found = self._found
        if found:
            down, across = (min(max(round(place), 0), len(found.columns) - 1) for place in (y, x))
            self._pair.setText(correlations.pair_sentence(found, down, across))

    def _show_view(self) -> None:
        make_grid = self._view.value if self._found else None
        if self._found and len(self._found.columns) == 1:
            make_grid = correlations.means_grid
        self._chart.setVisible(make_grid is None)
        for part in (self._save, self._pair):
            part.setVisible(make_grid is None and self._found is not None)
        self._grid.setVisible(make_grid is not None)
        if make_grid:
            self._grid.show_grid(make_grid(self._found))

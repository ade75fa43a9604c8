"""The points model: its table on the left, and on the right the chosen column's chart and what a total means."""

from PySide6.QtWidgets import QTableView, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import OneLine, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import WIDE, card, column, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.present.points.card import PointsCard
from bayesgui.present.points.overview import (
    HOW_TO_READ_NUMBERS,
    PointsLine,
    all_lines,
    key_grid,
    method_sentence,
    points_chart,
    points_grid,
    unused_sentence,
)
from bayesgui.workflow.model import Trained


class PointsView(ModelView):
    title = "Points table"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._card: PointsCard | None = None
        self._lines: list[PointsLine] = []
        self._charted: int | None = None
        self.setLayout(row((self._table_card(), 3), (column((self._chart_card(), 1), self._key_card()), 2), gap=WIDE))

    def _table_card(self) -> QWidget:
        self._method = label(kind="lead", wrap=True)
        self._table = GridView("Points table", sortable=False)
        self._table.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        has_names_first(self._table)
        self._table.row_chosen.connect(self._chart_line)
        self._note = label(kind="muted", wrap=True)
        return card(self._method, (self._table, 1), self._note)

    def _chart_card(self) -> QWidget:
        self._chart_title = OneLine(kind="heading")
        self._chart = ChartView()
        return card(self._chart_title, (self._chart, 1))

    def _key_card(self) -> QWidget:
        self._key_title = label(kind="heading")
        self._key = GridView("What a total means", sortable=False, fit_rows=9)
        self._key_frame = card(self._key_title, self._key)
        return self._key_frame

    def show_model(self, trained: Trained) -> None:
        self._card = PointsCard.of(trained.model)
        self._lines = all_lines(self._card)
        self._method.setText(method_sentence(self._card))
        self._table.show_grid(points_grid(self._card))
        self._note.setText(f"{HOW_TO_READ_NUMBERS} {unused_sentence(self._card)}")

        key = key_grid(self._card)
        self._key_frame.setVisible(key is not None)
        if key:
            self._key_title.setText(key.title)
            self._key.show_grid(key)

        self._charted = None
        self._chart_title.setText("")
        self._chart.show_chart(None)
        self._chart_line(0)

    def _chart_line(self, table_row: int) -> None:
        """The table's first row is the start, which shows the strongest column."""
        if self._card is None or not self._lines:
            return
        at = self._lines[max(table_row - 1, 0)].at
        if at != self._charted:
            self._charted = at
            chart = points_chart(self._card, at)
            self._chart_title.setText(chart.title)
            self._chart.show_chart(chart)

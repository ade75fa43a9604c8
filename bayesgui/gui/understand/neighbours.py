"""The Neighbours view: choose a row, and see which rows the model finds most like it."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QFrame, QLineEdit

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label, named, tick_box, tip
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import card, column, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.gui.widgets.specialist import specialist
from bayesgui.learners.knn.leave_out import ScoresByK
from bayesgui.learners.knn.neighbourhood import Neighbourhood, around_stored
from bayesgui.present.blocks import Grid
from bayesgui.present.knn.charts import OUTCOME, Scatter, accuracy_chart
from bayesgui.present.knn.method import NO_SCORES, accuracy_by_k, how_scored, weights_grid
from bayesgui.present.knn.stored import RowList, StoredRows
from bayesgui.present.knn.vote import NeighbourGrid, vote_in_words
from bayesgui.workflow.model import Trained

Value = TypeVar("Value")
_READING = Task("Reading the rows")
_SEARCHING = Task("Searching")
_FINDING = Task("Finding neighbours")
_SCORING = Task("Trying each k")
_SCALED = "The numbers that distances are worked out from, each attribute put on a common scale."


class NeighboursView(ModelView):
    title = "Neighbours"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._stored: StoredRows | None = None
        self._chosen: tuple[int, Neighbourhood] | None = None
        self._scatter: Scatter | None = None
        chooser = self._chooser_card()
        vote = self._vote_card()
        chooser.setMinimumWidth(280)
        below = row((self._map_card(), 9), (specialist(self._accuracy_card()), 5), (self._weights_card(), 6))
        self.setLayout(row((chooser, 2), (column((vote, 6), (below, 5)), 7)))

    def show_model(self, trained: Trained) -> None:
        for task in (_SEARCHING, _FINDING, _SCORING):
            Jobs.of(self).drop(self, task)
        self._stored = self._chosen = self._scatter = None
        self._search.clear()
        for grid in (self._rows, self._neighbours, self._weights):
            grid.show_grid(Grid("", ()))
        for words in (self._count, self._name, self._vote, self._no_scores):
            words.setText("")
        self._map.show_chart(None)
        self._accuracy.show_chart(None)
        self._trained = trained
        self._choose_one.setText(f"Choose a {trained.model.row_noun}")
        self._stopped.hide()
        self._run(_READING, lambda: StoredRows(trained), self._show_stored)

    def _chooser_card(self) -> QFrame:
        self._choose_one = label(kind="heading")
        self._search = named(QLineEdit(clearButtonEnabled=True), "Find a row")
        self._rows = GridView("Rows to choose from", sortable=False)
        self._count = label(kind="muted", wrap=True)
        self._rows.setSelectionBehavior(GridView.SelectionBehavior.SelectRows)
        self._search.textChanged.connect(self._find_rows)
        self._rows.row_chosen.connect(self._listed_row_chosen)
        return card(self._choose_one, self._search, (self._rows, 1), self._count)

    def _vote_card(self) -> QFrame:
        self._name = OneLine(kind="title")
        self._vote = label(wrap=True)
        self._scaled = tick_box("Scaled values", lambda _: self._show_neighbours(), _SCALED)
        self._neighbours = GridView("Nearest rows", sortable=False)
        self._neighbours.cell_pressed.connect(self._neighbour_pressed)
        self._stopped = button("Try again", lambda: self.show_model(self._trained), "link")
        return card(
            row((self._name, 1), self._stopped, specialist(self._scaled)), self._vote, (self._neighbours, 1), gap=6
        )

    def _map_card(self) -> QFrame:
        self._up, self._across = (Chooser(name, lambda _: self._show_map(), 8) for name in ("Up", "Across"))
        self._map = ChartView()
        self._map.point_pressed.connect(self._dot_pressed)
        return card(row((self._up, 1), label("against", "muted"), (self._across, 1)), (self._map, 1), gap=4)

    def _accuracy_card(self) -> QFrame:
        self._accuracy = ChartView()
        self._no_scores = label(kind="muted", wrap=True)
        return card(label("Accuracy by k", "heading"), self._no_scores, (self._accuracy, 1), gap=4)

    def _weights_card(self) -> QFrame:
        self._weights = GridView("Attribute weights", sortable=False)
        has_names_first(self._weights)
        self._weights.setMinimumWidth(210)
        return card(label("What counts most", "heading"), (self._weights, 1))

    def _run(self, task: Task, work: Callable[[], Value], done: Callable[[Value], object]) -> None:
        Jobs.of(self).run(self, task, work, done, self._failed, "work" if task == _SCORING else "preview")

    def _failed(self, problem: Problem) -> None:
        self._stopped.show()
        Jobs.of(self).report(problem)

    def _show_stored(self, stored: StoredRows) -> None:
        self._stored = stored
        self._weights.show_grid(weights_grid(stored))
        self._search.setPlaceholderText(
            "Find by name, ID or result" if stored.labels else "Find by row number or result"
        )
        options = [(stored.attributes[line].name, line) for line in stored.lines]
        across, up = [*_best_to_plot(stored), OUTCOME, OUTCOME][:2]
        self._across.offer([*options, (stored.model.outcome.name, OUTCOME)], across)
        self._up.offer([*options, (stored.model.outcome.name, OUTCOME)], up)
        self._find_rows()
        self._run(_SCORING, lambda: accuracy_by_k(stored), self._show_scores)

    def _show_scores(self, scores: ScoresByK | None) -> None:
        assert self._stored
        self._no_scores.setText(NO_SCORES if self._stored.may_meet_themselves else "There are too few rows to say.")
        self._no_scores.setVisible(scores is None)
        self._accuracy.show_chart(accuracy_chart(scores, self._stored.fit.k) if scores else None)
        self._accuracy.setToolTip(tip(how_scored(scores) if scores else ""))

    def _find_rows(self) -> None:
        stored = self._stored
        if stored:
            search = self._search.text()
            self._run(_SEARCHING, lambda: RowList(stored, stored.matching(search)), self._show_rows)

    def _show_rows(self, rows: RowList) -> None:
        total = counted(len(rows.stored.numbers), rows.stored.noun)
        count = total if len(rows) == len(rows.stored.numbers) else f"{len(rows):,} of {total}"
        if rows.stored.has_sheet:
            self._count.setText(count)
        else:
            self._count.setText(f"{count}. A saved model keeps them shuffled and without names.")
        self._rows.show_grid(rows)
        if len(rows) and not (self._chosen and self._select(self._chosen[0])):
            self._rows.choose_row(0)

    def _select(self, stored_row: int) -> bool:
        """False when the search has left the row out of the list."""
        grid = self._rows.grid
        places = np.flatnonzero(grid.rows == stored_row) if isinstance(grid, RowList) else np.arange(0)
        if len(places):
            self._rows.choose_row(int(places[0]))
        return bool(len(places))

    def _listed_row_chosen(self, place: int) -> None:
        grid = self._rows.grid
        if isinstance(grid, RowList):
            self._choose(int(grid.rows[place]))

    def _go_to(self, stored_row: int) -> None:
        if not self._select(stored_row):
            self._rows.selectionModel().clear()
            self._choose(stored_row)

    def _neighbour_pressed(self, place: int, heading: int) -> None:
        """Only its name leads on, so that the other cells can be selected and copied."""
        if self._chosen and place and not heading:
            self._go_to(int(self._chosen[1].rows[place - 1]))

    def _dot_pressed(self, x: float, y: float) -> None:
        picture = self._map.picture
        if self._scatter and picture:
            x_span = float(np.ptp(picture.x_range)) / picture.plot.width()
            y_span = float(np.ptp(picture.y_range)) / picture.plot.height()
            self._go_to(self._scatter.row_near(x, y, x_span, y_span))

    def _choose(self, chosen: int) -> None:
        stored = self._stored
        if stored:
            self._run(_FINDING, lambda: (chosen, around_stored(stored.fit, chosen, stored.groups)), self._show_chosen)

    def _show_chosen(self, chosen: tuple[int, Neighbourhood]) -> None:
        assert self._stored
        self._chosen, stored = chosen, self._stored
        middle, near = chosen
        self._name.setText(f"{stored.noun.heading} most like {stored.name(middle)}")
        sentences = [vote_in_words(stored, near), f"The real result was {stored.result(middle)}."]
        if stored.may_meet_themselves:
            sentences.append("Some may be the same pupil's other rows.")
        self._vote.setText(" ".join(sentences))
        self._show_neighbours()
        self._show_map()

    def _show_neighbours(self) -> None:
        if self._stored and self._chosen:
            middle, near = self._chosen
            grid = NeighbourGrid("Nearest rows", self._stored, near, middle, scaled=self._scaled.isChecked())
            self._neighbours.show_grid(grid)

    def _show_map(self) -> None:
        if self._stored and self._chosen:
            middle, near = self._chosen
            self._scatter = Scatter(self._stored, near, middle, self._across.value, self._up.value)
            self._map.show_chart(self._scatter.chart, keep_until_drawn=True)


def _best_to_plot(stored: StoredRows) -> list[int]:
    """The heaviest attributes, and among equals the numbers."""
    return sorted(stored.lines, key=lambda line: (-stored.fit.axes[line].weight, not stored.attributes[line].is_number))

"""Naive Bayes: the priors and the attributes on the left, and the chosen attribute's table on the right."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTableView, QWidget

from bayesgui.basics.row_noun import RowNoun
from bayesgui.gui.actions import Actions
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.blocks_view import BlocksView
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.present.bayes.naive import attribute_table
from bayesgui.present.bayes.overview import (
    attributes_grid,
    naive_part,
    priors_grid,
    role_sentence,
    selection_blocks,
    strongest_first,
)
from bayesgui.present.blocks import Chart, Grid
from bayesgui.workflow.model import Model, Trained


def _readings(noun: RowNoun) -> list[tuple[str, bool]]:
    return [(f"Of the {noun.plural} with each result…", False), (f"Of the {noun.plural} with each value…", True)]


def _reads_by_value(model: Model) -> bool:
    """A textbook shows likelihoods. Anyone else asks first how those with a value did."""
    return model.outcome.predicts_mark or not model.learner.textbook


class ProbabilityTables(ModelView):
    title = "Probability tables"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._model: Model | None = None
        self._order: list[int] = []
        self._at: int | None = None
        self.setLayout(row((self._overview(), 1), (self._detail(), 2), gap=WIDE))

    def _overview(self) -> QWidget:
        self._priors_title = label(kind="heading")
        self._priors = GridView("Priors", sortable=False, fit_rows=5)
        self._attributes_title = label(kind="heading")
        self._attributes = GridView("Attributes", sortable=False)
        self._attributes.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._attributes.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        has_names_first(self._attributes)
        self._attributes.row_chosen.connect(self._choose)
        self._steps = button("How they were chosen", self._show_steps, "link")
        heading = row(self._attributes_title, STRETCH, self._steps)
        return card(column(self._priors_title, self._priors), (column(heading, (self._attributes, 1)), 1), gap=WIDE)

    def _detail(self) -> QWidget:
        self._name = OneLine(kind="title")
        self._sentence = label(kind="lead", wrap=True)
        self._reading = Chooser("Read the table as", lambda _: self._show_table(), letters=24)
        self._table = GridView("Probability table", sortable=False, fit_rows=8)
        self._chart = ChartView()
        self._note = label(kind="muted", wrap=True)
        return card(row((self._name, 1), self._reading), self._sentence, self._table, self._note, (self._chart, 1))

    def show_model(self, trained: Trained) -> None:
        chosen = self._model.attributes[self._at].name if self._model and self._at is not None else None
        model = trained.model
        by_value = _reads_by_value(model)
        if self._model and by_value == _reads_by_value(self._model):
            by_value = self._reading.value
        self._reading.offer(_readings(model.row_noun), by_value)
        self._model = model
        self._order = strongest_first(naive_part(model))
        self._at = None
        for title, view, grid in (
            (self._priors_title, self._priors, priors_grid(model)),
            (self._attributes_title, self._attributes, attributes_grid(model, self._order)),
        ):
            title.setText(grid.title)
            view.show_grid(grid)
        self._steps.setVisible(naive_part(model).selection is not None)
        names = [model.preparation.codings[at].name for at in self._order]
        if names:
            self._attributes.choose_row(names.index(chosen) if chosen in names else 0)
        else:
            self._show("No attributes", "This model has only its priors.", Grid("", ()), "", None)

    def _choose(self, place: int) -> None:
        self._at = self._order[place]
        self._show_table()

    def _show_table(self) -> None:
        if self._model and self._at is not None:
            described = attribute_table(self._model, self._at, by_value=self._reading.value)
            note = f"{role_sentence(naive_part(self._model), self._at)} {described.note}".strip()
            self._show(self._model.attributes[self._at].name, described.sentence, described.grid, note, described.chart)

    def _show(self, name: str, sentence: str, grid: Grid, note: str, chart: Chart | None) -> None:
        self._name.setText(name)
        self._sentence.setText(sentence)
        self._table.show_grid(grid)
        self._note.setText(note)
        self._chart.show_chart(chart)

    def _show_steps(self) -> None:
        assert self._model
        dialog = QDialog(self.window())
        dialog.setWindowTitle("Choosing attributes")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        steps = card(BlocksView("Steps", selection_blocks(self._model)))
        dialog.setLayout(column((steps, 1), row(STRETCH, button("Close", dialog.accept)), margin=WIDE))
        dialog.resize(520, 340)
        dialog.open()

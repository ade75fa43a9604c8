"""Full Bayes: each result's means and covariances, and its probability tables."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.understand.probability_tables import ProbabilityTables
from bayesgui.gui.understand.view import ModelView
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, label, tick_box
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row
from bayesgui.present.bayes.full import MatrixGrid, MeansGrid, full_fit, ovals_chart, regularised_note, strongest_pair
from bayesgui.workflow.model import Trained

_TOGETHER = "Full Bayes takes the numbers together, and each category alone as naive Bayes does."
_TOO_FEW = "With fewer than two numbers there are no covariances, and full Bayes works as naive Bayes does."


class FullBayesView(ModelView):
    title = "Full Bayes"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._tables = ProbabilityTables(actions)
        self._pages = QStackedWidget()
        self._about = label(kind="muted")
        self._pages.addWidget(framed(row((self._matrices(), 3), (self._picture(), 2), gap=WIDE)))
        self._pages.addWidget(self._tables)
        self._page = Chooser("Show", self._show_page, letters=24)
        self._page.offer([("Means and covariances", 0), ("Priors and each attribute", 1)], 0)
        self.setLayout(column(row(self._page, (self._about, 1)), (self._pages, 1)))

    def _matrices(self) -> QWidget:
        self._means = GridView("Means and spreads", sortable=False, fit_rows=6)
        self._matrix = GridView("Covariances", sortable=False)
        self._matrix.cell_pressed.connect(lambda row, column: self._show_pair(column - 1, row))
        self._result = Chooser("Result", lambda _: self._show_matrix())
        self._as_correlations = tick_box("As correlations", lambda _: self._show_matrix(), "On a scale from -1 to 1")
        self._note = label(kind="muted", wrap=True)
        heading = row(label("Covariances within", "heading"), self._result, STRETCH, self._as_correlations)
        means = column(label("Means and spreads", "heading"), self._means)
        return card(means, (column(heading, (self._matrix, 1), self._note), 1), gap=WIDE)

    def _picture(self) -> QWidget:
        self._chart_title = label(kind="heading", wrap=True)
        self._chart = ChartView()
        hint = "A slanted oval means that the two numbers go together. Click a covariance to see that pair."
        return card(self._chart_title, (self._chart, 1), label(hint, "muted", wrap=True))

    def show_model(self, trained: Trained) -> None:
        self._trained = trained
        model = trained.model
        has_pairs = len(full_fit(model).curves) > 1
        self._about.setText(_TOGETHER if has_pairs else _TOO_FEW)
        self._page.setVisible(has_pairs)
        self._show_page(self._page.value if has_pairs else 1)
        if has_pairs:
            self._means.show_grid(MeansGrid(model))
            self._result.offer(
                ((name, code) for code, name in enumerate(model.outcome.classes)), model.outcome.focus[0]
            )
            self._note.setText(note := regularised_note(model))
            self._note.setVisible(bool(note))
            self._show_matrix()
            self._show_pair(*strongest_pair(model))

    def _show_page(self, page: int) -> None:
        self._pages.setCurrentIndex(page)
        if self._pages.currentWidget() is self._tables:
            self._tables.show_model(self._trained)

    def _show_matrix(self) -> None:
        correlations = self._as_correlations.isChecked()
        self._matrix.show_grid(MatrixGrid(self._trained.model, self._result.value, correlations=correlations))

    def _show_pair(self, across: int, upward: int) -> None:
        if across not in (-1, upward):
            chart = ovals_chart(self._trained.model, across, upward)
            self._chart_title.setText(chart.title)
            self._chart.show_chart(chart)

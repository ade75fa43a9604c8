"""The first screen: the verdict, the chart, the scores and the confusion matrices."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from bayesgui.gui.compare.page import Page, Tiles
from bayesgui.gui.jobs import Task
from bayesgui.gui.predict.start import choose_table
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.grid_widths import needs
from bayesgui.gui.widgets.layout import STRETCH, Item, card, column, framed, row
from bayesgui.gui.widgets.rows_dialog import show_rows
from bayesgui.prepare.outcomes.pass_marks import band_offers
from bayesgui.present.blocks import Chart, Grid
from bayesgui.present.compare.contenders import best_first
from bayesgui.present.compare.marks import ABOUT_DOTS, dots_chart
from bayesgui.present.compare.matrices import HOW_TO_READ, confusion_grid, rows_behind
from bayesgui.present.compare.scores import accuracy_chart, how_tested, score_grid
from bayesgui.present.compare.verdict import Verdict, verdict_of
from bayesgui.workflow.comparing.compare import Comparison, ModelResult

_FINDING = Task("Finding the rows")

Matrices = dict[bool, list[Grid]]
"""As counts and as shares."""


class VerdictPage(Page):
    title = "Verdict"
    _as_shares = False

    def present(self, comparison: Comparison) -> None:
        def work() -> tuple[Verdict, Chart, Grid, Matrices]:
            matrices = {
                shares: [confusion_grid(comparison, result, as_shares=shares) for result in best_first(comparison)]
                for shares in (False, True)
                if not comparison.outcome.predicts_mark
            }
            return verdict_of(comparison), accuracy_chart(comparison), score_grid(comparison), matrices

        self.fill(work, lambda parts: self._arranged(comparison, *parts))

    def _arranged(
        self, comparison: Comparison, verdict: Verdict, chart: Chart, scores: Grid, matrices: Matrices
    ) -> list[Item]:
        picture = ChartView(chart, fixed_height=True)
        bars = card(label(chart.title, "heading"), picture, STRETCH, gap=4, margin=12)
        grid = GridView(scores.title, scores, sortable=False, fit_rows=len(scores))
        notes = [label(text, "muted", wrap=True) for text in (verdict.choice, how_tested(comparison)) if text]
        table = card(grid, *notes, STRETCH, gap=6, margin=12)
        each_model = self._matrices(comparison, matrices) if matrices else _expected_against_real(comparison)
        return [self._verdict(comparison, verdict), row((bars, 2), (table, 3), gap=10), each_model]

    def _verdict(self, comparison: Comparison, verdict: Verdict) -> QWidget:
        top = row((label(verdict.headline, "title", wrap=True), 1))
        if not verdict.is_warning:
            top.addWidget(button("Predict a spreadsheet…", partial(choose_table, self.do), "link"))
        paragraphs = (label(text, wrap=True) for text in verdict.paragraphs if text != verdict.choice)
        return framed(
            column(top, *paragraphs, *self._band_offers(comparison), gap=3, margin=12),
            "caution" if verdict.is_warning else "card",
        )

    def _band_offers(self, comparison: Comparison) -> list[Item]:
        """A pass mark is one click away for those who wanted to know who will fail."""
        if not comparison.outcome.predicts_mark:
            return []
        offers = band_offers(comparison.study.table[comparison.outcome.name], comparison.study.inputs.choices)
        links = [button(offer.label, partial(self._take_bands, at), "link") for at, offer in enumerate(offers)]
        return [row(label("Or predict it in bands:", "muted"), *links, STRETCH)]

    def _take_bands(self, at: int) -> None:
        """The offer is made afresh, or it would undo any choices made since training."""
        assert self._comparison
        column = self._comparison.study.table[self._comparison.outcome.name]
        self.do.train_with(band_offers(column, self.state.recipe.columns.predicting(column.name))[at])

    def _matrices(self, comparison: Comparison, matrices: Matrices) -> QWidget:
        def switch(as_shares: bool) -> None:
            self._as_shares = as_shares
            for view, grid in zip(views, matrices[as_shares], strict=True):
                view.show_grid(grid)

        grids = matrices[self._as_shares]
        views = [
            GridView(f"Confusion matrix: {grid.title}", grid, sortable=False, fit_rows=len(grid)) for grid in grids
        ]
        for view, result in zip(views, best_first(comparison), strict=True):
            view.cell_pressed.connect(partial(self._list_rows, comparison, result))
            view.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        units = Chooser("Show the matrices as", switch, letters=11)
        units.offer([("Counts", False), ("Percentages", True)], self._as_shares)
        hint = OneLine(f"{HOW_TO_READ} Click a cell to list its rows.", "muted")
        tiles = [framed(column(OneLine(view.grid.title, "heading"), view, gap=4)) for view in views]
        top = row(label("Right and wrong (confusion matrices)", "heading"), (hint, 1), units, gap=12)
        columns, _ = needs(matrices[False][0], QFontMetrics(views[0].cells.bold.resolve(self.font())), {})
        return card(top, Tiles(tiles, sum(one.width for one in columns)), gap=6, margin=12)

    def _list_rows(self, comparison: Comparison, result: ModelResult, line: int, place: int) -> None:
        predicted = place - 1 if place else len(comparison.validation.examples.classes)
        work = partial(rows_behind, comparison, result, line, predicted)
        self.state.jobs.run(self, _FINDING, work, lambda grid: show_rows(self, grid))


def _expected_against_real(comparison: Comparison) -> QWidget:
    charts = [dots_chart(comparison, result) for result in best_first(comparison)]
    tiles = [framed(column(OneLine(one.title, "heading"), ChartView(one, fixed_height=True), gap=4)) for one in charts]
    top = row(label("Expected against real", "heading"), (OneLine(ABOUT_DOTS, "muted"), 1), gap=12)
    return card(top, Tiles(tiles, least_width=280), gap=6, margin=12)

"""The latest result beside an earlier one of this sitting."""

from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.page import Page
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, button, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, Item, card, row
from bayesgui.present.blocks import Chart, Grid
from bayesgui.present.compare.earlier import (
    ABOUT_EARLIER,
    earlier_chart,
    judgement,
    result_name,
    side_by_side,
    what_changed,
)
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.earlier import KeptResult


class EarlierPage(Page):
    title = "Earlier results"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self._results: list[KeptResult] = []
        self._earlier = Chooser("Earlier result", lambda _: self._show(), letters=36)
        go_back = button("Go back to its choices", self._go_back, hint="Take up those choices again, and train")
        self.lines.insertLayout(0, row(label("Set the latest beside"), self._earlier, go_back, STRETCH))

    def present(self, comparison: Comparison) -> None:
        self._results = self.state.sitting.results_for(comparison.outcome.name)
        latest, *earlier = self._results
        self._earlier.offer(((result_name(latest, result), result) for result in earlier), earlier[0])
        self._show()

    def _show(self) -> None:
        results = self._results
        earlier = self._earlier.value
        latest = results[0]

        def work() -> tuple[str, Grid, Chart | None]:
            return judgement(latest, earlier), side_by_side(latest, earlier), earlier_chart(results)

        self.fill(work, lambda parts: _arranged(what_changed(latest, earlier), *parts))

    def _go_back(self) -> None:
        earlier = self._earlier.value
        self.state.change(f"going back to result {earlier.number}", earlier.restored(self.state.recipe))
        self.state.train(earlier.drop)


def _arranged(changes: str, headline: str, grid: Grid, chart: Chart | None) -> list[Item]:
    answer = card(label(headline, "title", wrap=True), label(changes, wrap=True), gap=3, margin=12)
    view = GridView(grid.title, grid, sortable=False, fit_rows=len(grid))
    figures = card(view, label(ABOUT_EARLIER, "muted", wrap=True), STRETCH, gap=6, margin=12)
    if chart is None:
        return [answer, figures]
    bars = card(label(chart.title, "heading"), ChartView(chart, fixed_height=True), STRETCH, gap=4, margin=12)
    return [answer, row((bars, 1), (figures, 1), gap=10)]

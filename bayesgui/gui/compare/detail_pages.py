"""The pages behind the verdict: whether chances can be believed, errors by group, and every score."""

from PySide6.QtWidgets import QWidget

from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.page import Page, Tiles
from bayesgui.gui.widgets.blocks_view import widget_for
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, OneLine, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, Item, card, column, framed, row
from bayesgui.present.blocks import Block, Chart, Paragraph
from bayesgui.present.compare.contenders import best_first
from bayesgui.present.compare.curves import (
    ABOUT_ROC,
    about_chances,
    chances_chart,
    chances_question,
    chances_sentence,
    roc_chart,
)
from bayesgui.present.compare.groups import group_blocks
from bayesgui.present.compare.scores import detail_blocks
from bayesgui.workflow.comparing.compare import Comparison
from bayesgui.workflow.comparing.groups import group_columns

_Findings = tuple[list[Block], list[tuple[Chart, str]]]


def _chances_card(comparison: Comparison, panels: list[tuple[Chart, str]]) -> QWidget:
    tiles = Tiles([_panel(*panel) for panel in panels], least_width=290)
    about = label(about_chances(comparison), "muted", wrap=True)
    return card(label(chances_question(comparison), "title"), about, tiles)


def _groups_card(blocks: list[Block]) -> QWidget:
    finding, *rest = blocks
    assert isinstance(finding, Paragraph)
    question = label("Is any group served worse?", "title")
    return card(question, label(finding.text, "lead", wrap=True), *map(widget_for, rest), gap=10)


def _panel(chart: Chart, sentence: str) -> QWidget:
    view = ChartView(chart, fixed_height=True)
    return framed(column(OneLine(chart.title, "heading"), view, label(sentence, wrap=True), STRETCH, gap=6, margin=4))


class ChecksPage(Page):
    """Errors by group, and then whether the chances can be believed."""

    title = "Checks"

    def __init__(self, actions: Actions) -> None:
        super().__init__(actions)
        self.column_name = ""
        """The user's choice, once there is one."""
        self._columns = Chooser("Group by", self._choose_column, letters=22)
        self._models = Chooser("Model to check", lambda _: self._show(), letters=18)
        choices = row(label("Group by"), self._columns), row(label("Model"), self._models)
        self.lines.insertLayout(0, row(*choices, STRETCH, gap=2 * WIDE))

    def present(self, comparison: Comparison) -> None:
        self._shown = comparison
        columns = group_columns(comparison)
        chosen = next((one for one in columns if one.name == self.column_name), columns[0] if columns else None)
        self._columns.offer(((one.name, one) for one in columns), chosen)
        in_use = next((one for one in comparison.results if one.trained is self.state.model), comparison.best)
        self._models.offer(((comparison.name_of(one.learner), one) for one in comparison.results), in_use)
        self._show()

    def _choose_column(self, _column: object) -> None:
        self.column_name = self._columns.value.name
        self._show()

    def _show(self) -> None:
        comparison = self._shown
        result = self._models.value
        by = self._columns.value

        def work() -> _Findings:
            groups: list[Block] = [Paragraph("No column divides the rows.")]
            if by is not None:
                groups = group_blocks(comparison, result, by)
            results = best_first(comparison)
            return groups, [(chances_chart(comparison, one), chances_sentence(comparison, one)) for one in results]

        def arrange(findings: _Findings) -> list[Item]:
            groups, panels = findings
            return [_groups_card(groups), _chances_card(comparison, panels)]

        self.clear()
        self.fill(work, arrange)


class DetailPage(Page):
    title = "More detail"

    def present(self, comparison: Comparison) -> None:
        def arrange(blocks: list[Block]) -> list[Item]:
            figures = card(*map(widget_for, blocks), gap=10)
            if not comparison.aims_to_catch:
                return [figures]
            curves = card(widget_for(roc_chart(comparison)), widget_for(Paragraph(ABOUT_ROC, aside=True)))
            return [row((figures, 2), (column(curves, STRETCH), 1), gap=10)]

        self.fill(lambda: detail_blocks(comparison), arrange)

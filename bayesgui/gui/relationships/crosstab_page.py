"""Any two columns: one's rates within each value of the other, or how far the two agree."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted, listed
from bayesgui.gui.jobs import Task
from bayesgui.gui.state import State
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, framed, row
from bayesgui.gui.widgets.name_delegate import has_names_first
from bayesgui.gui.widgets.rows_dialog import show_rows
from bayesgui.present.relationships.crosstab import crosstab_grid, crosstab_sentences
from bayesgui.present.relationships.group_rates import GroupMeasure, RatesByGroup, measures_of
from bayesgui.present.rows import rows_grid
from bayesgui.workflow.studying.crosstab import Crosstab, crosstab_of, likely_pair
from bayesgui.workflow.studying.group_rates import GroupRates, group_rates
from bayesgui.workflow.studying.relationships import can_be_node
from bayesgui.workflow.studying.study import Study

_COUNTING = Task("Counting")
_AGREEMENT = GroupMeasure("Agreement (confusion matrix)")
_HINT = "Click a figure to see who is in it. Bands and merged values come from the Columns tab."
_FIRST_RATE_COLUMN = 2
_MATRIX_CELL_WIDTH = 140


class CrosstabPage(QWidget):
    _study: Study
    _rates: GroupRates
    _agreement: Crosstab

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._asked: Study | None = None
        self._result = Chooser("Result column", lambda _: self._count(), letters=22)
        self._group = Chooser("Group column", lambda _: self._count(), letters=22)
        self._measure = Chooser("Show", lambda _: self._show_measure(), letters=22)
        self._sentence = label(kind="lead", wrap=True)
        self._note = label(kind="muted", wrap=True)

        self._chart = ChartView()
        self._table = has_names_first(GridView("Rates by group"))
        self._table.cell_pressed.connect(self._list_group)
        self._by_group = framed(row((self._chart, 1), (self._table, 1), gap=WIDE))

        self._matrix_title = label(kind="heading", wrap=True)
        self._matrix = GridView("Confusion matrix of two columns", sortable=False)
        self._matrix.cell_pressed.connect(self._list_matrix_cell)
        self._by_agreement = framed(column(self._matrix_title, (self._matrix, 1000), STRETCH))

        choices = row(self._result, label("by"), self._group, STRETCH, label("Show"), self._measure)
        figures = (self._by_group, 1000), (self._by_agreement, 1000)
        self.setLayout(column(card(choices, self._sentence, *figures, STRETCH, self._note, gap=10)))

    def show_study(self, study: Study) -> None:
        if study is self._asked:
            return
        has_new_outcome = self._asked is None or self._asked.roles.names("outcome") != study.roles.names("outcome")
        self._asked = study
        names = [column.name for column in study.table.columns if can_be_node(column)]
        pair = (self._result.value, self._group.value)
        measure = self._measure.value
        if has_new_outcome or not set(pair) <= set(names):
            pair = likely_pair(study, names)
            measure = _AGREEMENT if pair[1] else None
        for chooser, current in zip((self._result, self._group), pair, strict=True):
            chooser.offer(((name, name) for name in names), current)
        self._count(measure)

    def _count(self, measure: GroupMeasure | None = None) -> None:
        self._state.jobs.drop(self, _COUNTING)
        if self._asked is None or self._result.value is None:
            self._say("No column has a few values to count.")
            return
        self._say("Counting…")
        work = partial(_both_ways, self._asked, self._result.value, self._group.value)
        done = partial(self._show, self._asked, measure or self._measure.value)
        self._state.jobs.run(self, _COUNTING, work, done, self._failed, "preview")

    def _failed(self, problem: Problem) -> None:
        self._say(str(problem))

    def _say(self, sentence: str) -> None:
        self._sentence.setText(sentence)
        self._note.setText("")
        self._measure.offer(())
        self._by_group.hide()
        self._by_agreement.hide()

    def _show(self, study: Study, wanted: GroupMeasure | None, found: tuple[GroupRates, Crosstab]) -> None:
        self._study = study
        self._rates, self._agreement = found
        self._group.select(self._rates.groups.name)
        measures = measures_of(self._rates)
        if self._agreement.comparable:
            measures.append(_AGREEMENT)
        self._measure.offer(((one.name, one) for one in measures), wanted if wanted in measures else measures[0])
        self._note.setText(" ".join([*(notice.text for notice in self._rates.crosstab.notices), _HINT]))
        self._show_measure()

    def _show_measure(self) -> None:
        is_agreement = self._measure.value == _AGREEMENT
        self._by_group.setVisible(not is_agreement)
        self._by_agreement.setVisible(is_agreement)
        if is_agreement:
            self._show_agreement()
            return
        shown = RatesByGroup(self._rates, self._measure.value)
        self._sentence.setText(shown.sentence())
        self._chart.show_chart(shown.chart())
        self._table.show_grid(shown.grid())

    def _show_agreement(self) -> None:
        grid = crosstab_grid(self._agreement)
        self._sentence.setText(crosstab_sentences(self._agreement, self._rates.row_noun))
        self._matrix.show_grid(grid)
        self._matrix_title.setText(grid.title)
        # A small matrix stretched over the whole window is hard to read across.
        height = self._matrix.horizontalHeader().sizeHint().height() + self._matrix.verticalHeader().length()
        self._matrix.setMaximumSize(_MATRIX_CELL_WIDTH * len(grid.headings), height + 16)

    def _list_group(self, line: int, place: int) -> None:
        shown = RatesByGroup(self._rates, self._measure.value)
        if line < len(shown.order):
            results = shown.columns[place - _FIRST_RATE_COLUMN].counted if place >= _FIRST_RATE_COLUMN else ()
            self._list_rows(self._rates.crosstab, results, int(shown.order[line]))

    def _list_matrix_cell(self, down: int, place: int) -> None:
        found = self._agreement
        across = place - 1
        if down < len(found.actual.values) and 0 <= across < len(found.predicted.values):
            self._list_rows(found, [down], across)

    def _list_rows(self, found: Crosstab, results: Sequence[int], group: int) -> None:
        """With no results named, all of the group's rows."""
        rows = np.sort(np.concatenate([found.rows_in(at, group) for at in results or range(len(found.counts))]))
        count = counted(len(rows), self._rates.row_noun)
        value = found.predicted.values[group]
        title = f"{count} where {found.predicted.name} is {value}"
        if results:
            actual = listed((found.actual.values[at] for at in results), "or")
            title = f"{count} where {found.predicted.name} is {value} and {found.actual.name} is {actual}"
        table = self._study.table
        show_rows(self, rows_grid(title, table, rows, (table[found.actual.name], table[found.predicted.name])))


def _both_ways(study: Study, result: str, group: str | None) -> tuple[GroupRates, Crosstab]:
    rates = group_rates(study, result, group)
    return rates, crosstab_of(study, result, rates.groups.name)

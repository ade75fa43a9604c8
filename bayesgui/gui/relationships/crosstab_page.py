"""The confusion matrix of any two columns."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import counted
from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, card, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.gui.widgets.rows_dialog import show_rows
from bayesgui.present.relationships.crosstab import crosstab_grid, crosstab_sentences
from bayesgui.present.rows import rows_grid
from bayesgui.workflow.studying.crosstab import Crosstab, crosstab_of, likely_pair
from bayesgui.workflow.studying.relationships import can_be_node
from bayesgui.workflow.studying.study import Study

_COUNTING = "Counting"


class CrosstabPage(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._study: Study | None = None
        self._found: Crosstab | None = None
        self._actual = Chooser("Actual", lambda _: self._count(), letters=20)
        self._predicted = Chooser("Predicted", lambda _: self._count(), letters=20)
        for chooser in (self._actual, self._predicted):
            chooser.setPlaceholderText("Choose a column…")
        self._sentence, self._title = label(kind="lead", wrap=True), label(kind="heading", wrap=True)
        self._notices = NoticesView()
        self._grid = GridView("Confusion matrix of two columns", sortable=False)
        self._grid.cell_pressed.connect(self._list_rows)
        hint = label(
            "Click a count to list its rows. Bands and merged values come from the Columns tab.", "muted", wrap=True
        )
        self._result = framed(column(self._title, (self._grid, 1000), hint, STRETCH))
        choices = row(label("Actual"), self._actual, label("Predicted"), self._predicted, STRETCH)
        page = card(choices, self._sentence, self._notices, (self._result, 1000), STRETCH, gap=10)
        self.setLayout(column(page))

    def show_study(self, study: Study) -> None:
        if study is self._study:
            return
        self._study = study
        names = [column.name for column in study.table.columns if can_be_node(column)]
        pair = (self._actual.value, self._predicted.value)
        if not set(pair) <= set(names):
            pair = likely_pair(study, names)
        for chooser, current in zip((self._actual, self._predicted), pair, strict=True):
            chooser.offer(((name, name) for name in names), current)
        self._count()

    def _count(self) -> None:
        self._state.jobs.drop(self, _COUNTING)
        actual, predicted = self._actual.value, self._predicted.value
        self._show(None, "Choose two columns, such as results and the grades that teachers predicted.")
        if self._study and actual and predicted:
            work = partial(crosstab_of, self._study, actual, predicted)
            self._state.jobs.run(self, _COUNTING, work, self._show, self._failed, "preview")

    def _failed(self, problem: Problem) -> None:
        self._show(None, str(problem))

    def _show(self, found: Crosstab | None, otherwise: str = "") -> None:
        self._found = found
        self._sentence.setText(crosstab_sentences(found) if found else otherwise)
        self._notices.show_notices(found.notices if found else ())
        self._result.setVisible(found is not None)
        if found:
            self._grid.show_grid(crosstab_grid(found))
            self._title.setText(self._grid.grid.title)
            # A small matrix stretched over the whole window is hard to read across.
            height = self._grid.horizontalHeader().sizeHint().height() + self._grid.verticalHeader().length()
            self._grid.setMaximumSize(140 * len(self._grid.grid.headings), height + 16)

    def _list_rows(self, down: int, column: int) -> None:
        found, across = self._found, column - 1
        if self._study and found and down < len(found.actual.values) and 0 <= across < len(found.predicted.values):
            rows = found.rows_in(down, across)
            sides = ((found.actual, down), (found.predicted, across))
            where = " and ".join(f"{side.name} is {side.values[code]}" for side, code in sides)
            table, title = self._study.table, f"{counted(len(rows), 'row')} where {where}"
            show_rows(self, rows_grid(title, table, rows, (table[side.name] for side, _ in sides)))

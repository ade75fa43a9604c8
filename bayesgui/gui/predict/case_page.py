"""One case: a form, the answer as it is typed, and the working."""

from functools import partial

from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.predict.case_form import CaseForm
from bayesgui.gui.predict.chance_bars import ChanceBars
from bayesgui.gui.widgets.blocks_view import BlocksView
from bayesgui.gui.widgets.controls import OneLine, button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.present.predict.one_case import CaseAnswer, answer_case
from bayesgui.present.predict.predictions import NOT_CAUSES
from bayesgui.present.rows import row_name
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.column_match import MatchNotice
from bayesgui.workflow.predicting.one_case import Case, OpenedRow
from bayesgui.workflow.predicting.predictions import Predictions

_FORM_WIDTH = 400
_DIGITS_SHOWN = 6
_ANSWERING = Task("Answering")


class CasePage(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._model: Model | None = None
        self._opened: OpenedRow | None = None
        self._title = OneLine(kind="heading")
        self._form = CaseForm()
        self._form.edited.connect(self._ask)
        self._restore = button("Undo my changes", lambda: self._begin({}), "link")
        form = card(row((self._title, 1), self._restore, button("Clear", self._clear, "link")), (self._form, 1))
        form.setFixedWidth(_FORM_WIDTH)
        self._working = BlocksView("Working")
        self._working_card = card((self._working, 1))
        right = column(self._answer_card(), (self._working_card, 100), STRETCH, gap=10)
        self.setLayout(row(form, (right, 1), gap=10))

    @property
    def has_a_row(self) -> bool:
        return self._opened is not None

    def show_model(self, model: Model, predictions: Predictions | None) -> None:
        """What was typed stays while the columns are the same, and an opened row while its file is the same."""
        opened = self._opened
        same_columns = self._model is not None and self._model.attributes == model.attributes
        if opened and opened.predictions is not predictions:
            if (
                predictions is None
                or predictions.matched.table.row_numbers is not opened.predictions.matched.table.row_numbers
            ):
                self._opened, edits = None, {}
            else:
                self._opened = OpenedRow(predictions, opened.row)
                edits = {name: text for name, text in self._form.case.items() if text != opened.case.get(name)}
        elif model is not self._model:
            edits = self._form.case
        else:
            return
        self._model = model
        self._begin(edits if same_columns else {})

    def open_row(self, predictions: Predictions, at: int) -> None:
        self._model = predictions.model
        self._opened = OpenedRow(predictions, at)
        self._begin({})
        self._form.focus_first_field()

    def wait(self) -> None:
        self._jobs.drop(self, _ANSWERING)
        self._show(CaseAnswer("Working it out…"))

    def _answer_card(self) -> QWidget:
        self._headline = label(kind="title", wrap=True)
        self._detail = label(wrap=True)
        self._change = label(kind="heading", wrap=True)
        self._bars = ChanceBars()
        self._warnings = NoticesView()
        self._detail.setToolTip(NOT_CAUSES)
        words = column(self._headline, self._detail, self._change, STRETCH, gap=4)
        return card(row((words, 1), (column(self._bars, STRETCH), 1), gap=2 * WIDE), self._warnings)

    def _clear(self) -> None:
        self._opened = None
        self._begin({})

    def _begin(self, edits: Case) -> None:
        assert self._model
        opened = self._opened
        if opened:
            self._form.show_case(self._model, {**opened.case, **edits}, {**opened.spelled(_DIGITS_SHOWN), **edits})
            self._title.setText(row_name(opened.predictions.matched.table, opened.row))
        else:
            self._form.show_case(self._model, edits, {})
            self._title.setText("A new case")
        self.wait()
        self._ask()

    def _ask(self) -> None:
        assert self._model
        work = partial(answer_case, self._model, dict(self._form.case), self._opened)
        self._restore.setVisible(self._opened is not None and self._opened.case != self._form.case)
        self._jobs.run(self, _ANSWERING, work, self._show, self._failed, "preview")

    def _show(self, answer: CaseAnswer) -> None:
        self._headline.setText(answer.headline)
        self._detail.setText(answer.detail)
        self._change.setText(answer.change)
        self._change.setVisible(bool(answer.change))
        self._bars.show_bars(answer.bars, is_tentative=answer.is_tentative)
        self._warnings.show_notices(answer.warnings)
        self._working.show_blocks(answer.working)
        self._working_card.setVisible(bool(answer.working))

    def _failed(self, problem: Problem) -> None:
        self._show(CaseAnswer("No prediction", warnings=(Notice(str(problem), urgent=True, kind=MatchNotice.STOPPED),)))

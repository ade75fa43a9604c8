"""One case: a form, the answer as it is typed, and the working."""

from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Notice
from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Jobs
from bayesgui.gui.predict.case_form import CaseForm
from bayesgui.gui.predict.chance_bars import ChanceBars
from bayesgui.gui.widgets.blocks_view import BlocksView
from bayesgui.gui.widgets.controls import OneLine, button, label
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.present.one_case import CaseAnswer, answer_case
from bayesgui.present.prediction_grids import row_name
from bayesgui.present.predictions import NOT_CAUSES
from bayesgui.workflow.model import Model
from bayesgui.workflow.one_case import case_of
from bayesgui.workflow.predicting import Predictions, left_out_names

_FORM_WIDTH = 400


class CasePage(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._model: Model | None = None
        self._opened: tuple[Predictions, int] | None = None
        self._title, self._form = OneLine(kind="heading"), CaseForm()
        self._form.edited.connect(self._ask)
        self._restore = button("Undo my changes", self._begin, "link")
        form = card(row((self._title, 1), self._restore, button("Clear", self._clear, "link")), (self._form, 1))
        form.setFixedWidth(_FORM_WIDTH)
        self._working = BlocksView("Working")
        right = column(self._answer_card(), (card((self._working, 1)), 1), gap=10)
        self.setLayout(row(form, (right, 1), gap=10))

    def show_model(self, model: Model, predictions: Predictions | None) -> None:
        """An opened row follows its file's predictions. What was typed stays while the columns are the same."""
        if self._opened and self._opened[0] is not predictions:
            before, at = self._opened
            same_rows = (
                predictions is not None and predictions.matched.table.columns[0] is before.matched.table.columns[0]
            )
            self._model, self._opened = model, (predictions, at) if predictions is not None and same_rows else None
            self._begin()
        elif model is not self._model:
            same_columns = self._model is not None and self._model.attributes == model.attributes
            self._model = model
            self._begin(keep_typed=same_columns)

    @property
    def has_a_row(self) -> bool:
        return self._opened is not None

    def wait(self) -> None:
        self._jobs.drop(self, "Answering")
        self._show(CaseAnswer("Working it out…"))

    def open_row(self, predictions: Predictions, at: int) -> None:
        self._model, self._opened = predictions.model, (predictions, at)
        self._begin()

    def _answer_card(self) -> QWidget:
        self._headline, self._detail = label(kind="title", wrap=True), label(wrap=True)
        self._change, self._bars, self._warnings = label(kind="heading", wrap=True), ChanceBars(), NoticesView()
        self._detail.setToolTip(NOT_CAUSES)
        words = column(self._headline, self._detail, self._change, STRETCH, gap=4)
        return card(row((words, 1), (column(self._bars, STRETCH), 1), gap=2 * WIDE), self._warnings)

    def _clear(self) -> None:
        self._opened = None
        self._begin()

    def _begin(self, *, keep_typed: bool = False) -> None:
        assert self._model
        if self._opened:
            matched, at = self._opened[0].matched, self._opened[1]
            shown = {one.name: matched.examples.text(place, at) for place, one in enumerate(self._model.attributes)}
            self._form.show_case(self._model, case_of(matched.examples, at), shown)
            self._title.setText(row_name(matched.table, at))
        else:
            self._form.show_case(self._model, self._form.case if keep_typed else {}, {})
            self._title.setText("A new case")
        self.wait()
        self._ask()

    def _ask(self) -> None:
        assert self._model
        model, case = self._model, dict(self._form.case)
        opened = self._opened and case_of(self._opened[0].matched.examples, self._opened[1])
        without = left_out_names(self._opened[0].matched) if self._opened else []
        self._restore.setVisible(bool(opened) and opened != case)
        self._jobs.run(
            self, "Answering", lambda: answer_case(model, case, opened, without), self._show, self._failed, "preview"
        )

    def _show(self, answer: CaseAnswer) -> None:
        self._headline.setText(answer.headline)
        self._detail.setText(answer.detail)
        self._change.setText(answer.change)
        self._change.setVisible(bool(answer.change))
        self._bars.show_bars(answer.bars, is_tentative=answer.is_tentative)
        self._warnings.show_notices(answer.warnings)
        self._working.show_blocks(answer.working)

    def _failed(self, problem: Problem) -> None:
        self._show(CaseAnswer("No prediction", warnings=(Notice(str(problem), urgent=True),)))

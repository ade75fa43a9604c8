"""The project's steps, beside the table on the Data tab."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Notice
from bayesgui.gui.actions import Actions
from bayesgui.gui.steps.forms import FORMS
from bayesgui.gui.steps.step_list import StepList
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.layout import STRETCH, card, column, framed, row
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.prepare.steps import Step, StepProblem
from bayesgui.present.steps import write_prepared

_WIDTH = 300
_INVITATION = (
    "Is the table not ready yet? Bring in columns from another sheet, summarise a log, leave rows out or calculate "
    "a column.\n\nSteps run again whenever the spreadsheets change, and never alter them."
)


class StepsPanel(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._do, self._state = actions, actions.state
        self._list = StepList(self._state.jobs, FORMS, lambda: (self._state.recipe.source,), self._change)
        self._invitation = framed(column(label(_INVITATION, "muted", wrap=True), STRETCH))
        self._problem = NoticesView()
        self._export = button("Export the table…", self._save, icon="save")
        parts = (self._list, 1), (self._invitation, 100), self._problem, row(self._export, STRETCH)
        self.setLayout(column(card(label("Preparation steps", "heading"), *parts, margin=12)))
        self.setFixedWidth(_WIDTH)
        self._state.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        if not (state.history and self.isVisible()):
            return
        study = state.study if state.is_settled else None
        failure = study.problem if study and isinstance(study.problem, StepProblem) else None
        reports = failure.reports if failure else study.steps.reports if study and study.steps else ()
        self._list.show_steps(state.recipe.steps, reports, failed=failure is not None)
        self._invitation.setVisible(not state.recipe.steps)
        self._problem.show_notices([Notice(str(failure), urgent=True)] if failure else [])
        self._export.setEnabled(bool(study and study.steps))

    def _change(self, action: str, steps: tuple[Step, ...]) -> None:
        self._state.change(action, replace(self._state.recipe, steps=steps))

    def _save(self) -> None:
        study = self._state.study
        assert study and study.steps
        table, run = study.table, study.steps
        name, kinds = f"{Path(table.name).stem} prepared", {".xlsx": "Excel workbook", ".csv": "CSV file"}
        self._do.save("Export the table", name, kinds, lambda path: write_prepared(table, run, path))

"""The project's steps, with the table on the Data tab."""

from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from bayesgui.basics.notice import problem_notice
from bayesgui.gui.actions import Actions
from bayesgui.gui.steps.forms import FORMS
from bayesgui.gui.steps.step_list import StepList
from bayesgui.gui.widgets.controls import OneLine, button, label, restyle
from bayesgui.gui.widgets.dialogs import TABLE_KINDS
from bayesgui.gui.widgets.layout import column, framed
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.prepare.steps import Step, StepProblem
from bayesgui.present.steps import write_prepared
from bayesgui.workflow.studying.years import with_steps

_WIDTH = 320
_MARGIN = 12
_INVITATION = (
    "Table not ready yet? Bring in columns from another file, add another year, summarise, filter or calculate."
)


class StepsPanel(QFrame):
    """Around the table's view: a strip under it until there is a step, and then a card beside it."""

    def __init__(self, actions: Actions, table_view: QWidget) -> None:
        super().__init__()
        self._do = actions
        self._state = actions.state
        self._list = StepList(self._state.jobs, FORMS, lambda: (self._state.recipe.source,), self._change)
        self._heading = label("Preparation steps", "heading")
        self._invitation = OneLine(_INVITATION, "muted")
        self._problem = NoticesView()
        self._export = button("Export the table…", self._save, icon="save")
        self._inside = column(self._heading, self._list, (self._invitation, 1), self._problem, self._export)
        self._panel = framed(self._inside)
        self._panel.setMinimumWidth(_WIDTH)
        self._outside = column((table_view, 1), self._panel, gap=10)
        self.setLayout(self._outside)
        self._state.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        state = self._state
        if not (state.history and self.isVisible()):
            return
        study = state.study if state.is_settled else None
        run = study.steps if study else None
        if study and isinstance(study.problem, StepProblem):
            self._list.show_steps(state.recipe.steps, study.problem.reports, failed=True)
            self._problem.show_notices([problem_notice(study.problem)])
        else:
            self._list.show_steps(state.recipe.steps, run.reports if run else (), failed=False)
            self._problem.show_notices([])
        if state.recipe.steps:
            self._arrange_as_card()
        else:
            self._arrange_as_strip()
        self._export.setEnabled(bool(run))

    def _arrange_as_card(self) -> None:
        self._outside.setDirection(QBoxLayout.Direction.LeftToRight)
        self._inside.setDirection(QBoxLayout.Direction.TopToBottom)
        self._inside.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        self._inside.setStretchFactor(self._list, 1)
        self._heading.show()
        self._invitation.hide()
        self._panel.setMaximumWidth(_WIDTH)
        restyle(self._panel, "card")

    def _arrange_as_strip(self) -> None:
        self._outside.setDirection(QBoxLayout.Direction.TopToBottom)
        self._inside.setDirection(QBoxLayout.Direction.LeftToRight)
        self._inside.setContentsMargins(0, 0, 0, 0)
        self._inside.setStretchFactor(self._list, 0)
        self._heading.hide()
        self._invitation.show()
        self._panel.setMaximumWidth(self.maximumWidth())
        restyle(self._panel, "")

    def _change(self, action: str, steps: tuple[Step, ...]) -> None:
        self._state.change(action, with_steps(self._state.recipe, steps))

    def _save(self) -> None:
        study = self._state.study
        assert study and study.steps
        table, run = study.table, study.steps
        name = f"{Path(table.name).stem} prepared"
        self._do.save("Export the table", name, TABLE_KINDS, lambda path: write_prepared(table, run, path))

"""A step's form, beside a preview of what it makes."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from bayesgui.basics.notice import Notice, Obstacle, problem_notice
from bayesgui.basics.problem import Problem
from bayesgui.gui.jobs import Stopped, Task
from bayesgui.gui.steps.form import Form, Place, Unfinished
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, refill, row, scrolling, squeezing
from bayesgui.gui.widgets.notices import NoticesView
from bayesgui.prepare.steps import Step, StepProblem, StepReport, Years, run_steps
from bayesgui.present.blocks import Grid, TableGrid, spell_out
from bayesgui.present.steps import preview_grid, row_counts, rule_grids
from bayesgui.workflow.studying.table_cache import table_at

_PREVIEWING = Task("Previewing the step")
_FORM_WIDTH = 540


@dataclass(frozen=True)
class _Preview:
    step: Step
    report: StepReport
    grid: Grid
    rules: list[Grid]


class StepDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        place: Place,
        kind: type[Form],
        step: Step | None,
        done: Callable[[Step], object],
        guess: Step | None = None,
    ) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(kind.title)
        self._place, self._done = place, done
        self._works: Step | None = None
        self._is_wanted = False
        self._heading = label("", "heading")
        self._notices = NoticesView(most=3)
        self._rules = column()
        self._grid = GridView("Preview")
        self._finish = button("Save the step" if step else "Add the step", self._press_finish)
        self._form = kind(place, self._preview, step or guess)
        room = (self.screen().availableSize() - QSize(40, 50)).expandedTo(parent.window().size() - QSize(40, 40))
        self.resize(QSize(1220, 660).boundedTo(room))
        self._lay_out()
        self._finish.setDefault(True)
        self._preview()

    def done(self, result: int) -> None:
        self._place.jobs.drop(self, _PREVIEWING)
        super().done(result)

    def _lay_out(self) -> None:
        page = column(self._form)
        page.setContentsMargins(0, 0, 6, 0)
        form = scrolling(page)
        top = column(label(self._form.title, "title"), label(self._form.about, "muted", wrap=True), gap=2)
        preview = column(self._heading, self._notices, self._rules, (self._grid, 1), gap=6)
        buttons = row(STRETCH, self._finish, button("Cancel", self.reject))
        self.setLayout(column(top, (row(form, (squeezing(preview), 1), gap=WIDE), 1), buttons, gap=12, margin=18))
        form.setFixedWidth(min(_FORM_WIDTH, self.width() * 48 // 100))

    def _preview(self) -> None:
        self._works, self._is_wanted = None, False
        self._place.jobs.drop(self, _PREVIEWING)
        try:
            step = self._form.step()
        except Unfinished as request:
            self._show_no_result(Notice(str(request), kind=Obstacle.UNFINISHED))
            return
        place = self._place
        self._finish.setEnabled(True)
        self._place.jobs.run(self, _PREVIEWING, lambda: _tried(place, step), self._show, self._failed, "preview")

    def _show(self, preview: _Preview) -> None:
        self._works = preview.step
        self._heading.setText(f"After this step: {row_counts(preview.report)}")
        self._notices.show_notices(preview.report.notices)
        refill(self._rules, *(GridView(grid.title, grid, sortable=False, fit_rows=6) for grid in preview.rules))
        self._grid.show_grid(preview.grid)
        if self._is_wanted:
            self._press_finish()

    def _failed(self, problem: Problem) -> None:
        cause = problem.cause if isinstance(problem, StepProblem) else problem
        self._show_no_result(problem_notice(cause, urgent=not isinstance(problem, Stopped)))

    def _show_no_result(self, notice: Notice) -> None:
        table = self._place.table
        self._finish.setEnabled(False)
        self._heading.setText(f"Before this step: {row_counts(StepReport(len(table), len(table), ()))}")
        self._notices.show_notices([notice])
        refill(self._rules)
        if getattr(self._grid.grid, "table", None) is not table:
            self._grid.show_grid(TableGrid("Preview", table))

    def _press_finish(self) -> None:
        """Pressed while the preview is still on its way, it waits for that to show that the step works."""
        self._is_wanted = True
        step = self._works
        if step:
            self.accept()
            self._done(step)


def _tried(place: Place, step: Step) -> _Preview:
    if isinstance(step, Years):
        run = run_steps(table_at(place.sources[0]), [*place.earlier, step], table_at)
    else:
        run = run_steps(place.table, [step], table_at)
    learned = run.learned[-1]
    grid = preview_grid(run.table, learned)
    spell_out(grid.table)
    return _Preview(step, run.reports[-1], grid, rule_grids(run.table, learned))

"""A list of steps that can be added to, edited, moved and removed: a project's, or a look-up's own."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QWidget

from bayesgui.basics.notice import by_cause
from bayesgui.gui.jobs import Jobs, Task
from bayesgui.gui.steps.dialog import StepDialog
from bayesgui.gui.steps.form import Form, Forms, Place
from bayesgui.gui.steps.step_delegate import StepDelegate
from bayesgui.gui.widgets.controls import button, named, tip
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.gui.widgets.menu_button import menu_button
from bayesgui.prepare.steps import LookUp, Stack, Step, StepReport, Years, detail, run_steps, sources_of, title
from bayesgui.present.blocks import spell_out
from bayesgui.present.steps import row_counts
from bayesgui.tables.source import Source
from bayesgui.tables.table import Table
from bayesgui.workflow.studying.table_cache import table_at
from bayesgui.workflow.studying.years import around_new_source, split_at_years

_RUNNING_EARLIER = Task("Running the earlier steps")


class _KeyedList(QListWidget):
    """Only keys that are pressed in the list itself act on a step."""

    def __init__(self, edit: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        self._acts = {Qt.Key.Key_Return: edit, Qt.Key.Key_Enter: edit, Qt.Key.Key_Delete: remove}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in self._acts:
            self._acts[Qt.Key(event.key())]()
        else:
            super().keyPressEvent(event)


class StepList(QWidget):
    def __init__(
        self,
        jobs: Jobs,
        forms: Forms,
        sources: Callable[[], tuple[Source, ...]],
        changed: Callable[[str, tuple[Step, ...]], object],
        adding: str = "Add a step",
        fit_rows: int = 0,
    ) -> None:
        """The steps start from the first of the `sources`. `changed` is given words that complete "Undo …"."""
        super().__init__()
        self.steps: tuple[Step, ...] = ()
        self._jobs = jobs
        self._forms = forms
        self._sources = sources
        self._changed = changed
        self._fit_rows = fit_rows
        self._list = self._new_list()
        self._edit = button("Edit", self._edit_current, "link", hint="Edit the step")
        self._up = button("", partial(self._move, -1), "link", "up", "Move the step up")
        self._down = button("", partial(self._move, 1), "link", "down", "Move the step down")
        self._remove = button("", self._remove_current, "link", "remove", "Remove the step")
        self._tools = framed(row(self._edit, self._up, self._down, self._remove, gap=0))
        self._add = menu_button(adding, self._list_forms, icon="add")
        self.setLayout(column(row(self._add, STRETCH, self._tools, gap=0), (self._list, 1), gap=6))

    def show_steps(self, steps: tuple[Step, ...], reports: Sequence[StepReport], *, failed: bool = False) -> None:
        """`reports` are of the steps that ran. If `failed`, the next could not."""
        current = self._list.currentRow()
        if len(steps) == len(self.steps) + 1:
            current = len(steps) - 1
        self.steps = steps
        while self._list.count() > len(steps):
            self._list.takeItem(len(steps))
        for at, step in enumerate(steps):
            if at == self._list.count():
                self._list.addItem("")
            _describe(
                self._list.item(at), at, step, reports[at] if at < len(reports) else None, failed and at == len(reports)
            )
        self._list.setCurrentRow(max(0, min(current, len(steps) - 1)))
        self._list.setVisible(bool(steps))
        self._tools.setVisible(bool(steps))
        if self._fit_rows and steps:
            self._list.setFixedHeight(min(len(steps), self._fit_rows) * self._list.sizeHintForRow(0) + 2)
        self._allow_moves()

    def _new_list(self) -> QListWidget:
        view = named(_KeyedList(self._edit_current, self._remove_current), "Steps")
        view.setItemDelegate(StepDelegate(view))
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.itemDoubleClicked.connect(lambda _: self._edit_current())
        view.currentRowChanged.connect(lambda _: self._allow_moves())
        return view

    def _list_forms(self, menu: QMenu) -> None:
        for form in self._forms.values():
            action = menu.addAction(f"{form.title}…", partial(self._add_new, form))
            action.setToolTip(tip(form.about))

    def _allow_moves(self) -> None:
        self._up.setEnabled(self._list.currentRow() > 0)
        self._down.setEnabled(self._list.currentRow() < len(self.steps) - 1)

    def _add_new(self, form: type[Form]) -> None:
        before, years, after = split_at_years(self.steps)
        if form is self._forms.get(Years):
            self._open(form, before, years, after)
        elif form in (self._forms[LookUp], self._forms[Stack]):
            before, after = around_new_source(self.steps)
            self._open(form, before, None, after)
        else:
            self._open(form, self.steps, None, ())

    def _edit_current(self) -> None:
        at = self._list.currentRow()
        step = self.steps[at]
        self._open(self._forms[type(step)], self.steps[:at], step, self.steps[at + 1 :])

    def _open(self, form: type[Form], before: tuple[Step, ...], step: Step | None, after: tuple[Step, ...]) -> None:
        steps = self.steps
        sources = self._sources()

        def finished(chosen: Step) -> None:
            action = f"changing the step “{title(chosen)}”" if step else f"adding the step “{title(chosen)}”"
            self._changed(action, (*before, chosen, *after))

        def ready(prepared: tuple[Table, Step | None]) -> None:
            table, guess = prepared
            if (steps, sources) == (self.steps, self._sources()) and self.isVisible():
                place = Place(self._jobs, self._forms, table, (*sources, *sources_of(steps)), before)
                StepDialog(self, place, form, step, finished, guess).open()

        def prepare() -> tuple[Table, Step | None]:
            table = run_steps(table_at(sources[0]), before, table_at).table
            spell_out(table)
            return table, None if step else form.first_guess(table)

        self._jobs.run(self, _RUNNING_EARLIER, prepare, ready, lane="preview")

    def _move(self, by: int) -> None:
        at = self._list.currentRow()
        steps = list(self.steps)
        steps.insert(at + by, steps.pop(at))
        self._list.setCurrentRow(at + by)
        self._changed(f"moving the step “{title(steps[at + by])}”", tuple(steps))

    def _remove_current(self) -> None:
        at = self._list.currentRow()
        if len(self.steps) == 1:
            self._add.setFocus()
        self._changed(f"removing the step “{title(self.steps[at])}”", self.steps[:at] + self.steps[at + 1 :])


def _describe(item: QListWidgetItem, at: int, step: Step, report: StepReport | None, failed: bool) -> None:
    rows = "Cannot run" if failed else row_counts(report) if report else ""
    lines = [f"{at + 1}. {title(step)}", detail(step), rows]
    item.setText("\n".join(" ".join(line.split()) for line in lines))
    notices = report.notices if report else ()
    item.setToolTip(tip("\n".join([*lines[:2], *(notice.full_text for notice in by_cause(notices))])))
    item.setData(StepDelegate.NEEDS_A_LOOK, failed or any(notice.urgent for notice in notices))

"""Finding a name in a list, and filtering it by any column."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from bayesgui.gui.steps.conditions import Conditions
from bayesgui.gui.steps.form import Unfinished
from bayesgui.gui.widgets.controls import button, named
from bayesgui.gui.widgets.layout import STRETCH, column, framed, refill, row
from bayesgui.prepare.steps import Condition
from bayesgui.tables.table import Table
from bayesgui.workflow.predicting.row_filter import RowFilter

_FIND_WIDTH = 170


class FilterBar(QObject):
    """`controls` go beside the list's tabs. `lines` go above the list, and take no room until there is a filter."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._table: Table | None = None
        self._first_column = ""
        self._conditions: Conditions | None = None
        self._find = named(QLineEdit(placeholderText="Find a name", clearButtonEnabled=True), "Find a name")
        self._find.setFixedWidth(_FIND_WIDTH)
        self._find.textChanged.connect(self.changed)
        self._start = button("Filter…", self._start_filtering, hint="Show only some rows, by any column")
        self._lines = row()
        self.controls = framed(row(self._find, self._start))
        self.lines = framed(self._lines)
        self.lines.hide()

    @property
    def row_filter(self) -> RowFilter:
        conditions = []
        for line in self._conditions.lines if self._conditions else ():
            with suppress(Unfinished):  # It is still being filled in.
                conditions.append(line.condition())
        return RowFilter(self._find.text(), tuple(conditions))

    def offer(self, table: Table, first_column: str) -> None:
        """A filter outlasts a change of model or file, as long as its columns do."""
        has_new_columns = self._table is not None and self._table.names != table.names
        self._table = table
        self._first_column = first_column
        if has_new_columns:
            kept = tuple(one for one in self.row_filter.conditions if table.find(one.column) is not None)
            self._show(kept)

    def filter_by(self, *conditions: Condition) -> None:
        self._show(conditions)
        self.changed.emit()

    def _start_filtering(self) -> None:
        self.filter_by(Condition(self._first_column, "is"))
        assert self._conditions
        self._conditions.lines[0].setFocus()

    def _show(self, conditions: tuple[Condition, ...]) -> None:
        assert self._table is not None
        self._conditions = None
        refill(self._lines)
        if conditions:
            self._conditions = Conditions(self._table, self.changed.emit, conditions, "Add a condition", fewest=1)
            show_all = button("Show all rows", self.filter_by, "link")
            refill(self._lines, (self._conditions, 1), column(show_all, STRETCH))
        self._start.setEnabled(not conditions)
        self.lines.setVisible(bool(conditions))

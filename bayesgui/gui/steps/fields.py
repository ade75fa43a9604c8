"""The controls that the steps' forms share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeAlias, TypeVar

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from bayesgui.gui.widgets.controls import Chooser, button, label, named
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.tables.column import Column
from bayesgui.tables.table import Table

Changed: TypeAlias = Callable[[], object]
Line = TypeVar("Line", bound=QWidget)

REPEATED = [("leave those cells blank", "blank"), ("take the first", "first"), ("take the last", "last")]


def section(heading: str, *items: QWidget | QLayout) -> QLayout:
    return column(label(heading, "heading"), *items, gap=5)


def text_field(name: str, text: str, changed: Changed) -> QLineEdit:
    field = named(QLineEdit(text), name)
    field.textEdited.connect(lambda _: changed())
    return field


class ColumnBox(Chooser):
    def __init__(self, name: str, changed: Changed) -> None:
        super().__init__(name, lambda _: changed(), letters=8)
        self.setPlaceholderText("Choose a column")

    @property
    def name(self) -> str:
        return str(self.value or "")

    def offering(self, table: Table, current: str, suits: Callable[[Column], bool] = lambda _: True) -> "ColumnBox":
        """A chosen column stays on offer even when the table has lost it, so that the preview can say so."""
        found = table.find(current)
        current = current if found is None else found.name
        names = [column.name for column in table.columns if suits(column) or column.name == current]
        self.offer([(name, name) for name in names + ([current] if current and found is None else [])], current)
        return self


class Lines(QWidget, Generic[Line]):
    """Lines of controls that can be added and removed."""

    def __init__(self, noun: str, adding: str, new: Callable[[], Line], changed: Changed, fewest: int = 1) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._noun = noun
        self._new = new
        self._changed = changed
        self._fewest = fewest
        self._holders: list[tuple[QWidget, QWidget]] = []
        self._list = column(gap=5)
        self._add = button(adding, self._add_new, "link", "add")
        self.setLayout(column(self._list, row(self._add, STRETCH), gap=2))

    def show_lines(self, lines: Iterable[Line]) -> None:
        for line in list(self.lines):
            self._take(line)
        for line in lines:
            self._put(line)

    def _put(self, line: Line) -> None:
        remove = button("", partial(self._remove, line), "link", "remove", f"Remove this {self._noun}")
        remove.setFixedHeight(28)
        holder = framed(row((line, 1), column(remove, STRETCH), gap=2))
        self.lines.append(line)
        self._holders.append((holder, remove))
        self._list.addWidget(holder)
        self._allow_removing()

    def _take(self, line: Line) -> None:
        holder, _ = self._holders.pop(self.lines.index(line))
        self.lines.remove(line)
        holder.hide()
        holder.deleteLater()
        self._allow_removing()

    def _allow_removing(self) -> None:
        for _, remove in self._holders:
            remove.setVisible(len(self.lines) > self._fewest)

    def _add_new(self) -> None:
        self._put(self._new())
        self.lines[-1].setFocus()
        self._changed()

    def _remove(self, line: Line) -> None:
        self._add.setFocus()
        self._take(line)
        self._changed()

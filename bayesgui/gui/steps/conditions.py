"""Conditions on rows, and the filter form that is made of them."""

from PySide6.QtWidgets import QComboBox, QWidget

from bayesgui.gui.steps.fields import Changed, ColumnBox, Lines, section
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.widgets.controls import Chooser, button, named
from bayesgui.gui.widgets.layout import STRETCH, column, framed, refill, row
from bayesgui.prepare.steps import Condition, Filter
from bayesgui.prepare.steps.conditions import TESTS
from bayesgui.tables.table import Table

_MOST_OFFERED = 300
_NEW = Condition("", "is")


class ConditionLine(QWidget):
    def __init__(self, table: Table, changed: Changed, condition: Condition = _NEW) -> None:
        super().__init__()
        self._table, self._changed = table, changed
        self._column = ColumnBox("Column to test", self._column_chosen).offering(table, condition.column)
        self._test = Chooser("Test", lambda _: self._test_chosen(), letters=8)
        self._test.offer([(words, test) for test, words in TESTS.items()], condition.test)
        self._boxes: list[QComboBox] = []
        self._values = column(gap=4)
        self._holder = framed(self._values)
        self._another = button("or…", self._add_value, "link", hint="Add another value")
        self._another.setFixedHeight(28)
        parts = ((self._column, 5), (self._test, 0), (self._holder, 4), (self._another, 0))
        self.setLayout(row(*((column(part, STRETCH), share) for part, share in parts), gap=4))
        self.setFocusProxy(self._column)
        self._show_values(condition.values or ("",))

    def condition(self) -> Condition:
        require(self._column.name, "Choose a column to test.")
        values = tuple(filter(None, (box.currentText().strip() for box in self._shown_boxes)))
        require(values or not self._shown_boxes, f"Type or choose a value for {self._column.name}.")
        return Condition(self._column.name, self._test.value, values)

    @property
    def _takes_several(self) -> bool:
        return self._test.value in ("is", "is not", "contains")

    @property
    def _shown_boxes(self) -> list[QComboBox]:
        return [] if "blank" in self._test.value else self._boxes

    def _show_values(self, values: tuple[str, ...]) -> None:
        self._boxes = [self._value_box(value) for value in (values if self._takes_several else values[:1])]
        refill(self._values, *self._boxes)
        self._holder.setVisible(bool(self._shown_boxes))
        self._another.setVisible(self._takes_several)

    def _value_box(self, value: str) -> QComboBox:
        box = named(QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert), "Value")
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(5)
        box.setCompleter(None)  # type: ignore[arg-type]  # It would turn a typed 1 into 10.
        found = self._table.find(self._column.name)
        if found is not None and found.distinct <= _MOST_OFFERED:
            in_order = found.cell_texts[found.cell_codes.argsort(kind="stable")]
            box.addItems(list(found.values or filter(None, dict.fromkeys(in_order))))
        box.setCurrentIndex(-1)
        box.setEditText(value)
        box.editTextChanged.connect(lambda _: self._changed())
        return box

    def _column_chosen(self) -> None:
        self._show_values(("",))
        self._changed()

    def _test_chosen(self) -> None:
        self._show_values(tuple(box.currentText() for box in self._boxes))
        self._changed()

    def _add_value(self) -> None:
        self._show_values((*(box.currentText() for box in self._boxes), ""))
        self._boxes[-1].setFocus()


class Conditions(Lines[ConditionLine]):
    def __init__(self, table: Table, changed: Changed, given: tuple[Condition, ...], adding: str, fewest: int) -> None:
        super().__init__("condition", adding, lambda: ConditionLine(table, changed), changed, fewest)
        self.show_lines(ConditionLine(table, changed, condition) for condition in given or (_NEW,) * fewest)

    def conditions(self) -> tuple[Condition, ...]:
        return tuple(line.condition() for line in self.lines)


class FilterForm(Form):
    title = "Filter rows"
    about = "Keep only the rows that you want to work with. The spreadsheet itself is not changed."

    def __init__(self, place: Place, changed: Changed, step: Filter | None) -> None:
        super().__init__(place, changed, step)
        step = step or Filter(())
        self._conditions = Conditions(self.table, changed, step.conditions, "Add a condition", fewest=1)
        self._any = Chooser("Conditions to meet", lambda _: changed(), letters=20)
        self._any.offer([("every condition is met", False), ("any condition is met", True)], step.match_any)
        self.lay_out(section("Keep a row when", row(self._any, STRETCH), self._conditions))

    def step(self) -> Filter:
        return Filter(self._conditions.conditions(), self._any.value)

"""A new column from a formula."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from bayesgui.gui.steps.fields import Changed, section, text_field
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.widgets.controls import Chooser, label, named
from bayesgui.gui.widgets.layout import row
from bayesgui.prepare.steps import Formula
from bayesgui.prepare.steps.formula.functions import FUNCTIONS
from bayesgui.prepare.steps.formula.parse import reference
from bayesgui.prepare.steps.suggest import free_name

_HELP = """Write it as in Excel, with columns in square brackets:

[Students] / [Classes]
AVERAGE([Autumn], [Spring])
IF([Attendance] < 90%, "At risk", "On track")

A sum with a blank in it is blank, and so is dividing by zero. SUM, AVERAGE, MIN and MAX pass over blanks."""


class FormulaForm(Form):
    title = "Calculate with a formula"
    about = "Make a new column from the others in each row."

    def __init__(self, place: Place, changed: Changed, step: Formula | None) -> None:
        super().__init__(place, changed, step)
        step = step or Formula(free_name("New column", self.table), "")
        self._name = text_field("Name of the new column", step.name, changed)
        self._text = named(QPlainTextEdit(step.text, tabChangesFocus=True), "Formula")
        self._text.setFixedHeight(96)
        self._text.moveCursor(QTextCursor.MoveOperation.End)
        self._text.textChanged.connect(changed)
        self._columns, self._functions = (Chooser(f"Insert a {what}", self._insert) for what in ("column", "function"))
        for box in (self._columns, self._functions):
            box.setPlaceholderText(box.accessibleName())
        self._columns.offer((name, reference(name)) for name in self.table.names)
        self._functions.offer((function.example, f"{name}()") for name, function in FUNCTIONS.items())
        self.lay_out(
            section("Name of the new column", self._name),
            section("Formula", self._text, row(self._columns, self._functions)),
            label(_HELP, "muted", wrap=True),
        )

    def step(self) -> Formula:
        require(self._text.toPlainText().strip(), "Type a formula.")
        return Formula(self._name.text().strip(), self._text.toPlainText().strip())

    def _insert(self, text: str) -> None:
        self._text.insertPlainText(text)
        if text.endswith(")"):
            self._text.moveCursor(QTextCursor.MoveOperation.Left)
        self._columns.select(None)
        self._functions.select(None)
        self._text.setFocus()

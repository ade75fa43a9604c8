"""In a look-up: what to do with a table that has many rows for each pupil."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from bayesgui.basics.wording import listed
from bayesgui.gui.steps.fields import Changed
from bayesgui.gui.steps.form import Form, Place
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.gui.widgets.layout import card, column, refill, row
from bayesgui.prepare.steps import Step
from bayesgui.prepare.steps.suggest import LogShapes


class ManyRows(QWidget):
    """Hidden unless the table is such a log."""

    def __init__(self, place: Place, changed: Changed) -> None:
        super().__init__()
        self._place = place
        self._changed = changed
        self._form: Form | None = None
        self._heading = label("", wrap=True)
        self._choice = Chooser("What to do with its many rows", self._choose, letters=20)
        self._holder = column()
        self.setLayout(column(card(row((self._heading, 1), self._choice), self._holder, gap=6, margin=8)))
        self.hide()

    def offer(self, shapes: LogShapes | None) -> None:
        self.setVisible(shapes is not None)
        if shapes is None:
            self._show_form(None)
            return
        self._place = replace(self._place, table=shapes.log)
        self._heading.setText(f"It has many rows for each {listed(shapes.spread.keys)}.")
        options = [
            ("Spread them into columns", shapes.spread),
            ("Summarise them", shapes.summary),
            ("Leave them as they are", None),
        ]
        self._choice.offer(options, shapes.likeliest)
        self._show_form(shapes.likeliest)

    def steps(self) -> tuple[Step, ...]:
        """Raises Unfinished if its form is."""
        return (self._form.step(),) if self._form else ()

    def _choose(self, step: Step | None) -> None:
        self._show_form(step)
        self._changed()

    def _show_form(self, step: Step | None) -> None:
        if step is None:
            self._form = None
            refill(self._holder)
        else:
            self._form = self._place.forms[type(step)](self._place, self._changed, step)
            refill(self._holder, self._form)

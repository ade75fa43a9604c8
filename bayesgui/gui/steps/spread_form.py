"""A row for each pupil, subject and term, turned into a column for each subject and term."""

from functools import partial

from PySide6.QtWidgets import QFormLayout

from bayesgui.gui.steps.fields import REPEATED, Changed, ColumnBox, Lines
from bayesgui.gui.steps.form import Form, Place, require
from bayesgui.gui.widgets.controls import Chooser, label
from bayesgui.prepare.steps import Spread
from bayesgui.prepare.steps.suggest import likely_key, likely_spread
from bayesgui.tables.table import Table


class SpreadForm(Form):
    title = "Spread into columns"
    about = "Turn a row for each pupil, subject and term into one row for each pupil, with a column for each."

    @classmethod
    def first_guess(cls, table: Table) -> Spread:
        return likely_spread(table, [likely_key(table)])

    def __init__(self, place: Place, changed: Changed, step: Spread) -> None:
        super().__init__(place, changed, step)
        self._rows = QFormLayout(verticalSpacing=4, horizontalSpacing=12)
        self._keys = self._columns("One row for each", "And for each…", step.keys)
        self._across = self._columns("A column for each", "And for each…", step.across)
        self._values = self._columns("Filled with", "More columns, filled with…", step.values)
        self._repeated = Chooser("Where rows for one cell disagree", lambda _: changed(), letters=16)
        self._repeated.offer(REPEATED, step.repeated)
        self._rows.addRow(label("If rows disagree"), self._repeated)
        self.lay_out(self._rows)

    def step(self) -> Spread:
        keys = _names(self._keys)
        across = _names(self._across)
        values = _names(self._values)
        require(all(keys), "Choose what each new row stands for.")
        require(all(across), "Choose what each new column stands for, such as the subject or the term.")
        require(all(values), "Choose what fills the new columns.")
        return Spread(keys, across, values, self._repeated.value)

    def _columns(self, heading: str, adding: str, names: tuple[str, ...]) -> Lines[ColumnBox]:
        lines = Lines("column", adding, partial(self._box, heading, ""), self.changed)
        lines.show_lines(self._box(heading, name) for name in names or ("",))
        self._rows.addRow(label(heading), lines)
        return lines

    def _box(self, heading: str, name: str) -> ColumnBox:
        return ColumnBox(heading, self.changed).offering(self.table, name)


def _names(lines: Lines[ColumnBox]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(box.name for box in lines.lines))

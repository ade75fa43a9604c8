"""A field for each column that a model reads, the strongest first."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from bayesgui.basics.wording import spelling_key
from bayesgui.gui.widgets.controls import Chooser, button, label, named
from bayesgui.gui.widgets.layout import STRETCH, Item, column, refill, row, scrolling
from bayesgui.prepare.coding import Coding
from bayesgui.workflow.model import Model
from bayesgui.workflow.predicting.one_case import Case

_PAGE = 20
_FIELD_WIDTH = 150
_LONGEST_NAME = 200


class CaseForm(QWidget):
    """The values live in `case`, so that only the fields in view need exist."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.case: dict[str, str] = {}
        self._shown: dict[str, str] = {}
        self._codings: list[Coding] = []
        self._fields: list[QWidget] = []
        self._most = _PAGE
        self._search = named(QLineEdit(placeholderText="Find a column", clearButtonEnabled=True), "Find a column")
        self._search.textChanged.connect(self._fill)
        self._lines = column(gap=6)
        self.setLayout(column(self._search, (scrolling(self._lines), 1)))

    def show_case(self, model: Model, case: Case, shown: Case) -> None:
        """`shown` has shorter spellings of the same values, for as long as they are not edited."""
        codings = {coding.name: coding for coding in model.preparation.codings}
        self._codings = [codings[name] for name in model.strongest]
        self.case = dict(case)
        self._shown = dict(shown)
        self._search.setVisible(len(self._codings) > _PAGE // 2)
        self._fill()

    def focus_first_field(self) -> None:
        if self._fields:
            self._fields[0].setFocus()

    def _fill(self) -> None:
        key = spelling_key(self._search.text()) if len(self._codings) > _PAGE // 2 else ""
        found = [coding for coding in self._codings if key in spelling_key(coding.name)]
        self._fields = list(map(self._field, found[: self._most]))
        lines: list[Item] = list(map(self._line, found, self._fields))
        if len(found) > self._most:
            lines.append(row(button(f"Show more of the {len(found):,} columns", self._show_more, "link"), STRETCH))
        if not found:
            lines.append(label("The model reads no such column." if key else "The model reads no column.", "muted"))
        refill(self._lines, *lines, STRETCH)

    def _line(self, coding: Coding, field: QWidget) -> Item:
        """A number's absences are links beside its field, since nobody would think to type them."""
        links = []
        if isinstance(field, QLineEdit):
            for name in coding.attribute.absence_names:
                link = button(name, partial(self._put, field, coding.name, name), "link")
                links.append(named(link, f"{coding.name}: {name}"))
        return row((label(coding.name[:_LONGEST_NAME], wrap=True), 1), *links, field)

    def _put(self, field: QLineEdit, name: str, text: str) -> None:
        field.setText(text)
        self._edit(name, text)

    def _show_more(self) -> None:
        first_new = self._most
        self._most = self._most + 2 * _PAGE
        self._fill()
        self._fields[first_new].setFocus()

    def _field(self, coding: Coding) -> QWidget:
        name = coding.name
        attribute = coding.attribute
        text = self._shown.get(name, self.case.get(name, ""))
        field: QLineEdit | Chooser
        if attribute.is_number:
            field = named(QLineEdit(text, placeholderText=_usual(coding)), name)
            field.textEdited.connect(partial(self._edit, name))
        else:
            field = Chooser(name, partial(self._edit, name), 8)
            values = list(attribute.values)
            if text and text not in values:  # A grade that training lacked.
                values.append(text)
            field.offer([("(unknown)", ""), *zip(values, values, strict=True)], text)
        field.setFixedWidth(_FIELD_WIDTH)
        return field

    def _edit(self, name: str, text: str) -> None:
        self.case[name] = text
        self._shown.pop(name, None)
        self.edited.emit()


def _usual(coding: Coding) -> str:
    attribute = coding.attribute
    spread = coding.spread
    if attribute.is_date:
        return "year-month-day"
    return f"{attribute.show(spread.low, 3)} to {attribute.show(spread.high, 3)}" if spread else ""

"""One model's settings, made from its annotations. Whatever is left empty follows the preset."""

from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.widgets.controls import Chooser, button, label, named, tip
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.learners.registry import AnyLearner, short_name
from bayesgui.learners.settings import Setting, parse_spec, settings_of


class LearnerForm(QWidget):
    def __init__(self, learner: AnyLearner) -> None:
        super().__init__()
        self._learner = learner
        self.kind = type(learner)
        self.title = learner.title
        self._fields = [(one, _field(one, getattr(learner, one.field))) for one in settings_of(self.kind)]
        form = QFormLayout(verticalSpacing=8, horizontalSpacing=14)
        for setting, field in self._fields:
            name = label(setting.title)
            for widget in (name, field):
                widget.setToolTip(tip(setting.description))
            field.setAccessibleDescription(setting.description)
            field.installEventFilter(self)
            form.addRow(name, field)
        self._about = label("Choose a setting to read what it does.", "muted", wrap=True)
        self.setLayout(column(form, self._about, STRETCH, row(STRETCH, button("Reset", self._reset, "link")), gap=12))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QWidget):
            self._about.setText(watched.accessibleDescription())
        return False

    def show_preset(self, is_textbook: bool) -> None:
        name = "Textbook" if is_textbook else "Automatic"
        for _, field in self._fields:
            if isinstance(field, Chooser):
                field.setItemText(0, name)
            else:
                field.setPlaceholderText(name)

    def learner(self, is_textbook: bool) -> AnyLearner:
        """Settings that the form does not show, such as a network's design, are kept."""
        values = {setting.field: self._value(setting, field) for setting, field in self._fields}
        return replace(self._learner, textbook=is_textbook, **values)

    def _value(self, setting: Setting, field: Chooser | QLineEdit) -> Any:
        if isinstance(field, Chooser):
            return field.value
        text = field.text().strip()
        if not text:
            return setting.default
        try:
            parsed = parse_spec(f"{short_name(self.kind)}:{setting.word}={text.replace(',', '.')}")
        except Problem:
            field.setFocus()
            raise Problem(f"'{text}' will not do for {setting.title}.", f"Give {setting.allowed}.") from None
        return getattr(parsed, setting.field)

    def _reset(self) -> None:
        for _, field in self._fields:
            if isinstance(field, Chooser):
                field.setCurrentIndex(0)
            else:
                field.clear()


def _field(setting: Setting, value: Any) -> Chooser | QLineEdit:
    options: list[tuple[str, Any]]
    match setting.kind:
        case inspect.BoolType():
            options = [("yes", True), ("no", False)]
        case inspect.LiteralType(values=values):
            options = [(str(one), one) for one in values]
        case _:
            return named(QLineEdit("" if value == setting.default else str(value).removesuffix(".0")), setting.title)
    chooser = Chooser(setting.title, lambda _: None, letters=10)
    chooser.offer([("", setting.default), *options], value)
    return chooser

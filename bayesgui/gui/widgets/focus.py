"""Where the keyboard goes."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLayout,
    QLineEdit,
    QScrollArea,
    QSpinBox,
    QSplitter,
    QTabWidget,
    QWidget,
)


def move_focus(page: QWidget, *, forward: bool) -> bool:
    """In reading order, where Qt would go in the order that controls were made. False if the focus is elsewhere."""
    controls = list(_controls(page))
    current = page.window().focusWidget()
    if current not in controls:
        return False
    after = controls[(controls.index(current) + (1 if forward else -1)) % len(controls)]
    after.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return True


class FormDialog(QDialog):
    """It starts on its first control, and Tab goes in reading order."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            next(_controls(self), self).setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward) or super().focusNextPrevChild(forward)


class UndoPasser(QObject):
    """Lets Undo and Redo through to the window while nothing has been typed in its field, which would swallow them."""

    def __init__(self, field: QWidget, text: QLineEdit) -> None:
        super().__init__(field)
        self._text = text
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        keys = QKeySequence.StandardKey
        return (event.matches(keys.Undo) or event.matches(keys.Redo)) and not self._text.isModified()


def finish_typing() -> None:
    """A field reports what was typed when it is left, and a shortcut does not leave it."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QSpinBox):
        field.clearFocus()
        field.setFocus()


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if part is None or (isinstance(part, QWidget) and (part.isHidden() or not part.isEnabled())):
        return
    if isinstance(part, QWidget) and part.focusPolicy() & Qt.FocusPolicy.TabFocus and part.focusProxy() is None:
        yield part
    for inner in _parts(part):
        yield from _controls(inner)


def _parts(part: QWidget | QLayout) -> list[QWidget | QLayout | None]:
    match part:
        case QLayout():
            return [item.widget() or item.layout() for item in map(part.itemAt, range(part.count())) if item]
        case QScrollArea():
            return [part.widget()]
        case QTabWidget():
            return [part.tabBar(), part.cornerWidget(), part.currentWidget()]
        case QSplitter():
            return [*map(part.widget, range(part.count()))]
    return [part.layout()]

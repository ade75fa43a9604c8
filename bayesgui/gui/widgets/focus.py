"""Where the keyboard goes."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLayout, QLineEdit, QScrollArea, QSpinBox, QSplitter, QTabWidget, QWidget


def follow_layout(window: QWidget) -> None:
    """Make Tab go in reading order. Left alone, it visits controls in the order they were made."""
    for before, after in pairwise(_controls(window)):
        QWidget.setTabOrder(before, after)


def finish_typing() -> None:
    """A field reports what was typed when it is left, and a shortcut does not leave it."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QSpinBox):
        field.clearFocus()
        field.setFocus()


def _controls(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if part is None or (isinstance(part, QWidget) and part.isHidden()):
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

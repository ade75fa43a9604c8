"""Layouts written as nested calls, with the same spacing everywhere."""

from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

GAP = 8
WIDE = 14
STRETCH = None
"""Empty space that takes up the slack."""

Item: TypeAlias = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A pair gives the item's share of any spare room."""
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, gap: int = GAP, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def card(*items: Item, gap: int = GAP, margin: int = WIDE) -> QFrame:
    """A column on paper."""
    return framed(column(*items, gap=gap, margin=margin), "card")


def framed(layout: QLayout, kind: str = "") -> QFrame:
    """A layout as a widget. The kinds are card, notice, caution and none."""
    frame = QFrame()
    frame.setProperty("kind", kind)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    return _area(framed(layout, "page"))


def squeezing(layout: QLayout) -> QScrollArea:
    """It fills the room that it is given, and scrolls only on a screen too small for its least size."""
    page = _SqueezedPage()
    page.setProperty("kind", "page")
    page.setLayout(layout)
    return _area(page)


def _area(page: QFrame) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    return area


class _SqueezedPage(QFrame):
    def heightForWidth(self, width: int) -> int:
        """The least height, allowing a line for wrapped text. Qt would ask for the height that looks best."""
        return self.minimumSizeHint().height() + self.fontMetrics().lineSpacing()


def refill(layout: QBoxLayout, *items: Item) -> None:
    """Replace all that a layout holds."""
    _empty(layout)
    _add(layout, items)


def _filled(layout: Box, items: tuple[Item, ...], gap: int, margin: int) -> Box:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    _add(layout, items)
    return layout


def _add(layout: QBoxLayout, items: tuple[Item, ...]) -> None:
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)


def _empty(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        widget = item.widget()
        if widget is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            _empty(inner)
            inner.deleteLater()

"""Small controls. Users' text goes through here so that it stays text: never markup, never a shortcut."""

import html
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionComboBox,
    QTabBar,
    QTabWidget,
    QWidget,
)

from bayesgui.basics.short_names import ShortNames
from bayesgui.gui.theme import icon as themed_icon
from bayesgui.gui.widgets.focus import UndoPasser
from bayesgui.present.direction import in_reading_order

LabelKind = Literal["", "hero", "title", "heading", "lead", "muted", "link", "caution"]
Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str) -> Widget:
    """With the name that a screen reader speaks. Every control passes here, so here it is made to ignore the wheel."""
    widget.setAccessibleName(name)
    if isinstance(widget, QTabWidget):
        named(widget.tabBar(), name)
    elif isinstance(widget, QAbstractSpinBox | QComboBox | QSlider | QTabBar):
        widget.installEventFilter(_WheelPasser(widget))
        if widget.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return widget


class _WheelPasser(QObject):
    """Scrolling a page must not change a choice in passing."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_wheel = event.type() == QEvent.Type.Wheel
        if is_wheel:
            event.ignore()
        return is_wheel


def text_box(name: str, text: str = "") -> QPlainTextEdit:
    """Read-only text of any length."""
    return named(QPlainTextEdit(text, readOnly=True, tabChangesFocus=True), name)


def literal(text: str) -> str:
    """For a button, tab, menu or tick box, where `&` would mark a shortcut."""
    return in_reading_order(text).replace("&", "&&")


def tip(text: str) -> str:
    """For a tooltip, which would otherwise guess at markup, and would break even a short one into a narrow strip."""
    breaks = "pre" if all(len(line) <= 90 for line in text.splitlines()) else "pre-wrap"
    return f"<p style='white-space: {breaks}'>{html.escape(in_reading_order(text))}</p>" if text else ""


class _Label(QLabel):
    def __init__(self, text: str = "", kind: LabelKind = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setAlignment(self.alignment() | Qt.AlignmentFlag.AlignAbsolute)  # Or Arabic would go to the far side.
        self.setProperty("kind", kind)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(in_reading_order(text))


def label(text: str = "", kind: LabelKind = "", *, wrap: bool = False) -> QLabel:
    control = _Label(text, kind)
    control.setWordWrap(wrap)
    if wrap:
        control.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        control.setMinimumWidth(40)  # Or one long word would widen the window.
    return control


class OneLine(_Label):
    """A label that gives way with an ellipsis, for names of any length."""

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tip(text) if len(text) > 24 else "")

    def minimumSizeHint(self) -> QSize:
        return QSize(min(70, self.sizeHint().width()), self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(self.alignment()), text)


class Sign(QWidget):
    """An icon standing alone."""

    def __init__(self, name: str, size: int, colour: str = "accent") -> None:
        super().__init__()
        self._icon = themed_icon(name, colour)
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button in focus. Left alone it would press nothing, or a dialog's default."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(
    text: str, pressed: Callable[[], object], kind: Literal["", "primary", "link"] = "", icon: str = "", hint: str = ""
) -> QPushButton:
    control = _Button(literal(text), autoDefault=False)
    control.setProperty("kind", kind)
    control.setAccessibleName(text or hint)
    control.setToolTip(tip(hint))
    control.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if icon:
        control.setIcon(themed_icon(icon, {"primary": "on_accent", "link": "accent"}.get(kind, "ink")))
        control.setIconSize(QSize(20 if text else 16, 16))  # The extra width parts it from the words.
    control.clicked.connect(lambda: pressed())
    return control


def tick_box(text: str, clicked: Callable[[bool], object], hint: str = "") -> QCheckBox:
    """`clicked` hears only of the user's changes."""
    control = QCheckBox(literal(text))
    control.setAccessibleName(text)
    control.setToolTip(tip(hint))
    control.clicked.connect(lambda: clicked(control.isChecked()))
    return control


class Chooser(QComboBox):
    """A drop-down of (text, value) pairs. `chosen` hears only of the user's changes."""

    def __init__(self, name: str, chosen: Callable[[Any], object], letters: int = 14) -> None:
        super().__init__()
        self._values: list[Any] = []
        self._names = ShortNames(())
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(18)
        self.activated.connect(lambda index: chosen(self._values[index]))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def offer(self, options: Iterable[tuple[str, Any]], current: Any = None) -> None:
        """Nothing is selected when `current` is not among the values."""
        pairs = list(options)
        texts = [text for text, _ in pairs]
        self._values = [value for _, value in pairs]
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
            self._names = ShortNames(texts)
        self.select(current)

    def select(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long choice keeps what tells it from the others, where Qt would cut through a letter."""
        if self.currentIndex() < 0:
            return super().paintEvent(event)
        option = QStyleOptionComboBox()
        combo = QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(combo, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        metrics = self.fontMetrics()
        text = self._names.fit(self.currentText(), lambda form: metrics.horizontalAdvance(form) <= room)
        option.currentText = metrics.elidedText(in_reading_order(text), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawComplexControl(combo, option, painter, self)
            return self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 32, 560))
        super().showPopup()


class WholeNumberBox(QSpinBox):
    """A whole number. `changed` hears only of the user's changes, once they are typed in full."""

    def __init__(self, name: str, low: int, high: int, changed: Callable[[int], object]) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        named(self, name)
        self.valueChanged.connect(changed)
        UndoPasser(self, self.lineEdit())

    def put(self, value: int) -> None:
        with QSignalBlocker(self):
            self.setValue(value)


def restyle(widget: QWidget, kind: str) -> None:
    """Change a widget's kind after it has been shown."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().polish(widget)

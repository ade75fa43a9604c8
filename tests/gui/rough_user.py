"""Somebody who presses whatever is on the screen, seldom waits, and answers dialogs at random."""

import random

from PySide6.QtCore import QPoint, Qt, QThread, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMenu,
    QScrollBar,
    QTabBar,
    QWidget,
)

# These would leave the test, or the computer.
AVOIDED = ("Quit", "Print", "log folder", "Open it", "Show the folder", "Light", "Dark", "Follow the")
TEXTS = ("", "0", "50", "85, 90", "-3", "1e9", "abc", "<b>R&D", "=1+1", "[Attendance] / 2", "$10%-$20%")
KEYS = (Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_Space, Qt.Key.Key_Return)


class RoughUser:
    def __init__(self, app, seed, files, folder):
        self.app, self.random, self.files, self.folder = app, random.Random(seed), files, folder
        self.done = []
        QFileDialog.getOpenFileName = lambda *_: (str(self.random.choice([*self.files, ""])), "")
        QFileDialog.getSaveFileName = lambda *_: (str(self._somewhere_to_save()), "")
        QFileDialog.getExistingDirectory = lambda *_: str(self.folder)
        self._clock = QTimer(app.window, interval=5)
        self._clock.timeout.connect(self._escape_a_blocking_dialog)
        self._clock.start()

    def act(self):
        self._one_action()
        QApplication.processEvents()
        if self.random.random() < 0.7:
            self.app.settle()

    def leave(self):
        self.app.settle()
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
            self.app.settle()
        self._clock.stop()

    def _escape_a_blocking_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or not QThread.currentThread().loopLevel():
            return
        if self.random.random() < 0.2:
            dialog.reject()
        else:
            # On a timer of its own, so that this one can answer any dialog that the action opens.
            QTimer.singleShot(0, self._clock, self._one_action)

    def _somewhere_to_save(self):
        new = self.folder / f"saved {len(self.done)}"
        return self.random.choice([new, new, new, "", self.folder / "missing" / "file"])

    def _one_action(self):
        front, chance = self.app.front, self.random.random()
        if front is not self.app.window:
            return front.reject() if chance < 0.15 else self._use(self.random.choice(_controls(front)))
        if chance < 0.08 and self.app.state.study:
            return self._trigger([self.app.window.menus.action("Train and compare")])
        if chance < 0.2:
            return self._trigger([a for menu in front.menuBar().actions() for a in menu.menu().actions()])
        if chance < 0.32 and self.app.window.workspace.isVisible():
            return self._use(self.app.find("Tabs"))
        return self._use(self.random.choice(_controls(front)))

    def _trigger(self, actions):
        usable = [a for a in actions if a.isEnabled() and a.text() and not a.menu() and _is_safe(a.text())]
        if usable:
            action = self.random.choice(usable)
            self.done.append(action.text())
            action.trigger()

    def _use(self, widget):
        self.done.append(f"{type(widget).__name__} {widget.accessibleName()}")
        pick = self.random.randrange
        if isinstance(widget, QAbstractButton):
            self._press(widget)
        elif isinstance(widget, QComboBox) and widget.count():
            widget.setCurrentIndex(pick(widget.count()))
            widget.activated.emit(widget.currentIndex())
        elif isinstance(widget, QTabBar) and widget.count():
            in_sight = [at for at in range(widget.count()) if widget.isTabVisible(at)]
            widget.setCurrentIndex(in_sight[pick(len(in_sight))])
        elif isinstance(widget, QAbstractSpinBox):
            widget.stepBy(self.random.choice([-5, -1, 1, 5]))
        elif isinstance(widget, QAbstractSlider):
            widget.setValue(self.random.randint(widget.minimum(), widget.maximum()))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, self.random.choice(TEXTS))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        elif self.random.random() < 0.3:
            QTest.keyClick(widget, self.random.choice(KEYS))
        else:
            target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
            point = QPoint(pick(1, max(2, target.width())), pick(1, max(2, target.height())))
            QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=point)

    def _press(self, button):
        menu = getattr(button, "menu", lambda: None)()
        if menu is None:
            return button.click()
        menu.aboutToShow.emit()
        return self._trigger([action for one in (menu, *menu.findChildren(QMenu)) for action in one.actions()])


def _is_safe(text):
    return not any(word in text.replace("&", "") for word in AVOIDED)


def _controls(front):
    return [
        widget
        for widget in front.findChildren(QWidget)
        if widget.isVisible()
        and widget.isEnabled()
        and widget.window() is front
        and (widget.focusPolicy() != Qt.FocusPolicy.NoFocus or isinstance(widget, QHeaderView))
        and not isinstance(widget, QScrollBar)
        and _is_safe(widget.accessibleName())
    ]

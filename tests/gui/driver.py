"""Use the window as a person would: by the names and words on its controls."""

import time
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QPushButton,
    QTabBar,
    QWidget,
)

from bayesgui.gui.shell.window import MainWindow
from bayesgui.gui.widgets.dialogs import Message

PATIENCE_SECONDS = 15


class Driver:
    """Each method that a person would count as an action adds one to `actions`, and waits for the work it starts."""

    def __init__(self, size=(1366, 768)):
        self.window = MainWindow()
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        self.actions = 0
        self._files, self._in_dialog = [], []
        self._abandoned, self._last_busy = [], time.monotonic()
        self._dialog_clock = QTimer(self.window, interval=5)
        self._dialog_clock.timeout.connect(self._answer_dialog)
        self._dialog_clock.start()
        self.wait_until(lambda: self.window.workspace)
        self.settle()

    @property
    def state(self):
        return self.window.workspace.state

    @property
    def front(self):
        return QApplication.activeModalWidget() or self.window

    def wait_until(self, ready, seconds=180):
        deadline = time.monotonic() + seconds
        while not ready():
            assert time.monotonic() < deadline, "the window never finished"
            QApplication.processEvents()
            time.sleep(0.002)

    def settle(self):
        """Until no job is running, and none has started for a few turns of the event loop."""
        calm = 0
        while calm < 4:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            calm = 0 if self.window.jobs.running else calm + 1
            self.wait_until(lambda: not self.window.jobs.running)
            time.sleep(0.001)

    def will_choose(self, path):
        """The answer to the next file dialog; None cancels it."""
        self._files.append(path)
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = self._next_file

    def will_answer(self, answer):
        """For the next dialog that blocks: the words on a button, or a function that is given the dialog."""
        self._in_dialog.append(answer)

    def forget_answers(self):
        self._in_dialog.clear()

    def open(self, path):
        self.will_choose(path)
        self.menu("Open…")

    def find(self, name, kind=QWidget, within=None):
        """The visible control with this accessible name or these words."""
        visible = [widget for widget in (within or self.front).findChildren(kind) if widget.isVisible()]
        found = [widget for widget in visible if name in (widget.accessibleName(), _words(widget))]
        assert found, f"no {name!r} among {sorted({w.accessibleName() or _words(w) for w in visible})}"
        return found[0]

    def click(self, name, within=None, wait=True):
        """A button, or failing that an entry in the menu of the button called More."""
        try:
            target = self.find(name, QAbstractButton, within)
        except AssertionError:
            entry = self._entry_under_more(name, within)
            if entry is None:
                raise
            self.actions += 1
            entry.trigger()
            return self._acted(wait)
        assert target.isEnabled(), f"{name!r} is disabled"
        target.click()
        return self._acted(wait)

    def menu(self, text, wait=True):
        action = self.window.menus.action(text)
        assert action.isEnabled() and action.isVisible(), f"{text!r} is disabled or hidden"
        action.trigger()
        self._acted(wait)

    def show_specialist_parts(self):
        if not self.find("Specialist detail", within=self.window).isChecked():
            self.menu("Specialist detail")

    def tab(self, title):
        """A main tab or a sub-tab."""
        for bar in self.front.findChildren(QTabBar):
            for index in range(bar.count() if bar.isVisible() else 0):
                if bar.isTabVisible(index) and bar.tabText(index).split("  ")[-1] == title:
                    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
                    return self._acted()
        raise AssertionError(f"no tab {title!r}")

    def choose(self, name, text, within=None):
        box = self.find(name, QComboBox, within)
        index = box.findText(text)
        assert index >= 0, f"no {text!r} among {[box.itemText(at) for at in range(box.count())]}"
        box.setCurrentIndex(index)
        box.activated.emit(index)
        self._acted()

    def type(self, name, text, within=None):
        """Replace what a field holds, and press Enter."""
        field = self.find(name, within=within)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self._acted()

    def click_cell(self, view, row, column):
        index = view.model().index(row, column)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(index).center())
        self._acted()

    def words(self, within=None):
        """All that visible labels say."""
        return "\n".join(label.text() for label in (within or self.front).findChildren(QLabel) if label.isVisible())

    def message(self):
        """Read the message that is showing, and close it."""
        dialog = self.front
        assert isinstance(dialog, Message), "no message is showing"
        words = f"{dialog.headline} {dialog.advice}"
        dialog.reject()
        self.settle()
        return words

    def screenshot(self, path):
        for _ in range(2):
            self.front.repaint()
            QTest.qWait(60)
            self.settle()
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        assert self.front.grab().save(str(path))

    def close(self):
        """Returns the messages that nobody read."""
        self.forget_answers()
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        unread = [dialog.headline for dialog in dialogs if isinstance(dialog, Message)]
        for dialog in dialogs:
            dialog.reject()
        self.will_answer("Don't save")
        assert self.window.close()
        self._dialog_clock.stop()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return unread + self._abandoned

    def _entry_under_more(self, name, within):
        for more in (within or self.front).findChildren(QPushButton):
            if more.text() == "More" and more.menu() and more.isVisible() and more.isEnabled():
                more.menu().aboutToShow.emit()
                return next((entry for entry in more.menu().actions() if entry.text() == name), None)
        return None

    def _acted(self, wait=True):
        self.actions += 1
        self._last_busy = time.monotonic()
        if wait:
            self.settle()

    def _next_file(self, *_):
        self.actions += 1
        return str(self._files.pop(0) or ""), ""

    def _answer_dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or self.window.jobs.running:
            self._last_busy = time.monotonic()
        elif time.monotonic() - self._last_busy > PATIENCE_SECONDS:
            # Otherwise a dialog that nobody answers would hang the test for ever.
            self._abandoned.append(f"nobody answered: {self.words(dialog)}")
            dialog.reject()
        if dialog is not None and self._in_dialog:
            answer = self._in_dialog.pop(0)
            if callable(answer):
                # On a timer of its own, so that this one keeps running while the answer waits for jobs.
                QTimer.singleShot(0, dialog, lambda: answer(dialog))
            else:
                self.click(answer, dialog, wait=False)


def _words(widget):
    return widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else ""

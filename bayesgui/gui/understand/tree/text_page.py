"""A long text made from the model, to read, copy or save."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from bayesgui.basics.files import write_bytes
from bayesgui.gui.actions import Actions
from bayesgui.gui.jobs import Task
from bayesgui.gui.widgets.controls import button, label
from bayesgui.gui.widgets.layout import column, row
from bayesgui.workflow.model import Model

_WRITING = Task("Writing out the tree")
_LETTERS_AT_ONCE = 30_000


class TextPage(QWidget):
    """The text is written when first seen, and poured in a little at a time so that the window never waits."""

    def __init__(
        self, actions: Actions, box: QPlainTextEdit, advice: str, write: Callable[[Model], str], kinds: dict[str, str]
    ) -> None:
        super().__init__()
        self._do = actions
        self._box = box
        self._write = write
        self._kinds = kinds
        self._model: Model | None = None
        self._text, self._poured = "", 0
        self._pouring = QTimer(self, interval=1)
        self._pouring.timeout.connect(self._pour)
        self._buttons = (
            button("Copy", lambda: QApplication.clipboard().setText(self._text)),
            button("Save…", self._save),
        )
        actions.state.changed.connect(self._enable_buttons)
        box.setUndoRedoEnabled(False)
        self.setLayout(column(row((label(advice, "muted", wrap=True), 1), *self._buttons), (box, 1)))

    def show_model(self, model: Model) -> None:
        self._model = model
        self._do.state.jobs.drop(self, _WRITING)
        self._show_text("")
        if self.isVisible():
            self._ask_for_text()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask_for_text()

    def _ask_for_text(self) -> None:
        model = self._model
        if model and not self._text:
            self._do.state.jobs.run(self, _WRITING, lambda: self._write(model), self._show_text)

    def _show_text(self, text: str) -> None:
        self._text, self._poured = text, 0
        self._box.clear()
        self._enable_buttons()
        self._pouring.start()
        self._pour()

    def _enable_buttons(self) -> None:
        """Once it has left the window, nothing would say that the text is out of date."""
        for each in self._buttons:
            each.setEnabled(bool(self._text) and self._do.has_current_model())

    def _pour(self) -> None:
        end = QTextCursor(self._box.document())
        end.movePosition(QTextCursor.MoveOperation.End)
        is_first = not self._poured
        end.insertText(self._text[self._poured : self._poured + _LETTERS_AT_ONCE])
        self._poured += _LETTERS_AT_ONCE
        if is_first:
            self._box.moveCursor(QTextCursor.MoveOperation.Start)
        if self._poured >= len(self._text):
            self._pouring.stop()

    def _save(self) -> None:
        content = f"{self._text}\n".encode()
        name = self._box.accessibleName()
        self._do.save(f"Save the {name}", f"Decision tree {name}", self._kinds, lambda path: write_bytes(path, content))

"""Asking what a column's marks are out of."""

from PySide6.QtWidgets import QFormLayout, QWidget

from bayesgui.gui.widgets.controls import WholeNumberBox, button, label
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import STRETCH, WIDE, column, row
from bayesgui.workflow.predicting.rescaling import Totals

_HIGHEST_TOTAL = 9999


class TotalsDialog(FormDialog):
    def __init__(self, parent: QWidget, name: str, likeliest: Totals) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Convert marks")
        form = QFormLayout()
        self._here = _total_box(form, "These marks are out of", likeliest.here)
        self._learned = _total_box(form, "The model learned marks out of", likeliest.learned)
        convert = button("Convert", self.accept, "primary")
        convert.setDefault(True)
        heading = label(name, "heading", wrap=True)
        note = label("Check both totals. The export keeps the marks as they were typed.", "muted", wrap=True)
        buttons = row(STRETCH, convert, button("Cancel", self.reject))
        self.setLayout(column(heading, form, note, buttons, gap=WIDE, margin=WIDE + 6))

    def chosen(self) -> Totals | None:
        accepted = self.exec()
        self.deleteLater()
        return Totals(self._here.value(), self._learned.value()) if accepted else None


def _total_box(form: QFormLayout, words: str, total: float) -> WholeNumberBox:
    box = WholeNumberBox(words, 1, _HIGHEST_TOTAL, lambda _: None)
    box.setKeyboardTracking(True)
    box.put(round(min(total, _HIGHEST_TOTAL)))
    form.addRow(label(words), box)
    return box

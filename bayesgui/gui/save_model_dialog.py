"""Which model to save, and what its file will hold."""

from PySide6.QtWidgets import QDialog, QWidget

from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, button, label, restyle, text_box, tick_box
from bayesgui.gui.widgets.layout import STRETCH, column, row
from bayesgui.present.models import STORES_ROWS, how_it_tested
from bayesgui.workflow.files.model_file import words_held
from bayesgui.workflow.model import Model, Trained

_HOLDS_NO_ROWS = "The file holds counts and test scores. It holds no rows, and no cell of a label or ignored column."


class SaveModelDialog(QDialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save model")
        self.chooser = Chooser("Model to save", self._describe, letters=28)
        recommended = state.comparison.recommended if state.comparison else None
        marked = recommended.trained if recommended else None
        options = ((f"{one.model.title}{' (recommended)' if one is marked else ''}", one) for one in state.models)
        self.chooser.offer(options, state.model)
        self._tested, self._holds = label(wrap=True), label(wrap=True)
        self._words = text_box("Words in the file")
        self._words.hide()
        self._save = button("Save…", self.accept)
        self._save.setDefault(True)
        self.setLayout(
            column(
                row(label("Model", "heading"), (self.chooser, 1)),
                self._tested,
                self._holds,
                tick_box("Show the words that it holds", self._show_words),
                (self._words, 100),
                STRETCH,
                row(STRETCH, self._save, button("Cancel", self.reject)),
                gap=12,
                margin=20,
            )
        )
        self.resize(540, 270)
        self._describe(self.chooser.value)

    def _show_words(self, shown: bool) -> None:
        self._words.setVisible(shown)
        self.resize(self.width(), 460 if shown else 270)

    def _describe(self, trained: Trained) -> None:
        model, stores_rows = trained.model, trained.model.learner.stores_rows
        self._tested.setText(how_it_tested(model))
        self._holds.setText(STORES_ROWS if stores_rows else _HOLDS_NO_ROWS)
        restyle(self._holds, "caution" if stores_rows else "muted")
        self._save.setText("Save with its rows…" if stores_rows else "Save…")
        lines = (f"{name}: {', '.join(values)}" if values else name for name, values in words_held(model).items())
        self._words.setPlainText("\n".join(lines))


def model_to_save(parent: QWidget, state: State) -> Model | None:
    dialog = SaveModelDialog(parent, state)
    chosen: Trained | None = dialog.chooser.value if dialog.exec() else None
    dialog.deleteLater()
    if chosen is None:
        return None
    state.pick(chosen)
    return chosen.model

"""Which model to save, and what its file will hold."""

from PySide6.QtWidgets import QDialog, QWidget

from bayesgui.basics.wording import listed
from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, button, label, restyle, text_box, tick_box
from bayesgui.gui.widgets.layout import STRETCH, column, framed, row
from bayesgui.present.models import STORES_ROWS, how_it_tested
from bayesgui.workflow.files.model_file import words_held
from bayesgui.workflow.model import Model, Trained

_HOLDS_NO_ROWS = "The file holds counts and test scores. It holds no rows, and no cell of a label or ignored column."


class SaveModelDialog(QDialog):
    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save model")
        self.chooser = Chooser("Model to save", self._describe, letters=28)
        self.chooser.offer([(_title_of(one, state), one) for one in state.models], state.model)
        self._tested = label(wrap=True)
        self._holds = label(wrap=True)
        self._words = text_box("Words in the file")
        self._words.hide()
        self._save = button("Save…", self.accept)
        self._save.setDefault(True)
        self._several = [trained.model for trained in state.chosen_models] if len(state.subjects) > 1 else []
        choosing = framed(row(label("Model", "heading"), (self.chooser, 1)))
        self.setLayout(
            column(
                choosing,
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
        choosing.setVisible(not self._several)
        self._describe(self.chooser.value)

    def _show_words(self, shown: bool) -> None:
        self._words.setVisible(shown)
        self.resize(self.width(), 460 if shown else 270)

    def _describe(self, trained: Trained) -> None:
        models = self._several or [trained.model]
        self._tested.setText(_about_several(models) if self._several else how_it_tested(trained.model))
        if any(model.learner.stores_rows for model in models):
            self._holds.setText(STORES_ROWS)
            restyle(self._holds, "caution")
            self._save.setText("Save with its rows…")
        else:
            self._holds.setText(_HOLDS_NO_ROWS)
            restyle(self._holds, "muted")
            self._save.setText("Save…")
        held = [pair for model in models for pair in words_held(model).items()]
        lines = (f"{name}: {', '.join(values)}" if values else name for name, values in held)
        self._words.setPlainText("\n".join(dict.fromkeys(lines)))


def _title_of(trained: Trained, state: State) -> str:
    recommended = state.comparison.recommended if state.comparison else None
    if recommended and recommended.trained is trained:
        return f"{trained.model.title} (recommended)"
    return trained.model.title


def _about_several(models: list[Model]) -> str:
    names = listed((f"{model.outcome.name} ({model.title})" for model in models), most=12)
    return f"One file will hold a model for each of {names}."


def models_to_save(parent: QWidget, state: State) -> list[Model]:
    """One for each subject; none if the user cancels."""
    dialog = SaveModelDialog(parent, state)
    chosen: Trained | None = dialog.chooser.value if dialog.exec() else None
    dialog.deleteLater()
    if chosen is None:
        return []
    state.pick(chosen)
    return [trained.model for trained in state.chosen_models]

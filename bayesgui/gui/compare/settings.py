"""Which models to train, with what settings, and how to test them."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QRadioButton, QStackedWidget, QWidget

from bayesgui.basics.problem import Problem
from bayesgui.gui.actions import Actions
from bayesgui.gui.compare.learner_form import LearnerForm
from bayesgui.gui.compare.testing_form import TestingForm
from bayesgui.gui.state import State
from bayesgui.gui.widgets.controls import Chooser, button, label, named, tick_box
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import STRETCH, WIDE, card, column, row
from bayesgui.gui.widgets.specialist import shows_specialist_parts
from bayesgui.learners.full_bayes import FullBayes
from bayesgui.learners.registry import LEARNERS

_PRESETS = {
    False: "Each model chooses its own settings from the training rows.",
    True: "The published methods, which can be checked by hand.",
}


class SettingsDialog(FormDialog):
    """When it is accepted, `recipe` holds the new choices."""

    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(parent)
        self.setWindowTitle("Settings")
        self.recipe = state.recipe
        self.trains = False
        chosen = {type(learner): learner for learner in self.recipe.learners}
        offered = [kind for kind in LEARNERS.values() if kind in chosen or _is_offered(kind)]
        self._forms = [LearnerForm(chosen.get(kind, kind())) for kind in offered]
        self._ticks = {form: tick_box(form.title, partial(self._ticked, form)) for form in self._forms}
        self._testing = TestingForm(state)
        self._complaint = label(kind="caution", wrap=True)
        train = button("Train and compare", partial(self._finish, trains=True))
        train.setDefault(True)
        buttons = row((self._complaint, 1), train, button("OK", self._finish), button("Cancel", self.reject))
        left = column(self._models_card(), (card(label("How to test them", "heading"), self._testing, STRETCH), 1))
        self.setLayout(column((row((left, 1), (self._settings_card(), 1)), 1), buttons, gap=12, margin=WIDE))
        self.resize(900, 560)
        for form, tick in self._ticks.items():
            tick.setChecked(form.kind in chosen)
        is_textbook = bool(chosen) and all(learner.textbook for learner in chosen.values())
        (self._textbook if is_textbook else self._automatic).setChecked(True)
        self._show_preset()
        self._offer_forms()

    def _models_card(self) -> QWidget:
        self._automatic, self._textbook = (named(QRadioButton(name), name) for name in ("Automatic", "Textbook"))
        self._textbook.toggled.connect(self._show_preset)
        self._about_preset = label(kind="muted", wrap=True)
        presets = row(self._automatic, self._textbook, STRETCH, gap=20)
        ticks = column(*self._ticks.values(), gap=5)
        return card(label("Models to train", "heading"), ticks, column(presets, self._about_preset, gap=4), gap=12)

    def _settings_card(self) -> QWidget:
        self._stack = QStackedWidget()
        for form in self._forms:
            self._stack.addWidget(form)
        self._shown = Chooser("Model whose settings are shown", self._stack.setCurrentWidget)
        return card(row(label("Settings of", "heading"), (self._shown, 1)), (self._stack, 1), gap=12)

    def _ticked_forms(self) -> list[LearnerForm]:
        return [form for form, tick in self._ticks.items() if tick.isChecked()]

    def _ticked(self, form: LearnerForm, is_ticked: bool) -> None:
        self._offer_forms(form if is_ticked else self._shown.value)

    def _offer_forms(self, wanted: LearnerForm | None = None) -> None:
        forms = self._ticked_forms()
        current = wanted if wanted in forms else next(iter(forms), None)
        self._shown.offer(((form.title, form) for form in forms), current)
        self._stack.setEnabled(current is not None)
        if current:
            self._stack.setCurrentWidget(current)

    def _show_preset(self) -> None:
        self._about_preset.setText(_PRESETS[self._textbook.isChecked()])
        for form in self._forms:
            form.show_preset(self._textbook.isChecked())

    def _finish(self, *, trains: bool = False) -> None:
        try:
            if not self._ticked_forms():
                raise Problem("No model is ticked.", "Tick at least one.")
            learners = []
            for form in self._ticked_forms():
                self._offer_forms(form)  # So that a complaint is about the form that is showing.
                learners.append(form.learner(self._textbook.isChecked()))
            self.recipe = replace(self.recipe, learners=tuple(learners), testing=self._testing.testing())
        except Problem as problem:
            self._complaint.setText(str(problem))
        else:
            self.trains = trains
            self.accept()


def _is_offered(kind: type) -> bool:
    return kind is not FullBayes or shows_specialist_parts()


def edit_settings(do: Actions) -> None:
    def accepted() -> None:
        do.state.change("changing the settings", dialog.recipe)
        if dialog.trains:
            do.train()

    dialog = SettingsDialog(do.window, do.state)
    dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()

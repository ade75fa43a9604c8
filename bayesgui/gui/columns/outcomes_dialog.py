"""Choosing several outcomes, and whether each gets a model of its own."""

from collections.abc import Sequence

from PySide6.QtWidgets import QRadioButton, QWidget

from bayesgui.gui.widgets import dialogs
from bayesgui.gui.widgets.controls import button, label, literal, tick_box
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, column, row, scrolling
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.outcomes.subjects import all_subjects
from bayesgui.prepare.roles import can_be_outcome
from bayesgui.workflow.studying.study import Study

_EACH = "Each separately"
_COMBINED = "Combined"
_ABOUT_EACH = "A model for each, as for several subjects."
_ABOUT_COMBINED = "One model, whose results are their combinations."


class OutcomesDialog(FormDialog):
    def __init__(self, parent: QWidget, study: Study, choices: ColumnChoices) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Predict several columns")
        self._choices = choices
        outcomes = study.roles.names("outcome")
        # Results are usually the last columns, so those in use and their siblings come first.
        likely = all_subjects(study.table, outcomes)
        others = [one.name for one in study.table.columns if can_be_outcome(one) and one.name not in likely]
        self._boxes = {name: tick_box(name, self._count) for name in (*likely, *others)}
        for name in outcomes:
            self._boxes[name].setChecked(True)
        self._each = QRadioButton(literal(_EACH))
        combined = QRadioButton(literal(_COMBINED))
        is_combined = len(outcomes) > 1 and not self._choices.each
        (combined if is_combined else self._each).setChecked(True)
        self._accept = button("Predict these", self.accept)
        self._accept.setDefault(True)
        self.setLayout(
            column(
                label("Which columns do you want to predict?", "heading"),
                (scrolling(column(*self._boxes.values(), STRETCH, gap=4)), 1),
                row(self._each, label(_ABOUT_EACH, "muted"), STRETCH),
                row(combined, label(_ABOUT_COMBINED, "muted"), STRETCH),
                row(STRETCH, self._accept, button("Cancel", self.reject)),
                gap=GAP,
                margin=WIDE + 6,
            )
        )
        self.resize(500, 520)
        self._count()

    def chosen(self) -> ColumnChoices | None:
        accepted = self.exec()
        choices = predicting(self._choices, self._ticked(), each=self._each.isChecked())
        self.deleteLater()
        return choices if accepted else None

    def _ticked(self) -> list[str]:
        return [name for name, box in self._boxes.items() if box.isChecked()]

    def _count(self, *_: bool) -> None:
        self._accept.setEnabled(bool(self._ticked()))


def predicting(choices: ColumnChoices, names: Sequence[str], *, each: bool) -> ColumnChoices:
    return choices.predicting(*names, each=each).changed(names, role=None)


def with_more_outcomes(parent: QWidget, study: Study, choices: ColumnChoices, names: list[str]) -> ColumnChoices | None:
    """Asks what several outcomes are to mean. None if the user cancels."""
    present = study.roles.names("outcome")
    if len(names) > 1 and not choices.outcomes:
        present = ()  # It was only a guess.
    together = list(dict.fromkeys((*present, *names)))
    if len(together) == 1 or choices.each:
        return predicting(choices, together, each=choices.each)
    answers = {predicting(choices, together, each=True): _EACH, predicting(choices, together, each=False): _COMBINED}
    if len(names) == 1:
        answers = {predicting(choices, names, each=False): "Only the new one", **answers}
    advice = f"{_EACH}: {_ABOUT_EACH} {_COMBINED}: {_ABOUT_COMBINED}"
    return dialogs.ask(parent, f"That makes {len(together)} outcomes. How should they be predicted?", advice, answers)

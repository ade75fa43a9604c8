"""What the predictions are set against: a target column for each subject, or one level for all."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from bayesgui.gui.widgets.controls import Chooser, OneLine, button, label, named, restyle
from bayesgui.gui.widgets.focus import FormDialog
from bayesgui.gui.widgets.layout import GAP, STRETCH, WIDE, column, framed, row, scrolling
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.targets import (
    Target,
    TargetColumn,
    TargetLevel,
    possible_targets,
    targets_by_name,
    targets_that_fit,
)

_LEVEL_WIDTH = 70


class _Way(Enum):
    NONE = auto()
    BY_NAME = auto()
    LEVEL = auto()
    CHOSEN = auto()


class TargetView(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._each: Sequence[Predictions] = ()
        self._by_name: dict[str, Target] = {}
        self._chosen: dict[str, Target] = {}
        self._way = _Way.NONE
        self._ways = Chooser("Target", self._choose, 12)
        self._level = named(QLineEdit(), "Level to reach")
        self._level.setFixedWidth(_LEVEL_WIDTH)
        self._level.textChanged.connect(lambda _: self.changed.emit())
        self._level_line = framed(row(self._level, label("or better"), STRETCH))
        self._words = label(wrap=True)
        top = row(label("Target", "heading"), (self._ways, 1), gap=WIDE)
        self.setLayout(column(top, self._level_line, self._words))

    def offer_for(self, each: Sequence[Predictions]) -> None:
        """The choice stays, as far as these predictions allow it."""
        self._each = [predictions for predictions in each if predictions.estimates]
        self._by_name = targets_by_name(each)
        if self._way is _Way.BY_NAME and not self._by_name:
            self._way = _Way.NONE
        ways = {_Way.NONE: "None"}
        if self._by_name:
            ways[_Way.BY_NAME] = self._by_name_text(len(each))
        ways[_Way.LEVEL] = "One level for all"
        ways[_Way.CHOSEN] = "Choose columns…" if len(each) > 1 else "Choose a column…"
        self._ways.offer(((text, way) for way, text in ways.items()), self._way)
        self._level_line.setVisible(self._way is _Way.LEVEL)
        self.setVisible(bool(self._each))

    @property
    def targets(self) -> dict[str, Target]:
        """By outcome."""
        return targets_that_fit(self._each, self._wanted())

    def show_finding(self, finding: str) -> None:
        """Unless a target could not be used, which matters more."""
        unfit = [outcome for outcome in self._wanted() if outcome not in self.targets]
        if unfit and self._way is _Way.LEVEL:
            finding = f"'{self._level.text()}' is not a level of {unfit[0]}."
        elif unfit:
            finding = f"The column chosen for {unfit[0]} holds no targets in this file."
        self._words.setText(finding)
        self._words.setVisible(bool(finding))
        restyle(self._words, "caution" if unfit else "")

    def _wanted(self) -> dict[str, Target]:
        outcomes = [predictions.model.outcome.name for predictions in self._each]
        level = self._level.text().strip()
        if self._way is _Way.LEVEL and level:
            return dict.fromkeys(outcomes, TargetLevel(level))
        if self._way is _Way.BY_NAME:
            return self._by_name
        if self._way is _Way.CHOSEN:
            return {outcome: target for outcome, target in self._chosen.items() if outcome in outcomes}
        return {}

    def _by_name_text(self, outcomes: int) -> str:
        if outcomes > 1:
            return "Each subject's column"
        (target,) = self._by_name.values()
        assert isinstance(target, TargetColumn)
        return target.name

    def _choose(self, way: _Way) -> None:
        if way is _Way.CHOSEN:
            chosen = TargetsDialog(self, self._each, self._chosen or self._by_name).chosen()
            if chosen is None:
                self._ways.select(self._way)
                return
            self._chosen = chosen
        self._way = way
        self._level_line.setVisible(way is _Way.LEVEL)
        if way is _Way.LEVEL:
            self._level.setFocus()
        self.changed.emit()


class TargetsDialog(FormDialog):
    def __init__(self, parent: QWidget, each: Sequence[Predictions], targets: Mapping[str, Target]) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("Targets")
        self._choosers: dict[str, Chooser] = {}
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        for predictions in each:
            outcome = predictions.model.outcome
            names = possible_targets(predictions.matched.table, outcome)
            chooser = Chooser(f"Target for {outcome.name}", lambda _: None)
            chooser.offer([("None", None), *((name, TargetColumn(name)) for name in names)], targets.get(outcome.name))
            self._choosers[outcome.name] = chooser
            form.addRow(OneLine(outcome.name), chooser)
        accept = button("Use these", self.accept)
        accept.setDefault(True)
        self.setLayout(
            column(
                label("Which column holds the target?", "heading"),
                (scrolling(form), 1),
                row(STRETCH, accept, button("Cancel", self.reject)),
                gap=GAP,
                margin=WIDE + 6,
            )
        )
        self.resize(460, min(560, 130 + 38 * len(each)))

    def chosen(self) -> dict[str, Target] | None:
        accepted = self.exec()
        targets = {outcome: chooser.value for outcome, chooser in self._choosers.items() if chooser.value}
        self.deleteLater()
        return targets if accepted else None

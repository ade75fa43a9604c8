"""The controls of the support list, and what to expect of it."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, label, named
from bayesgui.gui.widgets.layout import column, framed, row
from bayesgui.present.predictions import support_outlook, support_rule
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import Borderline, Places, SupportRule, Threshold

_RULES = [("We can help", Places), ("Chance of at least", Threshold), ("Borderline", Borderline)]
_BOX_WIDTH = 90


class SupportView(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows = 0
        self._amounts: dict[type, int] = {Places: 0, Threshold: 50}
        self._kind = Chooser("Rule for the support list", lambda _: self._change(), 10)
        self._kind.offer(_RULES, Places)
        self._amount = WholeNumberBox("Size of the support list", 0, 0, self._change_amount)
        self._amount.setMinimumWidth(_BOX_WIDTH)
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "Support list slider")
        self._slider.setMinimumHeight(20)
        self._slider.valueChanged.connect(self._change_amount)
        self._low = self._chance_box("Lowest chance", 30)
        self._high = self._chance_box("Highest chance", 70)
        self._between = framed(row(label("From"), (self._low, 1), label("to"), (self._high, 1)))
        self._controls = framed(column(row((self._kind, 1), self._amount), self._slider, self._between))
        self._words = label(wrap=True)
        self.setLayout(column(label("Support list", "heading"), self._controls, self._words))

    def rule_for(self, predictions: Predictions) -> SupportRule | None:
        """It starts with room for nobody, which is no list."""
        kind = self._kind.value
        if not predictions.model.outcome.catch:
            return None
        if kind is Borderline:
            low, high = sorted((self._low.value(), self._high.value()))
            return Borderline(low / 100, high / 100)
        if kind is Threshold:
            return Threshold(self._amounts[Threshold] / 100)
        return Places(self._amounts[Places]) if self._amounts[Places] else None

    def start_from(self, places: Places) -> None:
        """Unless the user has already chosen a list."""
        if self._kind.value is Places and not self._amounts[Places]:
            self._amounts[Places] = places.count

    def show_listing(self, listing: Listing) -> None:
        model = listing.predictions.model
        self._rows = len(listing.predictions.ranked)
        self._controls.setVisible(bool(model.outcome.catch))
        self._show_controls()
        if listing.support:
            self._words.setText(f"{support_rule(listing.support, model)} {support_outlook(listing.support, model)}")
        elif model.outcome.predicts_mark:
            self._words.setText("The weakest rows come first. To mark a list, train again with a pass mark.")
        elif not model.outcome.catch:
            self._words.setText("To mark a list, choose a result to catch on the Columns tab and train again.")
        else:
            self._words.setText("Say how many you can help, and the top rows are marked here and in the export.")

    def _chance_box(self, name: str, chance: int) -> WholeNumberBox:
        box = WholeNumberBox(name, 0, 100, lambda _: self._change())
        box.setSuffix("%")
        box.setMinimumWidth(_BOX_WIDTH)
        box.put(chance)
        return box

    def _show_controls(self) -> None:
        kind = self._kind.value
        self._between.setVisible(kind is Borderline)
        self._amount.setSuffix("%" if kind is Threshold else "")
        for control in (self._amount, self._slider):
            control.setVisible(kind is not Borderline)
            with QSignalBlocker(control):
                control.setMaximum(self._rows if kind is Places else 100)
                control.setValue(self._amounts.get(kind, 0))

    def _change_amount(self, amount: int) -> None:
        self._amounts[self._kind.value] = amount
        self._change()

    def _change(self) -> None:
        self.changed.emit()

"""The controls of the support list, and what to expect of it."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, label, named
from bayesgui.gui.widgets.layout import column, row
from bayesgui.present.predictions import support_outlook, support_rule
from bayesgui.workflow.predicting.listing import Listing, ListOptions, listing_of
from bayesgui.workflow.predicting.predictions import Predictions
from bayesgui.workflow.predicting.support import Places, Threshold


class SupportView(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.listing: Listing | None = None
        self._predictions: Predictions | None = None
        self._amounts: dict[type, int] = {Places: 0, Threshold: 50}
        self._rule = Chooser("Rule for the support list", lambda _: self._set(), 10)
        self._rule.offer([("We can help", Places), ("Chance of at least", Threshold)], Places)
        self._amount = WholeNumberBox("Size of the support list", 0, 0, self._set)
        self._amount.setMinimumWidth(90)
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "Support list slider")
        self._slider.setMinimumHeight(20)
        self._slider.valueChanged.connect(self._set)
        self._words = label(wrap=True)
        controls = row((self._rule, 1), self._amount)
        self.setLayout(column(label("Support list", "heading"), controls, self._slider, self._words))

    def show_predictions(self, predictions: Predictions) -> None:
        self._predictions = predictions
        self._set()

    def _set(self, amount: int | None = None) -> None:
        assert self._predictions is not None
        kind, model = self._rule.value, self._predictions.model
        amount = self._amounts[kind] = self._amounts[kind] if amount is None else amount
        self._amount.setSuffix("" if kind is Places else "%")
        for control in (self._amount, self._slider):
            with QSignalBlocker(control):
                control.setMaximum(len(self._predictions.ranked) if kind is Places else 100)
                control.setValue(amount)
        rule = Places(amount) if kind is Places else Threshold(amount / 100)
        can_list = bool(model.outcome.catch)
        for part in (self._rule, self._amount, self._slider):
            part.setVisible(can_list)
        # It starts with room for nobody, which is no list.
        self.listing = listing_of(self._predictions, ListOptions(rule if can_list and rule != Places(0) else None))
        support = self.listing.support
        if support:
            self._words.setText(f"{support_rule(support, model)} {support_outlook(support, model)}")
        elif model.outcome.predicts_mark:
            self._words.setText("The weakest rows come first. To mark a list, train again with a pass mark.")
        elif not can_list:
            self._words.setText("To mark a list, choose a result to catch on the Columns tab and train again.")
        else:
            self._words.setText("Say how many you can help, and the top rows are marked here and in the export.")
        self.changed.emit()

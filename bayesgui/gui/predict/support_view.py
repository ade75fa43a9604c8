"""The controls of the support list, and what to expect of it."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from bayesgui.gui.widgets.controls import Chooser, WholeNumberBox, label, named
from bayesgui.gui.widgets.layout import column, framed, row
from bayesgui.present.predict.predictions import about_roster_support, about_support
from bayesgui.workflow.predicting.listing import Listing
from bayesgui.workflow.predicting.roster import Roster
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

    @property
    def rule(self) -> SupportRule | None:
        """It starts with room for nobody, which is no list."""
        kind = self._kind.value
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
        outcome = listing.outcome
        if listing.targets or outcome.catch:
            self._show_list(len(listing.ranked), about_support(listing))
        elif listing.predictions.estimates:
            self._show_no_list("The weakest rows come first. To mark a list, choose a target.")
        else:
            self._show_no_list("To mark a list, choose a result to catch on the Columns tab and train again.")

    def show_roster(self, roster: Roster) -> None:
        rows = int(np.count_nonzero(~np.isnan(roster.risks)))
        if rows:
            self._show_list(rows, about_roster_support(roster))
        else:
            self._show_no_list("To mark a list, choose a target.")

    def _show_list(self, rows: int, about: str) -> None:
        self._rows = rows
        self._controls.show()
        self._show_controls()
        self._words.setText(about or "Say how many you can help, and the top rows are marked here and in the export.")

    def _show_no_list(self, advice: str) -> None:
        self._controls.hide()
        self._words.setText(advice)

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

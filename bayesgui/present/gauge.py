"""The one figure that sums up a set of chances: the chance of the result to catch, or the expected mark."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.wording import percent
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale_wording import place_text
from bayesgui.present.blocks import Cell, colours_of

_SHADE_OF_A_PLACE = 0.7


@dataclass(frozen=True)
class Gauge:
    outcome: Outcome

    @property
    def heading(self) -> str:
        if self.outcome.predicts_mark:
            return f"Expected {self.outcome.name}"
        return f"Chance of {self.outcome.focus_name}"

    def read(self, chances: Floats) -> Floats:
        """The classes are along the last axis."""
        if self.outcome.predicts_mark:
            return chances @ self.outcome.places
        return chances @ self.outcome.in_focus

    def text(self, reading: float) -> str:
        if self.outcome.predicts_mark:
            return place_text(self.outcome, reading)
        return percent(reading)

    def cell(self, reading: float) -> Cell:
        if self.outcome.predicts_mark:
            return place_cell(self.outcome, reading)
        return Cell.share(reading, colour=colours_of(self.outcome)[self.outcome.focus[0]])


def place_cell(outcome: Outcome, place: float) -> Cell:
    """A mark or a grade, in the colour of its part of the scale."""
    if math.isnan(place):
        return Cell("", place)
    number = place if outcome.predicts_mark else None  # A grade must reach a spreadsheet as its name.
    return Cell(place_text(outcome, place), number, _SHADE_OF_A_PLACE, colour_of_place(outcome, place))


def colour_of_place(outcome: Outcome, place: float) -> str:
    return colours_of(outcome)[int(np.abs(outcome.places - place).argmin())]

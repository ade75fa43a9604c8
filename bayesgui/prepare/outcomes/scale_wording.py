"""Places and distances on an ordered outcome's scale, in the sheet's own terms."""

import math

import numpy as np

from bayesgui.basics.wording import number
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale


def place_text(outcome: Outcome, place: float) -> str:
    """`54`, `12.5` or `B`."""
    scale = outcome.scale
    assert scale
    if math.isnan(place):
        return ""
    if isinstance(scale, GradeScale):
        return scale.classes[int(scale.codes(np.array([place]))[0])]
    return number(round(place, scale.decimals), scale.unit, digits=12)


def range_text(outcome: Outcome, low: float, high: float) -> str:
    """`48 to 61`, or one value where both ends are the same."""
    first = place_text(outcome, low)
    last = place_text(outcome, high)
    return first if first == last else f"{first} to {last}"


def distance_text(outcome: Outcome, distance: float) -> str:
    """`4 marks`, `1.5 grades` or `£200`. A rank or a count of absences is no mark, so it is a bare number."""
    scale = outcome.scale
    assert scale
    size = number(abs(distance), digits=2)
    if isinstance(scale, GradeScale):
        return "1 grade" if size == "1" else f"{size} grades"
    if scale.unit == "%":
        return "1 point" if size == "1" else f"{size} points"
    if scale.unit or outcome.high_is_worse:
        return number(abs(distance), scale.unit, digits=2)
    return "1 mark" if size == "1" else f"{size} marks"

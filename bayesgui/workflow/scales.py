"""Telling numbers on another scale from the numbers of an unusual class.

A weak class lies at one end of the training range and piles up against its own best mark. Marks out of 20 where the
model learned marks out of 100 lie off that range, or fill a small corner of it in the shape of a whole year group.
"""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.prepare.coding import Spread

_FEW, _SOME, _MANY = 5, 10, 20
"""The weaker a sign is, the more rows must show it."""
_USUAL_FULL_MARKS = (5, 10, 20, 25, 30, 40, 50, 100)


@dataclass(frozen=True, eq=False)
class Sample:
    """A new file's numbers, without blanks, beside where they lay in training."""

    numbers: Floats
    unit: str
    spread: Spread
    training_unit: str

    @property
    def middle(self) -> float:
        return float(np.median(self.numbers))

    @property
    def conversion(self) -> float | None:
        """What to multiply by, when fractions plainly stand for percentages or the reverse."""
        return 100.0 if self._are_fractions() else 0.01 if self._are_percentages() else None

    @property
    def is_on_another_scale(self) -> bool:
        other_unit = bool(self.unit and self.training_unit) and self.unit != self.training_unit
        return other_unit or self.conversion is not None or self._are_too_small() or self._are_too_large()

    @property
    def has_drifted(self) -> bool:
        """Worth a look, though an unusual class would explain it."""
        low, middle, high = self.spread.low, self.spread.middle, self.spread.high
        is_off_centre = abs(self.middle - middle) > (high - low) / 4
        return len(self.numbers) >= _FEW and is_off_centre and abs(self.middle - middle) > abs(middle) / 3

    def _are_fractions(self) -> bool:
        numbers, spread = self.numbers, self.spread
        was_percentage = self.training_unit == "%" or spread.high <= 100
        if self.unit or not was_percentage or numbers.min() < 0 or numbers.max() > 1:
            return False
        if not (numbers % 1).any():
            return self.training_unit == "%" and spread.low >= 20 and numbers.min() == 1
        # Where half a per cent is an ordinary value, as for absence, a few such rows prove nothing.
        is_ordinary = spread.middle < 20
        return not is_ordinary or (len(numbers) >= _SOME and self.middle < spread.middle / 10 and spread.high > 2)

    def _are_percentages(self) -> bool:
        spread = self.spread
        was_fraction = not self.training_unit and spread.low >= 0 and spread.high <= 1 and 0 < spread.middle < 1
        looks_so = self.unit == "%" or self.middle > (1.5 if len(self.numbers) >= _FEW else 5)
        return was_fraction and looks_so and self.numbers.min() >= 0 and self.numbers.max() <= 100

    def _are_too_small(self) -> bool:
        numbers, spread, top = self.numbers, self.spread, self.numbers.max()
        if spread.middle <= 0 or top > spread.middle / 2 or len(np.unique(numbers)) < 3:
            return False
        off_the_range = len(numbers) >= _FEW and np.mean(numbers < spread.low) >= 1 / 3
        is_central = spread.middle >= spread.high / 3
        is_same_shape = top > 0 and abs(self.middle / top - spread.middle / spread.high) <= 0.17
        nears_full_marks = any(0.8 * full <= top <= full for full in _USUAL_FULL_MARKS)
        fills_a_corner = len(numbers) >= _MANY and is_central and is_same_shape and nears_full_marks
        return bool(off_the_range or fills_a_corner or (len(numbers) >= _SOME and top < spread.middle / 50))

    def _are_too_large(self) -> bool:
        numbers, high = self.numbers, self.spread.high
        if high <= 0 or self.middle < 1.4 * self.spread.middle:
            return False
        return bool(
            (len(numbers) >= 2 and numbers.min() > 10 * high)
            or (len(numbers) >= 3 and self.middle > 2 * high)
            or (len(numbers) >= _MANY and np.mean(numbers > 1.1 * high) >= 1 / 3)
        )


def far_outside(numbers: Floats, spread: Spread) -> Flags:
    """Beyond the training range by more than a quarter of its width."""
    margin = (spread.high - spread.low) / 4
    return (numbers < spread.low - margin) | (numbers > spread.high + margin)

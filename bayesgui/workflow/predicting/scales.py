"""Telling numbers on another scale from the numbers of an unusual class.

A weak class lies at one end of the training range and piles up against its own best mark. Marks out of 20 where the
model learned marks out of 100 lie off that range, or fill a small corner of it in the shape of a whole year group.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.prepare.coding import SHARES, Spread

_FEWEST, _FEW, _SOME, _A_YEAR_GROUP = 3, 5, 10, 80
"""The weaker a sign is, the more rows must show it."""
_CLEAR_RATIO = 1.4
"""Unless the middle has moved by this factor, the scale is the same."""
_USUAL_FULL_MARKS = (5, 10, 20, 25, 30, 40, 50, 100)


@dataclass(frozen=True, eq=False)
class Sample:
    """A new file's numbers, without blanks, beside where they lay in training."""

    numbers: Floats
    unit: str
    spread: Spread
    training_unit: str

    @cached_property
    def middle(self) -> float:
        return float(np.median(self.numbers))

    @property
    def conversion(self) -> float | None:
        """What to multiply by, when fractions plainly stand for percentages or the reverse."""
        return 100.0 if self._are_fractions() else 0.01 if self._are_percentages() else None

    @property
    def is_on_another_scale(self) -> bool:
        other_unit = bool(self.unit and self.training_unit) and self.unit != self.training_unit
        signs = (self._are_partly_fractions, self._are_too_small, self._are_too_large)
        return other_unit or self.conversion is not None or any(sign() for sign in signs)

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

    def _are_partly_fractions(self) -> bool:
        """One class's rows say 0.91 where the others' say 91."""
        fractions = int(np.count_nonzero((self.numbers > 0) & (self.numbers < 1)))
        return fractions >= max(_FEWEST, len(self.numbers) / 100) and self.spread.at(0.05) >= 5

    def _are_percentages(self) -> bool:
        spread = self.spread
        was_fraction = not self.training_unit and spread.low >= 0 and spread.high <= 1 and 0 < spread.middle < 1
        looks_so = self.unit == "%" or self.middle > (1.5 if len(self.numbers) >= _FEW else 5)
        return was_fraction and looks_so and self.numbers.min() >= 0 and self.numbers.max() <= 100

    def _are_too_small(self) -> bool:
        numbers, spread, top = self.numbers, self.spread, self.numbers.max()
        if spread.middle <= 0 or self.middle > spread.middle / _CLEAR_RATIO or len(np.unique(numbers)) < _FEWEST:
            return False
        is_off_the_range = np.mean(numbers < spread.low) >= (1 / 3 if top <= spread.middle / 2 else 3 / 4)
        return bool(
            (len(numbers) >= _FEW and is_off_the_range)
            or np.mean(far_outside(numbers, spread)) > 1 / 2
            or (len(numbers) >= _SOME and top < spread.middle / 50)
            or (self._was_a_mark and len(numbers) >= _A_YEAR_GROUP and top < 2 / 3 * spread.high)
            or (self._was_a_mark and self._odds_on_lower_full_marks() > 0)
        )

    def _are_too_large(self) -> bool:
        numbers, high = self.numbers, self.spread.high
        if high <= 0 or self.middle < _CLEAR_RATIO * self.spread.middle:
            return False
        over = np.count_nonzero(numbers > 1.1 * high)
        return bool(
            (len(numbers) >= 2 and numbers.min() > (2 if self._was_a_mark else 10) * high)
            or (len(numbers) >= _FEWEST and self.middle > 2 * high)
            or over >= max(len(numbers) / 3, _FEWEST if self._was_a_mark else _SOME)
            or (self._was_a_mark and len(numbers) >= _SOME and np.mean(numbers > high) >= 1 / 3)
        )

    @property
    def _was_a_mark(self) -> bool:
        """Unlike a count such as absences, which huddles near zero and may well be small or large."""
        return self.spread.low >= 0 and self.spread.middle >= self.spread.high / 3

    def _odds_on_lower_full_marks(self) -> float:
        """The log-odds that these are an ordinary class on a smaller scale, not the bottom of the training range."""
        numbers, spread, top = self.numbers, self.spread, self.numbers.max()
        full = next((full for full in _USUAL_FULL_MARKS if top <= full <= 0.45 * spread.high), None)
        if full is None or top >= spread.middle:
            return -np.inf
        share = max(float(np.interp(top, spread.quantiles, SHARES)), 1e-3)
        steps = (np.arange(100) + 0.5) / 100
        year, bottom = (np.interp(steps * part, SHARES, spread.quantiles) for part in (1, share))
        fit = _log_likelihood(numbers, year * full / spread.high) - _log_likelihood(numbers, bottom)
        # Beforehand, a class is less likely the thinner the slice, and a scale the nearer it is to the old one.
        return fit + math.log(0.03 / share) + 10 * math.log(0.25 * spread.high / full)


def _log_likelihood(numbers: Floats, like: Floats) -> float:
    """Under a normal curve, widened a little because no class is quite like the last."""
    deviation = max(1.2 * float(like.std()), 1e-9)
    fit = -0.5 * np.mean(np.square((numbers - like.mean()) / deviation)) - math.log(deviation)
    return min(len(numbers), 40) * float(fit)


def far_outside(numbers: Floats, spread: Spread) -> Flags:
    """Beyond the training range by more than a quarter of its width."""
    margin = (spread.high - spread.low) / 4
    return (numbers < spread.low - margin) | (numbers > spread.high + margin)

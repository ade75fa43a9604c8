"""Whether numbers are on another scale than earlier ones. Matching, stacking and scoring all ask here.

A class marked out of 50 cannot be told from a bottom set marked out of 100, so both count: only the user knows.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.prepare.scales.quantiles import Quantiles

_FEW_ROWS, _SOME_ROWS = 3, 10
_OTHER_UNITS = 20
"""A ratio that no group of pupils explains, as between pence and pounds."""
_MOVED = 1.25
"""Unless the middle mark has moved by this ratio, the total is the same."""
_LUCK = 0.001
_USUAL_PERCENTAGE = 20
"""Below this, as for absence, half a per cent is an ordinary value."""


def are_in_other_units(numbers: Floats, low: float, high: float) -> bool:
    """Against earlier numbers of which only a usual range is known."""
    if len(numbers) < _SOME_ROWS or low <= 0:
        return False
    return bool(0 < numbers.max() < low / _OTHER_UNITS or numbers.min() > high * _OTHER_UNITS)


@dataclass(frozen=True, eq=False)
class ScaleCheck:
    numbers: Floats
    """Without blanks."""
    unit: str
    earlier: Quantiles
    earlier_unit: str

    @cached_property
    def middle(self) -> float:
        return float(np.median(self.numbers))

    @property
    def is_another_scale(self) -> bool:
        if self.unit and self.earlier_unit and self.unit != self.earlier_unit:
            return True
        if self.conversion or self._are_partly_fractions():
            return True
        if self.earlier.are_marks:
            return self._has_a_lower_total() or self._has_a_higher_total()
        return self._are_far_larger() or are_in_other_units(self.numbers, self.earlier.middle, self.earlier.high)

    @property
    def has_drifted(self) -> bool:
        """Worth a look, though an unusual class would explain it."""
        earlier = self.earlier
        moved = abs(self.middle - earlier.middle)
        is_far = moved > (earlier.high - earlier.low) / 4 and moved > abs(earlier.middle) / 3
        return is_far and len(self.numbers) > _FEW_ROWS

    @property
    def conversion(self) -> float | None:
        """What to multiply by, when fractions plainly stand for percentages or the reverse."""
        if self.numbers.min() < 0:
            return None
        if self._are_fractions():
            return 100.0
        return 0.01 if self._are_percentages() else None

    def _are_fractions(self) -> bool:
        numbers = self.numbers
        earlier = self.earlier
        were_percentages = self.earlier_unit == "%" or 2 < earlier.high <= 100
        if self.unit or not were_percentages or numbers.max() > 1:
            return False
        if np.isin(numbers, (0, 1)).all():  # Only full attendance is plain: 1 for 100%.
            return self.earlier_unit == "%" and earlier.low >= _USUAL_PERCENTAGE and numbers.min() == 1
        if earlier.middle >= _USUAL_PERCENTAGE:
            return True
        return len(numbers) >= _SOME_ROWS and self.middle < earlier.middle / 10

    def _are_percentages(self) -> bool:
        earlier = self.earlier
        were_fractions = not self.earlier_unit and earlier.low >= 0 and earlier.high <= 1 and 0 < earlier.middle < 1
        return were_fractions and (self.unit == "%" or self.middle > 5) and self.numbers.max() <= 100

    def _are_partly_fractions(self) -> bool:
        """One class's rows say 0.91 where the others' say 91."""
        fractions = np.count_nonzero((self.numbers > 0) & (self.numbers < 1))
        return bool(fractions >= max(_FEW_ROWS, len(self.numbers) / 100)) and self.earlier.at(0.05) >= 5

    def _has_a_lower_total(self) -> bool:
        """The middle mark is down, and nobody did well, which luck does not explain."""
        best = float(self.numbers.max())
        if len(np.unique(self.numbers)) < _FEW_ROWS or self.middle * _MOVED > self.earlier.middle:
            return False
        chance_of_none_better = self.earlier.share_up_to(best) ** len(self.numbers)
        return best * _MOVED < self.earlier.top and chance_of_none_better < _LUCK

    def _has_a_higher_total(self) -> bool:
        """The middle mark is up, and several are beyond anything that bonus marks explain."""
        if len(self.numbers) > 1 and self.numbers.min() > _MOVED * self.earlier.high:
            return True
        beyond = np.count_nonzero(self.numbers > 1.1 * self.earlier.high)
        are_several = bool(beyond >= max(_FEW_ROWS, len(self.numbers) / 10))
        return are_several and self.middle > self.earlier.middle * _MOVED

    def _are_far_larger(self) -> bool:
        """A count may well pass its old highest in a few rows, but not in many."""
        high = self.earlier.high
        if high <= 0:
            return False
        if len(self.numbers) >= _FEW_ROWS and self.middle > 2 * high:
            return True
        beyond = np.count_nonzero(self.numbers > 1.1 * high)
        return bool(beyond >= max(_SOME_ROWS, len(self.numbers) / 3))

"""What the training rows show of a number column as a whole."""

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, count_each, look_up
from bayesgui.prepare.examples import Examples

# Within these limits, squares and their sums stay finite.
LARGEST, _SMALLEST_STEP = 1e100, 1e-100
_MOST_DECIMALS = 12


class CurveRange(Struct, frozen=True):
    low: float
    high: float
    step: float
    """The smallest gap between two values."""
    decimals: int

    @property
    def least_variance(self) -> float:
        """What rounding to the step would give, so that a column constant in one class cannot overrule the rest."""
        return self.step**2 / 12

    def rounded(self, numbers: Floats) -> Floats:
        return np.round(numbers, self.decimals) if self.decimals < _MOST_DECIMALS else numbers


def numbers_of(examples: Examples, at: int) -> Floats:
    """NaN where blank, and for an absence."""
    return np.clip(examples.marks_of(at), -LARGEST, LARGEST)


def occurring(examples: Examples, at: int) -> tuple[Floats, Floats]:
    """The numbers that occur, rising, and how often each does."""
    counts = count_each(examples.ranks[at], examples.rank_count(at))
    is_mark = examples.attributes[at].absences_among(examples.levels[at]) == BLANK
    found = np.flatnonzero((counts > 0) & is_mark)
    return np.clip(look_up(examples.levels[at], found, np.nan), -LARGEST, LARGEST), counts[found].astype(np.float64)


def scale_of(levels: Floats) -> CurveRange:
    if not len(levels):
        return CurveRange(0.0, 0.0, 1.0, 0)
    gaps = np.diff(levels)
    # The gap between 0.1 + 0.2 and 0.3 is no step.
    real = gaps[gaps > np.maximum(1e-12 * np.abs(levels[1:]), _SMALLEST_STEP)]
    return CurveRange(float(levels[0]), float(levels[-1]), float(real.min()) if len(real) else 1.0, _decimals(levels))


def _decimals(levels: Floats) -> int:
    sample = levels[:: 1 + len(levels) // 200]
    shifted = sample * 10.0 ** np.arange(_MOST_DECIMALS)[:, None]
    whole = (np.abs(shifted - np.rint(shifted)) <= 1e-12 * np.abs(shifted)).all(axis=1)
    return int(whole.argmax()) if whole.any() else _MOST_DECIMALS

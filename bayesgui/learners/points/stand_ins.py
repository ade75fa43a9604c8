"""A blank number is estimated from the column that goes most closely with it, as a teacher would."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import Floats
from bayesgui.prepare.examples import Examples
from bayesgui.stats.correlation import moments

_LEAST_CORRELATION = 0.4
_FEWEST_PAIRS = 20
_ENOUGH_ROWS = 2000


class StandIn(Struct, frozen=True):
    """The estimate is `intercept + slope × the other attribute's number`."""

    at: int
    intercept: float
    slope: float


def filled_numbers(examples: Examples, at: int, stand_in: StandIn | None) -> Floats:
    """NaN only where the stand-in is blank too."""
    numbers = examples.numbers(at)
    if stand_in is None:
        return numbers
    estimates = stand_in.intercept + stand_in.slope * examples.numbers(stand_in.at)
    return np.where(np.isnan(numbers), estimates, numbers)


def stand_ins_among(examples: Examples, attributes: Sequence[int]) -> dict[int, StandIn]:
    """For each of these number attributes that has one. A stand-in is of use only where it is filled in."""
    if len(attributes) < 2:
        return {}
    sample = examples.take(np.arange(0, len(examples), len(examples) // _ENOUGH_ROWS + 1))
    numbers = [sample.numbers(at) for at in attributes]
    pairs = moments(numbers)
    correlations = np.nan_to_num(pairs.correlation)
    is_close = (np.abs(correlations) >= _LEAST_CORRELATION) & (pairs.rows >= _FEWEST_PAIRS)
    np.fill_diagonal(is_close, False)
    # The one extra row keeps the choice open for a column that had no blanks in training.
    blanks_filled = np.diag(pairs.rows)[None] - pairs.rows + 1
    usefulness = np.where(is_close, correlations**2 * blanks_filled, 0)

    found = {}
    for own in np.flatnonzero(usefulness.any(axis=1)).tolist():
        other = int(usefulness[own].argmax())
        slope = correlations[own, other] * pairs.deviations[own] / pairs.deviations[other]
        intercept = pairs.means[own] - slope * pairs.means[other]
        found[attributes[own]] = StandIn(attributes[other], float(intercept), float(slope))
    return found

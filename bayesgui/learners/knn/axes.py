"""How each attribute is measured, learned from the training rows."""

import sys

import numpy as np

from bayesgui.basics.arrays import Floats, count_each
from bayesgui.basics.progress import tick
from bayesgui.learners.knn.space import Axis, AxisScale, rank_values
from bayesgui.prepare.examples import Examples

TRIMMED = 0.01
DEVIATIONS = 2**0.5
"""The standard spread, which sets two random rows as far apart on a number as on a category in which they differ."""


def measured_axes(examples: Examples, *, textbook: bool) -> tuple[Axis, ...]:
    """Equally weighted axes for the attributes that can tell these rows apart."""
    axes = []
    for at, attribute in enumerate(examples.attributes):
        tick()
        counts = count_each(examples.ranks[at], examples.rank_count(at))
        occurring = np.flatnonzero(counts)
        if attribute.is_number or (attribute.ordered and not textbook):
            if len(occurring) > 1:
                scale = _by_range if textbook else _by_deviation
                values = rank_values(examples, at)
                rising = occurring[np.argsort(values[occurring])]  # An absence is coded last, wherever it lies.
                axes.append(Axis(at=at, scale=scale(values[rising], counts[rising] / counts.sum())))
        elif len(occurring) > (0 if textbook else 1):
            axes.append(Axis(at=at))
    return tuple(axes)


def _by_range(values: Floats, shares: Floats) -> AxisScale:
    """The rows run from 0 to 1."""
    low = float(values[0])
    high = float(values[-1])
    return AxisScale(origin=low, spread=min(high - low, sys.float_info.max), mean=float((values * shares).sum()))


def _by_deviation(values: Floats, shares: Floats) -> AxisScale:
    """Standardised, with the extremes pulled in first so that one mistyped mark cannot squash all the others."""
    low, high = values[np.searchsorted(np.cumsum(shares), [TRIMMED, 1 - TRIMMED])]
    values = values.clip(low, high) if low < high else values
    whole = _by_range(values, shares)
    deviation = float(np.sqrt((np.square(whole.apply(values) - whole.apply(np.array(whole.mean))) * shares).sum()))
    return AxisScale(
        origin=whole.mean, spread=max(whole.spread * deviation * DEVIATIONS, sys.float_info.min), mean=whole.mean
    )

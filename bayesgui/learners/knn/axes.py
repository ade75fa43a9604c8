"""How each attribute is measured, learned from the training rows."""

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.learners.knn.space import Axis, Scale, rank_values
from bayesgui.prepare.examples import Examples


def textbook_axes(examples: Examples) -> tuple[Axis, ...]:
    """Numbers run from 0 to 1 over the training rows, and all attributes count equally."""
    axes = []
    for at, attribute in enumerate(examples.attributes):
        values, counts = _occurring(examples, at)
        if attribute.is_number and len(values) > 1:
            low, high, mean = float(values[0]), float(values[-1]), float(values @ (counts / counts.sum()))
            axes.append(Axis(at=at, scale=Scale(origin=low, spread=high - low, mean=mean)))
        elif not attribute.is_number and len(values):
            axes.append(Axis(at=at))
    return tuple(axes)


def _occurring(examples: Examples, at: int) -> tuple[Floats, Floats]:
    """The values in these rows, rising, and how often each occurs."""
    counts = np.bincount(examples.ranks[at] + 1, minlength=examples.rank_count(at) + 1)[1:]
    return rank_values(examples, at)[counts > 0], counts[counts > 0].astype(np.float64)

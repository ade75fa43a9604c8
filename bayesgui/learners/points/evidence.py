"""Learning how hard to hold each term toward no points, from the evidence (MacKay 1992) and with no inner folds."""

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.points.likelihoods import Regression

_PULL_TO_KIND = np.array([1.0, 3.0, 3.0])
"""For lines, bends and values: as how many well-measured weights the rest of the kind counts.

It is least for lines, because one earlier mark often tells far more than all the other columns together.
"""
_POOLING_STEPS = 8
_FEWEST_ROUNDS, _MOST_ROUNDS = 6, 15
_CLOSE_ENOUGH = 0.1
"""A round that lowers the loss by less is the last."""


def learn(regression: Regression, kinds: Ints, attributes: Ints) -> None:
    """Alternate Newton steps with MacKay's updates. Each term has a kind and belongs to an attribute.

    An attribute's terms of one kind share a penalty. It is drawn toward that of the whole kind, so that a strong
    column can stand out while the many weak ones are held down together.
    """
    _, firsts, groups = np.unique(attributes * len(_PULL_TO_KIND) + kinds, return_index=True, return_inverse=True)
    penalties = np.full(len(kinds), 1 / regression.usual_variance)
    for round_ in range(1, _MOST_ROUNDS + 1):
        tick()
        gained = regression.improve(penalties)
        if gained < _CLOSE_ENOUGH and round_ >= _FEWEST_ROUNDS:
            break
        # How far the rows, and not the penalty, settle each weight: MacKay's gamma.
        measured = np.clip(1 - penalties * regression.variances, 0, 1).sum(axis=0)
        squares = np.square(regression.weights).sum(axis=0)
        variances = _pooled_variances(
            _sums(groups, squares), _sums(groups, measured), kinds[firsts], regression.usual_variance
        )
        penalties = 1 / variances[groups]


def _pooled_variances(squares: Floats, measured: Floats, kinds: Ints, usual: float) -> Floats:
    """Each group's variance of weights, under a Student's t prior whose scale is learned for each kind."""
    pull = _PULL_TO_KIND[kinds]
    of_kind = np.full(len(kinds), usual)
    for _ in range(_POOLING_STEPS):
        own = (squares + pull * of_kind) / (measured + pull)
        # A group that stands out from its kind has little say in what is usual for the kind.
        say = of_kind / own
        kind_squares = _sums(kinds, say * squares)[kinds]
        kind_measured = _sums(kinds, say * measured)[kinds]
        of_kind = (kind_squares + usual) / (kind_measured + 1)
    variances: Floats = (squares + pull * of_kind) / (measured + pull)
    return variances


def _sums(groups: Ints, values: Floats) -> Floats:
    return np.bincount(groups, values).astype(np.float64)

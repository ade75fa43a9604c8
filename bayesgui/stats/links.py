"""Between chances and log odds or scores."""

import numpy as np

from bayesgui.basics.arrays import Floats


def logistic(log_odds: Floats) -> Floats:
    """Written with tanh, which cannot overflow."""
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances


def logit(chances: Floats) -> Floats:
    """The log odds of chances that are neither 0 nor 1."""
    log_odds: Floats = np.log(chances / (1 - chances))
    return log_odds


def softmax(scores: Floats) -> Floats:
    """Class by row, from a score for each class."""
    products = np.exp(scores - scores.max(axis=0))
    chances: Floats = products / products.sum(axis=0)
    return chances


def between_cuts(scores: Floats, cuts: Floats) -> Floats:
    """Class by row, from one score and the rising cuts that part ordered classes (a cumulative logit)."""
    at_most = logistic(cuts[:, None] - scores)
    return np.diff(at_most, axis=0, prepend=0.0, append=1.0)

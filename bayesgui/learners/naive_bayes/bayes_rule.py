"""Bayes' rule in logarithms. Scores and terms run class by row, which keeps sums over classes quick."""

from collections.abc import Iterable

import numpy as np

from bayesgui.basics.arrays import Flags, Floats
from bayesgui.stats.links import softmax

# Stands in for the logarithm of zero where terms must be subtracted again.
_RULED_OUT = -1e6


def log(values: Floats) -> Floats:
    """Zero gives minus infinity, which rules a class out."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def priors(class_counts: Floats, smoothing: float) -> Floats:
    """A class without training rows gets no chance: nothing is known about it."""
    smoothed = np.where(class_counts > 0, class_counts + smoothing, 0.0)
    result: Floats = smoothed / smoothed.sum()
    return result


def total(prior: Floats, terms: Iterable[Floats], rows: int) -> Floats:
    """The logarithm of each class's product."""
    scores = np.repeat(log(prior)[:, None], rows, axis=1)
    for term in terms:
        scores += term
    return scores


def all_ruled_out(scores: Floats) -> Flags:
    result: Flags = np.isneginf(scores.max(axis=0))
    return result


def posterior(scores: Floats, prior: Floats) -> Floats:
    """Row by class. Where every class is ruled out, the priors."""
    scores = np.where(all_ruled_out(scores), log(prior)[:, None], scores)
    return softmax(scores).T


def finite(term: Floats) -> Floats:
    return np.maximum(term, _RULED_OUT)


class Odds:
    """Each row's odds of the flagged classes against the rest."""

    def __init__(self, scores: Floats, toward: Flags) -> None:
        self._sides = np.where(toward, scores, -np.inf), np.where(toward, -np.inf, scores)
        self._with_all = self._without(np.zeros(1))

    def contribution(self, term: Floats) -> Floats:
        """How far a finite term, which is part of the scores, moves the log odds."""
        moved = self._with_all - self._without(term)
        # When one side has no class there are no odds, and nothing moves them.
        return np.where(np.abs(moved) > 1e-9, moved, 0.0)

    def _without(self, term: Floats) -> Floats:
        with np.errstate(invalid="ignore"):
            result: Floats = log_sum(self._sides[0] - term) - log_sum(self._sides[1] - term)
        return result


def log_sum(scores: Floats) -> Floats:
    """The logarithm of the sum over classes."""
    top = scores.max(axis=0)
    result: Floats = top + np.log(np.exp(scores - top).sum(axis=0))
    return result

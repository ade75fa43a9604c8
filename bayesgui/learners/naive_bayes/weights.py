"""Weighted naive Bayes (Zaidi et al. 2013): the weights under which left-out rows are best predicted."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import tick
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.left_out import LeftOut

# Penalties, in units of one row's log-likelihood.
_PULL_TO_COMMON_WEIGHT = 2.0
_PULL_TO_NO_OFFSET = 1.0
_PRICE_OF_WEIGHT = 1.5
_CELLS_FOR_FULL_PRICE = 4500


@dataclass(frozen=True, eq=False)
class Weighting:
    weights: Floats
    offsets: Floats
    """Added to each class's score, so that its chances add up to about its count."""


def weigh(terms: Floats, prior: Floats, left_out: LeftOut, start: Weighting | None = None) -> Weighting:
    """Maximise the conditional likelihood, given left-out log-likelihoods as attribute by class by row."""
    from scipy.optimize import Bounds, minimize

    count, classes, _ = terms.shape
    start = start or Weighting(np.full(count, 0.5 / np.sqrt(count)), np.zeros(classes))
    loss = _Loss(terms, prior, left_out)
    found = minimize(
        loss,
        np.concatenate([start.weights, start.offsets]) / loss.unit,
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(np.repeat([0, -np.inf], [count, classes])),
        options={"gtol": 0.03, "maxiter": 80},
    )
    return Weighting(*np.split(found.x * loss.unit, [count]))


def strengths(terms: Floats, prior: Floats) -> Floats:
    """How far each attribute's terms typically set the classes apart."""
    result: Floats = np.sqrt(np.einsum("acr,acr->ac", terms, terms) @ prior / terms.shape[2])
    return result


def _price(count: int, rows: float) -> float:
    """A price on weight drops attributes that help only by luck.

    It fades on a tiny table, where it would drop them all. With more attributes than rows it rises toward
    2 ln(count), which is about what the luckiest of so many useless ones would gain.
    """
    usual = _PRICE_OF_WEIGHT * min(1.0, count * rows / _CELLS_FOR_FULL_PRICE)
    return usual + min((count / max(rows, 60)) ** 2, 2 * math.log(count))


class _Loss:
    """The penalised loss and its slope. Each unknown is measured in a `unit` that evens out the curvature."""

    def __init__(self, terms: Floats, prior: Floats, left_out: LeftOut) -> None:
        count, classes, rows = terms.shape
        self._terms, self._actual = terms.reshape(count, -1), left_out.is_class
        self._log_prior = np.maximum(log(prior), -1e3)
        # A pupil met three times is not three times the evidence.
        self._firmness = left_out.rows_per_group
        self._price = _price(count, rows / self._firmness)
        pulls = np.repeat([_PULL_TO_COMMON_WEIGHT, _PULL_TO_NO_OFFSET], [count, classes])
        self.unit = (0.3 * rows * np.concatenate([strengths(terms, prior) ** 2, prior]) + pulls) ** -0.5

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        tick()
        count, unknowns = len(self._terms), point * self.unit
        misfit, misfit_slope = self._misfit(unknowns[:count], unknowns[count:])
        penalty, penalty_slope = self._penalty(unknowns[:count], unknowns[count:])
        return misfit + self._firmness * penalty, (misfit_slope + self._firmness * penalty_slope) * self.unit

    def _misfit(self, weights: Floats, offsets: Floats) -> tuple[float, Floats]:
        scores = (weights @ self._terms).reshape(self._actual.shape) + (self._log_prior + offsets)[:, None]
        scores -= scores.max(axis=0)
        products = np.exp(scores)
        sums = products.sum(axis=0)
        excess = products / sums - self._actual
        slope = np.concatenate([self._terms @ excess.ravel(), excess.sum(axis=1)])
        return float(np.log(sums).sum() - np.vdot(scores, self._actual)), slope

    def _penalty(self, weights: Floats, offsets: Floats) -> tuple[float, Floats]:
        pull, hold = _PULL_TO_COMMON_WEIGHT * (weights - weights.mean()), _PULL_TO_NO_OFFSET * offsets
        value = (pull @ weights + hold @ offsets) / 2 + self._price * weights.sum()
        return float(value), np.concatenate([pull + self._price, hold])

"""Weighted naive Bayes: the weights under which left-out rows get their own classes most often."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import tick
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.left_out import LeftOut

PULL = 3.0
ZERO = 0.0
BAL = 1.0
L1 = 0.0


@dataclass(frozen=True, eq=False)
class Weighting:
    weights: Floats
    balance: Floats


def weigh(terms: Floats, prior: Floats, left_out: LeftOut) -> Weighting:
    """`terms` are left-out log-likelihoods, attribute by class by row, centred on each row's mean."""
    from scipy.optimize import minimize

    count, classes, rows = terms.shape
    flat, actual = terms.reshape(count, -1), left_out.is_class
    log_prior = np.maximum(log(prior), -1e3)
    pull, hold = PULL * left_out.rows_per_group, BAL * left_out.rows_per_group
    curvature = np.r_[np.einsum("acr,acr,c->a", terms, terms, prior) * 0.3 + pull, rows * prior * 0.3 + hold]
    unit = 1 / np.sqrt(curvature)

    def loss(scaled: Floats) -> tuple[float, Floats]:
        tick()
        weights, offsets = np.split(scaled * unit, [count])
        scores = (weights @ flat).reshape(classes, rows) + (log_prior + offsets)[:, None]
        scores -= scores.max(axis=0)
        products = np.exp(scores)
        sums = products.sum(axis=0)
        misses = products / sums - actual
        apart = weights - weights.mean() * (1 - ZERO)
        value = (
            np.log(sums).sum()
            - np.vdot(scores, actual)
            + (pull * apart @ weights + hold * offsets @ offsets) / 2
            + L1 * weights.sum()
        )
        slope = np.concatenate([flat @ misses.ravel() + pull * apart + L1, misses.sum(axis=1) + hold * offsets])
        return float(value), slope * unit

    start = np.r_[np.full(count, 1 / np.sqrt(count) / 2), np.zeros(classes)]
    bounds = [(0, None)] * count + [(None, None)] * classes
    found = minimize(
        loss, start / unit, jac=True, method="L-BFGS-B", bounds=bounds, options={"gtol": 0.01, "maxiter": 100}
    )
    weights, offsets = np.split(found.x * unit, [count])
    return Weighting(weights, np.exp(offsets))

"""Weighted naive Bayes (Zaidi et al. 2013): the weights under which left-out rows are best predicted."""

import math
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.naive_bayes.bayes_rule import log
from bayesgui.learners.naive_bayes.left_out import LeftOut

# Penalties, in units of one row's log-likelihood.
_PULL_TO_COMMON_WEIGHT = 2.0
_PULL_TO_NO_OFFSET = 1.0
_PRICE_OF_WEIGHT = 1.5
_CELLS_FOR_FULL_PRICE = 4500

_CELLS_AT_ONCE = 100_000
_FEWEST_AT_ONCE = 64
_MOST_STEPS = 60
_MOST_ENTERING = 64
"""So many weights may leave 0 in one step. Most stay there on a wide table, and never enter the equations."""
_CLOSE_ENOUGH = 0.02
"""A step that promises to lower the loss by less is the last."""


@dataclass(frozen=True, eq=False)
class Weighting:
    weights: Floats
    offsets: Floats
    """Added to each class's score, so that its chances add up to about its count."""


def weigh(terms: Floats, prior: Floats, left_out: LeftOut, start: Weighting | None = None) -> Weighting:
    """Maximise the conditional likelihood, given left-out log-likelihoods as attribute by class by row.

    This is logistic regression on the terms, so the loss is convex and a few Newton steps find its lowest point.
    """
    loss = _Loss(terms, prior, left_out)
    point = np.concatenate([start.weights, start.offsets]) if start else np.zeros(len(terms) + len(prior))
    value, chances = loss.at(point)
    for _ in range(_MOST_STEPS):
        step, promised = loss.newton_step(point, chances)
        if promised < _CLOSE_ENOUGH:
            point = point + step
            break
        while (tried := loss.at(point + step))[0] > value and promised > 1e-9:
            step, promised = step / 2, promised / 2
        point, (value, chances) = point + step, tried
    return Weighting(*np.split(point, [len(terms)]))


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
    """The penalised loss at a point, which is the weights followed by the offsets."""

    def __init__(self, terms: Floats, prior: Floats, left_out: LeftOut) -> None:
        self._count = len(terms)
        self._terms = terms
        self._actual = left_out.is_class
        self._log_prior = np.maximum(log(prior), -1e3)
        # A pupil met three times is not three times the evidence.
        firmness = left_out.rows_per_group
        self._price = firmness * _price(len(terms), terms.shape[2] / firmness)
        self._pull = firmness * _PULL_TO_COMMON_WEIGHT
        self._hold = firmness * _PULL_TO_NO_OFFSET

    def at(self, point: Floats) -> tuple[float, Floats]:
        """The loss, and the chances as class by row."""
        tick()
        weights = point[: self._count]
        offsets = point[self._count :]
        scores = np.tensordot(weights, self._terms, 1) + (self._log_prior + offsets)[:, None]
        scores -= scores.max(axis=0)
        products = np.exp(scores)
        sums = products.sum(axis=0)
        misfit = np.log(sums).sum() - np.vdot(scores, self._actual)
        penalty = self._pull * len(weights) * weights.var() + self._hold * offsets @ offsets
        return float(misfit + penalty / 2 + self._price * weights.sum()), products / sums

    def newton_step(self, point: Floats, chances: Floats) -> tuple[Floats, float]:
        """A step that takes no weight below 0, and how far the loss should fall."""
        slope = self._slope(point, chances)
        waiting = np.flatnonzero((point[: self._count] == 0) & (slope[: self._count] < 0))
        entering = waiting[np.argsort(slope[waiting], kind="stable")[:_MOST_ENTERING]]
        used = np.sort(np.append(np.flatnonzero(point[: self._count]), entering))
        moving = np.append(used, np.arange(self._count, len(point)))
        floor = np.where(moving < self._count, -point[moving], -np.inf)
        step = np.zeros(len(point))
        step[moving] = _lowest_above(floor, slope[moving], self._curvature(used, chances))
        return step, float(-slope @ step / 2)

    def _slope(self, point: Floats, chances: Floats) -> Floats:
        weights = point[: self._count]
        offsets = point[self._count :]
        excess = chances - self._actual
        by_weight = np.tensordot(self._terms, excess, 2) + self._pull * (weights - weights.mean()) + self._price
        return np.concatenate([by_weight, excess.sum(axis=1) + self._hold * offsets])

    def _curvature(self, used: Ints, chances: Floats) -> Floats:
        """Among these weights and the offsets: the covariances of their terms under the chances, summed over rows."""
        count, classes = len(used), len(chances)
        found = np.zeros((count + classes, count + classes))
        rows_at_once = _CELLS_AT_ONCE // ((count + 1) * classes) + _FEWEST_AT_ONCE
        for start in range(0, chances.shape[1], rows_at_once):
            tick()
            terms = self._terms[used, :, start : start + rows_at_once]
            shares = chances[:, start : start + rows_at_once]
            terms -= np.einsum("acr,cr->ar", terms, shares)[:, None]
            found[count:, :count] += np.einsum("acr,cr->ca", terms, shares)
            terms *= np.sqrt(shares)
            flat = terms.reshape(count, shares.size)
            found[:count, :count] += flat @ flat.T
        found[:count, count:] = found[count:, :count].T
        found[:count, :count] += self._pull * (np.eye(count) * (1 + 1e-9) - 1 / self._count)
        found[count:, count:] = np.diag(chances.sum(axis=1) + self._hold) - chances @ chances.T
        return found


def _lowest_above(floor: Floats, slope: Floats, curvature: Floats) -> Floats:
    """The step to the bottom of a bowl, where each part that would pass its floor is held on it."""
    held: Flags = np.zeros(len(floor), dtype=bool)
    for _ in range(_MOST_STEPS):
        step = np.where(held, floor, 0.0)
        free = ~held
        step[free] = np.linalg.solve(curvature[free][:, free], -(slope + curvature @ step)[free])
        pressing = np.where(held, slope + curvature @ step > 0, step < floor)
        if (pressing == held).all():
            break
        held = pressing
    return np.maximum(step, floor)

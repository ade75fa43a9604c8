"""The three regressions behind points: of a mark, of ordered classes, and of classes in no order.

Each holds its weights and improves them by one Newton step under given penalties. `design` is term by row, with every
term centred. `row_weight` is below 1 where pupils repeat, since a pupil met three times is not thrice the evidence.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.stats.links import logistic, logit, softmax

_USUAL_VARIANCE_OF_LOG_ODDS = 0.05
_MOST_HALVINGS = 20
_CONJUGATE_STEPS = 8
_SMALLEST_CHANCE = 1e-12
_FAR = 1e3
"""In log odds: a cut that no score comes near."""
_LIGHT_PENALTY = 1e-2
"""On cuts and intercepts. It only keeps them finite when the classes can be parted cleanly."""


class Regression(Protocol):
    usual_variance: float
    """Of a weight, before any row is seen."""
    weights: Floats
    """Score by term."""
    variances: Floats
    """How unsure each weight is (the Laplace approximation)."""

    def improve(self, penalties: Floats) -> float:
        """Take a step, and return how far it was expected to lower the loss."""
        ...


class MarkRegression:
    """Ridge regression. Marks are given in standard deviations from their mean."""

    usual_variance = 0.01

    def __init__(self, design: Floats, marks: Floats, row_weight: float) -> None:
        self._design = design
        self._marks = marks
        self._row_weight = row_weight
        self._gram = _gram(design, np.ones(len(marks)))
        self._moments = _times(design, marks)
        self._noise = 0.5
        self._hat = np.zeros_like(self._gram)
        self.weights: Floats = np.zeros((1, len(design)))
        self.variances: Floats = np.zeros((1, len(design)))

    def improve(self, penalties: Floats) -> float:
        precision = self._row_weight / self._noise
        curvature = precision * self._gram + np.diag(penalties)
        covariance = np.linalg.inv(curvature)
        self._hat = precision * covariance
        weights = self._hat @ self._moments
        step = weights - self.weights[0]
        self.weights = weights[None]
        self.variances = np.diag(covariance)[None]

        squared_error = self._marks @ self._marks - 2 * weights @ self._moments + weights @ self._gram @ weights
        terms_in_effect = float(np.sum(1 - penalties * self.variances))
        rows_left = len(self._marks) * self._row_weight - terms_in_effect
        # One made-up row of middling error keeps the noise above 0 where a column gives the mark exactly.
        self._noise = (self._row_weight * max(float(squared_error), 0) + 0.1) / max(rows_left, 1)
        return float(step @ curvature @ step / 2)

    def left_out_scores(self) -> Floats:
        """What each row would score had it not been learned from."""
        errors = self._marks - _scores(self.weights, self._design)[0]
        leverage = np.einsum("tr,tr->r", self._hat.astype(self._design.dtype) @ self._design, self._design)
        scores: Floats = self._marks - errors / (1 - np.minimum(leverage, 0.9))
        return scores


class OrdinalRegression:
    """One score for each row, and a cut between each class and the next. Two classes make it logistic regression."""

    usual_variance = _USUAL_VARIANCE_OF_LOG_ODDS

    def __init__(self, design: Floats, classes: Ints, row_weight: float) -> None:
        self._design = design
        self._classes = classes
        self._row_weight = row_weight
        share_below = np.cumsum(np.bincount(classes))[:-1] / len(classes)
        self.cuts: Floats = logit(share_below)
        self.weights: Floats = np.zeros((1, len(design)))
        self.variances: Floats = np.zeros((1, len(design)))

    def improve(self, penalties: Floats) -> float:
        terms = len(self._design)
        penalties = np.append(penalties, np.full(len(self.cuts), _LIGHT_PENALTY))
        point = np.append(self.weights, self.cuts)
        slope, curvature = self._derivatives(point)
        slope += penalties * point
        covariance = np.linalg.inv(curvature + np.diag(penalties))
        step = -covariance @ slope

        point = _downhill(point, step, lambda tried: self._misfit(tried) + np.sum(penalties * tried**2) / 2)
        self.weights = point[None, :terms]
        self.cuts = point[terms:]
        self.variances = np.diag(covariance)[None, :terms]
        return float(-slope @ step / 2)

    def _below_and_within(self, point: Floats) -> tuple[Floats, Floats]:
        """For each row, the chance of a class below its own, and of one no higher than its own."""
        terms = len(self._design)
        scores = _scores(point[None, :terms], self._design)[0]
        edges = np.concatenate([[-_FAR], point[terms:], [_FAR]])
        return logistic(edges[self._classes] - scores), logistic(edges[self._classes + 1] - scores)

    def _misfit(self, point: Floats) -> float:
        if (np.diff(point[len(self._design) :]) <= 0).any():
            return np.inf
        below, within = self._below_and_within(point)
        return -self._row_weight * float(np.log(np.maximum(within - below, _SMALLEST_CHANCE)).sum())

    def _derivatives(self, point: Floats) -> tuple[Floats, Floats]:
        """The misfit's slope and curvature, over the weights and then the cuts."""
        below, within = self._below_and_within(point)
        chance = np.maximum(within - below, _SMALLEST_CHANCE)
        lower_density = below * (1 - below)
        upper_density = within * (1 - within)
        # A row touches the cut below its class and the cut above it.
        cuts = np.arange(len(self.cuts))[:, None]
        by_lower = (self._classes == cuts + 1) * lower_density
        by_upper = (self._classes == cuts) * upper_density

        by_cuts = (by_lower - by_upper) / chance
        slope = np.append(_times(self._design, 1 - below - within), by_cuts.sum(axis=1))

        among_weights = _gram(self._design, lower_density + upper_density)
        across = -_times(self._design, (by_lower + by_upper).T)
        own_bend = (by_lower * (1 - 2 * below) - by_upper * (1 - 2 * within)) / chance
        among_cuts = by_cuts @ by_cuts.T + np.diag(own_bend.sum(axis=1))
        curvature = np.block([[among_weights, across], [across.T, among_cuts]])
        return self._row_weight * slope, self._row_weight * curvature


class MultinomialRegression:
    """A score for each class.

    The whole curvature would grow with the square of the classes. Only each class's own block is inverted, and those
    blocks guide a few steps of conjugate gradients.
    """

    usual_variance = _USUAL_VARIANCE_OF_LOG_ODDS

    def __init__(self, design: Floats, classes: Ints, row_weight: float) -> None:
        self._design = np.vstack([design, np.ones(len(classes), dtype=design.dtype)])
        self._row_weight = row_weight
        counts = np.bincount(classes)
        self._is_class = np.arange(len(counts))[:, None] == classes
        self.intercepts = np.log(counts) - np.log(counts).mean()
        self.weights: Floats = np.zeros((len(counts), len(design)))
        self.variances: Floats = np.zeros_like(self.weights)

    def improve(self, penalties: Floats) -> float:
        penalties = np.append(penalties, _LIGHT_PENALTY)
        point = np.column_stack([self.weights, self.intercepts])
        chances = softmax(_scores(point, self._design))
        slope = self._by_weight(chances - self._is_class) + penalties * point
        blocks = np.array([_gram(self._design, self._row_weight * own * (1 - own)) for own in chances])
        covariances = np.linalg.inv(blocks + np.diag(penalties))

        def curvature_times(direction: Floats) -> Floats:
            shifts = _scores(direction, self._design)
            shifts -= (chances * shifts).sum(axis=0)
            return self._by_weight(chances * shifts) + penalties * direction

        step = _conjugate_gradients(curvature_times, -slope, covariances)
        point = _downhill(point, step, lambda tried: self._misfit(tried) + np.sum(penalties * tried**2) / 2)
        self.weights = point[:, :-1]
        self.intercepts = point[:, -1]
        # Adding the same to every class changes nothing, so one part in so many of each weight is never pinned down.
        unpinned = 1 / len(chances)
        in_blocks = np.diagonal(covariances, axis1=1, axis2=2)
        self.variances = ((1 - unpinned) * in_blocks + unpinned / penalties)[:, :-1]
        return float(-np.vdot(slope, step) / 2)

    def _by_weight(self, by_score: Floats) -> Floats:
        return self._row_weight * _times(self._design, by_score.T).T

    def _misfit(self, point: Floats) -> float:
        chances = softmax(_scores(point, self._design))[self._is_class]
        return -self._row_weight * float(np.log(np.maximum(chances, _SMALLEST_CHANCE)).sum())


def _conjugate_gradients(times: Callable[[Floats], Floats], wanted: Floats, inverse_blocks: Floats) -> Floats:
    """Roughly solve `times(found) = wanted`, preconditioned by a block for each class."""
    found = np.zeros_like(wanted)
    direction = np.zeros_like(wanted)
    residual = wanted
    previous_size = 1.0
    for _ in range(_CONJUGATE_STEPS):
        guided = np.einsum("cst,ct->cs", inverse_blocks, residual)
        size = float(np.vdot(residual, guided))
        if size < _SMALLEST_CHANCE:
            break
        direction = guided + size / previous_size * direction
        change = times(direction)
        length = size / np.vdot(direction, change)
        found = found + length * direction
        residual = residual - length * change
        previous_size = size
    return found


def _downhill(point: Floats, step: Floats, loss: Callable[[Floats], float]) -> Floats:
    """The step, halved until it does not overshoot."""
    before = loss(point)
    for _ in range(_MOST_HALVINGS):
        if loss(point + step) <= before:
            return point + step
        step = step / 2
    return point


# The design is kept in single precision, which halves the time of these three products.


def _scores(weights: Floats, design: Floats) -> Floats:
    return (weights.astype(design.dtype) @ design).astype(np.float64)


def _times(design: Floats, by_row: Floats) -> Floats:
    return (design @ by_row.astype(design.dtype)).astype(np.float64)


def _gram(design: Floats, row_weights: Floats) -> Floats:
    weighted = design * np.sqrt(row_weights).astype(design.dtype)
    gram: Floats = (weighted @ weighted.T).astype(np.float64)
    return gram

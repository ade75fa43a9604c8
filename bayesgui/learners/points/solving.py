"""From terms to weights in points, by the regression that suits the outcome."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.learners.points import evidence
from bayesgui.learners.points.likelihoods import MarkRegression, MultinomialRegression, OrdinalRegression
from bayesgui.learners.points.terms import LINE, Terms
from bayesgui.prepare.examples import Examples

POINTS_TO_DOUBLE_ODDS = 10
_LOG_ODDS_PER_POINT = math.log(2) / POINTS_TO_DOUBLE_ODDS
SHARED = -1
"""In place of an attribute, for the term that counts a row's missed pieces of work."""
_CALIBRATION_STEPS = 10
_CALIBRATION_PENALTY = 0.02
_LEAST_SLOPE = 0.1
"""Left-out scores of useless columns run against the marks, but a higher total must never mean a lower mark."""


@dataclass(frozen=True, eq=False)
class Design:
    matrix: Floats
    """Term by row."""
    kinds: Ints
    attributes: Ints
    """Whose each term is."""
    row_weight: float

    @staticmethod
    def of(terms: Mapping[int, Terms], examples: Examples) -> "Design":
        no_terms = np.empty((0, len(examples)), dtype=np.float32)
        matrix = np.concatenate([no_terms, *(own.at_rows for own in terms.values())])
        kinds = np.array([kind for own in terms.values() for kind in own.kinds], dtype=np.intp)
        attributes = np.array([at for at, own in terms.items() for _ in own.kinds], dtype=np.intp)
        if sum(own.is_missed_work.any() for own in terms.values()) > 1:
            # A class has few absences in any one piece, but together they show what missing work means.
            is_missed_work = np.concatenate([own.is_missed_work for own in terms.values()])
            matrix = np.vstack([matrix, matrix[is_missed_work].sum(axis=0)])
            kinds = np.append(kinds, LINE)
            attributes = np.append(attributes, SHARED)
        pupils = len(examples) if examples.groups is None else len(np.unique(examples.groups))
        return Design(matrix, kinds, attributes, pupils / len(examples))


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats
    """Total by term."""
    start: Floats
    cuts: Floats | None
    log_odds_per_point: float = _LOG_ODDS_PER_POINT


def totals_needed(examples: Examples) -> int:
    classes = np.count_nonzero(examples.class_counts())
    if classes <= 2 or examples.class_values is not None:
        return 1
    return int(classes)


def solve(design: Design, examples: Examples) -> Solution:
    _, classes = np.unique(examples.outcome, return_inverse=True)
    if examples.predicts_mark:
        assert examples.marks is not None
        return _in_marks(design, classes, examples.marks)
    if totals_needed(examples) == 1:
        return _with_one_total(design, classes)
    return _with_a_total_each(design, classes)


def _with_one_total(design: Design, classes: Ints) -> Solution:
    regression = OrdinalRegression(design.matrix, classes, design.row_weight)
    evidence.learn(regression, design.kinds, design.attributes)
    weights = regression.weights / _LOG_ODDS_PER_POINT
    cuts = regression.cuts / _LOG_ODDS_PER_POINT
    # Totals are counted from the first cut, so that of two classes a total of 0 is an even chance.
    origin = cuts[0] if len(cuts) else 0.0
    return Solution(weights, np.array([-origin]), cuts - origin)


def _with_a_total_each(design: Design, classes: Ints) -> Solution:
    regression = MultinomialRegression(design.matrix, classes, design.row_weight)
    evidence.learn(regression, design.kinds, design.attributes)
    return Solution(regression.weights / _LOG_ODDS_PER_POINT, regression.intercepts / _LOG_ODDS_PER_POINT, None)


def _in_marks(design: Design, classes: Ints, marks: Floats) -> Solution:
    """Points add up to the mark. How surely a total falls in each band is then learned from left-out totals."""
    mean = float(marks.mean())
    deviation = float(marks.std()) or 1.0
    regression = MarkRegression(design.matrix, (marks - mean) / deviation, design.row_weight)
    evidence.learn(regression, design.kinds, design.attributes)

    bands = OrdinalRegression(regression.left_out_scores()[None], classes, design.row_weight)
    for _ in range(_CALIBRATION_STEPS):
        bands.improve(np.array([_CALIBRATION_PENALTY]))
    log_odds_per_mark = max(float(bands.weights[0, 0]), _LEAST_SLOPE) / deviation
    cuts = mean + bands.cuts / log_odds_per_mark
    return Solution(regression.weights * deviation, np.array([mean]), cuts, log_odds_per_mark)

"""The terms that an attribute brings to the regression: a line, a few bends, or a term for each value."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints, look_up, ratio
from bayesgui.learners.points.stand_ins import StandIn, filled_numbers
from bayesgui.learners.points.table import PointsTable
from bayesgui.prepare.examples import Attribute, Examples

LINE, BEND, VALUE = range(3)
MOST_VALUES = 60
"""Of one category. Rarer values earn no points."""
_KNOT_SHARES = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


@dataclass(frozen=True, eq=False)
class Terms:
    """Each term is 0 on average over the training rows that have a value."""

    kinds: Ints
    at_places: Floats
    """Term by place, where a place is a category, a band or a knot."""
    at_rows: Floats
    """Term by row."""
    knots: Floats | None = None
    stand_in: StandIn | None = None

    def table(self, weights: Floats) -> PointsTable:
        """Given the terms' weights, as total by term."""
        return PointsTable((weights @ self.at_places).T, self.knots, self.stand_in)


def terms_of(examples: Examples, at: int, stand_in: StandIn | None, *, bends: bool) -> Terms | None:
    """None for an attribute with fewer than two values."""
    attribute = examples.attributes[at]
    if attribute.is_discrete:
        is_ordered = attribute.ordered or attribute.is_number
        return _for_values(examples.codes(at), len(attribute.values), is_ordered)
    knots = knots_of(examples, at)
    if len(knots) < 2:
        return None
    if not bends:
        knots = knots[[0, -1]]
    return _for_numbers(filled_numbers(examples, at, stand_in), knots, stand_in)


def most_terms(attribute: Attribute) -> int:
    if attribute.is_discrete:
        return min(len(attribute.values), MOST_VALUES) + 1
    return len(_KNOT_SHARES)


def knots_of(examples: Examples, at: int) -> Floats:
    """Numbers that occur, so that the table shows marks that a pupil can get."""
    ranks = examples.ranks[at]
    rows_up_to = np.cumsum(np.bincount(ranks[ranks != BLANK]))
    if not len(rows_up_to):
        return np.empty(0)
    wanted = np.maximum(np.multiply(_KNOT_SHARES, rows_up_to[-1]), 1)
    knots: Floats = examples.levels[at][np.unique(np.searchsorted(rows_up_to, wanted))]
    return knots


def _for_numbers(numbers: Floats, knots: Floats, stand_in: StandIn | None) -> Terms:
    is_known = ~np.isnan(numbers)
    known = np.clip(numbers[is_known], knots[0], knots[-1])
    deviation = float(known.std())
    at_rows = _shapes(known, knots, deviation)
    at_knots = _shapes(knots, knots, deviation)
    means = at_rows.mean(axis=1, keepdims=True)
    at_rows -= means
    at_knots -= means
    # A bend is kept clear of the line, so that each has a penalty of its own.
    along_line = at_rows[1:] @ at_rows[0] / len(known)
    at_rows[1:] -= along_line[:, None] * at_rows[0]
    at_knots[1:] -= along_line[:, None] * at_knots[0]

    with_blanks = np.zeros((len(at_rows), len(numbers)), dtype=np.float32)
    with_blanks[:, is_known] = at_rows
    kinds = np.where(np.arange(len(at_rows)) == 0, LINE, BEND)
    return Terms(kinds, at_knots, with_blanks, knots, stand_in)


def _shapes(numbers: Floats, knots: Floats, deviation: float) -> Floats:
    """The line, in standard deviations. Then the bends: each is a ramp from 0 at one knot to 1 at the next."""
    line: Floats = (numbers - knots[0]) / deviation
    if len(knots) == 2:
        return line[None]
    ramps = (numbers - knots[:-1, None]) / np.diff(knots)[:, None]
    return np.vstack([line, np.clip(ramps, 0, 1)])


def _for_values(codes: Ints, count: int, is_ordered: bool) -> Terms | None:
    rows = np.bincount(codes + 1, minlength=count + 1)[1:]
    commonest = np.argsort(-rows, kind="stable")[:MOST_VALUES]
    kept = np.sort(commonest[rows[commonest] > 0])
    if len(kept) < 2:
        return None
    shares = rows / rows.sum()
    at_places = (np.arange(count) == kept[:, None]) - shares[kept, None]
    at_places[:, rows == 0] = 0
    kinds = np.full(len(kept), VALUE)
    if is_ordered and len(kept) > 2:
        steps = np.arange(count) - shares @ np.arange(count)
        line = ratio(steps, np.sqrt(shares @ steps**2))
        at_places = np.vstack([line, at_places])
        kinds = np.append(LINE, np.full(len(kept), BEND))
    return Terms(kinds, at_places, look_up(at_places.T.astype(np.float32), codes, 0).T)

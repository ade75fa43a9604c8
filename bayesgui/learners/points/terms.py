"""The terms that an attribute brings to the regression: a line, a few bends, and a term for each value or absence."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, count_each, look_up, ratio
from bayesgui.learners.points.table import PointsTable
from bayesgui.prepare.examples import Attribute, Examples

LINE, BEND, VALUE = range(3)
MOST_VALUES = 60
LEAST_SHARE = 0.0025
"""Of the rows. A category's values that are rarer than this, or past the most, share their points."""
_KNOT_SHARES = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


@dataclass(frozen=True, eq=False)
class Terms:
    """Each term is 0 on average over the training rows that have a value, and 0 for those that have none."""

    kinds: Ints
    at_lines: Floats
    """Term by line of the points table."""
    at_rows: Floats
    """Term by row."""
    is_missed_work: Flags
    """For each term: it stands for the lack of a mark or grade."""
    knots: Floats | None = None

    def table(self, weights: Floats) -> PointsTable:
        """Given the terms' weights, as total by term."""
        return PointsTable((weights @ self.at_lines).T, self.knots)


def terms_of(examples: Examples, at: int, *, bends: bool) -> Terms | None:
    """None for an attribute with fewer than two values."""
    attribute = examples.attributes[at]
    if _is_long_scale(attribute):
        return _for_long_scale(attribute, examples.codes(at), bends)
    if attribute.is_discrete:
        return _for_values(attribute, examples.codes(at))
    knots = _only_ends_unless(bends, knots_of(examples, at))
    return _for_numbers(attribute, *_occurring_levels(examples, at), knots)


def most_terms(attribute: Attribute, *, bends: bool) -> int:
    if attribute.is_discrete and not _is_long_scale(attribute):
        return min(len(attribute.values), MOST_VALUES) + 1
    if bends:
        return len(_KNOT_SHARES) + len(attribute.absences)
    return 1 + len(attribute.absences)


def knots_of(examples: Examples, at: int) -> Floats:
    """Numbers that occur, so that the table shows marks that a pupil can get."""
    levels = examples.levels[at]
    rows = count_each(examples.ranks[at], len(levels))
    rows[examples.attributes[at].absences_among(levels) != BLANK] = 0
    return _knots_among(levels, rows)


def _knots_among(levels: Floats, rows: Ints) -> Floats:
    if not rows.any():
        return np.empty(0)
    wanted = np.maximum(np.multiply(_KNOT_SHARES, rows.sum()), 1)
    knots: Floats = levels[np.unique(np.searchsorted(rows.cumsum(), wanted))]
    return knots


def _only_ends_unless(bends: bool, knots: Floats) -> Floats:
    if bends:
        return knots
    return np.delete(knots, slice(1, -1))


def _occurring_levels(examples: Examples, at: int) -> tuple[Floats, Ints]:
    """With each row's rank among them. A sample of a long table has few of its levels."""
    ranks = examples.ranks[at]
    occurs = count_each(ranks, len(examples.levels[at])) > 0
    return examples.levels[at][occurs], look_up(occurs.cumsum() - 1, ranks, BLANK)


def _for_numbers(attribute: Attribute, levels: Floats, ranks: Ints, knots: Floats) -> Terms | None:
    if not len(knots) or len(knots) + len(attribute.absences) < 2:
        return None
    shares = count_each(ranks, len(levels)) / np.count_nonzero(ranks != BLANK)
    # The terms are worked out at the training levels and at the table's lines in one go.
    numbers = np.concatenate([levels, knots, [absence.counts_as for absence in attribute.absences]])
    shares = np.pad(shares, (0, len(numbers) - len(levels)))
    terms, kinds = _line_and_bends(np.clip(numbers, knots[0], knots[-1]), shares, knots)

    is_absence = np.arange(len(attribute.absences))[:, None] == attribute.absences_among(numbers)
    terms, kinds = _with_absences(terms, kinds, is_absence, shares)
    at_levels, at_lines = np.hsplit(terms, [len(levels)])
    return Terms(kinds, at_lines.copy(), _by_row(at_levels, ranks), kinds == VALUE, knots)


def _line_and_bends(numbers: Floats, shares: Floats, knots: Floats) -> tuple[Floats, Ints]:
    """The line is in standard deviations. Each bend is a ramp from 0 at one knot to 1 at the next."""
    if len(knots) < 2:
        return np.empty((0, len(numbers))), np.empty(0, dtype=np.intp)
    line = _standardised(numbers, shares)
    if len(knots) == 2:
        return line[None], np.array([LINE])
    ramps = (numbers - knots[:-1, None]) / np.diff(knots)[:, None]
    bends = _centred(np.clip(ramps, 0, 1), shares)
    # A bend is kept clear of the line, so that holding the bends down does not flatten the line.
    bends -= np.outer(bends @ (shares * line), line)
    return np.vstack([line, bends]), np.append(LINE, np.full(len(bends), BEND))


def _for_values(attribute: Attribute, codes: Ints) -> Terms | None:
    count = len(attribute.values)
    rows = count_each(codes, count)
    commonest = np.argsort(-rows, kind="stable")[:MOST_VALUES]
    kept = np.sort(commonest[rows[commonest] > LEAST_SHARE * rows.sum()])
    if not len(kept) or np.count_nonzero(rows) < 2:
        return None
    shares = rows / rows.sum()
    terms = _centred((kept[:, None] == np.arange(count)).astype(np.float64), shares)
    terms[:, rows == 0] = 0
    kinds = np.full(len(kept), VALUE)
    has_steps = bool(attribute.ordered or attribute.bands)
    is_missed_work = has_steps & (kept >= len(attribute.marked_values))
    if has_steps and len(kept) > 2:
        # Steps in order follow a line, from which each step's own term bends.
        terms = np.vstack([_standardised(_steps(attribute), shares), terms])
        kinds = np.append(LINE, np.where(kept < len(attribute.marked_values), BEND, VALUE))
        is_missed_work = np.append(False, is_missed_work)
    return Terms(kinds, terms, _by_row(terms, codes), is_missed_work)


def _is_long_scale(attribute: Attribute) -> bool:
    has_steps = bool(attribute.ordered or attribute.bands)
    return has_steps and len(attribute.marked_values) > len(_KNOT_SHARES)


def _for_long_scale(attribute: Attribute, codes: Ints, bends: bool) -> Terms | None:
    """Grades such as U to 9 bend at a few knots, as a number does."""
    steps = _steps(attribute)
    rows = count_each(codes, len(steps))
    marked = len(attribute.marked_values)
    knots = _only_ends_unless(bends, _knots_among(steps[:marked], rows[:marked]))
    if not len(knots) or len(knots) + len(attribute.absences) < 2:
        return None
    shares = rows / rows.sum()
    terms, kinds = _line_and_bends(np.clip(steps, knots[0], knots[-1]), shares, knots)
    terms, kinds = _with_absences(terms, kinds, np.eye(len(steps), dtype=bool)[marked:], shares)
    return Terms(kinds, terms, _by_row(terms, codes), kinds == VALUE)


def _with_absences(terms: Floats, kinds: Ints, is_absence: Flags, shares: Floats) -> tuple[Floats, Ints]:
    """Each absence gets a term of its own."""
    own_terms = _centred(is_absence.astype(np.float64), shares)
    return np.vstack([terms, own_terms]), np.append(kinds, np.full(len(own_terms), VALUE))


def _steps(attribute: Attribute) -> Floats:
    if attribute.bands is None:
        return attribute.places
    absences = attribute.bands.codes(np.array([absence.counts_as for absence in attribute.absences]))
    return np.append(np.arange(len(attribute.bands.names), dtype=np.float64), absences)


def _centred(terms: Floats, shares: Floats) -> Floats:
    return terms - (terms @ shares)[:, None]


def _standardised(numbers: Floats, shares: Floats) -> Floats:
    centred = numbers - numbers @ shares
    return ratio(centred, np.sqrt(np.square(centred) @ shares))


def _by_row(terms: Floats, codes: Ints) -> Floats:
    return look_up(terms.T.astype(np.float32), codes, 0).T

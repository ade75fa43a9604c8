"""The best question about each attribute at each node, and the choice among them.

Information is reckoned in bits over all of a node's rows. With f(n) = n log n, the entropy of N rows in parts of
sizes n comes to f(N) − Σ f(n). That needs no division, so every part of every node can be done in one call.
"""

from typing import NamedTuple

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.bins import BinnedExamples, QuestionKind
from bayesgui.learners.c45.fractional_rows import FractionalRows
from bayesgui.learners.c45.histogram import Histogram, HistogramCounter, NonzeroCounts
from bayesgui.learners.c45.nodes import NO_QUESTION
from bayesgui.learners.c45.rules import EQUAL, Rules
from bayesgui.learners.c45.segments import Segments
from bayesgui.stats.entropy import n_log_n

_CELLS_AT_ONCE = 1_000_000

# C4.5's own constants.
_SHARE_ASKED_OF_A_SIDE = 0.1
_MOST_ROWS_ASKED_OF_A_SIDE = 25
_NEARLY_AVERAGE_GAIN = 1e-3
_VALUES_PER_ROW_OF_AN_ID = 0.3


class Candidates(NamedTuple):
    """Each is node by attribute, in bits per row. The gain is NaN where the attribute offers no question."""

    gain: Floats
    split_information: Floats
    threshold: Floats
    """Midway between the values on either side. For two groups, the values are `majority_shares`."""

    @staticmethod
    def none(*shape: int) -> "Candidates":
        return Candidates(*np.full((3, *shape), np.nan))

    @property
    def gain_ratio(self) -> Floats:
        return np.where(np.isnan(self.gain), np.nan, ratio(self.gain, self.split_information))


def candidates(examples: BinnedExamples, rows: FractionalRows, counts: Floats, rules: Rules) -> Candidates:
    """`counts` is node by class, and every node has rows."""
    node_count = len(counts)
    node_weights = counts.sum(axis=1)
    counter = HistogramCounter(examples, rows, node_count)
    by_column = Candidates.none(node_count, len(examples.kinds))
    columns_at_once = max(1, _CELLS_AT_ONCE // (len(rows) * examples.class_count))
    for block in examples.blocks(columns_at_once):
        tick()
        histogram = counter.histogram(block)
        weights = node_weights.repeat(len(block))
        if block.kind == QuestionKind.EACH_VALUE:
            found = _branch_for_each_value(histogram, weights, rules.min_rows)
        elif block.kind == QuestionKind.GROUPS:
            majority_classes = counts.argmax(axis=1).repeat(len(block))
            found = _best_two_groups(histogram, weights, majority_classes, rules.min_rows)
        else:
            found = _best_cut(histogram, weights, rules.min_rows, rules.least_gap)
        for whole, part in zip(by_column, found, strict=True):
            whole[:, block.start : block.stop] = part.reshape(node_count, len(block))
    return Candidates(*(field.take(examples.column_of_attribute, axis=1) for field in by_column))


def choose(found: Candidates, node_weights: Floats, examples: BinnedExamples, rules: Rules) -> Ints:
    """The attribute that each node asks about, or NO_QUESTION. Of equals, the first wins."""
    is_offered = found.gain * node_weights[:, None] >= rules.least_bits
    gain = np.where(is_offered, found.gain, 0)
    if rules.criterion == "gain":
        merit = gain
    else:
        # The ratio alone would favour a question that splits off very few rows, so the gain must be average or better.
        is_averaged = is_offered & _counts_in_average(examples)
        average_gain = ratio(gain.sum(axis=1, where=is_averaged), is_averaged.sum(axis=1), np.inf)
        gains_enough = gain >= average_gain[:, None] - _NEARLY_AVERAGE_GAIN
        merit = np.where(is_offered & gains_enough, found.gain_ratio, 0)
    best_merit = merit.max(axis=1)
    is_best = merit >= best_merit[:, None] - EQUAL
    return np.where(best_merit > EQUAL, is_best.argmax(axis=1), NO_QUESTION)


def majority_shares(majority_weights: Floats, weights: Floats) -> Floats:
    """The share of each category's rows that have the node's commonest class; NaN for a category without rows."""
    return ratio(majority_weights, weights, np.nan)


def _counts_in_average(examples: BinnedExamples) -> Flags:
    """Columns that are nearly IDs gain a lot by chance, and would put the average out of the others' reach."""
    has_many_values = examples.value_counts >= _VALUES_PER_ROW_OF_AN_ID * len(examples) - EQUAL
    is_nearly_id: Flags = has_many_values & (examples.kinds == QuestionKind.EACH_VALUE)
    if is_nearly_id.all():
        return is_nearly_id
    return ~is_nearly_id


def _branch_for_each_value(histogram: Histogram, weights: Floats, min_rows: int) -> Candidates:
    """Here and below, `weights` and the answers have an entry for each segment: one node and one column."""
    segments = histogram.segments
    branch_weights = histogram.counts.sum(axis=0)
    answered = segments.sums(branch_weights)
    branch_terms = segments.sums(n_log_n(branch_weights))

    cells = NonzeroCounts.of(histogram)
    segment_of_class = segments.of_entry[cells.entry[cells.segments.starts]]
    class_terms = np.bincount(segment_of_class, n_log_n(cells.segments.sums(cells.weight)), len(segments))
    cell_terms = np.bincount(segment_of_class, cells.segments.sums(n_log_n(cells.weight)), len(segments))

    entropy_before = n_log_n(answered) - class_terms
    entropy_after = branch_terms - cell_terms
    information_gain = entropy_before - entropy_after
    information_gain[information_gain <= EQUAL] = 0

    large_branches = np.bincount(segments.of_entry, branch_weights >= min_rows - EQUAL)
    return Candidates(
        gain=np.where(large_branches >= 2, information_gain / weights, np.nan),
        split_information=_split_information(weights, answered, branch_terms),
        threshold=np.full(len(segments), np.nan),
    )


def _best_two_groups(histogram: Histogram, weights: Floats, majority_classes: Ints, min_rows: int) -> Candidates:
    """With two classes, the best two groups are a cut in the order of these shares (Breiman and others, 1984)."""
    segments = histogram.segments
    entries = np.arange(len(histogram.values))
    majority_weights = histogram.counts[segments.repeat(majority_classes), entries]
    shares = majority_shares(majority_weights, histogram.counts.sum(axis=0))
    # Shares lie from 0 to 1, so one sort keeps each segment together, with its blanks first.
    order = np.argsort(2 * segments.of_entry + np.fmax(shares, -0.5))

    categories = np.bincount(segments.of_entry, ~np.isnan(shares))
    ways_to_group_in_bits = _log2_of_groupings(np.maximum(categories, 2))
    return _best_cut(histogram.reordered(order, shares), weights, min_rows, EQUAL, ways_to_group_in_bits)


def _best_cut(
    histogram: Histogram, weights: Floats, min_rows: int, least_gap: float, choice_bits: Floats | None = None
) -> Candidates:
    """A question pays for the choice that it had: `choice_bits`, or else log2 of the cuts that were allowed."""
    below, above, answered = histogram.segments.either_side(histogram.counts.sum(axis=0))
    is_allowed = _leaves_enough(histogram, np.minimum(below, above), answered, min_rows)
    is_allowed[:-1] &= histogram.values[:-1] + least_gap < histogram.values[1:]
    cuts = is_allowed.nonzero()[0]

    # From here on, only the segments that have a cut.
    of_every_segment = Segments.of_starts(cuts.searchsorted(histogram.segments.starts), len(cuts))
    has_cuts = of_every_segment.sizes.nonzero()[0]
    segments = Segments(of_every_segment.starts[has_cuts], of_every_segment.sizes[has_cuts])
    weight = weights[has_cuts]
    answered = answered[has_cuts]

    branch_terms = n_log_n(below.take(cuts))
    branch_terms += n_log_n(above.take(cuts))
    # This is the entropy after the cut plus a constant of the segment, so the lowest has the most gain.
    impurity = branch_terms - _change_in_class_terms(histogram).take(cuts)
    as_good_as_any = segments.minima(impurity) + EQUAL * weight
    best = segments.first_where(impurity <= segments.repeat(as_good_as_any))

    information_gain = n_log_n(answered) - impurity[best]
    if choice_bits is None:
        information_gain -= np.log2(segments.sizes)
    else:
        information_gain -= choice_bits[has_cuts]
    gain = information_gain / weight

    found = Candidates.none(len(weights))
    found.gain[has_cuts] = np.where(gain > EQUAL, gain, np.nan)
    found.split_information[has_cuts] = _split_information(weight, answered, branch_terms[best])
    found.threshold[has_cuts] = _midway(histogram.values[cuts[best]], histogram.values[cuts[best] + 1])
    return found


def _split_information(weights: Floats, answered: Floats, branch_terms: Floats) -> Floats:
    """The entropy of the branches' sizes, per row. Blanks count as one more branch."""
    bits = n_log_n(weights) - branch_terms - n_log_n(weights - answered)
    return bits / weights


def _change_in_class_terms(histogram: Histogram) -> Floats:
    """For a cut after each entry: n log n summed over the classes on both sides, less that sum with no cut.

    Moving the cut past an entry changes only the terms of the classes that it has, so many classes cost no more
    than few. Each class's changes add up to nothing over a segment, so one running sum serves all the segments.
    """
    cells = NonzeroCounts.of(histogram)
    below, above, _ = cells.segments.either_side(cells.weight)
    terms = n_log_n(below)
    terms += n_log_n(above)

    changes = np.empty_like(terms)
    np.subtract(terms[1:], terms[:-1], out=changes[1:])
    # A cut before a class's first entry parts it no more than a cut after its last.
    changes[cells.segments.starts] = terms.take(cells.segments.starts) - terms.take(cells.segments.lasts)
    return np.bincount(cells.entry, changes, len(histogram.values)).cumsum(dtype=float)


def _leaves_enough(histogram: Histogram, lighter_side: Floats, answered: Floats, min_rows: int) -> Flags:
    """Whether a cut after each entry leaves enough rows on both sides."""
    class_count = len(histogram.counts)
    least_rows = np.minimum(_SHARE_ASKED_OF_A_SIDE * answered / class_count, _MOST_ROWS_ASKED_OF_A_SIDE)
    least_rows = np.maximum(least_rows, min_rows)
    is_enough: Flags = lighter_side >= histogram.segments.repeat(least_rows - EQUAL)
    return is_enough


def _log2_of_groupings(categories: Ints) -> Floats:
    """Of the 2 ** (n − 1) − 1 ways to part n categories in two, written so that it cannot overflow."""
    exponent = categories - 1.0
    bits: Floats = np.log2(1 - 0.5**exponent) + exponent
    return bits


def _midway(low: Floats, high: Floats) -> Floats:
    """Between two neighbouring floats the middle rounds to the higher, which would then fall on the wrong side."""
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)

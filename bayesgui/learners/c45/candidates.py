"""The best question about each attribute at each node, and the choice among them."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.pieces import Pieces
from bayesgui.learners.c45.rules import EQUAL, Rules
from bayesgui.learners.c45.slots import Kind, Slots
from bayesgui.learners.c45.tally import ClassCounts, Tallier, Tally, sizes_from
from bayesgui.stats.entropy import n_log_n

_CELLS_AT_ONCE = 400_000
_MOST_ROWS_ASKED_OF_A_SIDE = 25


class Candidates(NamedTuple):
    """Each is node by attribute, in bits per row. The gain is NaN where the attribute offers no question."""

    gain: Floats
    split_information: Floats
    threshold: Floats
    """Midway between the values on either side. For two groups, the values are `leanings`."""

    @property
    def gain_ratio(self) -> Floats:
        return np.where(np.isnan(self.gain), np.nan, ratio(self.gain, self.split_information))


def candidates(slots: Slots, pieces: Pieces, counts: Floats, rules: Rules) -> Candidates:
    """`counts` is node by class, and every node has pieces."""
    found = np.full((3, len(counts), len(slots.kinds)), np.nan)
    counter, node_weights = Tallier(slots, pieces, len(counts)), counts.sum(axis=1)
    for block in slots.blocks(max(1, _CELLS_AT_ONCE // (len(pieces.row) * slots.class_count))):
        tick()
        lanes = block.stop - block.start
        tally, weights = counter.tally(block), node_weights.repeat(lanes)
        if block.kind == Kind.EACH_VALUE:
            scores = _branch_for_each_value(tally, weights, rules)
        elif block.kind == Kind.GROUPS:
            tally = _by_leaning(tally, counts.argmax(axis=1).repeat(lanes))
            scores = _best_cut(tally, weights, replace(rules, least_gap=EQUAL), grouped=True)
        else:
            scores = _best_cut(tally, weights, rules, grouped=False)
        found[:, :, block.start : block.stop] = scores.reshape(3, len(counts), lanes)
    return Candidates(*found.take(slots.lane_of_attribute, axis=2))


def choose(found: Candidates, weights: Floats, slots: Slots, rules: Rules) -> Ints:
    """The attribute that each node asks about, or -1."""
    offered = found.gain * weights[:, None] >= rules.least_bits
    gain = np.where(offered, found.gain, 0)
    if rules.criterion == "gain":
        merit = gain
    else:
        counted = offered & _counts_in_average(slots)
        average = ratio((gain * counted).sum(axis=1), counted.sum(axis=1), np.inf)
        merit = np.where(offered & (gain >= average[:, None] - 1e-3), found.gain_ratio, 0)
    best = merit.max(axis=1, initial=0)
    return np.where(best > EQUAL, (merit < best[:, None] - EQUAL).cumprod(axis=1).sum(axis=1), -1)


def leanings(commonest: Floats, weights: Floats) -> Floats:
    """The share of each category's rows that have the node's commonest class. Categories are grouped by it."""
    return ratio(commonest, weights, np.nan)


def _counts_in_average(slots: Slots) -> Flags:
    """Columns that are nearly IDs gain a lot by chance, and would put the average out of the others' reach."""
    many_valued: Flags = (slots.kinds == Kind.EACH_VALUE) & (slots.sizes >= 0.3 * len(slots.outcome) - EQUAL)
    return many_valued if many_valued.all() else ~many_valued


def _branch_for_each_value(tally: Tally, weights: Floats, rules: Rules) -> Floats:
    cells, run, loads = ClassCounts.of(tally), tally.run, tally.counts.sum(axis=0)
    known, spread = np.bincount(run, loads).astype(float), np.bincount(run, n_log_n(loads))
    mixing = np.add.reduceat(n_log_n(cells.weight), cells.starts) - n_log_n(np.add.reduceat(cells.weight, cells.starts))
    saved = n_log_n(known) - spread + np.bincount(run[cells.entry[cells.starts]], mixing, len(weights))
    allowed = np.bincount(run, loads >= rules.min_rows - EQUAL) >= 2
    split_bits = n_log_n(weights) - spread - n_log_n(weights - known)
    gain = np.where(allowed, np.where(saved > EQUAL, saved, 0) / weights, np.nan)
    return np.array([gain, split_bits / weights, np.full(len(weights), np.nan)])


def _by_leaning(tally: Tally, commonest: Ints) -> Tally:
    """With two classes, the best two groups are a cut in this order (Breiman and others, 1984)."""
    run = tally.run
    leaning = leanings(tally.counts[commonest[run], np.arange(len(run))], tally.counts.sum(axis=0))
    order = np.argsort(2 * run + np.fmax(leaning, -0.5))
    return Tally(tally.counts.take(order, axis=1), leaning[order], tally.starts, tally.sizes)


def _best_cut(tally: Tally, weights: Floats, rules: Rules, *, grouped: bool) -> Floats:
    below, above, known = _either_side(tally.counts.sum(axis=0), tally.starts, tally.sizes)
    tried = _allowed_cuts(tally, np.minimum(below, above), known, rules).nonzero()[0]
    firsts = tried.searchsorted(tally.starts)
    sizes = sizes_from(firsts, len(tried))
    runs = sizes.nonzero()[0]
    firsts, sizes, weight, known = firsts[runs], sizes[runs], weights[runs], known[runs]

    spread = n_log_n(below.take(tried)) + n_log_n(above.take(tried))
    lost = spread - _kept_together(ClassCounts.of(tally), len(below)).take(tried)
    as_good = (lost <= (np.minimum.reduceat(lost, firsts) + EQUAL * weight).repeat(sizes)).nonzero()[0]
    best = as_good[as_good.searchsorted(firsts)]

    if grouped:
        price = _bits_to_name_groups(np.add.reduceat(~np.isnan(tally.values), tally.starts, dtype=np.intp)[runs])
    else:
        price = np.log2(sizes)
    gain = (n_log_n(known) - lost[best] - price) / weight
    scores = np.full((3, len(weights)), np.nan)
    scores[0, runs] = np.where(gain > EQUAL, gain, np.nan)
    scores[1, runs] = (n_log_n(weight) - spread[best] - n_log_n(weight - known)) / weight
    scores[2, runs] = _midway(tally.values[tried[best]], tally.values[tried[best] + 1])
    return scores


def _either_side(weights: Floats, starts: Ints, sizes: Ints) -> tuple[Floats, Floats, Floats]:
    """Within each stretch: the weight up to and including each place, the weight after it, and the total."""
    below = weights.cumsum()
    at_end = below.take(starts + sizes - 1)
    totals = at_end.copy()
    totals[1:] -= at_end[:-1]
    above = at_end.repeat(sizes)
    above -= below
    return totals.repeat(sizes) - above, above, totals


def _kept_together(cells: ClassCounts, entries: int) -> Floats:
    """For a cut after each entry: n log n summed over the classes on both sides, less that sum with no cut.

    Moving the cut past an entry changes only the terms of the classes that it has, so many classes cost no more
    than few. Each class's changes add up to nothing over a run, so one running sum serves all the runs.
    """
    below, above, _ = _either_side(cells.weight, cells.starts, cells.sizes)
    terms = n_log_n(below)
    terms += n_log_n(above)
    changes = np.empty_like(terms)
    np.subtract(terms[1:], terms[:-1], out=changes[1:])
    changes[cells.starts] = terms.take(cells.starts) - terms.take(cells.starts + cells.sizes - 1)
    return np.bincount(cells.entry, changes, entries).cumsum(dtype=float)


def _allowed_cuts(tally: Tally, lighter_side: Floats, known: Floats, rules: Rules) -> Flags:
    """The entries after which a cut leaves enough on each side."""
    tenth = 0.1 * known / len(tally.counts)
    least = np.maximum(np.minimum(tenth, _MOST_ROWS_ASKED_OF_A_SIDE), rules.min_rows) - EQUAL
    allowed: Flags = lighter_side >= least.repeat(tally.sizes)
    allowed[:-1] &= tally.values[:-1] + rules.least_gap < tally.values[1:]
    return allowed


def _bits_to_name_groups(categories: Ints) -> Floats:
    """log2 of the ways to part them in two. As with a cut, a question pays for the choice that it had."""
    result: Floats = np.log2(1 - 0.5 ** (categories - 1.0)) + (categories - 1.0)
    return result


def _midway(low: Floats, high: Floats) -> Floats:
    middle = low / 2 + high / 2
    return np.where(middle < high, middle, low)

"""C4.5's own pruning, by pessimistic estimates of the errors."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.bins import BinnedExamples
from bayesgui.learners.c45.fractional_rows import DROPPED, FractionalRows, descend, walk
from bayesgui.learners.c45.nodes import ROOT, Nodes
from bayesgui.learners.c45.rules import EQUAL
from bayesgui.learners.c45.segments import Segments

_LENIENCY = 0.1 + EQUAL
"""The smaller tree wins even when it is this many errors worse."""
_NO_FEWER_ERRORS = 1e-3
_LEAST_WEIGHT = 1e-12
_CONTINUITY_CORRECTION = 0.5


def collapse(nodes: Nodes) -> None:
    """Make a leaf of every subtree that gets no more training rows right than a leaf would."""
    as_leaf = _errors(nodes.counts)
    as_grown = as_leaf.copy()
    for depth in reversed(nodes.depths(ROOT)[:-1]):
        asking = nodes.asking(depth)
        as_grown[asking] = nodes.sum_of_children(as_grown, asking)
    nodes.make_leaves(as_grown >= as_leaf - _NO_FEWER_ERRORS)


def estimated_errors(weight: Floats, errors: Floats, confidence: float) -> Floats:
    """The upper confidence limit on the errors of leaves: exact for no errors, and Wilson's from one error up."""
    weight = np.maximum(weight, _LEAST_WEIGHT)
    with_no_errors = weight * (1 - confidence ** (1 / weight))

    z = NormalDist().inv_cdf(1 - confidence)
    seen = np.minimum(np.maximum(errors, 1) + _CONTINUITY_CORRECTION, weight)
    variance = seen * (1 - seen / weight)
    margin = z * np.sqrt(variance + z * z / 4)
    wilson = (seen + z * z / 2 + margin) / (1 + z * z / weight)
    with_one_or_more = np.maximum(wilson, 1)

    # Fractional rows can make part of an error.
    with_part_of_one = with_no_errors + errors * (with_one_or_more - with_no_errors)
    return np.where(errors < 1, with_part_of_one, with_one_or_more)


def could_last(counts: Floats, confidence: float, min_rows: int) -> Flags:
    """False where even the best imaginable split, with no errors and one tiny branch, would be pruned."""
    weight = counts.sum(axis=1)
    no_errors = np.zeros(len(counts))
    weights = np.array([weight, weight - min_rows, np.full(len(counts), min_rows)])
    errors = np.array([_errors(counts), no_errors, no_errors])
    as_leaf, large_branch, tiny_branch = estimated_errors(weights, errors, confidence)
    is_worth_trying: Flags = as_leaf > large_branch + tiny_branch + _LENIENCY
    return is_worth_trying


def _errors(counts: Floats) -> Floats:
    """Of each node as a leaf."""
    errors: Floats = counts.sum(axis=1) - counts.max(axis=1)
    return errors


@dataclass(frozen=True, eq=False)
class _Visit:
    nodes: Ints
    rows: FractionalRows
    is_pruned_below: bool = False


class Pruner:
    """Prunes the nodes in place, bottom up."""

    def __init__(self, nodes: Nodes, examples: BinnedExamples, confidence: float, *, raising: bool) -> None:
        self._nodes = nodes
        self._examples = examples
        self._confidence = confidence
        self._raising = raising
        self._estimates = np.zeros(len(nodes))

    def prune(self, roots: Ints, rows: FractionalRows) -> None:
        """Count the rows afresh under these roots, and prune there."""
        waiting = [_Visit(roots, rows)]
        while waiting:
            tick()
            visit = waiting.pop()
            if visit.is_pruned_below:
                self._prune_level(visit.nodes, visit.rows)
            elif visit.rows.are_many and len(visit.nodes) > 1:
                waiting += [_Visit(half, self._move(visit.rows, half, half)) for half in np.array_split(visit.nodes, 2)]
            else:
                waiting += self._recount(visit)

    def _recount(self, visit: _Visit) -> list[_Visit]:
        """Returns the visits that remain: to the children, and before them in the list, back to these nodes."""
        nodes = self._nodes
        nodes.counts[visit.nodes] = 0
        visit.rows.add_to(nodes.counts, self._examples)
        self._estimates[visit.nodes] = self._as_leaves(nodes.counts[visit.nodes])
        asking = nodes.asking(visit.nodes)
        if not len(asking):
            return []
        below = descend(nodes, self._examples, visit.rows)
        return [_Visit(asking, visit.rows, is_pruned_below=True), _Visit(nodes.children(asking), below)]

    def _prune_level(self, asking: Ints, rows: FractionalRows) -> None:
        """Each question stays, becomes a leaf, or gives its place to its heaviest branch (subtree raising)."""
        nodes = self._nodes
        heaviest = self._heaviest_children(asking)
        as_leaf = self._estimates[asking]
        as_it_stands = nodes.sum_of_children(self._estimates, asking)
        as_raised = self._if_raised(asking, heaviest, rows)

        to_leaf = as_leaf <= np.minimum(as_it_stands, as_raised) + _LENIENCY
        nodes.make_leaves(asking[to_leaf])
        self._estimates[asking] = np.where(to_leaf, as_leaf, as_it_stands)

        to_raise = ~to_leaf & (as_raised <= as_it_stands + _LENIENCY)
        if to_raise.any():
            raised = asking[to_raise]
            nodes.take_over(raised, heaviest[to_raise])
            self.prune(raised, self._move(rows, raised, raised))

    def _heaviest_children(self, asking: Ints) -> Ints:
        """The last, on ties."""
        children = self._nodes.children(asking)
        siblings = Segments.of_sizes(self._nodes.child_count[asking])
        weights = self._nodes.counts[children].sum(axis=1)
        is_heaviest = weights >= siblings.repeat(siblings.maxima(weights)) - EQUAL
        return siblings.maxima(np.where(is_heaviest, children, 0))

    def _if_raised(self, asking: Ints, heaviest: Ints, rows: FractionalRows) -> Floats:
        """The estimated errors of each heaviest branch, were it to get all its parent's rows."""
        if not self._raising:
            return np.full(len(asking), np.inf)
        estimates = self._estimates[asking]  # A branch that is a leaf would be the parent as a leaf.
        is_subtree = self._nodes.child_count[heaviest] > 0
        if is_subtree.any():
            roots = heaviest[is_subtree]
            estimates[is_subtree] = self._subtree_errors(roots, self._move(rows, asking[is_subtree], roots))
        return estimates

    def _subtree_errors(self, roots: Ints, rows: FractionalRows) -> Floats:
        nodes = self._nodes
        counts = np.zeros(nodes.counts.shape)
        for arrivals in walk(nodes, self._examples, rows):
            arrivals.add_to(counts, self._examples)

        depths = nodes.depths(roots)
        subtrees = [np.arange(len(roots))]
        for depth in depths[:-1]:
            subtrees.append(subtrees[-1].repeat(nodes.child_count[depth]))
        descendants = np.concatenate(depths)
        subtree_of_descendant = np.concatenate(subtrees)

        is_leaf = nodes.child_count[descendants] == 0
        leaf_errors = self._as_leaves(counts[descendants[is_leaf]])
        return np.bincount(subtree_of_descendant[is_leaf], leaf_errors).astype(float)

    def _as_leaves(self, counts: Floats) -> Floats:
        return estimated_errors(counts.sum(axis=1), _errors(counts), self._confidence)

    def _move(self, rows: FractionalRows, sources: Ints, targets: Ints) -> FractionalRows:
        destinations = np.full(len(self._nodes), DROPPED)
        destinations[sources] = targets
        return rows.moved(destinations)

"""C4.5's own pruning, by pessimistic estimates of the errors."""

from statistics import NormalDist

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.pieces import Pieces, descend, walk
from bayesgui.learners.c45.rules import EQUAL
from bayesgui.learners.c45.slots import Slots

_LENIENCY = 0.1 + EQUAL
"""The smaller tree wins even when it is this many errors worse."""


def collapse(nodes: Nodes) -> None:
    """Make a leaf of every subtree that gets no more training rows right than a leaf would."""
    as_leaf = nodes.counts.sum(axis=1) - nodes.counts.max(axis=1)
    as_grown = as_leaf.copy()
    for depth in reversed(nodes.depths(np.array([0]))[:-1]):
        asking = nodes.asking(depth)
        as_grown[asking] = nodes.sum_of_children(as_grown, asking)
    nodes.make_leaves(as_grown >= as_leaf - 1e-3)


def estimated_errors(weight: Floats, errors: Floats, confidence: float) -> Floats:
    """The upper confidence limit on the errors of leaves."""
    weight = np.maximum(weight, 1e-12)
    z = NormalDist().inv_cdf(1 - confidence)
    seen = np.minimum(np.maximum(errors, 1) + 0.5, weight)
    wilson = (seen + z * z / 2 + z * np.sqrt(seen * (1 - seen / weight) + z * z / 4)) / (1 + z * z / weight)
    at_least_one = np.maximum(wilson, 1)
    with_none = weight * (1 - confidence ** (1 / weight))
    return np.where(errors < 1, with_none + errors * (at_least_one - with_none), at_least_one)


def could_last(counts: Floats, confidence: float, min_rows: int) -> Flags:
    """False where even the best imaginable split, with no errors and one tiny branch, would be pruned."""
    weight = counts.sum(axis=1)
    weights = np.array([weight, weight - min_rows, np.full(len(weight), min_rows)])
    errors = (weight - counts.max(axis=1)) * np.array([[1], [0], [0]])
    as_leaf, large, tiny = estimated_errors(weights, errors, confidence)
    result: Flags = as_leaf > large + tiny + _LENIENCY
    return result


class Pruner:
    """Prunes the nodes in place, bottom up."""

    def __init__(self, nodes: Nodes, slots: Slots, confidence: float, *, raising: bool) -> None:
        self._nodes, self._slots, self._confidence, self._raising = nodes, slots, confidence, raising
        self._estimates = np.zeros(len(nodes))

    def prune(self, roots: Ints, pieces: Pieces) -> None:
        """Count the pieces afresh under these roots, and prune there."""
        nodes, waiting = self._nodes, [(roots, pieces, False)]
        while waiting:
            tick()
            batch, pieces, is_pruned_below = waiting.pop()
            if is_pruned_below:
                self._prune_depth(batch, pieces)
            elif pieces.are_many and len(batch) > 1:
                waiting += [(half, self._move(pieces, half, half), False) for half in np.array_split(batch, 2)]
            else:
                nodes.counts[batch] = 0
                pieces.add_to(nodes.counts, self._slots)
                self._estimates[batch] = self._as_leaves(nodes.counts[batch])
                if len(asking := nodes.asking(batch)):
                    below = descend(nodes, self._slots, pieces)
                    waiting += [(asking, pieces, True), (nodes.children(asking), below, False)]

    def _prune_depth(self, asking: Ints, pieces: Pieces) -> None:
        nodes = self._nodes
        as_leaf, as_it_stands = self._estimates[asking], nodes.sum_of_children(self._estimates, asking)
        heaviest = self._heaviest_children(asking)
        as_branch = as_leaf.copy() if self._raising else np.full(len(asking), np.inf)
        if self._raising and (deep := nodes.child_count[heaviest] > 0).any():
            as_branch[deep] = self._given_all(heaviest[deep], self._move(pieces, asking[deep], heaviest[deep]))
        to_leaf = as_leaf <= np.minimum(as_it_stands, as_branch) + _LENIENCY
        nodes.make_leaves(asking[to_leaf])
        self._estimates[asking] = np.where(to_leaf, as_leaf, as_it_stands)
        if (to_raise := ~to_leaf & (as_branch <= as_it_stands + _LENIENCY)).any():
            raised = asking[to_raise]
            nodes.take_over(raised, heaviest[to_raise])
            self.prune(raised, self._move(pieces, raised, raised))

    def _heaviest_children(self, asking: Ints) -> Ints:
        """The last, on ties."""
        children, sizes = self._nodes.children(asking), self._nodes.child_count[asking]
        weights, firsts = self._nodes.counts[children].sum(axis=1), sizes.cumsum() - sizes
        is_heaviest = weights >= np.maximum.reduceat(weights, firsts).repeat(sizes) - EQUAL
        return np.maximum.reduceat(children * is_heaviest, firsts)

    def _given_all(self, roots: Ints, pieces: Pieces) -> Floats:
        """The estimated errors of each subtree, were it to get these pieces."""
        nodes = self._nodes
        counts = np.zeros(nodes.counts.shape)
        for arrivals in walk(nodes, self._slots, pieces):
            arrivals.add_to(counts, self._slots)
        depths, owners = nodes.depths(roots), [np.arange(len(roots))]
        for depth in depths[:-1]:
            owners.append(owners[-1].repeat(nodes.child_count[depth]))
        below = np.concatenate(depths)
        is_leaf = nodes.child_count[below] == 0
        return np.bincount(np.concatenate(owners)[is_leaf], self._as_leaves(counts[below[is_leaf]])).astype(float)

    def _as_leaves(self, counts: Floats) -> Floats:
        weight = counts.sum(axis=1)
        return estimated_errors(weight, weight - counts.max(axis=1), self._confidence)

    def _move(self, pieces: Pieces, sources: Ints, targets: Ints) -> Pieces:
        destinations = np.full(len(self._nodes), -1)
        destinations[sources] = targets
        return pieces.moved(destinations)

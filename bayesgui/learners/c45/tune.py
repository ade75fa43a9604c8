"""Choosing a tree's size and smoothing by cross-validation within its training rows.

The trial trees and the real one grow together, as one forest. Size is set by a price: the bits of information that
a leaf must save to be kept (cost-complexity pruning).
"""

from itertools import pairwise

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.pieces import Pieces, joined, walk
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.slots import Slots
from bayesgui.learners.c45.smooth import smoothed_by_depth, smoothed_chances
from bayesgui.stats.entropy import total_entropy
from bayesgui.stats.folds import stratified_folds

PRICES = np.append(0, 2 ** np.arange(1, 10, 0.5))
SMOOTHINGS = 2.0 ** np.arange(-1, 7)
_FOLDS = 5
_ENOUGH_HELD_OUT = 2000
_LEAST_MOVEMENT = 0.1
"""For each leaf added: the squared change in the chances, summed over the training rows."""
_WORTH_DOUBLING = 0.002
"""A tree with twice the leaves is harder to read, so its Brier score must be better by this share."""


def tuned(slots: Slots, groups: Ints | None, rules: Rules, prices: Floats, smoothings: Floats) -> tuple[Nodes, float]:
    """The tree and the smoothing with the best held-out Brier score."""
    training, held_out = _trials(slots.outcome, groups)
    nodes = grow(slots, training, rules, lambda counts: total_entropy(counts) > rules.least_bits)
    roots = np.arange(training.node.max(initial=0) + 1)
    tested = np.zeros(nodes.counts.shape)
    for arrivals in walk(nodes, slots, held_out, nodes.counts.sum(axis=1)):
        arrivals.add_to(tested, slots)
    asks, is_leaf = _pruned(nodes, roots, total_entropy(nodes.counts)[:, None] + prices)
    errors = np.zeros((len(nodes), len(smoothings)))
    for depth, chances in smoothed_by_depth(nodes, roots[1:], smoothings):
        errors[depth] = _squared_errors(chances, tested[depth])
    smoothing, price = _best(errors.T @ is_leaf, is_leaf.sum(axis=0))
    nodes.make_leaves(~asks[:, price])
    nodes = nodes.tree_under(0)
    if len(prices) > 1:
        _drop_idle_questions(nodes, smoothed_chances(nodes, float(smoothings[smoothing])))
    return nodes.tree_under(0), float(smoothings[smoothing])


def _trials(outcome: Ints, groups: Ints | None) -> tuple[Pieces, Pieces]:
    """Root 0 trains on every row, and each further root on all but one fold. Large tables need fewer folds tried."""
    rows, fold = np.arange(len(outcome)), stratified_folds(outcome, _FOLDS, 0, groups)
    wanted = max(1, round(_FOLDS * _ENOUGH_HELD_OUT / max(len(rows), _ENOUGH_HELD_OUT)))
    count = min(wanted, int(fold.max()) + 1) if fold.any() else 0
    training = [Pieces.whole(rows), *(Pieces.whole(rows[fold != at], at + 1) for at in range(count))]
    return joined(training), Pieces.whole(rows, fold + 1).where(fold < count)


def _drop_idle_questions(nodes: Nodes, chances: Floats) -> None:
    """Smoothing leaves some questions barely moving the chances. They only make the tree harder to read."""
    root, moved = np.array([0]), np.zeros(len(nodes))
    weights = nodes.counts.sum(axis=1)
    for parents, children in pairwise(nodes.depths(root)):
        above = parents.repeat(nodes.child_count[parents])
        step = ((chances[children] - chances[above]) ** 2).sum(axis=1)
        moved[children] = moved[above] + step
    asks, _ = _pruned(nodes, root, (_LEAST_MOVEMENT - weights * moved)[:, None])
    nodes.make_leaves(~asks[:, 0])


def _pruned(nodes: Nodes, roots: Ints, cost: Floats) -> tuple[Flags, Flags]:
    """The cheapest trees, for each column of the nodes' costs as leaves: which nodes ask, and which are leaves."""
    depths = nodes.depths(roots)[:-1]
    asks = np.zeros(cost.shape, dtype=bool)
    for asking in map(nodes.asking, reversed(depths)):
        below = nodes.sum_of_children(cost, asking)
        asks[asking] = below < cost[asking]
        cost[asking] = np.minimum(below, cost[asking])
    reached = np.ones(cost.shape, dtype=bool)
    for depth in depths:
        reached[nodes.children(depth)] = (reached[depth] & asks[depth]).repeat(nodes.child_count[depth], axis=0)
    return asks, reached & ~asks


def _squared_errors(chances: Floats, tested: Floats) -> Floats:
    """Node by smoothing: the held-out rows' summed Brier score, were the node a leaf."""
    if_all_wrong = tested.sum(axis=1, keepdims=True) * (1 + np.einsum("nsc,nsc->ns", chances, chances))
    result: Floats = if_all_wrong - 2 * np.einsum("nsc,nc->ns", chances, tested)
    return result


def _best(losses: Floats, leaves: Ints) -> tuple[int, int]:
    """Losses are smoothing by price. Each is averaged with the prices beside it, so that one lucky size cannot win."""
    padded = np.concatenate([losses[:, :1], losses, losses[:, -1:]], axis=1)
    steadied = (padded[:, :-2] + 2 * losses + padded[:, 2:]) / 4
    charged = steadied.min(axis=0) * leaves ** np.log2(1 + _WORTH_DOUBLING)
    price = int(np.flatnonzero(charged <= charged.min() + 1e-9)[-1])
    return int(steadied[:, price].argmin()), price

"""Choosing a tree's size and smoothing by cross-validation within its training rows."""

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.pieces import Pieces, joined, walk
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.slots import Slots
from bayesgui.learners.c45.tree import smoothed_chances
from bayesgui.stats.entropy import total_entropy
from bayesgui.stats.folds import stratified_folds

PRICES = np.append(0, 2 ** np.arange(1, 10, 0.5))
SMOOTHINGS = (0.5, 2, 8, 32)
FOLDS = 5
_ROWS_HELD_OUT = 2000


def tuned(slots: Slots, groups: Ints | None, rules: Rules) -> tuple[Nodes, float]:
    rows = np.arange(len(slots.outcome))
    fold = stratified_folds(slots.outcome, FOLDS, 0, groups)
    trials = int(np.clip(round(_ROWS_HELD_OUT * FOLDS / max(len(rows), 1)), 1, FOLDS))
    starts = [Pieces.whole(rows), *(Pieces.whole(rows[fold != at], at + 1) for at in range(trials))]
    nodes = grow(slots, joined(starts), rules, lambda counts: total_entropy(counts) > rules.least_bits)
    roots = np.arange(trials + 1)
    held_out = Pieces.whole(rows, fold + 1).where(fold < trials)
    seen = joined(list(walk(nodes, slots, held_out, nodes.counts.sum(axis=1)))).counts(slots, len(nodes))
    asks, is_leaf = _pruned_at_each_price(nodes, roots)
    losses = np.array([_loss(smoothed_chances(nodes, roots, s), seen) @ is_leaf for s in SMOOTHINGS])
    smoothing, price = np.unravel_index(np.argmin(losses[:, ::-1]), losses.shape)
    nodes.make_leaves(~asks[:, -1 - price])
    return nodes.tree_under(0), SMOOTHINGS[smoothing]


def _loss(chances: Floats, seen: Floats) -> Floats:
    return seen.sum(axis=1) * (1 + (chances**2).sum(axis=1)) - 2 * (chances * seen).sum(axis=1)


def _pruned_at_each_price(nodes: Nodes, roots: Ints) -> tuple[Flags, Flags]:
    depths = nodes.depths(roots)
    cost = total_entropy(nodes.counts)[:, None] + PRICES
    asks = np.zeros(cost.shape, dtype=bool)
    for depth in reversed(depths[:-1]):
        asking = nodes.asking(depth)
        below = nodes.sum_of_children(cost, asking)
        asks[asking] = below < cost[asking]
        cost[asking] = np.minimum(below, cost[asking])
    reached = np.ones(cost.shape, dtype=bool)
    for depth in depths[:-1]:
        reached[nodes.children(depth)] = (reached[depth] & asks[depth]).repeat(nodes.child_count[depth], axis=0)
    return asks, reached & ~asks

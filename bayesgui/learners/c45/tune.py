"""Choosing a tree's size and smoothing by cross-validation within its training rows.

The inner folds' trees and the real one grow together, as one forest. Size is set by a price: the bits of information
that a leaf must save to be kept (cost-complexity pruning).
"""

from itertools import pairwise

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.learners.c45.bins import BinnedExamples
from bayesgui.learners.c45.fractional_rows import FractionalRows, walk
from bayesgui.learners.c45.grow import grow
from bayesgui.learners.c45.nodes import ROOT, Nodes
from bayesgui.learners.c45.rules import Rules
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
_SAME_SCORE = 1e-9


def tuned(
    examples: BinnedExamples,
    groups: Ints | None,
    rules: Rules,
    prices: Floats,
    smoothings: Floats,
    marks: Floats | None = None,
) -> tuple[Nodes, float]:
    """The tree and the smoothing with the best held-out Brier score.

    Where the classes are a mark's fine bands, `marks` has their values, and its squared error counts instead.
    """
    training, held_out = _inner_folds(examples.outcome, groups)
    forest = grow(examples, training, rules, lambda counts: total_entropy(counts) > rules.least_bits)
    roots = np.arange(training.node.max(initial=0) + 1)

    held_out_counts = np.zeros(forest.counts.shape)
    for arrivals in walk(forest, examples, held_out, forest.counts.sum(axis=1)):
        arrivals.add_to(held_out_counts, examples)
    errors = np.zeros((len(forest), len(smoothings)))
    for depth, chances in smoothed_by_depth(forest, roots[1:], smoothings):
        if marks is None:
            errors[depth] = _squared_errors(chances, held_out_counts[depth])
        else:
            errors[depth] = _squared_mark_errors(chances, held_out_counts[depth], marks)

    cost_as_leaf = total_entropy(forest.counts)[:, None] + prices
    asks, is_leaf = _cheapest_trees(forest, roots, cost_as_leaf)
    best_smoothing, best_price = _best(errors.T @ is_leaf, is_leaf.sum(axis=0))
    smoothing = float(smoothings[best_smoothing])

    forest.make_leaves(~asks[:, best_price])
    tree = forest.tree_under(0)
    if len(prices) > 1:
        _drop_idle_questions(tree, smoothed_chances(tree, smoothing))
    return tree.tree_under(0), smoothing


def _inner_folds(outcome: Ints, groups: Ints | None) -> tuple[FractionalRows, FractionalRows]:
    """Training and held-out rows. Root 0 trains on every row, and each further root on all but one fold."""
    rows = np.arange(len(outcome))
    fold = stratified_folds(outcome, _FOLDS, 0, groups)
    tried = _folds_to_try(fold)
    training = [FractionalRows.whole(rows)]
    for left_out in range(tried):
        training.append(FractionalRows.whole(rows[fold != left_out], left_out + 1))
    held_out = FractionalRows.whole(rows, fold + 1).where(fold < tried)
    return FractionalRows.joined(training), held_out


def _folds_to_try(fold: Ints) -> int:
    """A large table has enough held-out rows in fewer folds."""
    if not fold.any():
        return 0
    share_needed = _ENOUGH_HELD_OUT / max(len(fold), _ENOUGH_HELD_OUT)
    wanted = max(1, round(_FOLDS * share_needed))
    return min(wanted, int(fold.max()) + 1)


def _drop_idle_questions(nodes: Nodes, chances: Floats) -> None:
    """Smoothing leaves some questions barely moving the chances. They only make the tree harder to read."""
    movement = np.zeros(len(nodes))
    for depth, children in pairwise(nodes.depths(ROOT)):
        parents = depth.repeat(nodes.child_count[depth])
        step = np.square(chances[children] - chances[parents]).sum(axis=1)
        movement[children] = movement[parents] + step
    cost_as_leaf = _LEAST_MOVEMENT - nodes.counts.sum(axis=1) * movement
    asks, _ = _cheapest_trees(nodes, ROOT, cost_as_leaf[:, None])
    nodes.make_leaves(~asks[:, 0])


def _cheapest_trees(nodes: Nodes, roots: Ints, cost_as_leaf: Floats) -> tuple[Flags, Flags]:
    """For each column of costs: which nodes ask, and which are leaves."""
    depths = nodes.depths(roots)[:-1]
    least_cost = cost_as_leaf.copy()
    asks = np.zeros(least_cost.shape, dtype=bool)
    for depth in reversed(depths):
        asking = nodes.asking(depth)
        cost_of_asking = nodes.sum_of_children(least_cost, asking)
        asks[asking] = cost_of_asking < least_cost[asking]
        least_cost[asking] = np.minimum(cost_of_asking, least_cost[asking])

    is_reached = np.ones(asks.shape, dtype=bool)
    for depth in depths:
        passes_rows_on = is_reached[depth] & asks[depth]
        is_reached[nodes.children(depth)] = passes_rows_on.repeat(nodes.child_count[depth], axis=0)
    return asks, is_reached & ~asks


def _squared_errors(chances: Floats, held_out_counts: Floats) -> Floats:
    """Node by smoothing: the held-out rows' summed Brier score, were the node a leaf.

    A row's score is 1 + Σ chance² − 2 × the chance of its own class.
    """
    rows = held_out_counts.sum(axis=1, keepdims=True)
    squared_chances = np.einsum("nsc,nsc->ns", chances, chances)
    chances_of_own_class = np.einsum("nsc,nc->ns", chances, held_out_counts)
    errors: Floats = rows * (1 + squared_chances) - 2 * chances_of_own_class
    return errors


def _squared_mark_errors(chances: Floats, held_out_counts: Floats, marks: Floats) -> Floats:
    """Node by smoothing: the held-out rows' summed squared error of the expected mark, were the node a leaf."""
    misses = (chances @ marks)[:, :, None] - marks
    errors: Floats = np.einsum("nsc,nc->ns", np.square(misses), held_out_counts)
    return errors


def _best(losses: Floats, leaves: Ints) -> tuple[int, int]:
    """Losses are smoothing by price. Each is averaged with the prices beside it, so that one lucky size cannot win."""
    padded = np.pad(losses, [(0, 0), (1, 1)], mode="edge")
    averaged = (padded[:, :-2] + 2 * losses + padded[:, 2:]) / 4
    charge_for_size = leaves ** np.log2(1 + _WORTH_DOUBLING)
    scores = averaged.min(axis=0) * charge_for_size
    highest_best_price = int(np.flatnonzero(scores <= scores.min() + _SAME_SCORE)[-1])
    return int(averaged[:, highest_best_price].argmin()), highest_best_price

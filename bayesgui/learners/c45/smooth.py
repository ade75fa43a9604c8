"""Each node's chances, from its counts."""

from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.nodes import Nodes


def smoothed_chances(nodes: Nodes, smoothing: float) -> Floats:
    """Node by class, for the tree under node 0."""
    chances = np.zeros(nodes.counts.shape)
    for depth, found in smoothed_by_depth(nodes, np.array([0]), np.array([smoothing])):
        chances[depth] = found[:, 0]
    return chances


def smoothed_by_depth(nodes: Nodes, roots: Ints, smoothings: Floats) -> Iterator[tuple[Ints, Floats]]:
    """Each depth's nodes, with their chances by smoothing by class: hierarchical shrinkage (Agarwal and others, 2022).

    Each answer moves the chances as far as it moves the rows' shares, or less when few rows were asked.
    A branch that no row took has its parent's chances.
    """
    weights = nodes.counts.sum(axis=1, keepdims=True)
    depth, shares = roots, ratio(nodes.counts[roots], weights[roots], 1 / nodes.counts.shape[1])
    held_back = np.zeros((len(roots), len(smoothings), shares.shape[1]))
    while len(depth):
        tick()
        yield depth, np.maximum(shares[:, None] - held_back, 0)
        parents, children = np.arange(len(depth)).repeat(nodes.child_count[depth]), nodes.children(depth)
        doubt, above = ratio(smoothings, weights[depth] + smoothings)[parents], shares[parents]
        shares = np.where(weights[children] > 0, ratio(nodes.counts[children], weights[children]), above)
        depth, held_back = children, held_back[parents] + doubt[:, :, None] * (shares - above)[:, None]

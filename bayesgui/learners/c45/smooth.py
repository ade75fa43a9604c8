"""Each node's chances, from its counts."""

from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.nodes import ROOT, Nodes


def smoothed_chances(nodes: Nodes, smoothing: float) -> Floats:
    """Node by class, for the tree under node 0."""
    chances = np.zeros(nodes.counts.shape)
    for depth, found in smoothed_by_depth(nodes, ROOT, np.array([smoothing])):
        chances[depth] = found[:, 0]
    return chances


def smoothed_by_depth(nodes: Nodes, roots: Ints, smoothings: Floats) -> Iterator[tuple[Ints, Floats]]:
    """Each depth's nodes, with their chances by smoothing by class: hierarchical shrinkage (Agarwal and others, 2022).

    Each answer moves the chances as far as it moves the rows' shares, or less when few rows were asked.
    A branch that no row took has its parent's chances.
    """
    weights = nodes.counts.sum(axis=1, keepdims=True)
    class_count = nodes.counts.shape[1]
    depth = roots
    shares = ratio(nodes.counts[roots], weights[roots], 1 / class_count)
    # How much of the movement from the root's shares to each node's has been shrunk away.
    held_back = np.zeros((len(roots), len(smoothings), class_count))
    while len(depth):
        tick()
        yield depth, np.maximum(shares[:, None] - held_back, 0)
        children = nodes.children(depth)
        parents = np.arange(len(depth)).repeat(nodes.child_count[depth])
        parent_shares = shares[parents]
        own_shares = ratio(nodes.counts[children], weights[children])
        shares = np.where(weights[children] > 0, own_shares, parent_shares)

        shrinkage = ratio(smoothings, weights[depth] + smoothings)[parents]
        movement = shares - parent_shares
        held_back = held_back[parents] + shrinkage[:, :, None] * movement[:, None]
        depth = children

"""Each node's chances, from its counts."""

from itertools import pairwise

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.learners.c45.nodes import Nodes


def smoothed_chances(nodes: Nodes, roots: Ints, smoothings: Floats) -> Floats:
    """Node by smoothing by class: hierarchical shrinkage (Agarwal and others, 2022).

    Each answer moves the chances as far as it moves the rows' shares, or less when few rows were asked.
    A branch that no row took has its parent's chances.
    """
    weights = nodes.counts.sum(axis=1, keepdims=True)
    shares = ratio(nodes.counts, weights, 1 / nodes.counts.shape[1])[:, None, :]
    doubt = ratio(smoothings, weights + smoothings)[:, :, None]
    held_back = np.zeros((len(nodes), len(smoothings), shares.shape[2]))
    for above, children in pairwise(nodes.depths(roots)):
        parents, empty = above.repeat(nodes.child_count[above]), weights[children, 0] == 0
        shares[children[empty]] = shares[parents[empty]]
        held_back[children] = held_back[parents] + doubt[parents] * (shares[children] - shares[parents])
    return np.maximum(shares - held_back, 0)

"""What the rows themselves say to a what-if. A network with a link too few can contradict them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.networks.network import Network

_SMALLEST_GAP = 0.05
_STANDARD_ERRORS = 3
"""More than the usual two, since every value of every column is tried."""


@dataclass(frozen=True)
class Disagreement:
    node: int
    value: int
    chance: float
    """The network's."""
    share: float
    rows: int


@dataclass(frozen=True, eq=False)
class MatchingRows:
    """The rows that have all of the evidence."""

    counts: tuple[Ints, ...]
    """For each node, how many of them have each value."""
    disagreements: tuple[Disagreement, ...]
    """The widest for each node that has one, in the network's order."""


def matching_rows(
    network: Network, codes: Sequence[Ints], evidence: Mapping[int, int], chances: Sequence[Floats]
) -> MatchingRows:
    """`codes` has each node's value in each row, and `chances` are the network's, given the evidence."""
    matches = np.logical_and.reduce([codes[at] == value for at, value in evidence.items()])
    counts = []
    disagreements = []
    for at, node in enumerate(network.nodes):
        known = codes[at][matches & (codes[at] != BLANK)]
        counts.append(np.bincount(known, minlength=len(node.values)))
        disagreement = _widest_disagreement(at, counts[at], chances[at])
        if disagreement:
            disagreements.append(disagreement)
    return MatchingRows(tuple(counts), tuple(disagreements))


def _widest_disagreement(node: int, counts: Ints, chances: Floats) -> Disagreement | None:
    rows = int(counts.sum())
    if not rows:
        return None
    shares = counts / rows
    gaps = np.abs(shares - chances)
    standard_errors = np.sqrt(np.abs(chances * (1 - chances)) / rows)
    is_beyond_luck = gaps > _STANDARD_ERRORS * standard_errors + 1 / rows
    disagrees = is_beyond_luck & (gaps >= _SMALLEST_GAP)
    if not disagrees.any():
        return None
    value = int(np.argmax(np.where(disagrees, gaps, 0)))
    return Disagreement(node, value, float(chances[value]), float(shares[value]), rows)

"""What a network's links and tables say about a curriculum."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, ratio
from bayesgui.networks.network import Network, Node

ENOUGH_ROWS = 10
"""A line of a table that rests on fewer is not quoted while others can be."""

Situation = tuple[int, ...]
"""A value for each parent."""


@dataclass(frozen=True)
class Effect:
    """How much likelier the child's value is when a parent has one value rather than another."""

    parent: int
    value: int
    instead_of: int
    difference: float
    """Among rows that agree on the other parents; NaN if there are none to compare."""


def stages(network: Network) -> list[list[int]]:
    """The linked nodes by the longest chain that leads to them. Within a stage, none builds on another."""
    depths: list[int] = []
    for node in network.nodes:
        depths.append(max((depths[parent] + 1 for parent in node.parents), default=0))
    linked = sorted({at for link in network.links for at in link})
    return [[at for at in linked if depths[at] == depth] for depth in range(max(depths) + 1) if linked]


def in_any_order_with(network: Network, at: int) -> list[int]:
    """The nodes that neither lead to this one nor follow from it."""
    ancestors = network.ancestors()
    return [
        other for other, own in enumerate(ancestors) if other != at and other not in ancestors[at] and at not in own
    ]


def value_of_interest(node: Node) -> int:
    """The highest of ordered values; otherwise the one whose chance the parents move most."""
    if node.ordered:
        return len(node.values) - 1
    return int(np.ptp(node.table[_quotable(node)], axis=0).round(9).argmax())


def extremes(node: Node, value: int) -> tuple[Situation, Situation]:
    """Where the value is likeliest, and where it is least likely."""
    situations = np.argwhere(_quotable(node))
    chances = node.table[_quotable(node)][:, value]
    return tuple(situations[chances.argmax()].tolist()), tuple(situations[chances.argmin()].tolist())


def effects(network: Network, node: Node, value: int) -> list[Effect]:
    found = []
    for axis, parent in enumerate(node.parents):
        by_value = (np.moveaxis(part, axis, 0) for part in (node.table[..., value], _rows(node)))
        chances, rows = (part.reshape(len(part), -1) for part in by_value)
        high, low = _compared(network.nodes[parent], chances, rows)
        # Mantel and Haenszel's weights: a line of the table counts as far as both sides of it have rows.
        weights = ratio(rows[high] * rows[low], rows[high] + rows[low]) * (high != low)
        difference = ratio(weights @ (chances[high] - chances[low]), weights.sum(), np.nan)
        found.append(Effect(parent, high, low, float(difference)))
    return found


def _compared(parent: Node, chances: Floats, rows: Floats) -> tuple[int, int]:
    """Its top and bottom values if they have an order, else those that do the child most and least good."""
    totals = rows.sum(axis=1)
    values = np.flatnonzero(_well_founded(totals))
    if not parent.ordered:
        values = values[np.argsort(ratio((chances * rows).sum(axis=1), totals)[values], kind="stable")]
    return int(values[-1]), int(values[0])


def _rows(node: Node) -> Floats:
    """Behind each line of the table. Without counts, the lines weigh alike."""
    return np.ones(node.table.shape[:-1]) if node.counts is None else node.counts.sum(axis=-1)


def _quotable(node: Node) -> Flags:
    return _well_founded(_rows(node))


def _well_founded(rows: Floats) -> Flags:
    enough = (rows >= least for least in (ENOUGH_ROWS, 1))
    return next((flags for flags in enough if flags.sum() > 1), rows >= 0)

"""A network: nodes in time order, each with a table of its chances given its parents."""

from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import each
from bayesgui.basics.wording import listed, spelling_key

Link: TypeAlias = tuple[int, int]
"""From a parent to its child, by position."""

MOST_TABLE_CELLS = 2**18


class Node(Struct, frozen=True, kw_only=True, eq=False):
    name: str
    values: tuple[str, ...]
    parents: tuple[int, ...]
    table: Floats
    """An axis for each parent, and a last axis for its own values, along which the chances sum to 1."""
    counts: Floats | None = None
    """The rows behind each chance. A network read from a file has none."""
    ordered: bool = False
    """The values run from low to high."""

    def met(self) -> Ints:
        """Each value's own code, or BLANK for one that no counted row has."""
        weights = self.table if self.counts is None else self.counts
        return np.where(weights.reshape(-1, len(self.values)).any(axis=0), np.arange(len(self.values)), BLANK)


class Network(Struct, frozen=True, eq=False):
    nodes: tuple[Node, ...]
    """Every parent comes before its children."""

    def __post_init__(self) -> None:
        for at, node in enumerate(self.nodes):
            if len(set(node.parents) & set(range(at))) != len(node.parents):
                raise ValueError(f"the parents of {node.name} do not come before it")
            shape = tuple(len(self.nodes[member].values) for member in (*node.parents, at))
            if node.table.shape != shape or (node.counts is not None and node.counts.shape != shape):
                raise ValueError(f"the table of {node.name} has the wrong shape")
            if not ((node.table >= 0).all() and np.allclose(node.table.sum(axis=-1), 1)):
                raise ValueError(f"the table of {node.name} does not hold chances")

    @property
    def names(self) -> list[str]:
        return [node.name for node in self.nodes]

    @property
    def links(self) -> list[Link]:
        return [(parent, at) for at, node in enumerate(self.nodes) for parent in node.parents]

    @property
    def childless(self) -> set[int]:
        return set(range(len(self.nodes))).difference(*(node.parents for node in self.nodes))

    def ancestors(self) -> list[set[int]]:
        """For each node, all those from which links lead to it."""
        found: list[set[int]] = []
        for node in self.nodes:
            found.append(set(node.parents).union(*(found[parent] for parent in node.parents)))
        return found

    def connected_to(self, at: int) -> set[int]:
        """The node, and all that a chain of links joins to it, whichever way they point."""
        found, links = {at}, self.links
        while joined := {end for link in links if (link[0] in found) != (link[1] in found) for end in link}:
            found |= joined
        return found

    def evidence(self, given: Iterable[tuple[str, str]]) -> dict[int, int]:
        """Positions for (column, value) pairs, whatever their case or spacing."""
        found: dict[int, int] = {}
        for name, value in given:
            at = position(name, self.names, "The network has no column called")
            code = position(value, self.nodes[at].values, f"{self.nodes[at].name} has no value")
            if found.setdefault(at, code) != code:
                raise Problem(f"{self.nodes[at].name} is given two different values.", "Give it one.")
        return found

    def sample(self, rows: int, random: np.random.Generator) -> Ints:
        """Made-up rows, as codes: node by row."""
        codes = np.zeros((len(self.nodes), rows), dtype=np.int32)
        for at, node in enumerate(each(self.nodes)):
            situation = tuple(codes[list(node.parents)])
            draws = random.random(rows)
            for limit in np.moveaxis(node.table.cumsum(axis=-1), -1, 0)[:-1]:
                codes[at] += draws >= limit[situation]
        return codes


def position(name: str, among: Sequence[str], complaint: str) -> int:
    """Where a name stands, preferring its exact spelling."""
    if name in among:
        return among.index(name)
    keys = list(map(spelling_key, among))
    if spelling_key(name) not in keys:
        raise Problem(f"{complaint} '{name}'.", f"Choose from {listed(among, 'or', most=12)}.")
    return keys.index(spelling_key(name))


def parents_first(count: int, links: Iterable[Link]) -> list[int]:
    """An order that moves nodes only as far as the links demand. Raises `graphlib.CycleError` for a circle."""
    sorter: TopologicalSorter[int] = TopologicalSorter(dict.fromkeys(range(count), ()))
    for parent, child in links:
        sorter.add(child, parent)
    sorter.prepare()
    ready: list[int] = []
    order = []
    while sorter.is_active():
        for at in sorter.get_ready():
            heappush(ready, at)
        order.append(heappop(ready))
        sorter.done(order[-1])
    return order

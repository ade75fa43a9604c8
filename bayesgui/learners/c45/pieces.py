"""Sending rows down a tree. A row with a blank answer goes down every branch, in pieces."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.rules import EQUAL
from bayesgui.learners.c45.slots import Slots

_MOST_AT_ONCE = 100_000


class Pieces(NamedTuple):
    row: Ints
    weight: Floats
    node: Ints

    @staticmethod
    def whole(rows: Ints, nodes: Ints | int = 0) -> "Pieces":
        return Pieces(rows, np.ones(len(rows)), np.zeros(len(rows), dtype=np.intp) + nodes)

    @property
    def are_many(self) -> bool:
        """Blanks can multiply pieces beyond memory, so whoever holds many takes half of their nodes at a time."""
        return len(self.row) > _MOST_AT_ONCE

    def parted_at(self, node: int) -> tuple["Pieces", "Pieces"]:
        """Those before this node, and the rest."""
        is_early = self.node < node
        return self.where(is_early), self.where(~is_early)

    def where(self, wanted: Flags) -> "Pieces":
        kept = wanted.nonzero()[0]
        if len(kept) == len(wanted):
            return self
        return Pieces(self.row.take(kept), self.weight.take(kept), self.node.take(kept))

    def moved(self, destinations: Ints) -> "Pieces":
        """Each piece at its node's destination. Those whose destination is negative are dropped."""
        node = destinations.take(self.node)
        return Pieces(self.row, self.weight, node).where(node >= 0)

    def counts(self, slots: Slots, node_count: int) -> Floats:
        """Node by class."""
        counts = np.zeros((node_count, slots.class_count))
        self.add_to(counts, slots)
        return counts

    def add_to(self, counts: Floats, slots: Slots) -> None:
        np.add.at(counts.reshape(-1), self.node * slots.class_count + slots.outcome.take(self.row), self.weight)


def joined(parts: list[Pieces]) -> Pieces:
    return Pieces(*map(np.concatenate, zip(*parts, strict=True)))


def walk(nodes: Nodes, slots: Slots, pieces: Pieces, loads: Floats | None = None) -> Iterator[Pieces]:
    """The pieces as they are, and as they reach every node below. A node's pieces all come together."""
    waiting = [pieces]
    while waiting:
        tick()
        pieces = waiting.pop()
        if pieces.are_many and (first := pieces.node.min()) < (last := pieces.node.max()):
            waiting += pieces.parted_at((first + last + 1) // 2)
            continue
        yield pieces
        if len((below := descend(nodes, slots, pieces, loads)).row):
            waiting.append(below)


def descend(nodes: Nodes, slots: Slots, pieces: Pieces, loads: Floats | None = None) -> Pieces:
    """One step down; pieces at leaves go no further.

    Blanks are shared out by each branch's load. In training none is given: it is the weight of those that answered.
    """
    pieces = pieces.where((nodes.child_count > 0).take(pieces.node))
    branch = branches(nodes, slots, pieces)
    blank = branch == BLANK
    answered = Pieces(pieces.row, pieces.weight, nodes.first_child.take(pieces.node) + branch).where(~blank)
    if len(answered.row) == len(blank):
        return answered
    if loads is None:
        reach = int((nodes.first_child + nodes.child_count).max())
        loads = np.bincount(answered.node, answered.weight, reach).astype(float, copy=False)
    return joined([answered, _shared_out(nodes, pieces.where(blank), loads)])


def branches(nodes: Nodes, slots: Slots, pieces: Pieces) -> Ints:
    """The branch that each piece takes at its node, or BLANK."""
    value = slots.read(nodes.attribute.take(pieces.node), pieces.row)
    threshold = nodes.threshold.take(pieces.node)
    # Arithmetic, since np.where is slow on answers that follow no pattern.
    branch: Ints = np.fmax(value * np.isnan(threshold) + (value > threshold), BLANK).astype(np.intp)
    if len(nodes.sides):
        grouped = ((nodes.side_count > 0).take(pieces.node) & (branch != BLANK)).nonzero()[0]
        branch[grouped] = nodes.sides[nodes.first_side[pieces.node[grouped]] + branch[grouped]]
    return branch


def _shared_out(nodes: Nodes, blanks: Pieces, loads: Floats) -> Pieces:
    sizes = nodes.child_count[blanks.node]
    child = nodes.children(blanks.node)
    # The speck shares a row out evenly where no row answered at all.
    load = loads[child] + 1e-200
    share = load / np.add.reduceat(load, sizes.cumsum() - sizes).repeat(sizes)
    return Pieces(blanks.row.repeat(sizes), blanks.weight.repeat(sizes) * share, child).where(share > EQUAL)

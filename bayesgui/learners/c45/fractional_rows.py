"""Sending rows down a tree. A row with a blank answer goes down every branch, as fractions of a row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.bins import BinnedExamples
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.rules import EQUAL
from bayesgui.learners.c45.segments import Segments

DROPPED = -1
_MOST_AT_ONCE = 100_000
_SPECK = 1e-200
"""Added to each branch's weight, it shares a row out evenly where no row answered at all."""


@dataclass(frozen=True, eq=False, slots=True)
class FractionalRows:
    """Each entry says how much of which row is at which node."""

    row: Ints
    weight: Floats
    node: Ints

    @staticmethod
    def whole(rows: Ints, nodes: Ints | int = 0) -> "FractionalRows":
        return FractionalRows(rows, np.ones(len(rows)), np.full(len(rows), nodes, dtype=np.intp))

    @staticmethod
    def joined(parts: Sequence["FractionalRows"]) -> "FractionalRows":
        return FractionalRows(
            np.concatenate([part.row for part in parts]),
            np.concatenate([part.weight for part in parts]),
            np.concatenate([part.node for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.row)

    @property
    def are_many(self) -> bool:
        """Blanks can multiply the entries beyond memory, so whoever holds many takes half of their nodes at a time."""
        return len(self) > _MOST_AT_ONCE

    def take(self, entries: Ints) -> "FractionalRows":
        return FractionalRows(self.row.take(entries), self.weight.take(entries), self.node.take(entries))

    def where(self, wanted: Flags) -> "FractionalRows":
        kept = wanted.nonzero()[0]
        if len(kept) == len(self):
            return self
        return self.take(kept)

    def at_nodes(self, is_wanted: Flags) -> "FractionalRows":
        """`is_wanted` is by node."""
        return self.where(is_wanted.take(self.node))

    def parted_at(self, node: int) -> tuple["FractionalRows", "FractionalRows"]:
        """Those before this node, and the rest."""
        is_early = self.node < node
        return self.where(is_early), self.where(~is_early)

    def placed_at(self, nodes: Ints) -> "FractionalRows":
        """`nodes` is by entry."""
        return FractionalRows(self.row, self.weight, nodes)

    def moved(self, destinations: Ints) -> "FractionalRows":
        """Each at its node's destination, unless that is DROPPED."""
        nodes = destinations.take(self.node)
        return self.placed_at(nodes).where(nodes != DROPPED)

    def counts(self, examples: BinnedExamples, node_count: int) -> Floats:
        """Node by class."""
        counts = np.zeros((node_count, examples.class_count))
        self.add_to(counts, examples)
        return counts

    def add_to(self, counts: Floats, examples: BinnedExamples) -> None:
        cells = self.node * examples.class_count + examples.outcome.take(self.row)
        np.add.at(counts.reshape(-1), cells, self.weight)


def walk(
    nodes: Nodes, examples: BinnedExamples, rows: FractionalRows, node_weights: Floats | None = None
) -> Iterator[FractionalRows]:
    """The rows as they are, and as they reach every node below. A node's rows all come together."""
    waiting = [rows]
    while waiting:
        tick()
        rows = waiting.pop()
        if rows.are_many and rows.node.min() < rows.node.max():
            middle = (rows.node.min() + rows.node.max() + 1) // 2
            waiting += rows.parted_at(middle)
            continue
        yield rows
        below = descend(nodes, examples, rows, node_weights)
        if len(below):
            waiting.append(below)


def descend(
    nodes: Nodes, examples: BinnedExamples, rows: FractionalRows, node_weights: Floats | None = None
) -> FractionalRows:
    """One step down; rows at leaves go no further.

    Blanks are shared out by the branches' weights. In training, those come from the rows that answered.
    """
    rows = rows.at_nodes(nodes.child_count > 0)
    branch = branches(nodes, examples, rows)
    is_blank = branch == BLANK
    child = nodes.first_child.take(rows.node) + branch
    answered = rows.placed_at(child).where(~is_blank)
    if len(answered) == len(rows):
        return answered
    if node_weights is None:
        node_count = int((nodes.first_child + nodes.child_count).max())
        node_weights = np.bincount(answered.node, answered.weight, node_count).astype(float, copy=False)
    return FractionalRows.joined([answered, _shared_out(nodes, rows.where(is_blank), node_weights)])


def branches(nodes: Nodes, examples: BinnedExamples, rows: FractionalRows) -> Ints:
    """The branch that each entry takes at its node, or BLANK."""
    value = examples.read(nodes.attribute.take(rows.node), rows.row)
    threshold = nodes.threshold.take(rows.node)
    # A cut gives 0 or 1, and any other question the category's code. Adding the two is far quicker than np.where
    # on answers that follow no pattern. A blank stays NaN until fmax makes it BLANK.
    by_cut = value > threshold
    by_category = value * np.isnan(threshold)
    branch: Ints = np.fmax(by_cut + by_category, BLANK).astype(np.intp)
    if len(nodes.sides):
        asks_two_groups = (nodes.side_count > 0).take(rows.node)
        grouped = np.flatnonzero(asks_two_groups & (branch != BLANK))
        first_side = nodes.first_side[rows.node[grouped]]
        branch[grouped] = nodes.sides[first_side + branch[grouped]]
    return branch


def _shared_out(nodes: Nodes, blanks: FractionalRows, node_weights: Floats) -> FractionalRows:
    siblings = Segments.of_sizes(nodes.child_count[blanks.node])
    child = nodes.children(blanks.node)
    branch_weight = node_weights[child] + _SPECK
    share = branch_weight / siblings.repeat(siblings.sums(branch_weight))
    fractions = FractionalRows(siblings.repeat(blanks.row), siblings.repeat(blanks.weight) * share, child)
    return fractions.where(share > EQUAL)

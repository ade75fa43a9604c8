"""A fitted decision tree."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, ratio
from bayesgui.basics.wording import counted
from bayesgui.learners.c45.candidates import Candidates, candidates
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.pieces import Pieces, branches, joined, walk
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.slots import Kind, Slots
from bayesgui.learners.c45.smooth import smoothed_chances
from bayesgui.learners.contract import Fitted
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import total_entropy

_ROWS_AT_ONCE = 8192


class Tree(Fitted, frozen=True, kw_only=True, tag="c45"):
    shape: Nodes
    """Numbered depth by depth, with the root at 0."""
    rules: Rules
    smoothing: float
    """A question put to this many rows moves the chances half as far as its counts suggest."""
    attribute_count: int

    def __post_init__(self) -> None:
        if self.smoothing < 0 or not self.shape.is_one_tree(self.attribute_count):
            raise ValueError("the nodes do not make a tree")

    @property
    def nodes(self) -> int:
        return len(self.shape)

    @property
    def leaves(self) -> int:
        return int(np.count_nonzero(self.shape.child_count == 0))

    @cached_property
    def weights(self) -> Floats:
        """The training rows at each node."""
        result: Floats = self.shape.counts.sum(axis=1)
        return result

    @cached_property
    def parents(self) -> Ints:
        """The root is its own parent."""
        return np.append(0, np.arange(self.nodes).repeat(self.shape.child_count))

    @cached_property
    def node_chances(self) -> Floats:
        """Node by class."""
        return smoothed_chances(self.shape, self.smoothing)

    def chances(self, examples: Examples) -> Floats:
        found = np.zeros((len(examples), self.shape.counts.shape[1]))
        is_leaf, slots = self.shape.child_count == 0, Slots(examples)
        for rows, steps in self._walks(slots):
            ends = joined([pieces.where(is_leaf[pieces.node]) for pieces in steps])
            for at, of_class in enumerate(self.node_chances.T):
                found[rows, at] = np.bincount(ends.row - rows.start, ends.weight * of_class[ends.node])
        result: Floats = found / found.sum(axis=1, keepdims=True)
        return result

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """How far each answer on a row's path moved its chance. A blank answer moves nothing."""
        found = np.zeros((len(examples), self.attribute_count))
        shape, slots = self.shape, Slots(examples)
        for _, steps in self._walks(slots):
            for pieces in steps:
                asked = pieces.where(shape.child_count[pieces.node] > 0)
                branch = branches(shape, slots, asked)
                child = np.where(branch == BLANK, asked.node, shape.first_child[asked.node] + branch)
                moved = ((self.node_chances[child] - self.node_chances[asked.node]) * toward[asked.row]).sum(axis=1)
                np.add.at(found, (asked.row, shape.attribute[asked.node]), asked.weight * moved)
        return found

    def importance(self) -> Floats:
        """The information that the questions about each attribute gain, in bits per training row."""
        asking, bits = np.flatnonzero(self.shape.child_count), total_entropy(self.shape.counts)
        gains = np.maximum(bits[asking] - self.shape.sum_of_children(bits, asking), 1e-9)
        return ratio(np.bincount(self.shape.attribute[asking], gains, self.attribute_count), self.weights[0])

    def summary(self, attributes: Sequence[Attribute]) -> str:
        if self.nodes == 1:
            return "1 leaf; no question was worth asking"
        return f"{counted(self.leaves, 'leaf', 'leaves')}; first asks about {attributes[self.shape.attribute[0]].name}"

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        shape, asking = self.shape, np.flatnonzero(self.shape.child_count)
        kinds = np.array([Kind.of(attribute, self.rules.two_way) for attribute in attributes], dtype=np.intp)
        sizes = np.array([len(attribute.values) for attribute in attributes], dtype=np.intp)
        kind, size = kinds[shape.attribute[asking]], sizes[shape.attribute[asking]]
        return (
            np.array_equal(shape.child_count[asking], np.where(kind == Kind.EACH_VALUE, size, 2))
            and np.array_equal(shape.side_count[asking], size * (kind == Kind.GROUPS))
            and np.array_equal(np.isfinite(shape.threshold[asking]), kind == Kind.CUT)
        )

    def visits(self, examples: Examples) -> Pieces:
        """Every node that each row passes through, and how much of the row does."""
        return joined([pieces for _, steps in self._walks(Slots(examples)) for pieces in steps])

    def arrivals(self, examples: Examples, node: int) -> Pieces:
        """The rows that reach one node, in their own order."""
        on_path = np.zeros(self.nodes, dtype=bool)
        above = node
        while above:
            above = int(self.parents[above])
            on_path[above] = True
        path = replace(self.shape, child_count=self.shape.child_count * on_path)
        start = Pieces.whole(np.arange(len(examples)))
        found = joined([p.where(p.node == node) for p in walk(path, Slots(examples), start, self.weights)])
        order = np.argsort(found.row)
        return Pieces(found.row[order], found.weight[order], found.node)

    def candidates(self, training: Examples, arrivals: Pieces) -> Candidates:
        """What each attribute offers to the rows at one node, worked out as it was in growing."""
        slots, pieces = Slots(training, self.rules.two_way), arrivals._replace(node=np.zeros_like(arrivals.node))
        return candidates(slots, pieces, pieces.counts(slots, 1), self.rules)

    def _walks(self, slots: Slots) -> Iterator[tuple[slice, Iterator[Pieces]]]:
        """A batch at a time, since a row of blanks has a piece at every node."""
        for start in range(0, len(slots.outcome), _ROWS_AT_ONCE):
            stop = min(start + _ROWS_AT_ONCE, len(slots.outcome))
            yield slice(start, stop), walk(self.shape, slots, Pieces.whole(np.arange(start, stop)), self.weights)

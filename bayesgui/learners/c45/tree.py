"""A fitted decision tree."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, ratio
from bayesgui.basics.wording import counted
from bayesgui.learners.c45.bins import BinnedExamples, QuestionKind
from bayesgui.learners.c45.candidates import Candidates, candidates
from bayesgui.learners.c45.fractional_rows import FractionalRows, branches, walk
from bayesgui.learners.c45.grow import branch_and_side_counts
from bayesgui.learners.c45.nodes import Nodes
from bayesgui.learners.c45.rules import Rules
from bayesgui.learners.c45.smooth import smoothed_chances
from bayesgui.learners.contract import Fitted
from bayesgui.prepare.examples import Attribute, Examples
from bayesgui.stats.entropy import total_entropy

_ROWS_AT_ONCE = 8192
_LEAST_GAIN = 1e-9
"""Keeps an attribute that is asked about from seeming unread."""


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
        chances = np.zeros((len(examples), self.shape.counts.shape[1]))
        is_leaf = self.shape.child_count == 0
        for batch, steps in self._walks(BinnedExamples(examples)):
            at_leaves = FractionalRows.joined([rows.at_nodes(is_leaf) for rows in steps])
            place_in_batch = at_leaves.row - batch.start
            for of_class, node_chances in enumerate(self.node_chances.T):
                chances[batch, of_class] = np.bincount(place_in_batch, at_leaves.weight * node_chances[at_leaves.node])
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """How far each answer on a row's path moved its chance. A blank answer moves nothing."""
        contributions = np.zeros((len(examples), self.attribute_count))
        shape = self.shape
        binned = BinnedExamples(examples)
        for rows in self._steps(binned):
            asked = rows.at_nodes(shape.child_count > 0)
            branch = branches(shape, binned, asked)
            next_node = np.where(branch == BLANK, asked.node, shape.first_child[asked.node] + branch)
            change = self.node_chances[next_node] - self.node_chances[asked.node]
            change_toward = (change * toward[asked.row]).sum(axis=1)
            np.add.at(contributions, (asked.row, shape.attribute[asked.node]), asked.weight * change_toward)
        return contributions

    def importance(self) -> Floats:
        """The information that the questions about each attribute gain, in bits per training row."""
        asking = np.flatnonzero(self.shape.child_count)
        bits = total_entropy(self.shape.counts)
        gains = np.maximum(bits[asking] - self.shape.sum_of_children(bits, asking), _LEAST_GAIN)
        by_attribute = np.bincount(self.shape.attribute[asking], gains, self.attribute_count)
        return ratio(by_attribute, self.weights[0])

    def summary(self, attributes: Sequence[Attribute]) -> str:
        if self.nodes == 1:
            return "1 leaf; no question was worth asking"
        return f"{counted(self.leaves, 'leaf', 'leaves')}; first asks about {attributes[self.shape.attribute[0]].name}"

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        shape = self.shape
        asking = np.flatnonzero(shape.child_count)
        asked_about = [attributes[at] for at in shape.attribute[asking].tolist()]
        kinds = np.array([QuestionKind.of(attribute, self.rules.two_way) for attribute in asked_about], dtype=np.intp)
        value_counts = np.array([len(attribute.values) for attribute in asked_about], dtype=np.intp)
        branch_counts, side_counts = branch_and_side_counts(kinds, value_counts)
        return (
            np.array_equal(shape.child_count[asking], branch_counts)
            and np.array_equal(shape.side_count[asking], side_counts)
            and np.array_equal(np.isfinite(shape.threshold[asking]), kinds == QuestionKind.CUT)
        )

    def visits(self, examples: Examples) -> FractionalRows:
        """Every node that each row passes through, and how much of the row does."""
        return FractionalRows.joined(list(self._steps(BinnedExamples(examples))))

    def arrivals(self, examples: Examples, node: int) -> FractionalRows:
        """The rows that reach one node, in their own order."""
        is_ancestor = np.zeros(self.nodes, dtype=bool)
        ancestor = node
        while ancestor:
            ancestor = int(self.parents[ancestor])
            is_ancestor[ancestor] = True
        path = replace(self.shape, child_count=np.where(is_ancestor, self.shape.child_count, 0))
        steps = walk(path, BinnedExamples(examples), FractionalRows.whole(np.arange(len(examples))), self.weights)
        arrived = FractionalRows.joined([rows.where(rows.node == node) for rows in steps])
        return arrived.take(np.argsort(arrived.row))

    def candidates(self, training: Examples, arrivals: FractionalRows) -> Candidates:
        """What each attribute offers to the rows at one node, worked out as it was in growing."""
        binned = BinnedExamples(training, self.rules.two_way)
        rows = arrivals.placed_at(np.zeros_like(arrivals.node))
        return candidates(binned, rows, rows.counts(binned, 1), self.rules)

    def _walks(self, examples: BinnedExamples) -> Iterator[tuple[slice, Iterator[FractionalRows]]]:
        """A batch at a time, since a row of blanks has a fraction at every node."""
        for start in range(0, len(examples), _ROWS_AT_ONCE):
            stop = min(start + _ROWS_AT_ONCE, len(examples))
            rows = FractionalRows.whole(np.arange(start, stop))
            yield slice(start, stop), walk(self.shape, examples, rows, self.weights)

    def _steps(self, examples: BinnedExamples) -> Iterator[FractionalRows]:
        for _, steps in self._walks(examples):
            yield from steps

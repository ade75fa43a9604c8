"""The shape of a tree, or of several, as flat arrays."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.learners.c45.segments import Segments, ranges, starts_of

ROOT = np.array([0])
"""The roots of a forest of one tree."""
NO_QUESTION = -1
_QUESTION = ("attribute", "threshold", "first_child", "child_count", "first_side", "side_count")


class Nodes(Struct, frozen=True, kw_only=True, eq=False):
    """A node's children lie side by side, after it. A node without children is a leaf, whatever its question says.

    A question is one of three kinds: a cut (it has a threshold), two groups (it has sides), or a branch for each value.
    """

    counts: Floats
    """Node by class: the weight of the training rows that reach it."""
    attribute: Ints
    threshold: Floats
    """Numbers, or category codes, above it take the second branch. NaN when the question is no cut."""
    first_child: Ints
    child_count: Ints
    first_side: Ints
    side_count: Ints
    sides: Ints
    """For each category of each two-group question: its branch, or BLANK when none of the node's rows had it."""

    def __len__(self) -> int:
        return len(self.counts)

    def is_one_tree(self, attribute_count: int) -> bool:
        """Whether it is as `tree_under` makes them. One from a damaged file might send rows round in circles."""
        return self._has_sound_arrays() and self._has_sound_children(attribute_count) and self._has_sound_sides()

    def _has_sound_arrays(self) -> bool:
        if self.counts.ndim != 2 or not self.counts.size:
            return False
        if any(getattr(self, name).shape != (len(self),) for name in _QUESTION):
            return False
        codes = (self.attribute, self.first_child, self.child_count, self.first_side, self.side_count, self.sides)
        if any(field.dtype.kind != "i" or field.ndim != 1 for field in codes):
            return False
        return bool((self.counts >= 0).all() and self.counts[0].any())

    def _has_sound_children(self, attribute_count: int) -> bool:
        asking = np.flatnonzero(self.child_count)
        attributes = self.attribute[asking]
        return bool(
            (self.child_count[asking] >= 2).all()
            and self.child_count.sum() == len(self) - 1
            and np.array_equal(self.first_child, 1 + starts_of(self.child_count))
            and (self.first_child[asking] > asking).all()
            and (attributes >= 0).all()
            and (attributes < attribute_count).all()
        )

    def _has_sound_sides(self) -> bool:
        return bool(
            self.side_count.sum() == len(self.sides)
            and np.array_equal(self.first_side, starts_of(self.side_count))
            and np.isin(self.sides, (BLANK, 0, 1)).all()
        )

    def children(self, nodes: Ints) -> Ints:
        return ranges(self.first_child[nodes], self.child_count[nodes])

    def asking(self, nodes: Ints) -> Ints:
        """Those that are not leaves."""
        return nodes[self.child_count[nodes] > 0]

    def depths(self, roots: Ints) -> list[Ints]:
        """The nodes under these roots, one depth at a time, with the roots first."""
        depths = [roots]
        children = self.children(roots)
        while len(children):
            depths.append(children)
            children = self.children(children)
        return depths

    def sum_of_children(self, values: Floats, asking: Ints) -> Floats:
        siblings = Segments.of_sizes(self.child_count[asking])
        return siblings.sums(values[self.children(asking)])

    def make_leaves(self, nodes: Ints | Flags) -> None:
        self.child_count[nodes] = 0

    def take_over(self, nodes: Ints, others: Ints) -> None:
        """Give each node the question and the children of another."""
        for name in _QUESTION:
            field = getattr(self, name)
            field[nodes] = field[others]

    def tree_under(self, root: int) -> "Nodes":
        """Only what can be reached from the root, numbered depth by depth from 0."""
        kept = np.concatenate(self.depths(np.array([root])))
        child_count = self.child_count[kept]
        asks = child_count > 0
        side_count = np.where(asks, self.side_count[kept], 0)
        return Nodes(
            counts=self.counts[kept],
            attribute=np.where(asks, self.attribute[kept], NO_QUESTION),
            threshold=np.where(asks, self.threshold[kept], np.nan),
            first_child=1 + starts_of(child_count),
            child_count=child_count,
            first_side=starts_of(side_count),
            side_count=side_count,
            sides=self.sides[ranges(self.first_side[kept], side_count)],
        )


def stacked(parts: Sequence[Nodes]) -> Nodes:
    """Join parts that each number their sides from 0."""
    fields = {name: np.concatenate([getattr(part, name) for part in parts]) for name in Nodes.__struct_fields__}
    joined = Nodes(**fields)
    joined.first_side[:] = starts_of(joined.side_count)
    return joined

"""Growing trees, many nodes of one depth at a time."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.candidates import candidates, choose, leanings
from bayesgui.learners.c45.nodes import Nodes, stacked
from bayesgui.learners.c45.pieces import Pieces, descend
from bayesgui.learners.c45.rules import EQUAL, Rules
from bayesgui.learners.c45.slots import Kind, Slots


class _Batch(NamedTuple):
    """Neighbouring nodes of one depth. Its pieces count them from 0, and the whole tree from `first`."""

    pieces: Pieces
    first: int
    size: int
    depth: int

    def halves(self) -> tuple["_Batch", "_Batch"]:
        middle = self.size // 2
        early, late = self.pieces.parted_at(middle)
        return (
            _Batch(early, self.first, middle, self.depth),
            _Batch(late._replace(node=late.node - middle), self.first + middle, self.size - middle, self.depth),
        )


def grow(slots: Slots, pieces: Pieces, rules: Rules, could_last: Callable[[Floats], Flags]) -> Nodes:
    """Grow a tree from each node that the pieces start at. Those roots keep their numbers.

    `could_last` is given nodes' class counts, and spares the work on those that pruning is sure to make leaves.
    """
    grown: dict[int, Nodes] = {}
    numbered = int(pieces.node.max(initial=0)) + 1
    waiting = [_Batch(pieces, 0, numbered, 0)]
    while waiting:
        tick()
        batch = waiting.pop()
        if batch.pieces.are_many and batch.size > 1:
            waiting += batch.halves()
            continue
        counts = batch.pieces.counts(slots, batch.size)
        is_open = _can_split(counts, rules) & (batch.depth != rules.max_depth)
        is_open[is_open] = could_last(counts[is_open])
        asked = grown[batch.first] = _questions(slots, batch.pieces, counts, is_open, rules)
        if children := int(asked.child_count.sum()):
            waiting.append(_Batch(descend(asked, slots, batch.pieces), numbered, children, batch.depth + 1))
        asked.first_child[:] += numbered
        numbered += children
    nodes = stacked([grown[first] for first in sorted(grown)])
    _move_thresholds_to_real_values(nodes, slots, rules)
    return nodes


def _can_split(counts: Floats, rules: Rules) -> Flags:
    weights = counts.sum(axis=1)
    result: Flags = (weights >= 2 * rules.min_rows - EQUAL) & (weights - counts.max(axis=1) >= EQUAL)
    return result


def _questions(slots: Slots, pieces: Pieces, counts: Floats, is_open: Flags, rules: Rules) -> Nodes:
    attribute, threshold = np.full(len(counts), -1), np.full(len(counts), np.nan)
    child_count, side_count = np.zeros((2, len(counts)), dtype=np.intp)
    if is_open.any() and len(slots.kinds):
        open_counts = counts[is_open]
        found = candidates(slots, pieces.moved(np.where(is_open, is_open.cumsum() - 1, -1)), open_counts, rules)
        chosen = choose(found, open_counts.sum(axis=1), slots, rules)
        attribute[is_open], threshold[is_open] = chosen, found.threshold[np.arange(len(chosen)), chosen]
        kind, size, asks = slots.kinds[attribute], slots.sizes[attribute], attribute >= 0
        child_count = np.where(kind == Kind.EACH_VALUE, size, 2) * asks
        side_count = size * (asks & (kind == Kind.GROUPS))
    depth = Nodes(
        counts=counts,
        attribute=attribute,
        threshold=threshold,
        first_child=child_count.cumsum() - child_count,
        child_count=child_count,
        first_side=side_count.cumsum() - side_count,
        side_count=side_count,
        sides=np.empty(side_count.sum(), dtype=np.intp),
    )
    if len(depth.sides):
        depth.sides[:] = _sides(depth, slots, pieces)
        threshold[side_count > 0] = np.nan
    return depth


def _sides(depth: Nodes, slots: Slots, pieces: Pieces) -> Ints:
    """Turn each threshold on the categories' leanings into the branch that each category takes."""
    pieces = pieces.where((depth.side_count > 0).take(pieces.node))
    code = slots.read(depth.attribute.take(pieces.node), pieces.row)
    known = ~np.isnan(code)
    pieces = pieces.where(known)
    side = depth.first_side.take(pieces.node) + code[known].astype(np.intp)
    counts = pieces._replace(node=side).counts(slots, len(depth.sides))
    commonest = depth.counts.argmax(axis=1).repeat(depth.side_count)
    leaning = leanings(counts[np.arange(len(counts)), commonest], counts.sum(axis=1))
    return np.where(np.isnan(leaning), BLANK, leaning > depth.threshold.repeat(depth.side_count))


def _move_thresholds_to_real_values(nodes: Nodes, slots: Slots, rules: Rules) -> None:
    cuts = np.flatnonzero((nodes.child_count > 0) & ~np.isnan(nodes.threshold))
    for at in set(nodes.attribute[cuts].tolist()):
        mine, values = cuts[nodes.attribute[cuts] == at], slots.occurring(at)
        # A value that is the midpoint itself must not be lost to rounding.
        reach = nodes.threshold[mine] + rules.least_gap / 10
        nodes.threshold[mine] = values[values.searchsorted(reach, side="right") - 1]

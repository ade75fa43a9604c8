"""Growing trees, many nodes of one depth at a time."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.c45.bins import BinnedExamples, QuestionKind
from bayesgui.learners.c45.candidates import candidates, choose, majority_shares
from bayesgui.learners.c45.fractional_rows import DROPPED, FractionalRows, descend
from bayesgui.learners.c45.nodes import NO_QUESTION, Nodes, stacked
from bayesgui.learners.c45.rules import EQUAL, Rules
from bayesgui.learners.c45.segments import starts_of
from bayesgui.prepare.examples import Attribute
from bayesgui.stats.cuts import roundest_between

_MOST_DECIMALS = 5
_MOST_RISE = 0.005
"""As a share of the threshold."""


@dataclass(frozen=True, eq=False)
class _Frontier:
    """Neighbouring nodes of one depth. Its rows number them from 0, and the whole tree from `first_node`."""

    rows: FractionalRows
    first_node: int
    node_count: int
    depth: int

    def halves(self) -> tuple["_Frontier", "_Frontier"]:
        middle = self.node_count // 2
        early, late = self.rows.parted_at(middle)
        late = late.placed_at(late.node - middle)
        return (
            _Frontier(early, self.first_node, middle, self.depth),
            _Frontier(late, self.first_node + middle, self.node_count - middle, self.depth),
        )


def grow(examples: BinnedExamples, rows: FractionalRows, rules: Rules, could_last: Callable[[Floats], Flags]) -> Nodes:
    """Grow a tree from each node that the rows start at. Those roots keep their numbers.

    `could_last` is given nodes' class counts, and spares the work on those that pruning is sure to make leaves.
    """
    grown: dict[int, Nodes] = {}
    next_node = int(rows.node.max(initial=0)) + 1
    waiting = [_Frontier(rows, first_node=0, node_count=next_node, depth=0)]
    while waiting:
        tick()
        frontier = waiting.pop()
        if frontier.rows.are_many and frontier.node_count > 1:
            waiting += frontier.halves()
            continue

        counts = frontier.rows.counts(examples, frontier.node_count)
        is_open = _can_split(counts, rules) & (frontier.depth != rules.max_depth)
        is_open[is_open] = could_last(counts[is_open])
        level = _with_questions(examples, frontier.rows, counts, is_open, rules)
        grown[frontier.first_node] = level

        child_count = int(level.child_count.sum())
        if child_count:
            below = descend(level, examples, frontier.rows)
            waiting.append(_Frontier(below, next_node, child_count, frontier.depth + 1))
        level.first_child[:] += next_node
        next_node += child_count

    nodes = stacked([grown[first_node] for first_node in sorted(grown)])
    _move_thresholds_to_real_values(nodes, examples, rules)
    return nodes


def _can_split(counts: Floats, rules: Rules) -> Flags:
    weights = counts.sum(axis=1)
    is_large_enough: Flags = weights >= 2 * rules.min_rows - EQUAL
    is_mixed: Flags = weights - counts.max(axis=1) >= EQUAL
    return is_large_enough & is_mixed


def _with_questions(
    examples: BinnedExamples, rows: FractionalRows, counts: Floats, is_open: Flags, rules: Rules
) -> Nodes:
    """Nodes with these counts, where each open one asks its best question. Children are numbered from 0."""
    attribute = np.full(len(counts), NO_QUESTION)
    threshold = np.full(len(counts), np.nan)
    if is_open.any() and len(examples.kinds):
        place_among_open = np.where(is_open, is_open.cumsum() - 1, DROPPED)
        found = candidates(examples, rows.moved(place_among_open), counts[is_open], rules)
        chosen = choose(found, counts[is_open].sum(axis=1), examples, rules)
        attribute[is_open] = chosen
        threshold[is_open] = found.threshold[np.arange(len(chosen)), chosen]

    asking = np.flatnonzero(attribute != NO_QUESTION)
    child_count = np.zeros(len(counts), dtype=np.intp)
    side_count = np.zeros(len(counts), dtype=np.intp)
    child_count[asking], side_count[asking] = branch_and_side_counts(
        examples.kinds[attribute[asking]], examples.value_counts[attribute[asking]]
    )
    level = Nodes(
        counts=counts,
        attribute=attribute,
        threshold=threshold,
        first_child=starts_of(child_count),
        child_count=child_count,
        first_side=starts_of(side_count),
        side_count=side_count,
        sides=np.empty(side_count.sum(), dtype=np.intp),
    )
    if len(level.sides):
        level.sides[:] = _sides(level, examples, rows)
        threshold[side_count > 0] = np.nan
    return level


def branch_and_side_counts(kinds: Ints, value_counts: Ints) -> tuple[Ints, Ints]:
    """For questions of these kinds about attributes with so many values."""
    branch_counts = np.where(kinds == QuestionKind.EACH_VALUE, value_counts, 2)
    side_counts = np.where(kinds == QuestionKind.GROUPS, value_counts, 0)
    return branch_counts, side_counts


def _sides(level: Nodes, examples: BinnedExamples, rows: FractionalRows) -> Ints:
    """Turn each threshold on the categories' majority shares into the branch that each category takes."""
    rows = rows.at_nodes(level.side_count > 0)
    category = examples.read(level.attribute.take(rows.node), rows.row)
    has_answered = ~np.isnan(category)
    rows = rows.where(has_answered)
    side = level.first_side.take(rows.node) + category[has_answered].astype(np.intp)
    counts = rows.placed_at(side).counts(examples, len(level.sides))

    majority_class = level.counts.argmax(axis=1).repeat(level.side_count)
    majority_weights = counts[np.arange(len(counts)), majority_class]
    shares = majority_shares(majority_weights, counts.sum(axis=1))
    takes_second_branch = shares > level.threshold.repeat(level.side_count)
    return np.where(np.isnan(shares), BLANK, takes_second_branch)


def _move_thresholds_to_real_values(nodes: Nodes, examples: BinnedExamples, rules: Rules) -> None:
    """As in C4.5, a threshold is the highest training value up to the midpoint."""
    cuts = np.flatnonzero((nodes.child_count > 0) & ~np.isnan(nodes.threshold))
    # A value that is the midpoint itself must not be lost to rounding.
    allowance = rules.least_gap / 10
    for at in set(nodes.attribute[cuts].tolist()):
        own_cuts = cuts[nodes.attribute[cuts] == at]
        values = examples.occurring(at)
        first_above = values.searchsorted(nodes.threshold[own_cuts] + allowance, side="right")
        next_values = np.append(values, np.inf)[first_above]
        nodes.threshold[own_cuts] = _readable(values[first_above - 1], next_values, examples.attributes[at])


def _readable(thresholds: Floats, next_values: Floats, attribute: Attribute) -> Floats:
    """3.44444… goes up to a round number below the next training value, so it parts the rows just as before."""
    is_long = (thresholds != thresholds.round(_MOST_DECIMALS)) & (attribute.absences_among(thresholds) == BLANK)
    limits = np.minimum(next_values, thresholds + _MOST_RISE * np.abs(thresholds))
    readable = thresholds.copy()
    for at in np.flatnonzero(is_long).tolist():
        readable[at] = roundest_between(float(thresholds[at]), float(limits[at]), equal_goes_up=False)
    return readable

"""Exact inference by summing out one node at a time (bucket elimination), for many rows at once.

The nodes that are not `known` are summed out in turn. Each has a bucket of the factors that mention it, and passes
their sum on to a later bucket. That gives the chance of the evidence; going back through the buckets gives every
node's chances. The last axis of every array is the row, and has length 1 where all rows are alike.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.networks.network import Network

MOST_CELLS = 2**23
_BLOCK_CELLS = 2**20
_FACTORS_BETWEEN_RESCALING = 8
_SPECK = 1e-300

Scope = tuple[int, ...]
"""Nodes in the order in which they are summed out, which is also the order of an array's axes."""


class Plan:
    """The order of the sums. Nodes that are `known` are looked up in the tables and never summed.

    One without children may be blank in some rows all the same, since its chances then add up to 1. The `supposed`
    are known too, with one value for all the rows.
    """

    def __init__(self, network: Network, known: Collection[int], supposed: Collection[int] = ()) -> None:
        self.network = network
        self.sizes = [len(node.values) for node in network.nodes]
        self.padded = [np.append(node.table, np.ones_like(node.table[..., :1]), axis=-1) for node in network.nodes]
        """Each table, with a last value for blanks."""
        families = [{*node.parents, at}.difference(known, supposed) for at, node in enumerate(network.nodes)]
        cliques = dict(self._smallest_first(families))
        turn = {at: index for index, at in enumerate(cliques)}
        self.buckets = {at: tuple(sorted(clique, key=turn.__getitem__)) for at, clique in cliques.items()}
        self.tables = [tuple(sorted(family, key=turn.__getitem__)) for family in families]
        by_row = [scope[1:] for scope in self.buckets.values()] + [
            scope
            for at, (node, scope) in enumerate(zip(network.nodes, self.tables, strict=True))
            if any(member in known and member not in supposed for member in (*node.parents, at))
        ]
        whole = [self.buckets[at] for at in {scope[0] for scope in by_row if len(scope) > 1}]
        self._cells_per_row = sum(map(self._cells, by_row + whole)) + sum(self.sizes[at] for at in self.buckets)

    def blocks(self, rows: int) -> list[slice]:
        """Stretches of rows whose arrays stay small."""
        step = max(1, _BLOCK_CELLS // (len(self.sizes) + self._cells_per_row))
        return [slice(start, start + step) for start in range(0, rows, step)]

    def spread(self, values: Floats, scope: Scope, over: Scope) -> Floats:
        """The same values with an axis for each node of the wider scope."""
        return values.reshape([*(self.sizes[at] if at in scope else 1 for at in over), -1])

    def _cells(self, nodes: Collection[int]) -> int:
        return math.prod(self.sizes[at] for at in nodes)

    def _smallest_first(self, families: Sequence[set[int]]) -> Iterator[tuple[int, set[int]]]:
        """Each node to sum out, with all the nodes that its bucket spans. Ends of chains go first."""
        around: dict[int, set[int]] = {}
        for family in families:
            for at in family:
                around.setdefault(at, set()).update(family)
        cells = {at: self._cells(clique) for at, clique in around.items()}
        total = 0
        while cells:
            at = min(cells, key=lambda at: (len(around[at]) > 2, cells[at]))
            total = total + cells.pop(at)
            clique = around.pop(at)
            if total > MOST_CELLS or len(clique) > 30:
                raise Problem(
                    "This network has too many crossing links to work out its chances exactly.",
                    "Use fewer columns, bands or links: allow fewer links into a column, or raise the threshold.",
                )
            for other in clique - {at}:
                around[other] = (around[other] | clique) - {at}
                cells[other] = self._cells(around[other])
            yield at, clique


class _Bucket(NamedTuple):
    """Its factors, multiplied in two parts so that the large part is often the same for all rows."""

    own: Floats
    """Value by row: the factors that mention only its own node."""
    shared: Floats
    """Value by situation by row: the other factors. A situation is a value for each of its other nodes."""
    allowed: Floats
    """Value by row: 1 where the evidence leaves the value open."""
    message: Floats
    """Situation by row."""


class _Belief(NamedTuple):
    chances: Floats
    """Of a bucket's node given all the evidence, value by row."""
    of_cell: Floats
    """The chance of its own cell given the rest of the row."""
    from_outside: Floats
    """Situation by row: what the later buckets say."""


class Propagation:
    """The sums for a block of rows. `evidence` has each node's codes, one for each row or one for all rows."""

    def __init__(self, plan: Plan, evidence: Sequence[Ints]) -> None:
        self._plan, self._evidence = plan, evidence
        self._factors: dict[int, list[tuple[Floats, Scope]]] = {at: [] for at in plan.buckets}
        self.log_chance: Floats = np.zeros(max(map(len, evidence)))
        """Of each row's evidence; minus infinity where it is impossible."""
        self._tables = [self._table(at, scope) for at, scope in enumerate(plan.tables)]
        for table, scope in zip(self._tables, plan.tables, strict=True):
            self._hand_on(table, scope)
        self._buckets = {at: self._summed_out(at, scope) for at, scope in plan.buckets.items()}

    def chances(self) -> dict[int, Floats]:
        """For each node that was summed out and has no evidence: its chances, value by row."""
        return {at: belief.chances for at, belief in self._beliefs().items()}

    def log_chances_of_cells(self, childless: Collection[int]) -> Floats:
        """Node by row: the log chance of each cell given the rest of its row, provided that no table has a zero.

        It is 0 for a blank, and is left at 0 for known nodes other than the `childless`.
        """
        chances = np.ones((len(self._tables), len(self.log_chance)))
        beliefs = self._beliefs()
        for at, belief in beliefs.items():
            chances[at] = belief.of_cell
        for at in childless:
            table = self._tables[at]
            scope = self._plan.tables[at]
            chances[at] = _divided(np.ones(1), _row_totals(self._joint(scope, beliefs) / table)) if scope else table
        return np.log(np.maximum(chances, _SPECK))

    def _beliefs(self) -> dict[int, _Belief]:
        beliefs: dict[int, _Belief] = {}
        for at, bucket in reversed(self._buckets.items()):
            tick()
            outside: Floats = np.ones((1, 1))
            rest = self._plan.buckets[at][1:]
            if rest:
                outside = _divided(self._joint(rest, beliefs).reshape(len(bucket.message), -1), bucket.message)
            unobserved = bucket.own * _sum_of_products(bucket.shared.swapaxes(0, 1), outside)
            observed = unobserved * bucket.allowed
            totals = observed.sum(axis=0)
            of_cell = _divided(totals, unobserved.sum(axis=0))
            beliefs[at] = _Belief(_divided(observed, totals), of_cell, outside)
        return beliefs

    def _joint(self, scope: Scope, beliefs: dict[int, _Belief]) -> Floats:
        """The chances of these nodes together, which all lie in the first one's bucket."""
        at = scope[0]
        if len(scope) == 1:
            return beliefs[at].chances
        bucket = self._buckets[at]
        whole = self._plan.buckets[at]
        product = bucket.shared * beliefs[at].from_outside * (bucket.own * bucket.allowed)[:, None]
        unwanted = tuple(axis for axis, other in enumerate(whole) if other not in scope)
        joint = self._plan.spread(product, whole, whole).sum(axis=unwanted)
        return _divided(joint, _row_totals(joint))

    def _table(self, at: int, scope: Scope) -> Floats:
        node = self._plan.network.nodes[at]
        family = [*node.parents, at]
        known = [member for member in family if member not in scope]
        table = node.table if at in scope else self._plan.padded[at]
        table = table.transpose([family.index(member) for member in (*scope, *known)])
        rows: list[Any] = [self._evidence[member] for member in known] or [np.newaxis]
        return table[..., *rows]

    def _hand_on(self, values: Floats, scope: Scope) -> None:
        if scope:
            self._factors[scope[0]].append((values, scope))
        else:
            self._count(values)

    def _summed_out(self, at: int, whole: Scope) -> _Bucket:
        tick()
        factors = self._factors.pop(at)
        size = self._plan.sizes[at]
        codes = self._evidence[at]
        own = self._product([factor for factor in factors if len(factor[1]) == 1], (at,))
        shared = self._product([factor for factor in factors if len(factor[1]) > 1], whole)
        shared = shared.reshape(size, -1, shared.shape[-1])
        allowed = ((codes == np.arange(size)[:, None]) | (codes == BLANK)).astype(np.float64)
        message = self._rescaled(_sum_of_products(shared, own * allowed))
        self._hand_on(message if whole[1:] else message[0], whole[1:])
        return _Bucket(own, shared, allowed, message)

    def _product(self, factors: list[tuple[Floats, Scope]], over: Scope) -> Floats:
        product = self._plan.spread(np.ones(self._plan.sizes[over[0]]), over[:1], over)
        for count, (values, scope) in enumerate(sorted(factors, key=lambda factor: factor[0].size), 1):
            product = product * self._plan.spread(values, scope, over)
            if count % _FACTORS_BETWEEN_RESCALING == 0:
                product = self._rescaled(product)
        return product

    def _rescaled(self, values: Floats) -> Floats:
        """Moving each row's total into the logarithm keeps long products from rounding to zero."""
        totals = _row_totals(values)
        self._count(totals)
        return _divided(values, totals)

    def _count(self, factor: Floats) -> None:
        with np.errstate(divide="ignore"):
            self.log_chance += np.log(factor)


def _sum_of_products(table: Floats, weights: Floats) -> Floats:
    """Over the first axis of both. A table that is the same for all rows makes it one matrix product."""
    found: Floats = table[:, :, 0].T @ weights if table.shape[2] == 1 else np.einsum("ijr,ir->jr", table, weights)
    return found


def _divided(top: Floats, bottom: Floats) -> Floats:
    """Where the bottom is zero, so is the top."""
    return top / np.maximum(bottom, _SPECK)


def _row_totals(values: Floats) -> Floats:
    totals: Floats = values.reshape(-1, values.shape[-1]).sum(axis=0)
    return totals

"""Exact inference by summing out one node at a time (bucket elimination), for many rows at once.

The nodes that are not `known` are summed out in turn. Each has a bucket of the factors that mention it, and passes
their sum on to a later bucket. That gives the chance of the evidence; going back through the buckets gives every
node's chances. The last axis of every array is the row, and has length 1 where all rows are alike.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import tick
from bayesgui.networks.network import Network

MOST_CELLS = 2**23
_BLOCK_CELLS = 2**21
_FACTORS_BETWEEN_RESCALING = 8
_SPECK = 1e-300

Scope = tuple[int, ...]
"""Nodes in the order in which they are summed out, which is also the order of an array's axes."""


class Plan:
    """The order of the sums. Nodes that are `known` are looked up in the tables and never summed.

    One without children may be blank in some rows all the same, since its chances then add up to 1.
    """

    def __init__(self, network: Network, known: Collection[int]) -> None:
        self.network = network
        self.sizes = [len(node.values) for node in network.nodes]
        self.padded = [np.append(node.table, np.ones_like(node.table[..., :1]), axis=-1) for node in network.nodes]
        """Each table, with a last value for blanks."""
        families = [{*node.parents, at}.difference(known) for at, node in enumerate(network.nodes)]
        cliques = dict(self._smallest_first(families))
        turn = {at: index for index, at in enumerate(cliques)}
        self.buckets = {at: tuple(sorted(clique, key=turn.__getitem__)) for at, clique in cliques.items()}
        self.tables = [tuple(sorted(family, key=turn.__getitem__)) for family in families]

    def blocks(self, rows: int) -> list[slice]:
        """Stretches of rows whose arrays stay small."""
        step = max(1, _BLOCK_CELLS // (len(self.sizes) + sum(map(self._cells, self.buckets.values()))))
        return [slice(start, start + step) for start in range(0, rows, step)]

    def spread(self, values: Floats, scope: Scope, over: Scope) -> Floats:
        """The same values with an axis for each node of the wider scope."""
        return values.reshape([*(self.sizes[at] if at in scope else 1 for at in over), -1])

    def _cells(self, nodes: Collection[int]) -> int:
        return math.prod(self.sizes[at] for at in nodes)

    def _smallest_first(self, families: Sequence[set[int]]) -> Iterator[tuple[int, set[int]]]:
        """Each node to sum out, with all the nodes that its bucket spans."""
        around: dict[int, set[int]] = {}
        for family in families:
            for at in family:
                around.setdefault(at, set()).update(family)
        cells = {at: self._cells(clique) for at, clique in around.items()}
        total = 0
        while cells:
            at = min(cells, key=cells.__getitem__)
            total, clique = total + cells.pop(at), around.pop(at)
            if total > MOST_CELLS or len(clique) > 30:
                raise Problem(
                    "This network has too many crossing links to work out its chances exactly.",
                    "Use fewer columns, bands or links: allow fewer links into a column, or raise the threshold.",
                )
            for other in clique - {at}:
                around[other] = (around[other] | clique) - {at}
                cells[other] = self._cells(around[other])
            yield at, clique


@dataclass
class _Bucket:
    scope: Scope
    factors: list[Floats] = field(default_factory=list)
    product: Floats = field(default_factory=lambda: np.ones(1))
    """Of the factors; the evidence on the bucket's own node is kept out of it."""
    allowed: Floats = field(default_factory=lambda: np.ones(1))
    message: Floats = field(default_factory=lambda: np.ones(1))


class Propagation:
    """The sums for a block of rows. `evidence` has each node's codes, one for each row or one for all rows."""

    def __init__(self, plan: Plan, evidence: Sequence[Ints]) -> None:
        self._plan, self._evidence = plan, evidence
        self._buckets = {at: _Bucket(scope) for at, scope in plan.buckets.items()}
        self.log_chance: Floats = np.zeros(max(map(len, evidence)))
        """Of each row's evidence; minus infinity where it is impossible."""
        self._tables = [self._table(at, scope) for at, scope in enumerate(plan.tables)]
        for table, scope in zip(self._tables, plan.tables, strict=True):
            self._hand_on(table, scope)
        for at, bucket in self._buckets.items():
            self._sum_out(at, bucket)

    def chances(self) -> dict[int, Floats]:
        """For each node that was summed out and has no evidence: its chances, value by row."""
        return {at: belief.sum(axis=tuple(range(1, belief.ndim - 1))) for at, (belief, _) in self._beliefs().items()}

    def log_chances_of_cells(self, childless: Collection[int]) -> Floats:
        """Node by row: the log chance of each cell given the rest of its row, provided that no table has a zero.

        It is 0 for a blank, and is left at 0 for known nodes other than the `childless`.
        """
        chances, beliefs = np.ones((len(self._tables), len(self.log_chance))), self._beliefs()
        for at, (_, chance) in beliefs.items():
            chances[at] = chance
        for at in childless:
            table, scope = self._tables[at], self._plan.tables[at]
            if scope:
                without = beliefs[scope[0]][0] / self._plan.spread(table, scope, self._buckets[scope[0]].scope)
                table = _divided(np.ones(1), _row_totals(without))
            chances[at] = table
        return np.log(np.maximum(chances, _SPECK))

    def _beliefs(self) -> dict[int, tuple[Floats, Floats]]:
        """For each bucket: the joint chances of its nodes, and the chance of its own node's cell given all the rest."""
        beliefs: dict[int, tuple[Floats, Floats]] = {}
        for at, bucket in reversed(self._buckets.items()):
            tick()
            belief, rest = bucket.product, bucket.scope[1:]
            if rest:
                unwanted = [axis for axis, other in enumerate(self._buckets[rest[0]].scope) if other not in rest]
                belief = belief * _divided(beliefs[rest[0]][0].sum(axis=tuple(unwanted)), bucket.message)
            allowed = belief * bucket.allowed
            totals = _row_totals(allowed)
            beliefs[at] = _divided(allowed, totals), _divided(totals, _row_totals(belief))
        return beliefs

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
            bucket = self._buckets[scope[0]]
            bucket.factors.append(self._plan.spread(values, scope, bucket.scope))
        else:
            self._count(values)

    def _sum_out(self, at: int, bucket: _Bucket) -> None:
        tick()
        for count, factor in enumerate(sorted(bucket.factors, key=np.size), 1):
            bucket.product = bucket.product * factor
            if count % _FACTORS_BETWEEN_RESCALING == 0:
                bucket.product = self._rescaled(bucket.product)
        bucket.allowed = self._allowed(at)
        bucket.message = self._rescaled(np.einsum("v...,v...->...", bucket.product, bucket.allowed))
        self._hand_on(bucket.message, bucket.scope[1:])

    def _allowed(self, at: int) -> Floats:
        """1 for each value that a row's evidence leaves open, otherwise 0."""
        codes = self._evidence[at]
        allowed = (codes == np.arange(self._plan.sizes[at])[:, None]) | (codes == BLANK)
        return self._plan.spread(allowed.astype(np.float64), (at,), self._buckets[at].scope)

    def _rescaled(self, values: Floats) -> Floats:
        """Moving each row's total into the logarithm keeps long products from rounding to zero."""
        totals = _row_totals(values)
        self._count(totals)
        return _divided(values, totals)

    def _count(self, factor: Floats) -> None:
        with np.errstate(divide="ignore"):
            self.log_chance += np.log(factor)


def _divided(top: Floats, bottom: Floats) -> Floats:
    """Where the bottom is zero, so is the top."""
    return top / np.maximum(bottom, _SPECK)


def _row_totals(values: Floats) -> Floats:
    totals: Floats = values.reshape(-1, values.shape[-1]).sum(axis=0)
    return totals

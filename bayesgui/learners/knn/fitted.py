"""The stored rows, and their vote on a new one."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

import numpy as np
from msgspec import Meta

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import each
from bayesgui.basics.wording import counted
from bayesgui.learners.contract import Fitted
from bayesgui.learners.knn.screen import TIE
from bayesgui.learners.knn.search import Index, distinct_points
from bayesgui.learners.knn.space import Axis, Points, Space, values_on
from bayesgui.prepare.examples import Attribute, Examples


class KnnFit(Fitted, frozen=True, kw_only=True, eq=False, tag="knn"):
    k: Annotated[int, Meta(ge=1)]
    weighted: bool
    prior_votes: Annotated[float, Meta(ge=0)]
    attribute_count: int
    class_count: Annotated[int, Meta(ge=1)]
    axes: tuple[Axis, ...]
    values: Floats
    outcome: Ints

    @cached_property
    def space(self) -> Space:
        return Space(self.axes, self.values)

    @cached_property
    def index(self) -> Index:
        return Index(self.space, self.values, self.outcome, self.class_count)

    def chances(self, examples: Examples) -> Floats:
        queries, query_of_row = distinct_points(self.space, values_on(self.axes, examples))
        votes = np.empty((len(queries), self.class_count))
        for pairs in self.index.nearest(queries, self.k):
            cast = self.index.tallies[pairs.point]
            if self.weighted:
                cast /= np.maximum(pairs.distance, TIE)[:, None]
            votes[pairs.query[pairs.starts]] = np.add.reduceat(cast, pairs.starts)
        votes += self.prior_votes * np.bincount(self.outcome, minlength=self.class_count) / len(self.outcome)
        result: Floats = (votes / votes.sum(axis=1, keepdims=True))[query_of_row]
        return result

    def pushes(self, examples: Examples, toward: Flags) -> Floats:
        """How much nearer each value puts the row to the closest rows of those classes than to the closest others."""
        values = values_on(self.axes, examples)
        pushes = np.zeros((len(examples), self.attribute_count))
        for side, rows in each(_rows_by_side(toward)):
            within = side[self.outcome]
            if within.any() and not within.all():
                queries, query_of_row = distinct_points(self.space, values.take(rows, axis=1))
                others, own = (self._mean_parts(queries, stored) for stored in each([~within, within]))
                pushes[np.ix_(rows, [axis.at for axis in self.axes])] = (others - own)[query_of_row]
        return np.where(np.abs(pushes) < TIE**1.5, 0.0, pushes)

    def _mean_parts(self, queries: Points, stored: Flags) -> Floats:
        """Query by axis: its part of the mean squared distance to the k nearest of these stored rows."""
        index = Index(self.space, self.values.compress(stored, axis=1), self.outcome[stored], self.class_count)
        sums, counts = np.zeros((len(queries), len(self.axes))), np.zeros((len(queries), 1))
        for pairs in index.nearest(queries, self.k):
            for piece, these, those in index.partners(queries, pairs.query, pairs.point):
                some = pairs.take(piece)
                sizes, rows = index.sizes[some.point, None], some.query[some.starts]
                sums[rows] += np.add.reduceat(self.space.parts(these, those) * sizes, some.starts)
                counts[rows] += np.add.reduceat(sizes, some.starts)
        return sums / counts

    def importance(self) -> Floats:
        weights = np.zeros(self.attribute_count)
        weights[[axis.at for axis in self.axes]] = [axis.weight for axis in self.axes]
        return weights

    def summary(self, attributes: Sequence[Attribute]) -> str:
        if not self.axes:
            return "No attribute tells the rows apart"
        neighbours = counted(self.k, "neighbour")
        if len(self.axes) > 1 and len({axis.weight for axis in self.axes}) == 1:
            return f"{neighbours}; {len(self.axes):,} attributes count equally"
        leader = attributes[int(self.importance().argmax())].name
        return f"{neighbours}; {leader} counts most" if len(self.axes) > 1 else f"{neighbours}; only {leader} counts"


def _rows_by_side(toward: Flags) -> list[tuple[Flags, Ints]]:
    """Each different set of flagged classes, with the rows that flag it."""
    packed = np.ascontiguousarray(np.packbits(toward, axis=1))
    _, firsts, side_of_row = np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], return_index=True, return_inverse=True)
    return [(toward[first], np.flatnonzero(side_of_row == side)) for side, first in enumerate(firsts)]

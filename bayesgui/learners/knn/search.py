"""The exact nearest rows, with every tie. Equal rows are searched once, as one point."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import each, tick
from bayesgui.learners.knn.screen import MOST_QUERIES, TIE, Screen
from bayesgui.learners.knn.space import Points, Space, content_order, run_starts
from bayesgui.stats.entropy import crosstab

MEASURED_CELLS = 2**17


@dataclass(frozen=True, eq=False)
class Pairs:
    """Queries and the points near them, by query and then nearest first."""

    query: Ints
    point: Ints
    distance: Floats
    size: Floats
    """How many rows stand at the point."""

    def take(self, kept: Ints | slice) -> "Pairs":
        return Pairs(self.query[kept], self.point[kept], self.distance[kept], self.size[kept])

    @cached_property
    def starts(self) -> Ints:
        """Where each query's pairs begin."""
        return np.flatnonzero(np.concatenate([[True], self.query[1:] != self.query[:-1]]))

    @cached_property
    def stops(self) -> Ints:
        return np.append(self.starts[1:], len(self.query))

    @property
    def queries(self) -> Ints:
        return self.query[self.starts]

    def sum(self, by_pair: Floats) -> Floats:
        """By query."""
        return np.add.reduceat(by_pair, self.starts)

    def repeat(self, by_query: Floats) -> Floats:
        """By pair."""
        return np.repeat(by_query, self.stops - self.starts)

    def first(self, k: int) -> Ints:
        """The pairs that hold each query's k nearest rows, and all tied with the k-th."""
        before = (self._running_size[self.starts] - self.size[self.starts]) + k
        kth = np.minimum(np.searchsorted(self._running_size, before), self.stops - 1)
        return np.flatnonzero(self.distance <= self.repeat(self.distance[kth] + TIE))

    @cached_property
    def _running_size(self) -> Floats:
        return np.cumsum(self.size)


class Index:
    """Stored rows, ready to be searched. They come in `content_order`."""

    def __init__(self, space: Space, values: Floats, outcome: Ints, classes: int) -> None:
        starts = run_starts(values)
        self.space, self.outcome = space, outcome
        self.point_of_row = np.cumsum(starts) - 1
        self.points = space.place(values if starts.all() else values.compress(starts, axis=1))
        self.sizes = np.bincount(self.point_of_row).astype(np.float64)
        self.tallies = crosstab(self.point_of_row, len(self.points), outcome, classes)

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self.space, self.points)

    def nearest(self, queries: Points, k: int) -> Iterator[Pairs]:
        """Each query's k nearest rows and their ties. A few queries come at a time, so that memory stays small."""
        for start in each(range(0, len(queries), 4 * MOST_QUERIES)):
            batch = queries.take(np.arange(start, min(start + 4 * MOST_QUERIES, len(queries))))
            for query, point in self._screen.shortlists(batch, min(k, len(self.points))):
                pairs = self._measured(queries, query + start, point)
                yield pairs.take(pairs.first(k))

    def partners(self, queries: Points, query: Ints, point: Ints) -> Iterator[tuple[slice, Points, Points]]:
        """Both ends of the pairs, in pieces that fit the processor's cache."""
        step = MEASURED_CELLS // (queries.numbers.shape[1] + queries.codes.shape[1] + 1) + 1
        for start in range(0, len(query), step):
            tick()
            piece = slice(start, start + step)
            yield piece, queries.take(query[piece]), self.points.take(point[piece])

    def _measured(self, queries: Points, query: Ints, point: Ints) -> Pairs:
        pieces = self.partners(queries, query, point)
        distance = np.concatenate([self.space.distances(these, those) for _, these, those in pieces])
        by_distance = np.argsort(distance)
        by_query = np.argsort((query - query.min()).astype(np.uint16)[by_distance], kind="stable")
        return Pairs(query, point, distance, self.sizes[point]).take(by_distance[by_query])


def distinct_points(space: Space, values: Floats) -> tuple[Points, Ints]:
    """Each different row once, and which of those each row is."""
    order = content_order(values)
    starts = run_starts(values.take(order, axis=1))
    point_of_row = np.empty(len(order), dtype=np.intp)
    point_of_row[order] = np.cumsum(starts) - 1
    return space.place(values.take(order[starts], axis=1)), point_of_row

"""The exact nearest rows, with every tie. Equal rows are searched once, as one point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.basics.progress import each, tick
from bayesgui.learners.knn.screen import MOST_QUERIES, TIE, Screen
from bayesgui.learners.knn.space import Axis, Points, Space, content_order, run_starts
from bayesgui.stats.entropy import crosstab

MEASURED_CELLS = 2**17


@dataclass(frozen=True, eq=False)
class Pairs:
    """Queries and the points near them, by query and then nearest first."""

    query: Ints
    point: Ints
    distance: Floats

    def take(self, kept: Ints | Flags | slice) -> "Pairs":
        return Pairs(self.query[kept], self.point[kept], self.distance[kept])

    @cached_property
    def starts(self) -> Ints:
        """Where each query's pairs begin."""
        return np.flatnonzero(np.diff(self.query, prepend=-1))

    def ends(self, sizes: Floats, ks: Ints) -> Ints:
        """Query by k: where the pairs end that hold the k nearest rows and all tied with the k-th."""
        stops = np.append(self.starts[1:], len(self.query))[:, None]
        so_far = np.cumsum(sizes)
        before = (so_far - sizes)[self.starts, None]
        kth = np.minimum(np.searchsorted(so_far, before + ks), stops - 1)
        # Complex numbers sort by real part and then imaginary: here by query and then distance.
        keys = self.query + 1j * self.distance
        return np.searchsorted(keys, keys[kth] + 1j * TIE, side="right")


class Index:
    """Stored rows, ready to be searched. They come in `content_order`."""

    def __init__(self, space: Space, values: Floats, outcome: Ints, classes: int) -> None:
        starts = run_starts(values)
        self.space = space
        self.point_of_row = np.cumsum(starts) - 1
        self.points = space.place(values).take(np.flatnonzero(starts))
        self.sizes = np.bincount(self.point_of_row).astype(np.float64)
        self.tallies = crosstab(self.point_of_row, len(self.points), outcome, classes)
        self._screen = Screen(space, self.points)

    @classmethod
    def over(cls, axes: Sequence[Axis], values: Floats, outcome: Ints, classes: int) -> "Index":
        return cls(Space(axes, values), values, outcome, classes)

    def nearest(self, queries: Points, k: int) -> Iterator[Pairs]:
        """Each query's k nearest rows and their ties. A few queries come at a time, so that memory stays small."""
        for start in each(range(0, len(queries), 8 * MOST_QUERIES)):
            batch = queries.take(np.arange(start, min(start + 8 * MOST_QUERIES, len(queries))))
            for query, point in self._screen.shortlists(batch, min(k, len(self.points))):
                pairs = self._measured(queries, query + start, point)
                ends = pairs.ends(self.sizes[pairs.point], np.array([k]))[:, 0]
                yield pairs.take(np.arange(len(query)) < ends[pairs.query - pairs.query[0]])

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
        return Pairs(query, point, distance).take(by_distance[by_query])


def distinct_points(space: Space, values: Floats) -> tuple[Points, Ints]:
    """Each different row once, and which of those each row is."""
    order = content_order(values)
    starts = run_starts(values.take(order, axis=1))
    point_of_row = np.empty(len(order), dtype=np.intp)
    point_of_row[order] = np.cumsum(starts) - 1
    return space.place(values.take(order[starts], axis=1)), point_of_row

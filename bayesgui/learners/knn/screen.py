"""Ruling out nearly all stored points cheaply, before exact distances are worked out for the rest.

Scores come from a matrix product in single precision (see `features`). They are rounded, so the screen allows for the
worst rounding: it may keep too many points, and never too few.
"""

from collections.abc import Iterator

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.knn.features import Features
from bayesgui.learners.knn.space import Points, Space

TIE = 1e-9
"""Distances this close are equal."""
TILE_CELLS = 2**20
"""So many scores fit the processor's cache."""
MOST_QUERIES = 512
MOST_PAIRS = 2**19
LARGEST_BUCKET = 64

_PADDING_SCORE = np.float32(1e30)
_HIGHEST_BOUND = _PADDING_SCORE / 2
_ROUNDING_PER_OPERATION = 2.0**-23
_OPERATIONS_BEFORE_THE_PRODUCT = 8


class Screen:
    def __init__(self, space: Space, points: Points) -> None:
        self._category_weight = space.code_weights.sum()
        self._point_count = len(points)
        self._features = Features(space, points)
        stored, lengths = self._features.of_stored()
        self._radius = float(lengths.max())
        # Points that are never near fill up the last bucket.
        self._stored = np.pad(stored, [(0, 0), (0, -len(points) % LARGEST_BUCKET)]).T
        self._stored[len(points) :, 0] = _PADDING_SCORE

    def shortlists(self, queries: Points, k: int) -> Iterator[tuple[Ints, Ints]]:
        """Pairs of query and point that include each query's k nearest and their ties, a few queries at a time."""
        done = 0
        block_size = MOST_QUERIES
        while done < len(queries):
            block = np.arange(done, min(done + block_size, len(queries)))
            pairs = self._shortlist(queries.take(block), k)
            if pairs is None:
                block_size = max(1, len(block) // 4)
                continue
            query, point = pairs
            yield block[query], point
            done += len(block)
            if len(query) < MOST_PAIRS // 4:
                block_size = min(2 * block_size, MOST_QUERIES)

    def _shortlist(self, queries: Points, k: int) -> tuple[Ints, Ints] | None:
        """None when so many points tie that these queries must be taken in smaller blocks.

        Each tile's points are dealt into buckets. The k-th lowest of the buckets' minima bounds the k-th score, and
        only buckets whose minimum is within that bound are looked into. A cell is point × queries + query.
        """
        query_count = len(queries)
        features, lengths = self._features.of_queries(queries)
        bucket_size = self._bucket_size(k)
        lowest = np.full((query_count, k), _HIGHEST_BOUND)
        kept_cells: list[Ints] = []
        kept_scores: list[Floats] = []
        for first_point, scores in self._tiles(queries, features):
            buckets = scores.reshape(bucket_size, -1)
            minima = buckets.min(axis=0).reshape(-1, query_count)
            lowest = np.partition(np.hstack([lowest, minima.T]), k - 1, axis=1)[:, :k]
            bound = self._with_margin(lowest[:, -1], lengths)

            cells = _cells_within(buckets, np.flatnonzero(minima <= bound), bound)
            kept_cells.append(cells + first_point * query_count)
            kept_scores.append(scores.take(cells))
            if query_count > 1 and sum(map(len, kept_cells)) > MOST_PAIRS:
                return None

        # The bound has fallen since the early tiles.
        point, query = np.divmod(np.concatenate(kept_cells), query_count)
        is_still_near = np.concatenate(kept_scores) <= bound[query]
        return query[is_still_near], point[is_still_near]

    def _bucket_size(self, k: int) -> int:
        """Larger buckets leave fewer to rank and more to look through. They balance near a square root."""
        points_per_neighbour = self._point_count // (2 * k)
        power_of_two_near_its_root = 1 << (points_per_neighbour.bit_length() // 2)
        return min(LARGEST_BUCKET, power_of_two_near_its_root)

    def _tiles(self, queries: Points, features: Floats) -> Iterator[tuple[int, Floats]]:
        """Point by query scores, for one stretch of the points after another."""
        height = TILE_CELLS // len(queries) // LARGEST_BUCKET * LARGEST_BUCKET
        buffer = np.empty((min(height, len(self._stored)), len(queries)), dtype=np.float32)
        for first_point in range(0, self._point_count, height):
            tick()
            stored = self._stored[first_point : first_point + height]
            scores = np.matmul(stored, features, out=buffer[: len(stored)])
            self._features.take_off_matches(scores, first_point, queries)
            yield first_point, scores

    def _with_margin(self, scores: Floats, lengths: Floats) -> Floats:
        """The highest score that a point could get by rounding, if it were really as near as one with these."""
        distance = np.sqrt(np.abs(scores + lengths**2 + self._category_weight / 2))
        # A point that near to the query cannot be much farther from the centre than the query is.
        radius = np.minimum(self._radius, 2 * (lengths + distance))
        largest_sum = radius * (radius + 2 * lengths) + self._category_weight
        operations = self._stored.shape[1] + _OPERATIONS_BEFORE_THE_PRODUCT
        rounding = operations * _ROUNDING_PER_OPERATION * largest_sum
        tie = 4 * TIE * (distance + TIE)
        # The one score may have been rounded down and the other up.
        highest: Floats = np.minimum(scores + 2 * rounding + tie, _HIGHEST_BOUND)
        return highest.astype(np.float32)


def _cells_within(buckets: Floats, opened: Ints, bound: Floats) -> Ints:
    """The cells of a tile, among those of the opened buckets, whose scores are within their query's bound."""
    query = opened % len(bound)
    is_within = buckets.take(opened, axis=1) <= bound[query]
    place_in_bucket, among_opened = np.divmod(np.flatnonzero(is_within), len(opened))
    cells: Ints = place_in_bucket * buckets.shape[1] + opened[among_opened]
    return cells

"""Ruling out nearly all stored points cheaply, by matrix products in single precision.

A query's score for a point is their squared distance, less an amount that depends on the query alone. Scores are
rounded, so the screen allows for the worst rounding: it may keep too many points, and never too few.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.basics.progress import tick
from bayesgui.learners.knn.space import Points, Space

TIE = 1e-9
"""Distances this close are equal."""
MOST_ONE_HOT = 24
"""With more values than this, comparing codes is quicker than giving each value a column of the product."""
TILE_CELLS = 2**20
MOST_QUERIES = 512
MOST_PAIRS = 2**19
DEEPEST = 64
_NEVER = np.float32(1e30)


class Screen:
    def __init__(self, space: Space, points: Points) -> None:
        self._space, self._count = space, len(points)
        self._centre = np.median(points.numbers[:255], axis=0)
        self._tables, self._wide = [], {}
        for at, (count, codes) in enumerate(zip(space.code_counts, points.codes.T, strict=True)):
            common = _common(count, codes)
            self._tables.append(_code_tables(count, common))
            if count > MOST_ONE_HOT:
                self._wide[at] = np.where(np.isin(codes, common), BLANK, codes)
        self._features, self._radius = self._stored_features(points)

    def shortlists(self, queries: Points, k: int) -> Iterator[tuple[Ints, Ints]]:
        """Pairs of query and point that include each query's k nearest and their ties, a few queries at a time."""
        done, step = 0, MOST_QUERIES
        while done < len(queries):
            block = np.arange(done, min(done + step, len(queries)))
            if (pairs := self._shortlist(queries.take(block), k)) is None:
                step = max(1, len(block) // 4)
                continue
            yield block[pairs[0]], pairs[1]
            done += len(block)
            if len(pairs[0]) < MOST_PAIRS // 4:
                step = min(2 * step, MOST_QUERIES)

    def _shortlist(self, queries: Points, k: int) -> tuple[Ints, Ints] | None:
        """None when so many points tie that these queries must be taken in smaller blocks.

        Each tile is folded into piles. The k-th best of the piles' best scores bounds the k-th distance, and only
        piles whose best is within that bound are looked into.
        """
        features, lengths = self._query_features(queries)
        # Deeper piles leave fewer to rank, and more to look through in each.
        depth = min(DEEPEST, 2 ** ((self._count // (2 * k)).bit_length() // 2))
        best = np.full((len(queries), k), _NEVER / 2)
        found, total = [], 0
        for start, scores in self._tiles(queries, features):
            piles = scores.reshape(depth, -1)
            tops = piles.min(axis=0).reshape(-1, len(queries))
            best = np.partition(np.hstack([best, tops.T]), k - 1, axis=1)[:, :k]
            bound = self._with_margin(best[:, -1], lengths)
            cells = _cells_within(piles, np.flatnonzero(tops <= bound), bound)
            found.append((cells + start * len(queries), scores.take(cells)))
            total += len(cells)
            if total > MOST_PAIRS and len(queries) > 1:
                return None
        cells, kept = map(np.concatenate, zip(*found, strict=True))
        point, query = np.divmod(cells[kept <= bound[cells % len(queries)]], len(queries))
        return query, point

    def _tiles(self, queries: Points, features: Floats) -> Iterator[tuple[int, Floats]]:
        """Point by query scores, for one stretch of the points after another."""
        height = TILE_CELLS // len(queries) // DEEPEST * DEEPEST
        room = np.empty((min(height, len(self._features)), len(queries)), dtype=np.float32)
        for start in range(0, self._count, height):
            tick()
            stored = self._features[start : start + height]
            scores = np.matmul(stored, features, out=room[: len(stored)])
            for at, codes in self._wide.items():
                wanted = np.where(queries.codes[:, at] == BLANK, BLANK - 1, queries.codes[:, at])
                same = np.flatnonzero(codes[start : start + height, None] == wanted)
                scores.reshape(-1)[same] -= np.float32(self._space.code_weights[at])
            yield start, scores

    def _with_margin(self, scores: Floats, lengths: Floats) -> Floats:
        """The highest score that a point could get by rounding, if it were really as near as one with these."""
        categories = self._space.code_weights.sum()
        distance = np.sqrt(np.abs(scores + lengths**2 + categories / 2))
        # A point that near to the query cannot be much farther from the centre than the query is.
        radius = np.minimum(self._radius, 2 * (lengths + distance))
        rounding = (self._features.shape[1] + 8) * 2.0**-23 * (radius * (radius + 2 * lengths) + categories)
        highest: Floats = np.minimum(scores + 2 * rounding + 4 * TIE * (distance + TIE), _NEVER / 2)
        return highest.astype(np.float32)

    def _centred(self, points: Points) -> tuple[Floats, Floats]:
        """Weighted numbers around the middle of the stored rows, where rounding is least, and their squared lengths."""
        numbers = (points.numbers - self._centre) * np.sqrt(self._space.number_weights)
        return numbers, np.einsum("ij,ij->i", numbers, numbers)

    def _stored_features(self, points: Points) -> tuple[Floats, float]:
        """Padded to fill the last pile with points that are never near."""
        numbers, squares = self._centred(points)
        tables = [
            (stored * weight).astype(np.float32)
            for (_, stored), weight in zip(self._tables, self._space.code_weights, strict=True)
        ]
        features = _joined([squares[:, None], numbers], tables, points.codes, spare=-len(points) % DEEPEST).T
        features[len(points) :, 0] = _NEVER
        return features, float(np.sqrt(squares.max()))

    def _query_features(self, queries: Points) -> tuple[Floats, Floats]:
        numbers, squares = self._centred(queries)
        tables = [query for query, _ in self._tables]
        return _joined([np.ones((len(queries), 1)), -2 * numbers], tables, queries.codes), np.sqrt(squares)


def seconds_per_pair(space: Space, points: Points) -> float:
    """Roughly what screening one point for one query takes on an ordinary laptop."""
    coded = zip(space.code_counts, points.codes.T, strict=True)
    columns = len(space.number_weights) + sum(_code_tables(n, _common(n, codes))[0].shape[1] for n, codes in coded)
    compared = sum(count > MOST_ONE_HOT for count in space.code_counts)
    return 1e-9 * (0.5 + 0.025 * columns + 0.25 * compared)


def _common(count: int, codes: Ints) -> Ints:
    """The values of a many-valued category that match so often that they need columns all the same."""
    if count <= MOST_ONE_HOT:
        return np.arange(0)
    return np.flatnonzero(np.bincount(codes + 1)[1:] > len(codes) / MOST_ONE_HOT)


def _code_tables(count: int, common: Ints) -> tuple[Floats, Floats]:
    """Features by code, for queries and for points. Their product is -½ for the same category and ½ for another.

    The last row, for blanks, is zero. The rarer of many values give ½ either way, and matches are taken off later.
    """
    if count > MOST_ONE_HOT:
        is_common = np.equal.outer(np.arange(count), common)
        query, stored = np.c_[np.ones(count), is_common], np.c_[np.full(count, 0.5), -1.0 * is_common]
    elif count == 2:
        query, stored = np.array([[1.0], [-1.0]]), np.array([[-0.5], [0.5]])
    else:
        query, stored = np.eye(count), 0.5 - np.eye(count)
    blank = np.zeros((1, query.shape[1]))
    return np.vstack([query, blank], dtype=np.float32), np.vstack([stored, blank], dtype=np.float32)


def _joined(numbers: list[Floats], tables: list[Floats], codes: Ints, spare: int = 0) -> Floats:
    """Feature by point."""
    features = np.zeros((sum(block.shape[1] for block in numbers + tables), len(codes) + spare), dtype=np.float32)
    coded = (table.T.take(column, axis=1) for table, column in zip(tables, codes.T, strict=True))
    top = 0
    for block in chain((block.T for block in numbers), coded):
        features[top : top + len(block), : len(codes)] = block
        top += len(block)
    return features


def _cells_within(piles: Floats, opened: Ints, bound: Floats) -> Ints:
    """Flat places in the tile of the scores, in the opened piles, that are within their query's bound."""
    level, which = np.divmod(np.flatnonzero(piles.take(opened, axis=1) <= bound[opened % len(bound)]), len(opened))
    cells: Ints = level * piles.shape[1] + opened[which]
    return cells

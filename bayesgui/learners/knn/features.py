"""Points as single-precision features, so that one matrix product scores many queries against many stored points.

A score is the squared distance less an amount that depends on the query alone. For numbers that is |p|² − 2 q·p. Each
category adds −½ of its weight for the same value, ½ for another, and nothing for a blank.
"""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, Ints
from bayesgui.learners.knn.space import Points, Space

MOST_ONE_HOT = 24
"""With more values than this, comparing codes is quicker than giving each value a feature."""
_ROWS_FOR_THE_CENTRE = 255
_MATCHES_NOTHING = BLANK - 1

# Measured on an ordinary laptop, for one query and one point.
_SECONDS_PER_PAIR = 0.5e-9
_SECONDS_PER_FEATURE = 0.025e-9
_SECONDS_PER_COMPARED_CATEGORY = 0.25e-9


@dataclass(frozen=True, eq=False)
class _CategoryFeatures:
    """Each table is code by feature, with a last row of zeros for blanks."""

    of_query: Floats
    of_stored: Floats
    rare_codes: Ints | None
    """For a category of many values: each stored point's code, or BLANK where its value has a feature."""

    @staticmethod
    def of(value_count: int, stored_codes: Ints) -> "_CategoryFeatures":
        rare_codes = None
        if value_count > MOST_ONE_HOT:
            # Every pair counts as different. A common value's feature takes that back, and so does `take_off_matches`.
            rows_by_value = np.bincount(stored_codes + 1)[1:]
            common = np.flatnonzero(rows_by_value > len(stored_codes) / MOST_ONE_HOT)
            one_hot = np.equal.outer(np.arange(value_count), common).astype(np.float64)
            of_query = np.column_stack([np.ones(value_count), one_hot])
            of_stored = np.column_stack([np.full(value_count, 0.5), -one_hot])
            rare_codes = np.where(np.isin(stored_codes, common), BLANK, stored_codes)
        elif value_count == 2:
            of_query = np.array([[1.0], [-1.0]])
            of_stored = np.array([[-0.5], [0.5]])
        else:
            of_query = np.eye(value_count)
            of_stored = 0.5 - of_query
        blank = np.zeros((1, of_query.shape[1]))
        return _CategoryFeatures(np.vstack([of_query, blank]), np.vstack([of_stored, blank]), rare_codes)


class Features:
    """How queries and these stored points become features."""

    def __init__(self, space: Space, points: Points) -> None:
        self._space = space
        self._points = points
        # Rounding is least near the origin, so numbers are measured from the middle of the stored points.
        self._centre = np.median(points.numbers[:_ROWS_FOR_THE_CENTRE], axis=0)
        self._categories = list(map(_CategoryFeatures.of, space.code_counts, points.codes.T))

    @property
    def seconds_per_pair(self) -> float:
        """Roughly what scoring one point for one query takes."""
        features = len(self._space.number_weights) + sum(one.of_query.shape[1] for one in self._categories)
        compared = sum(one.rare_codes is not None for one in self._categories)
        return _SECONDS_PER_PAIR + _SECONDS_PER_FEATURE * features + _SECONDS_PER_COMPARED_CATEGORY * compared

    def of_stored(self) -> tuple[Floats, Floats]:
        """Feature by point, and each point's distance from the centre."""
        numbers, squared_lengths = self._centred(self._points)
        weighted = zip(self._categories, self._space.code_weights, strict=True)
        tables = [category.of_stored * weight for category, weight in weighted]
        return _stacked(squared_lengths, numbers, tables, self._points.codes), np.sqrt(squared_lengths)

    def of_queries(self, queries: Points) -> tuple[Floats, Floats]:
        """The same, for queries."""
        numbers, squared_lengths = self._centred(queries)
        tables = [category.of_query for category in self._categories]
        return _stacked(np.ones(len(queries)), -2 * numbers, tables, queries.codes), np.sqrt(squared_lengths)

    def take_off_matches(self, scores: Floats, first_point: int, queries: Points) -> None:
        """Mend scores, which are point by query, where the two share a value that is too rare to have a feature."""
        for at, category in enumerate(self._categories):
            if category.rare_codes is None:
                continue
            stored = category.rare_codes[first_point : first_point + len(scores)]
            wanted = np.where(queries.codes[:, at] == BLANK, _MATCHES_NOTHING, queries.codes[:, at])
            matches = np.flatnonzero(stored[:, None] == wanted)
            scores.reshape(-1)[matches] -= np.float32(self._space.code_weights[at])

    def _centred(self, points: Points) -> tuple[Floats, Floats]:
        numbers = (points.numbers - self._centre) * np.sqrt(self._space.number_weights)
        return numbers, np.einsum("ij,ij->i", numbers, numbers)


def _stacked(first: Floats, numbers: Floats, tables: list[Floats], codes: Ints) -> Floats:
    """Feature by point: the first feature, the numbers, and then each category's."""
    blocks = [first[None], numbers.T]
    for table, own_codes in zip(tables, codes.T, strict=True):
        blocks.append(table.T.astype(np.float32).take(own_codes, axis=1))
    return np.concatenate(blocks, dtype=np.float32)

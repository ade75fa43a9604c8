"""Stored rows voted on by the others. A row's own pupil never votes for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bayesgui.basics.arrays import Floats, Ints, ratio
from bayesgui.learners.knn.fitted import KnnFit
from bayesgui.learners.knn.search import Index, Pairs
from bayesgui.stats.entropy import crosstab
from bayesgui.stats.scores import likeliest, squared_errors

KS = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 110, 150)
LUCK = 2.5
"""Squared error, summed over the table, that one k may save over another by chance."""


@dataclass(frozen=True, eq=False)
class ScoresByK:
    ks: tuple[int, ...]
    accuracy: Floats
    """Or for a mark, the share of its variation that is explained (R²)."""
    brier: Floats
    """Or for a mark, its mean squared error."""
    tested: int
    of_mark: bool = False

    def steadiest_k(self, rows: int) -> int:
        """The largest k whose Brier score is about the lowest.

        The weights were learned from these same rows, which flatters a small k, and most of all on a small table.
        """
        return self.ks[int(np.flatnonzero(self.brier <= self.brier.min() + LUCK / rows)[-1])]


def ks_to_try(rows: int) -> tuple[int, ...]:
    """Up to 75, and beyond only where that is still a small part of the table."""
    return tuple(k for k in KS if k == 1 or (k < rows and k <= max(75, rows // 20)))


def scores_by_k(
    fit: KnnFit, groups: Ints | None, ks: Sequence[int], most_tested: int = 1000, marks: Floats | None = None
) -> ScoresByK:
    """Leave-one-out scores on an even sample of the stored rows. `groups` is by stored row, and `ks` rise.

    `marks` are the values of the classes, where those are a mark's fine bands.
    """
    count = len(fit.outcome)
    rows = np.linspace(0, count, min(count, most_tested), endpoint=False).astype(np.intp)
    right = np.zeros(len(ks))
    errors = np.zeros(len(ks))
    tested = 0
    for pairs, tallies in others_near(fit.index, rows, groups, max(ks)):
        actual = fit.outcome[rows[pairs.queries]]
        tested += len(actual)
        for at in reversed(range(len(ks))):
            kept = pairs.first(ks[at])
            pairs = pairs.take(kept)
            tallies = tallies.take(kept, axis=0)
            chances = fit.ballot.chances(pairs, tallies)
            right[at] += np.count_nonzero(likeliest(chances) == actual)
            if marks is None:
                errors[at] += squared_errors(chances, actual).sum()
            else:
                errors[at] += np.square(chances @ marks - marks[actual]).sum()
    mean_errors = ratio(errors, tested)
    if marks is None:
        return ScoresByK(tuple(ks), ratio(right, tested), mean_errors, tested)
    explained = 1 - ratio(mean_errors, marks[fit.outcome].var(), 1.0)
    return ScoresByK(tuple(ks), explained, mean_errors, tested, of_mark=True)


def others_near(index: Index, rows: Ints, groups: Ints | None, k: int) -> Iterator[tuple[Pairs, Floats]]:
    """At least the k nearest other pupils' rows to each of these stored rows, with each pair's count by class."""
    groups = np.arange(len(index.outcome)) if groups is None else np.unique(groups, return_inverse=True)[1]
    own = _OwnRows(index, groups, groups[rows])
    for pairs in index.nearest(index.points.take(index.point_of_row[rows]), k + own.most):
        tallies = index.tallies.take(pairs.point, axis=0)
        own.subtract(tallies, groups[rows[pairs.query]], pairs.point)
        sizes = np.einsum("ij->i", tallies)
        if len(kept := np.flatnonzero(sizes)):
            yield replace(pairs, size=sizes).take(kept), tallies.take(kept, axis=0)


class _OwnRows:
    """How many rows of each class the tested pupils have at each point."""

    def __init__(self, index: Index, groups: Ints, tested: Ints) -> None:
        rows = np.flatnonzero(np.isin(groups, tested))
        self._points = len(index.points)
        self._keys, key_of_row = np.unique(groups[rows] * self._points + index.point_of_row[rows], return_inverse=True)
        self._tallies = crosstab(key_of_row, len(self._keys), index.outcome[rows], index.tallies.shape[1])
        self.most = int(np.bincount(groups[rows]).max())

    def subtract(self, tallies: Floats, groups: Ints, points: Ints) -> None:
        keys = groups * self._points + points
        places = np.searchsorted(self._keys[:-1], keys)
        own = np.flatnonzero(self._keys[places] == keys)
        tallies[own] -= self._tallies[places[own]]

"""The vote on one row, neighbour by neighbour."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.learners.knn.fitted import KnnFit
from bayesgui.learners.knn.leave_out import others_near
from bayesgui.learners.knn.search import Pairs
from bayesgui.learners.knn.space import values_on
from bayesgui.prepare.examples import Examples


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    values: Floats
    """Of the row in the middle, by axis."""
    rows: Ints
    """The stored rows that vote, nearest first."""
    distances: Floats
    votes: Floats
    chances: Floats


def around_case(fit: KnnFit, case: Examples) -> Neighbourhood:
    values = values_on(fit.axes, case)[:, :1]
    (pairs,) = fit.index.nearest(fit.space.place(values), fit.k)
    everyone = np.ones(len(fit.outcome), dtype=bool)
    return _spelled_out(fit, values[:, 0], pairs, fit.index.tallies[pairs.point], everyone)


def around_stored(fit: KnnFit, row: int, groups: Ints | None) -> Neighbourhood:
    """As if the row were new: neither it nor its pupil's other rows vote."""
    others = np.arange(len(fit.outcome)) != row if groups is None else groups != groups[row]
    if not others.any():
        shares = np.bincount(fit.outcome, minlength=fit.class_count) / len(fit.outcome)
        return Neighbourhood(fit.values[:, row], np.arange(0), np.empty(0), np.empty(0), shares)
    ((pairs, tallies),) = others_near(fit.index, np.array([row]), groups, fit.k)
    kept = pairs.first(fit.k)
    return _spelled_out(fit, fit.values[:, row], pairs.take(kept), tallies[kept], others)


def _spelled_out(fit: KnnFit, values: Floats, pairs: Pairs, tallies: Floats, may_vote: Flags) -> Neighbourhood:
    """From the points that vote to the rows that stand at them."""
    pair_of_point = np.full(len(fit.index.points), -1)
    pair_of_point[pairs.point] = np.arange(len(pairs.point))
    pair_of_row = pair_of_point[fit.index.point_of_row]
    rows = np.flatnonzero((pair_of_row >= 0) & may_vote)
    rows = rows[np.argsort(pair_of_row[rows], kind="stable")]
    distances = pairs.distance[pair_of_row[rows]]
    votes = fit.ballot.strengths(pairs)[pair_of_row[rows]]
    return Neighbourhood(values, rows, distances, votes, fit.ballot.chances(pairs, tallies)[0])

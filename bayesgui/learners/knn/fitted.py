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
from bayesgui.learners.knn.search import Index, distinct_points
from bayesgui.learners.knn.space import Axis, Points, Space, values_on
from bayesgui.learners.knn.voting import Ballot, Voting
from bayesgui.prepare.examples import Attribute, Examples

MOST_CODES = 2**24
ROUNDING = 1e-13


class KnnFit(Fitted, frozen=True, kw_only=True, eq=False, tag="knn"):
    k: Annotated[int, Meta(ge=1)]
    voting: Voting
    prior_votes: Annotated[float, Meta(ge=0)]
    """Votes shared among the classes as the stored rows are, besides the neighbours' own."""
    attribute_count: Annotated[int, Meta(ge=0, le=MOST_CODES)]
    class_count: Annotated[int, Meta(ge=1, le=MOST_CODES)]
    axes: tuple[Axis, ...]
    values: Floats
    """Axis by stored row, in `content_order`."""
    outcome: Ints
    has_repeats: bool = False
    """Some stored rows were of the same pupil. Which ones is not kept."""

    def __post_init__(self) -> None:
        if self.outcome.ndim != 1 or not len(self.outcome) or self.values.shape != (len(self.axes), len(self.outcome)):
            raise ValueError("The stored rows are incomplete")
        if self.outcome.dtype.kind != "i" or not 0 <= self.outcome.min() <= self.outcome.max() < self.class_count:
            raise ValueError("A stored row has no outcome")
        if self.values.dtype != np.float64 or any(axis.at >= self.attribute_count for axis in self.axes):
            raise ValueError("The stored rows do not match the attributes")
        codes = (line for axis, line in zip(self.axes, self.values, strict=True) if not axis.scale)
        if any(((line < 0) | (line > MOST_CODES)).any() for line in codes):
            raise ValueError("A stored row has an unknown category")

    @cached_property
    def space(self) -> Space:
        return Space(self.axes, self.values)

    @cached_property
    def index(self) -> Index:
        return Index(self.space, self.values, self.outcome, self.class_count)

    @cached_property
    def ballot(self) -> Ballot:
        shares = np.bincount(self.outcome, minlength=self.class_count) / len(self.outcome)
        return Ballot(self.voting, self.prior_votes * shares)

    def chances(self, examples: Examples) -> Floats:
        queries, query_of_row = distinct_points(self.space, values_on(self.axes, examples))
        chances = np.empty((len(queries), self.class_count))
        for pairs in self.index.nearest(queries, self.k):
            chances[pairs.queries] = self.ballot.chances(pairs, self.index.tallies.take(pairs.point, axis=0))
        return chances[query_of_row]

    def contributions(self, examples: Examples, toward: Flags) -> Floats:
        """How much nearer each value puts the row to the rows of those classes than to the others.

        The closest rows alone would hide the weightiest attributes, since on both sides they match the row in those.
        All the rows alone would miss attributes that only tell together. So each counts for half.
        """
        values = values_on(self.axes, examples)
        contributions = np.zeros((len(examples), self.attribute_count))
        read = np.flatnonzero(self.importance())
        for side, rows in each(_rows_by_side(toward)):
            within = side[self.outcome]
            if within.any() and not within.all():
                queries, query_of_row = distinct_points(self.space, values.take(rows, axis=1))
                others, own = (self._mean_parts(queries, stored) for stored in each([~within, within]))
                contributions[rows[:, None], read] = (others - own)[query_of_row]
        return np.where(np.abs(contributions) < ROUNDING, 0.0, contributions)

    def _mean_parts(self, queries: Points, stored: Flags) -> Floats:
        """Query by axis: its part of the mean squared distance to the k nearest of these stored rows, and to all."""
        index = Index(self.space, self.values.compress(stored, axis=1), self.outcome[stored], self.class_count)
        means = np.zeros((len(queries), len(self.axes)))
        for pairs in index.nearest(queries, self.k):
            votes = self.ballot.strengths(pairs) * pairs.size
            shares = votes / pairs.repeat(pairs.sum(votes))
            for piece, these, those in index.partners(queries, pairs.query, pairs.point):
                some = pairs.take(piece)
                means[some.queries] += some.sum(self.space.parts(these, those) * shares[piece, None])
        return (means + self.space.mean_parts(queries, index.points.take(index.point_of_row))) / 2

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

    def suits(self, attributes: Sequence[Attribute]) -> bool:
        read = [attributes[axis.at] for axis in self.axes]
        return len({axis.at for axis in self.axes}) == len(self.axes) and all(
            axis.scale is not None if attribute.is_number else _are_values_of(attribute, line)
            for axis, attribute, line in zip(self.axes, read, self.values, strict=True)
        )


def _are_values_of(attribute: Attribute, stored: Floats) -> bool:
    return bool(np.isin(stored[~np.isnan(stored)], attribute.places).all())


def _rows_by_side(toward: Flags) -> list[tuple[Flags, Ints]]:
    """Each different set of flagged classes, with the rows that flag it."""
    packed = np.ascontiguousarray(np.packbits(toward, axis=1))
    _, firsts, side_of_row = np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], return_index=True, return_inverse=True)
    return [(toward[first], np.flatnonzero(side_of_row == side)) for side, first in enumerate(firsts)]

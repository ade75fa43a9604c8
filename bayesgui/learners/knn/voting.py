"""From near rows to chances."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.learners.knn.screen import TIE
from bayesgui.learners.knn.search import Pairs

Voting: TypeAlias = Literal["equal", "inverse", "bell"]
"""Every vote alike; one over the distance; or a bell curve that falls to a twentieth at the k-th row."""


@dataclass(frozen=True, eq=False)
class Ballot:
    voting: Voting
    prior_votes: Floats
    """What each class starts with, so that a handful of neighbours never gives a certainty."""

    def strengths(self, pairs: Pairs) -> Floats:
        """The vote of one row at each pair's point. A query's votes add up to its number of voters."""
        if self.voting == "equal":
            return np.ones(len(pairs.query))
        if self.voting == "inverse":
            raw = 1 / np.maximum(pairs.distance, TIE)
        else:
            reach = np.maximum(pairs.distance[pairs.stops - 1], TIE)
            raw = np.exp(-3 * np.square(pairs.distance / pairs.repeat(reach)))
        result: Floats = raw * pairs.repeat(pairs.sum(pairs.size) / pairs.sum(pairs.size * raw))
        return result

    def chances(self, pairs: Pairs, tallies: Floats) -> Floats:
        """Query by class, from each pair's count of rows in each class."""
        votes = pairs.sum(tallies * self.strengths(pairs)[:, None]) + self.prior_votes
        result: Floats = votes / votes.sum(axis=1, keepdims=True)
        return result

"""Chances set against what really happened."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.stats import intervals, scores

CHANCE_LEVEL = 0.05
# Three scores each get a try at beating guessing, so each must clear a higher bar.
BEATS_GUESSING_LEVEL = 0.01


@dataclass(frozen=True, eq=False)
class Scored:
    chances: Floats
    actual: Ints
    is_caught: Flags
    """For each class."""
    groups: Ints | None = None

    @cached_property
    def predicted(self) -> Ints:
        return scores.likeliest(self.chances)

    @cached_property
    def hits(self) -> Flags:
        return np.equal(self.predicted, self.actual)

    @cached_property
    def confusion(self) -> Ints:
        return scores.confusion(self.actual, self.predicted, len(self.is_caught))

    @cached_property
    def squared_errors(self) -> Floats:
        return scores.squared_errors(self.chances, self.actual)

    @cached_property
    def catch_chances(self) -> Floats:
        return self.chances @ self.is_caught

    @cached_property
    def ranking(self) -> scores.Ranking:
        return scores.ranking(self.catch_chances, self.is_caught[self.actual])

    @cached_property
    def interval(self) -> tuple[float, float]:
        return intervals.share_interval(self.hits, self.groups)

    @property
    def accuracy(self) -> float:
        return float(self.hits.mean())

    @property
    def brier(self) -> float:
        return float(self.squared_errors.mean())

    def brier_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.squared_errors - other.squared_errors, self.groups)

    def accuracy_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.hits.astype(np.float64) - other.hits, self.groups)

    def too_close_to(self, other: "Scored") -> bool:
        return self.brier_p(other) >= CHANCE_LEVEL

    def beats(self, guess: "Scored") -> bool:
        """In accuracy, in Brier score or in ranking, by more than luck would."""
        independent = 1.0 if self.groups is None else len(np.unique(self.groups)) / len(self.groups)
        return (
            (self.accuracy > guess.accuracy and self.accuracy_p(guess) / 2 < BEATS_GUESSING_LEVEL)
            or (self.brier < guess.brier and self.brier_p(guess) / 2 < BEATS_GUESSING_LEVEL)
            or intervals.ranking_p(self.ranking, independent) < BEATS_GUESSING_LEVEL
        )

"""Chances set against what really happened."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.stats import intervals, scores
from bayesgui.stats.intervals import Share

CHANCE_LEVEL = 0.05
# Three scores of each model get a try at beating guessing, and rounds share their training rows, so the bar is high.
BEATS_GUESSING_LEVEL = 0.005
ROWS_FOR_TEN_BANDS = 1000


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
        return scores.ranking(self.catch_chances, self.wanted)

    @cached_property
    def wanted(self) -> Flags:
        """The rows that really had a result to catch."""
        return self.is_caught[self.actual]

    @cached_property
    def flagged(self) -> Flags:
        """The rows that were predicted to have one."""
        return self.is_caught[self.predicted]

    @cached_property
    def right(self) -> Share:
        return Share.of(self.hits, self.groups)

    @cached_property
    def caught(self) -> Share:
        return self.share(self.flagged, self.wanted)

    @cached_property
    def false_alarms(self) -> Share:
        return self.share(self.flagged, ~self.wanted)

    @cached_property
    def independent_rows(self) -> int:
        return len(self.actual if self.groups is None else np.unique(self.groups))

    @property
    def interval(self) -> tuple[float, float]:
        return self.right.interval

    def share(self, hits: Flags, among: Flags | Ints) -> Share:
        return Share.of(hits[among], None if self.groups is None else self.groups[among])

    def calibration(self) -> list[tuple[float, Share]]:
        """For each band of the chance to catch that occurs: the mean chance given, and how often it came true."""
        count = 10 if len(self.actual) >= ROWS_FOR_TEN_BANDS else 5
        bands = np.minimum(self.catch_chances * count + scores.TIE, count - 1).astype(np.intp)
        members = (np.equal(bands, band) for band in range(count))
        return [
            (float(self.catch_chances[rows].mean()), self.share(self.wanted, rows)) for rows in members if rows.any()
        ]

    @property
    def accuracy(self) -> float:
        return float(self.hits.mean())

    @property
    def brier(self) -> float:
        return float(self.squared_errors.mean())

    def brier_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.squared_errors - other.squared_errors, self.groups)

    def accuracy_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.hits.astype(np.float64) - other.hits, self.groups, step=1)

    def too_close_to(self, other: "Scored") -> bool:
        return self.brier_p(other) >= CHANCE_LEVEL

    def beats(self, guess: "Scored") -> bool:
        """In accuracy, in Brier score or in ranking, by more than luck would."""
        independent = self.independent_rows / len(self.actual)
        return (
            (self.accuracy > guess.accuracy and self.accuracy_p(guess) / 2 < BEATS_GUESSING_LEVEL)
            or (self.brier < guess.brier and self.brier_p(guess) / 2 < BEATS_GUESSING_LEVEL)
            or intervals.ranking_p(self.ranking, independent) < BEATS_GUESSING_LEVEL
        )

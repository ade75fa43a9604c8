"""Chances set against what really happened."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints
from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.stats import intervals, scores
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.closeness import Closeness

CHANCE_LEVEL = 0.05
# Three scores of each model get a try at beating guessing, and rounds share their training rows, so the bar is high.
BEATS_GUESSING_LEVEL = 0.005
ROWS_FOR_TEN_BANDS = 1000
_FEWEST_RANKED_IN_A_ROUND = 5


@dataclass(frozen=True, eq=False)
class Scored:
    chances: Floats
    actual: Ints
    is_caught: Flags
    """For each class."""
    groups: Ints | None = None
    on_scale: Closeness | None = None
    """For an ordered outcome."""
    rounds: Ints | None = None
    """The round of the test in which each row was predicted."""
    candidates: int = 1
    """How many models this one may be picked from."""
    is_a_guess: bool = False
    """It always answers the commonest class, even where those to catch are commoner together."""

    @property
    def closeness(self) -> Closeness:
        assert self.on_scale
        return self.on_scale

    @property
    def is_mark(self) -> bool:
        return self.on_scale is not None and isinstance(self.on_scale.scale, MarkScale)

    @cached_property
    def predicted(self) -> Ints:
        if self.is_a_guess:
            return scores.likeliest(self.chances)
        return scores.predicted_classes(self.chances, self.is_caught)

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
        return self.ranking_of(self.is_caught)

    def ranking_of(self, classes: Flags) -> scores.Ranking:
        return scores.ranking(self.chances @ classes, classes[self.actual])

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
        return replace(Share.of(self.hits, self.groups), candidates=self.candidates)

    @cached_property
    def within_one(self) -> Share:
        """Of grades: the predicted one is the real one or its neighbour."""
        scale = self.closeness.scale
        assert isinstance(scale, GradeScale)
        gaps = np.abs(scale.places[self.predicted] - scale.places[self.actual])
        one_grade = max(1.0, float(np.diff(np.unique(scale.places)).min()))
        return replace(Share.of(gaps <= one_grade + scores.TIE, self.groups), candidates=self.candidates)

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

    def calibration(self, *, of_catch: bool = True) -> list[tuple[float, Share]]:
        """For each band of chance that occurs: the mean chance given, and how often it came true.

        The chance is that of the result to catch, or else that of each row's predicted result.
        """
        if of_catch:
            given = self.catch_chances
            came_true = self.wanted
        else:
            given = self.chances.max(axis=1)
            came_true = self.hits
        count = 10 if len(self.actual) >= ROWS_FOR_TEN_BANDS else 5
        bands = np.minimum(given * count + scores.TIE, count - 1).astype(np.intp)
        members = (np.equal(bands, band) for band in range(count))
        return [(float(given[rows].mean()), self.share(came_true, rows)) for rows in members if rows.any()]

    @property
    def accuracy(self) -> float:
        return float(self.hits.mean())

    @property
    def brier(self) -> float:
        return float(self.squared_errors.mean())

    @cached_property
    def losses(self) -> Floats:
        """What models are chosen by, row by row: the squared error of a mark, or else of the chances."""
        return np.square(self.closeness.errors) if self.is_mark else self.squared_errors

    @property
    def loss(self) -> float:
        return float(self.losses.mean())

    def loss_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.losses - other.losses, self.groups)

    def accuracy_p(self, other: "Scored") -> float:
        return intervals.paired_p(self.hits.astype(np.float64) - other.hits, self.groups, step=1)

    def too_close_to(self, other: "Scored") -> bool:
        return self.loss_p(other) >= CHANCE_LEVEL

    def is_closer_than(self, other: "Scored", level: float = CHANCE_LEVEL) -> bool:
        """By more than luck would make it."""
        return self.loss < other.loss and self.loss_p(other) < level

    def is_right_more_often_than(self, other: "Scored", level: float = CHANCE_LEVEL) -> bool:
        """By more than luck would make it. Of a mark's fine bands, that means nothing."""
        return not self.is_mark and self.accuracy > other.accuracy and self.accuracy_p(other) < level

    def beats(self, guess: "Scored") -> bool:
        """In accuracy, in loss or in ranking, by more than luck would."""
        one_sided = 2 * BEATS_GUESSING_LEVEL
        if self.is_right_more_often_than(guess, one_sided) or self.is_closer_than(guess, one_sided):
            return True
        return self._ranking_p() < BEATS_GUESSING_LEVEL

    def _ranking_p(self) -> float:
        rounds = self.rounds
        if rounds is None or len(rounds) < _FEWEST_RANKED_IN_A_ROUND * (rounds.max() + 1):
            rounds = np.zeros(len(self.actual), dtype=np.intp)
        if self.on_scale:
            given = self.on_scale.expected
            real = self.on_scale.real
        elif self.is_caught.any():
            given = self.catch_chances
            real = self.wanted.astype(np.float64)
        else:
            commonest = np.bincount(self.actual).argmax()
            given = self.chances[:, commonest]
            real = (self.actual == commonest).astype(np.float64)
        return intervals.ranking_p(given, real, rounds, self.independent_rows / len(self.actual))

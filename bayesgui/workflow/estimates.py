"""What to expect of each row on an ordered outcome's scale, how far off that may be, and the chance of any level."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.learners.contract import Fitted
from bayesgui.prepare.examples import Examples
from bayesgui.prepare.outcomes.outcome import Outcome
from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.stats.errors import ErrorCurves
from bayesgui.stats.scores import TIE


@dataclass(frozen=True, eq=False)
class Estimates:
    """Values are places on the scale: marks, grades' numbers, or steps."""

    outcome: Outcome
    chances: Floats
    expected: Floats
    """Not rounded."""
    errors: ErrorCurves

    @property
    def scale(self) -> MarkScale | GradeScale:
        assert self.outcome.scale
        return self.outcome.scale

    @cached_property
    def likely(self) -> tuple[Floats, Floats]:
        """The first and last values of each row's 80% range."""
        low, high = self.errors.likely_range(self.expected)
        return self.scale.span(low, self.expected, high)

    def chance_of_reaching(self, levels: Floats | float) -> Floats:
        """Of that level or a better one. Give one level or one for each row, from `scale.level_of`; NaN gives NaN."""
        targets = np.broadcast_to(np.asarray(levels, dtype=np.float64), self.expected.shape)
        if isinstance(self.scale, GradeScale):
            chances = self._of_grades(self.scale, targets)
        else:
            chances = self._of_marks(self.scale, targets)
        return np.where(np.isnan(targets), np.nan, chances)

    def _of_grades(self, scale: GradeScale, targets: Floats) -> Floats:
        """The sum of the grades' own chances, so that the two can never disagree."""
        if self.outcome.high_is_worse:
            reaches = scale.levels <= targets[:, None] + TIE
        else:
            reaches = scale.levels >= targets[:, None] - TIE
        total: Floats = (self.chances * (reaches & scale.is_grade)).sum(axis=1)
        return total

    def _of_marks(self, scale: MarkScale, targets: Floats) -> Floats:
        """A whole mark stands for everything that rounds to it."""
        if self.outcome.high_is_worse:
            last = np.floor(targets / scale.step + TIE) * scale.step
            chances = 1 - self.errors.chance_above(self.expected, last + scale.step / 2)
            return np.select([last >= scale.highest, last < scale.lowest], [1.0, 0.0], chances)
        first = np.ceil(targets / scale.step - TIE) * scale.step
        chances = self.errors.chance_above(self.expected, first - scale.step / 2)
        return np.select([first <= scale.lowest, first > scale.highest], [1.0, 0.0], chances)


def expected_of(outcome: Outcome, fitted: Fitted, examples: Examples, chances: Floats) -> Floats:
    """For an ordered outcome, given the `chances` that `fitted` gives these examples."""
    assert outcome.scale
    has_its_own_way = type(fitted).expected is not Fitted.expected
    if outcome.predicts_mark and has_its_own_way:
        return outcome.scale.possible(fitted.expected(examples))
    return chances @ outcome.places

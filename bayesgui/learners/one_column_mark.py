"""The best estimate of a mark from a single column: the baseline of `one_column.py`, for marks."""

from dataclasses import dataclass

import numpy as np

from bayesgui.basics.arrays import BLANK, Floats, ratio
from bayesgui.prepare.examples import Examples


@dataclass(frozen=True, eq=False)
class OneColumnEstimate:
    """A straight line through a number, or each category's mean. Blanks have a mean of their own."""

    at: int
    means: Floats
    """For blanks, and then for each category, or for all numbers."""
    centre: float
    slope: float
    parameters: int

    def expected(self, examples: Examples) -> Floats:
        ranks = examples.ranks[self.at]
        if not examples.attributes[self.at].is_number:
            return np.asarray(self.means[ranks + 1])
        on_the_line = self.means[1] + self.slope * (examples.numbers(self.at) - self.centre)
        expected: Floats = np.where(ranks == BLANK, self.means[0], on_the_line)
        return expected


def best_one_column_estimate(examples: Examples) -> OneColumnEstimate:
    marks = examples.marks
    assert marks is not None

    def cross_validated_error(estimate: OneColumnEstimate) -> float:
        """Generalised cross-validation, so that many small categories earn nothing."""
        freedom = max(len(marks) - estimate.parameters, 0.5)
        return float(np.square(marks - estimate.expected(examples)).sum()) / freedom**2

    estimates = (_estimate(examples, at, marks) for at in range(len(examples.attributes)))
    return min(estimates, key=cross_validated_error)


def _estimate(examples: Examples, at: int, marks: Floats) -> OneColumnEstimate:
    is_number = examples.attributes[at].is_number
    is_known = examples.ranks[at] != BLANK
    if is_number:
        lines = is_known.astype(np.intp)
        line_count = 2
    else:
        lines = examples.ranks[at] + 1
        line_count = examples.rank_count(at) + 1
    sizes = np.bincount(lines, minlength=line_count)
    # One more row, at the overall mean, gives an answer for a value that no row had.
    means = (np.bincount(lines, marks, line_count) + marks.mean()) / (sizes + 1)
    parameters = int(np.count_nonzero(sizes))
    if not is_number or not is_known.any():
        return OneColumnEstimate(at, means, 0.0, 0.0, parameters)
    numbers = examples.numbers(at)[is_known]
    offsets = numbers - numbers.mean()
    slope = float(ratio(offsets @ marks[is_known], offsets @ offsets))
    return OneColumnEstimate(at, means, float(numbers.mean()), slope, parameters + 1)

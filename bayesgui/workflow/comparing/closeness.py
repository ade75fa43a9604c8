"""Expected marks or grades set against the real ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bayesgui.basics.arrays import Flags, Floats, Ints, ratio
from bayesgui.prepare.outcomes.scale import GradeScale, MarkScale
from bayesgui.stats.errors import LIKELY_SHARE, ErrorCurves

_PARTS_FOR_COVERAGE = 5


@dataclass(frozen=True, eq=False)
class Closeness:
    """In the outcome's own numbers, or in steps where its grades are words."""

    scale: MarkScale | GradeScale
    expected: Floats
    real: Floats
    groups: Ints | None = None

    @cached_property
    def errors(self) -> Floats:
        """Above zero where the row did better than expected."""
        return self.real - self.expected

    @property
    def mae(self) -> float:
        return float(np.abs(self.errors).mean())

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.square(self.errors).mean()))

    @property
    def r2(self) -> float:
        """NaN where the real values are all alike."""
        return 1 - float(ratio(self.rmse**2, self.real.var(), np.nan))

    @property
    def usual_error(self) -> float:
        """Four errors in five are no larger."""
        return float(np.quantile(np.abs(self.errors), LIKELY_SHARE))

    @cached_property
    def curves(self) -> ErrorCurves:
        return ErrorCurves.of(self.expected, self.real)

    @cached_property
    def likely(self) -> tuple[Floats, Floats]:
        """Each row's range, made from the errors of other rows, since its own would always help it to fit."""
        owners = np.arange(len(self.real)) if self.groups is None else np.unique(self.groups, return_inverse=True)[1]
        part_of_row = owners % _PARTS_FOR_COVERAGE
        low = self.expected.copy()
        high = self.expected.copy()
        for part in np.unique(part_of_row):
            inside = part_of_row == part
            if not inside.all():
                curves = ErrorCurves.of(self.expected[~inside], self.real[~inside])
                low[inside], high[inside] = curves.likely_range(self.expected[inside])
        return self.scale.span(low, self.expected, high)

    @cached_property
    def in_range(self) -> Flags:
        low, high = self.likely
        return (low <= self.real) & (self.real <= high)

    @property
    def coverage(self) -> float:
        return float(self.in_range.mean())

    def by_expectation(self, most_parts: int, fewest_rows: int) -> list[Ints]:
        """The rows in parts of equal size, from the lowest expectations to the highest."""
        count = int(np.clip(len(self.real) // fewest_rows, 1, most_parts))
        return list(np.array_split(np.argsort(self.expected, kind="stable"), count))

"""Where a column's numbers lay in training. It is all that a model keeps of their scale."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from bayesgui.basics.arrays import Flags, Floats

SHARES = (0, 0.01, 0.025, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.975, 1)


class Quantiles(Struct, frozen=True):
    quantiles: Annotated[tuple[float, ...], Meta(min_length=len(SHARES), max_length=len(SHARES))]
    """At each of SHARES."""

    @staticmethod
    def of(levels: Floats, counts: Floats) -> "Quantiles":
        below = np.cumsum(counts)
        places = np.searchsorted(below, np.array(SHARES) * below[-1])
        return Quantiles(tuple(levels[places].tolist()))

    def rounded(self) -> "Quantiles":
        """To two significant figures."""
        return Quantiles(tuple(float(f"{quantile:.2g}") for quantile in self.quantiles))

    def at(self, share: float) -> float:
        return self.quantiles[SHARES.index(share)]

    def share_up_to(self, number: float) -> float:
        return float(np.interp(number, self.quantiles, SHARES))

    @property
    def low(self) -> float:
        return self.quantiles[0]

    @property
    def middle(self) -> float:
        return self.at(0.5)

    @property
    def top(self) -> float:
        """Near the highest, but not moved by one slip such as 655 for 65."""
        return self.at(0.975)

    @property
    def high(self) -> float:
        return self.quantiles[-1]

    @property
    def are_marks(self) -> bool:
        """Unlike a count such as absences, which huddles near zero and may well be small or large."""
        return self.low >= 0 and self.middle >= self.top / 3 > 0

    @property
    def credible_range(self) -> tuple[float, float]:
        """The range, and a quarter of its width on either side."""
        margin = (self.high - self.low) / 4
        return self.low - margin, self.high + margin

    def far_outside(self, numbers: Floats) -> Flags:
        lowest, highest = self.credible_range
        return (numbers < lowest) | (numbers > highest)

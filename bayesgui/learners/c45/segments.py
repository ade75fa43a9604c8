"""Sums and searches within the stretches of one long array, which take the place of a loop over nodes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayesgui.basics.arrays import Flags, Floats, Ints


@dataclass(frozen=True, eq=False)
class Segments:
    """Stretches that lie end to end. The reductions need every segment to have an entry."""

    starts: Ints
    sizes: Ints

    @staticmethod
    def of_sizes(sizes: Ints) -> "Segments":
        return Segments(starts_of(sizes), sizes)

    @staticmethod
    def of_starts(starts: Ints, length: int) -> "Segments":
        stops = np.empty_like(starts)
        stops[:-1] = starts[1:]
        stops[-1:] = length
        return Segments(starts, stops - starts)

    @staticmethod
    def of_equal(keys: Ints) -> "Segments":
        """A segment for each stretch of equal keys."""
        return Segments.of_starts(differs_from_last(keys).nonzero()[0], len(keys))

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lasts(self) -> Ints:
        return self.starts + self.sizes - 1

    @cached_property
    def of_entry(self) -> Ints:
        """The segment that each entry is in."""
        return self.repeat(np.arange(len(self)))

    def repeat(self, by_segment: NDArray[Any]) -> NDArray[Any]:
        """Each segment's value, for each of its entries."""
        return by_segment.repeat(self.sizes)

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.add.reduceat(values, self.starts)

    def minima(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.minimum.reduceat(values, self.starts)

    def maxima(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.maximum.reduceat(values, self.starts)

    def first_where(self, wanted: Flags) -> Ints:
        """Each segment's first wanted entry."""
        entries = wanted.nonzero()[0]
        return entries[entries.searchsorted(self.starts)]

    def either_side(self, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Within each segment: the weight up to and including each entry, the weight after it, and the total."""
        running = weights.cumsum()
        at_end = running.take(self.lasts)
        totals = at_end.copy()
        totals[1:] -= at_end[:-1]
        above = self.repeat(at_end)
        above -= running
        below = self.repeat(totals)
        below -= above
        return below, above, totals


def starts_of(sizes: Ints) -> Ints:
    """Where each stretch starts, when they lie end to end from 0."""
    starts: Ints = sizes.cumsum() - sizes
    return starts


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The whole numbers from each start, so many of each, end to end."""
    shifts: Ints = (starts - starts_of(sizes)).repeat(sizes)
    return shifts + np.arange(len(shifts))


def differs_from_last(keys: Ints) -> Flags:
    differs = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=differs[1:])
    return differs

"""Where rows lie, and how far apart they are.

`values` is always axis by row: a number in the sheet's units or a category's code, and NaN where blank.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from bayesgui.basics.arrays import BLANK, Flags, Floats, Ints, look_up
from bayesgui.prepare.examples import Examples

FARTHEST = 1e9
"""In spreads. Wilder values stand here, so that their squares cannot overflow."""


class AxisScale(Struct, frozen=True, kw_only=True):
    """A value lies at `(value - origin) / spread`, and a blank where the mean does."""

    origin: float
    spread: Annotated[float, Meta(gt=0)]
    mean: float

    def apply(self, values: Floats) -> Floats:
        with np.errstate(over="ignore"):
            scaled = (np.where(np.isnan(values), self.mean, values) - self.origin) / self.spread
        return scaled.clip(-FARTHEST, FARTHEST)


class Axis(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An attribute that counts in the distance."""

    at: Annotated[int, Meta(ge=0)]
    weight: Annotated[float, Meta(gt=0, le=1)] = 1.0
    """It multiplies the attribute's part of the squared distance."""
    scale: AxisScale | None = None
    """None for categories that are only the same or different."""


def rank_values(examples: Examples, at: int) -> Floats:
    """The value that each rank of an attribute stands for."""
    attribute = examples.attributes[at]
    return examples.levels[at] if attribute.is_number else attribute.places


def values_on(axes: Sequence[Axis], examples: Examples) -> Floats:
    values = np.empty((len(axes), len(examples)))
    for line, axis in zip(values, axes, strict=True):
        line[:] = look_up(rank_values(examples, axis.at), examples.ranks[axis.at], np.nan)
    return values


def content_order(values: Floats, outcome: Ints | None = None) -> Ints:
    """A shuffle that depends only on what the rows hold, and puts equal rows side by side.

    A seeded shuffle would not do: anyone could undo it, and so learn the order of the sheet.
    """
    keys = np.zeros(values.shape[1], dtype=np.uint64)
    for line in values:
        keys += line.view(np.uint64)
        keys ^= keys >> 32
        keys *= 0x9E3779B97F4A7C15
        keys ^= keys >> 29
    if outcome is not None:
        keys = (keys << 16) + outcome.astype(np.uint64)
    return np.argsort(keys)


def run_starts(values: Floats) -> Flags:
    """True for each row that differs from the one before."""
    bits = values.view(np.uint64)
    starts = np.ones(values.shape[1], dtype=bool)
    starts[1:] = (bits[:, 1:] != bits[:, :-1]).any(axis=0)
    return starts


@dataclass(frozen=True, eq=False)
class Points:
    numbers: Floats
    """Row by measured axis, scaled."""
    codes: Ints
    """Row by category axis: a place among the categories of the stored rows, or BLANK."""

    def __len__(self) -> int:
        return len(self.numbers)

    def take(self, rows: Ints) -> "Points":
        return Points(self.numbers.take(rows, axis=0), self.codes.take(rows, axis=0))


class Space:
    def __init__(self, axes: Sequence[Axis], stored: Floats) -> None:
        self._scales = {line: axis.scale for line, axis in enumerate(axes) if axis.scale}
        self._seen = {line: _seen(stored[line]) for line, axis in enumerate(axes) if not axis.scale}
        self.number_weights = np.array([axes[line].weight for line in self._scales])
        self.code_weights = np.array([axes[line].weight for line in self._seen])
        self.code_counts = [len(seen) for seen in self._seen.values()]

    def place(self, values: Floats) -> Points:
        numbers = np.empty((len(self._scales), values.shape[1]))
        codes = np.empty((len(self._seen), values.shape[1]), dtype=np.int32)
        for row, (line, scale) in zip(numbers, self._scales.items(), strict=True):
            row[:] = scale.apply(values[line])
        for places, (line, seen) in zip(codes, self._seen.items(), strict=True):
            places[:] = _places_among(seen, values[line])
        return Points(np.ascontiguousarray(numbers.T), np.ascontiguousarray(codes.T))

    def distances(self, these: Points, those: Points) -> Floats:
        """Between each point and its partner."""
        apart, unlike = _gaps(these, those)
        squares = np.einsum("ij,j->i", apart, self.number_weights) + np.einsum("ij,j->i", unlike, self.code_weights)
        result: Floats = np.sqrt(squares)
        return result

    def parts(self, these: Points, those: Points) -> Floats:
        """Pair by axis: the terms that add up to the squared distance."""
        return self._weighted(*_gaps(these, those))

    def mean_parts(self, these: Points, crowd: Points) -> Floats:
        """Point by axis: the mean of `parts` over the whole crowd."""
        apart = np.square(these.numbers - crowd.numbers.mean(axis=0)) + crowd.numbers.var(axis=0)
        unlike = np.empty(these.codes.shape)
        for at, count in enumerate(self.code_counts):
            shares = np.bincount(crowd.codes[:, at] + 1, minlength=count + 1) / len(crowd)
            unlike[:, at] = look_up(1 - shares[1:] - shares[0] / 2, these.codes[:, at], 0.5)
        return self._weighted(apart, unlike)

    def _weighted(self, apart: Floats, unlike: Floats) -> Floats:
        parts = np.empty((len(apart), len(self._scales) + len(self._seen)))
        parts[:, list(self._scales)] = apart * self.number_weights
        parts[:, list(self._seen)] = unlike * self.code_weights
        return parts


def _gaps(these: Points, those: Points) -> tuple[Floats, Floats]:
    """Squared differences of numbers; and for categories 0 when the same, 1 when different, ½ when either is blank."""
    apart = these.numbers - those.numbers
    known = (these.codes | those.codes) != BLANK
    halves = (known & (these.codes != those.codes)).view(np.uint8) * 2 + ~known
    return np.square(apart, out=apart), halves * 0.5


def _seen(codes: Floats) -> Ints:
    return np.flatnonzero(np.bincount(codes[~np.isnan(codes)].astype(np.intp)))


def _places_among(seen: Ints, codes: Floats) -> Ints:
    """A category that no stored row has is as good as blank."""
    beyond = seen.max(initial=0) + 1
    places = np.full(beyond + 1, BLANK, dtype=np.int32)
    places[seen] = np.arange(len(seen))
    found: Ints = places.take(np.fmin(codes, beyond).astype(np.intp))
    return found

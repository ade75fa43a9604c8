"""Turning numbers into named bands: the rule that the user chooses, and the cut points that it gives."""

import math
from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import number, spelling_key
from bayesgui.stats.cuts import band_of, mdl_boundaries, roundest_between, share_boundaries

MOST_BANDS = 50
_LARGEST_EXACT_WHOLE = 2**53
_QUARTILES = [0.25, 0.75]
BandMethod = Literal["cuts", "width", "count", "quartiles", "auto"]


class Bands(Struct, frozen=True, omit_defaults=True):
    """The end bands are open."""

    cuts: tuple[float, ...]
    names: tuple[str, ...]
    equal_goes_up: bool = True
    counts_to: int = 0
    """The greatest value, where the cuts were learned from whole numbers and none was below 0."""

    def __post_init__(self) -> None:
        if self.names and (len(self.names) != len(self.cuts) + 1 or list(self.cuts) != sorted(self.cuts)):
            raise ValueError("the bands do not fit their cut points")

    def codes(self, numbers: Floats) -> Ints:
        return band_of(self.cuts, numbers, equal_goes_up=self.equal_goes_up)

    def ranges(self, unit: str = "") -> tuple[str, ...]:
        """Each band in words: `under 85%`, `85% to under 90%`, `90% and over`."""
        cuts = [number(cut, unit, digits=12) for cut in self.cuts]
        if not cuts:
            return ("any value",)
        if self.counts_to:
            return self._whole_ranges(unit)
        if self.equal_goes_up:
            return (f"under {cuts[0]}", *(f"{a} to under {b}" for a, b in pairwise(cuts)), f"{cuts[-1]} and over")
        return (f"up to {cuts[0]}", *(f"over {a} up to {b}" for a, b in pairwise(cuts)), f"over {cuts[-1]}")

    def _whole_ranges(self, unit: str) -> tuple[str, ...]:
        """`0`, `1 to 2`, `3 and over`."""
        starts = [0, *map(self._first_whole_number_above, self.cuts)]
        names: list[str] = []
        for start, following in pairwise(starts):
            if following - start <= 1:
                names.append(number(start, unit))
            elif not names:
                names.append(f"under {number(following, unit)}")
            else:
                names.append(f"{number(start, unit)} to {number(following - 1, unit)}")
        last = number(starts[-1], unit)
        if self.counts_to == 1:
            return (*names, last)
        return (*names, f"{last} and over")

    def _first_whole_number_above(self, cut: float) -> int:
        if self.equal_goes_up:
            return math.ceil(cut)
        return math.floor(cut) + 1


class BandRule(Struct, frozen=True, omit_defaults=True):
    method: BandMethod
    count: Annotated[int, Meta(ge=2, le=MOST_BANDS)] = 4
    """How many bands `width` and `count` make."""
    cuts: tuple[float, ...] = ()
    names: tuple[str, ...] = ()
    """Used when there is one for each band. A band without a name is called by its range."""
    equal_goes_up: bool = True

    @property
    def bands_wanted(self) -> int | None:
        return {"cuts": len(self.cuts) + 1, "quartiles": 3, "auto": None}.get(self.method, self.count)

    def learn(self, levels: Floats, table: Floats, unit: str = "") -> Bands:
        """Find the cut points, given distinct numbers and a crosstab of them by class (one class will do)."""
        occurs = table.sum(axis=1) > 0
        cuts = tuple(sorted(set(self._cuts(levels[occurs], table[occurs]))))
        bands = Bands(cuts, (), self.equal_goes_up, self._counts_to(levels, cuts))
        names = bands.ranges(unit)
        if len(self.names) == len(names):
            names = tuple(given.strip() or default for given, default in zip(self.names, names, strict=True))
        if len(set(map(spelling_key, names))) < len(names):
            raise Problem("Two bands have the same name.", "Give each band a name of its own.")
        return replace(bands, names=names)

    def _counts_to(self, levels: Floats, cuts: tuple[float, ...]) -> int:
        if self.method in ("cuts", "width") or not cuts:
            return 0
        if levels[0] < 0 or (levels % 1).any():
            return 0
        return int(min(levels[-1], _LARGEST_EXACT_WHOLE))

    def _cuts(self, levels: Floats, table: Floats) -> list[float]:
        if self.method == "cuts":
            return list(self.cuts)
        if len(levels) < 2:
            return []
        if self.method == "width":
            even = np.linspace(levels[0], levels[-1], self.count + 1)
            decimals = 2 - math.floor(math.log10(even[1] - even[0]))  # Three figures of the width.
            return [round(cut, decimals) for cut in even[1:-1].tolist()]
        if self.method == "auto":
            boundaries = mdl_boundaries(table)
        elif self.method == "quartiles":
            boundaries = share_boundaries(table.sum(axis=1), _QUARTILES)
        else:
            shares = [n / self.count for n in range(1, self.count)]
            boundaries = share_boundaries(table.sum(axis=1), shares)
        return [
            roundest_between(float(levels[at - 1]), float(levels[at]), equal_goes_up=self.equal_goes_up)
            for at in boundaries
        ]


def parse_band_rule(text: str) -> BandRule:
    """`20,30,40`, `fail,10,pass`, `width:4`, `count:4`, `quartiles` or `auto`."""
    method, _, count = text.strip().lower().partition(":")
    if method in ("quartiles", "auto") and not count:
        return BandRule("auto" if method == "auto" else "quartiles")
    if method in ("width", "count"):
        if not (count.strip().isdecimal() and 2 <= int(count) <= MOST_BANDS):
            raise Problem(f"'{text}' needs a number of bands from 2 to {MOST_BANDS}.", f"For example, {method}:4.")
        return BandRule("width" if method == "width" else "count", int(count))
    return _parse_cut_points(text)


def _parse_cut_points(text: str) -> BandRule:
    words = [word.strip() for word in text.split(",")]
    names: list[str] = []
    if parse_cut(words[0]) is None:
        names = words[::2]
        words = words[1::2]
    cuts = [cut for cut in map(parse_cut, words) if cut is not None]
    lacks_last_name = len(names) == len(words)
    if not cuts or len(cuts) < len(words) or lacks_last_name:
        raise Problem(
            f"'{text}' is not a band rule.",
            "Give cut points (20,30,40), names between cut points (fail,10,pass), width:4, count:4, quartiles or auto.",
        )
    if cuts != sorted(cuts):
        raise Problem(f"The cut points in '{text}' do not rise.", "Put them in order, from low to high.")
    return BandRule("cuts", cuts=tuple(cuts), names=tuple(names))


def parse_cut(word: str) -> float | None:
    try:
        cut = float(word.strip(" %£$€"))
    except ValueError:
        return None
    return cut if math.isfinite(cut) else None

"""What a branch asks of a row, and how that reads."""

import math
from dataclasses import dataclass

from bayesgui.basics.wording import listed
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute

_EVERY_DIGIT = 12
_MOST_LISTED_IN_ORDER = 3
_LONGEST_LIST = 20


@dataclass(frozen=True)
class Between:
    """A number above `low`, up to and including `high`."""

    attribute: Attribute
    low: float = -math.inf
    high: float = math.inf

    def __str__(self) -> str:
        limits = ((">", self.low), ("≤", self.high))
        words = (f"{sign} {self.attribute.show(at, _EVERY_DIGIT)}" for sign, at in limits if math.isfinite(at))
        return one_line(f"{self.attribute.name} {' and '.join(words)}")


@dataclass(frozen=True)
class Among:
    """One of some categories, or of some neighbouring bands."""

    attribute: Attribute
    codes: tuple[int, ...]

    def __str__(self) -> str:
        return one_line(f"{self.attribute.name}: {self._values()}")

    @property
    def limits(self) -> tuple[float, float]:
        """The outer cut points of the bands."""
        assert self.attribute.bands
        cuts = (-math.inf, *self.attribute.bands.cuts, math.inf)
        return cuts[self.codes[0]], cuts[self.codes[-1] + 1]

    def _values(self) -> str:
        attribute, bands = self.attribute, self.attribute.bands
        names = [attribute.values[code] for code in self.codes]
        if bands and len(names) > 1 and bands.names == bands.ranges(attribute.unit):
            joined = Bands(tuple(filter(math.isfinite, self.limits)), (), bands.equal_goes_up)
            return joined.ranges(attribute.unit)[self.codes[0] > 0]
        is_long = len(names) > 2 and len(", ".join(names)) > _LONGEST_LIST
        unbroken = (is_long or len(names) > _MOST_LISTED_IN_ORDER) and self.codes[-1] - self.codes[0] == len(names) - 1
        if unbroken and (bands or attribute.ordered):
            return f"{names[0]} to {names[-1]}"
        others = [value for code, value in enumerate(attribute.values) if code not in self.codes]
        if is_long and len(others) == 1:
            return f"not {others[0]}"
        return listed(names, "or", most=len(names))


Condition = Between | Among


def both(first: Condition, second: Condition) -> Condition:
    """Two conditions on one attribute, as one."""
    if isinstance(first, Between) and isinstance(second, Between):
        return Between(first.attribute, max(first.low, second.low), min(first.high, second.high))
    assert isinstance(first, Among) and isinstance(second, Among)
    return Among(first.attribute, tuple(sorted(set(first.codes) & set(second.codes))))


def cut_of(attribute: Attribute, threshold: float) -> tuple[Condition, Condition]:
    """The two sides of a threshold on a number, or on ordered categories' codes."""
    if not attribute.is_discrete:
        return Between(attribute, high=threshold), Between(attribute, low=threshold)
    codes, size = tuple(range(len(attribute.values))), int(threshold) + 1
    return Among(attribute, codes[:size]), Among(attribute, codes[size:])


def one_line(text: str) -> str:
    return " ".join(text.split())

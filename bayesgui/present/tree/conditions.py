"""What a branch asks of a row, and how that reads."""

import math
import textwrap
from dataclasses import dataclass

from bayesgui.basics.wording import listed
from bayesgui.learners.naive_bayes.counts import HAS_A_MARK
from bayesgui.prepare.bands import Bands
from bayesgui.prepare.examples import Attribute

_EVERY_DIGIT = 12
_MOST_DIGITS_SHOWN = 9
_DIGITS_OF_AN_ENDLESS_NUMBER = 6
_MOST_LISTED_IN_ORDER = 3
_LONGEST_LIST = 20


@dataclass(frozen=True)
class Between:
    """A number above `low`, up to and including `high`."""

    attribute: Attribute
    low: float = -math.inf
    high: float = math.inf

    def __str__(self) -> str:
        """An absence is named wherever the number that it counts as lies in the range."""
        attribute = self.attribute
        absences = [one.name for one in attribute.absences if self.low < one.counts_as <= self.high]
        marks = self._marks()
        if not absences:
            return one_line(f"{attribute.name} {marks}" if marks else f"{attribute.name}: {HAS_A_MARK}")
        if not marks or self._holds_no_mark:
            names = absences if self._holds_no_mark else [HAS_A_MARK, *absences]
            return one_line(f"{attribute.name}: {listed(names, 'or', most=len(names))}")
        return one_line(f"{attribute.name} {listed([marks, *absences], 'or', most=len(absences) + 1)}")

    @property
    def _holds_no_mark(self) -> bool:
        return any(one.counts_as == self.high and one.is_below_all for one in self.attribute.absences)

    def _marks(self) -> str:
        """A limit at an absence lies a hair below a round number, and is given as that number."""
        limits = []
        for limit, sign, sign_at_absence in ((self.low, ">", "≥"), (self.high, "≤", "<")):
            absence = next((one for one in self.attribute.absences if one.counts_as == limit), None)
            if absence is None and math.isfinite(limit):
                limits.append(f"{sign} {_limit_text(self.attribute, limit)}")
            elif absence and not absence.is_below_all:
                limits.append(f"{sign_at_absence} {_limit_text(self.attribute, absence.like)}")
        return " and ".join(limits)


@dataclass(frozen=True)
class Among:
    """One of some categories, or of some neighbouring bands."""

    attribute: Attribute
    codes: tuple[int, ...]

    def __str__(self) -> str:
        return one_line(f"{self.attribute.name}: {self._values()}")

    def brief_values(self, letters: int) -> str:
        """Where a list is too long: as many whole values as fit, or the first words of one, and a count of the rest."""
        whole = one_line(self._values())
        names = [one_line(self.attribute.values[code]) for code in self.codes]
        if len(whole) <= letters or len(names) < 2 or self.attribute.bands:
            return whole
        for count in range(len(names) - 1, 0, -1):
            rest = f" or {len(names) - count} more"
            shown = ", ".join(names[:count])
            if len(shown + rest) <= letters:
                return shown + rest
        first_word = names[0].partition(" ")[0]
        room = max(letters - len(rest), len(first_word) + 1)
        return textwrap.shorten(names[0], room, placeholder="…") + rest

    @property
    def limits(self) -> tuple[float, float]:
        """The outer cut points of the bands."""
        assert self.attribute.bands
        cuts = (-math.inf, *self.attribute.bands.cuts, math.inf)
        return cuts[self.codes[0]], cuts[self.codes[-1] + 1]

    def _values(self) -> str:
        marked_count = len(self.attribute.marked_values)
        marked = tuple(code for code in self.codes if code < marked_count)
        names = [self.attribute.values[code] for code in self.codes if code >= marked_count]
        if self.attribute.absences and len(marked) == marked_count > 2:
            names.insert(0, HAS_A_MARK)
        elif marked:
            names.insert(0, Among(self.attribute, marked)._marked_values(alone=not names))
        return " or ".join(names)

    def _marked_values(self, *, alone: bool) -> str:
        attribute = self.attribute
        bands = self.attribute.bands
        names = [attribute.values[code] for code in self.codes]
        if bands and len(names) > 1 and bands.names == bands.ranges(attribute.unit):
            joined = Bands(tuple(filter(math.isfinite, self.limits)), (), bands.equal_goes_up)
            return joined.ranges(attribute.unit)[self.codes[0] > 0]
        is_long = len(names) > 2 and len(", ".join(names)) > _LONGEST_LIST
        unbroken = (is_long or len(names) > _MOST_LISTED_IN_ORDER) and self.codes[-1] - self.codes[0] == len(names) - 1
        if unbroken and (bands or attribute.ordered):
            return f"{names[0]} to {names[-1]}"
        others = [value for code, value in enumerate(attribute.values) if code not in self.codes]
        if alone and is_long and len(others) == 1:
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
    codes = tuple(range(len(attribute.values)))
    size = int(threshold) + 1
    return Among(attribute, codes[:size]), Among(attribute, codes[size:])


def _limit_text(attribute: Attribute, limit: float) -> str:
    """Exact, or else marked as going on. Only a tree saved by release 1.0.0 has limits such as 3.44444…"""
    exact = attribute.show(limit, _EVERY_DIGIT)
    if exact == attribute.show(limit, _MOST_DIGITS_SHOWN):
        return exact
    return f"{attribute.show(limit, _DIGITS_OF_AN_ENDLESS_NUMBER)}…"


def one_line(text: str) -> str:
    return " ".join(text.split())

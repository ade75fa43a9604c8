"""The natural order of categories, from low to high."""

import math
import re
from collections.abc import Sequence

from bayesgui.basics.languages import words
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.blanks import says_no_mark
from bayesgui.tables.cells.grades import grade_number, is_written_grade, plus_lowers
from bayesgui.tables.cells.known_scales import is_on_a_scale, known_scale
from bayesgui.tables.cells.numbers import is_class_name, number_of

_NUMBER = r"\d+(?:[.,]\d+)?"
_RANGE = re.compile(rf"(?P<before>\D*)(?P<start>{_NUMBER})(?:(?P<between>\D+){_NUMBER})?(?P<after>\D*)")
_RANGE_SIGNS = re.compile(r"[<≤] ?=? ?x ?[<≤]=?|[-~〜<>≤≥=+%£$€]")
_NUMBERED = re.compile(r"(?P<before>\D*)(?P<number>\d+)(?P<after>\D*)")
_SIGNED_GRADE = re.compile(r"(?P<whole>\d)(?P<sign>[-+=])")
_SIGN_SIDES = {"-": -1, "=": 0, "+": 1}
_SUBLEVEL = re.compile(r"\d[abc]")
_BELOW, _WITHIN, _ABOVE = -1, 0.5, 1
_FEW_WORDS = 3
_SHORT_NUMBER = 3
"""Characters. A longer number could be someone's ID."""

_Rank = tuple[float, float]


def in_order(name: str, values: Sequence[str]) -> tuple[list[str], bool]:
    """The values in their natural order and True, or else in alphabetical order and False."""
    alphabetical = sorted(values, key=lambda value: (_alphabetical(value), value))
    if len(values) < 2:
        return alphabetical, False
    ranks = _on_a_scale(name, values) or _by_sublevel(name, values) or _by_size(values) or _by_number(values)
    if not ranks:
        return alphabetical, False
    if plus_lowers(name, values):
        ranks = {value: (whole, -side) for value, (whole, side) in ranks.items()}
    return sorted(alphabetical, key=ranks.__getitem__), True


def is_step(value: str) -> bool:
    """Whether it is by itself a step of some order, and so names nobody: Good, B+, 4a, `10-19` or Year 7."""
    if is_on_a_scale(value) or is_written_grade(value):
        return True
    if any(len(digits) > _SHORT_NUMBER for digits in re.findall(r"\d+", value)):
        return False
    return _size(value) is not None or _step_number(value) is not None


def _alphabetical(value: str) -> str:
    """7B comes before 10A."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), spelling_key(value))


def _on_a_scale(name: str, values: Sequence[str]) -> dict[str, _Rank]:
    scale = known_scale(name, values)
    if scale is None:
        return {}
    return {value: (scale.rank(value), 0) for value in values}


def _by_sublevel(name: str, values: Sequence[str]) -> dict[str, _Rank]:
    """4c, 4b, 4a, 5c. Classes are named alike, but mostly in capitals or under a heading that says so."""
    ranks: dict[str, _Rank] = {value: (grade_number(value), 0) for value in values if _SUBLEVEL.fullmatch(value)}
    others = [value for value in values if value not in ranks]
    if len(ranks) < 2 or words("group").found_in(name):
        return {}
    if not all(says_no_mark(word) or words("below every number").matches(word) for word in others):
        return {}
    return ranks | {word: _place_among_numbers(word) for word in others}


def _by_size(values: Sequence[str]) -> dict[str, _Rank]:
    """Numbers and ranges. A few words may stand among them: U comes before 1, and `more` after the last."""
    sizes = {}
    others = []
    for value in values:
        size = _size(value)
        if size is None:
            others.append(value)
        else:
            sizes[value] = size
        if len(others) > max(_FEW_WORDS, len(values) / 2):
            return {}
    has_numbers = any(not math.isnan(number_of(value)) for value in sizes)
    has_only_ungraded = len(sizes) > 1 and all(map(is_written_grade, others))
    if others and not (has_numbers or has_only_ungraded):
        return {}
    return sizes | {word: _place_among_numbers(word) for word in others}


def _place_among_numbers(word: str) -> _Rank:
    if words("above every number").matches(word):
        return math.inf, 0
    if words("below every number").matches(word):
        return -math.inf, 1
    return -math.inf, 0


def _size(value: str) -> _Rank | None:
    key = spelling_key(value)
    number = number_of(key)
    if not math.isnan(number) and not is_class_name(key):
        return number, 0
    grade = _SIGNED_GRADE.fullmatch(key)
    if grade:
        return int(grade["whole"]), _SIGN_SIDES[grade["sign"]]
    return _range_size(key)


def _range_size(key: str) -> _Rank | None:
    """Where `under 5`, `5 to 9 hours` or `10+` starts, and on which side of that number it lies."""
    parts = _RANGE.fullmatch(key)
    if parts is None:
        return None
    wording = " ".join(filter(None, parts.group("before", "between", "after")))
    plain_wording = _RANGE_SIGNS.sub(" ", wording).strip()
    if parts["between"]:
        allowed = words("under", "over", "unit", "range word")
    else:
        allowed = words("under", "over", "unit")
    if plain_wording and not allowed.covers(plain_wording):
        return None
    start = number_of(parts["start"])
    if parts["between"]:
        return start, _WITHIN
    if re.search("[<≤]", parts["before"]) or words("under").found_in(plain_wording):
        return start, _BELOW
    if re.search("[<>≥+]", wording) or words("over").found_in(plain_wording):
        return start, _ABOVE
    return start, _WITHIN


def _by_number(values: Sequence[str]) -> dict[str, _Rank]:
    ranks: dict[str, _Rank] = {}
    for value in values:
        number = _step_number(value)
        if number is None:
            return {}
        ranks[value] = (number, 0)
    return ranks


def _step_number(value: str) -> int | None:
    """The 7 of `Year 7` or `7th`."""
    parts = _NUMBERED.fullmatch(value)
    if parts is None:
        return None
    if words("numbered step").matches(parts["before"].rstrip("- ")) and not parts["after"]:
        return int(parts["number"])
    if words("ordinal").matches(parts["after"]) and not parts["before"]:
        return int(parts["number"])
    return None

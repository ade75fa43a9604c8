"""The scales of the language files, such as Poor to Excellent, and which of them a column's values stand on."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

from bayesgui.basics.languages import lines_of, word_key, words
from bayesgui.basics.languages.word_list import match_key, match_keys
from bayesgui.tables.cells.blanks import says_no_mark

_PASS_LINE = "<<"
_NO_GRADE_RANK = -1
_FEWEST_LETTERS = 3
_MOST_STEPS = 60
_LONGEST_STEP = 60
"""Letters."""


@dataclass(frozen=True, eq=False)
class KnownScale:
    ranks: dict[str, int]
    """By `match_key`, from the lowest or worst."""
    is_attainment: bool
    """Higher is better. False for amounts, frequencies and times."""
    is_lettered: bool
    """Its steps are letters or short codes, which could also name groups."""
    first_pass: int
    """The rank of the lowest step that passes: 0 where the scale does not say."""
    steps: tuple[str, ...]
    """Every name of each, as the language file writes it."""

    def has(self, value: str) -> bool:
        return _key(value) in self.ranks

    def rank(self, value: str) -> int:
        """A code such as `abs` stands below every step."""
        return self.ranks.get(_key(value), _NO_GRADE_RANK)

    def fails(self, value: str) -> bool:
        return 0 <= self.rank(value) < self.first_pass


def known_scale(heading: str, values: Collection[str]) -> KnownScale | None:
    """The scale that holds all the values. None also where two hold them in different orders, as with A1 and B2."""
    if len(values) > _MOST_STEPS:
        return None
    scales = dict.fromkeys(scale for value in values for scale in _scales_with(value))
    fitting = [scale for scale in scales if _fits(scale, heading, values)]
    if not fitting:
        return None
    if _letter_scales()[0] in fitting:
        return _letter_scales()[0]
    if any(_disagree(one, other, values) for one, other in combinations(fitting, 2)):
        return None
    return max(fitting, key=lambda scale: (len(set(map(scale.rank, values))), scale.is_attainment))


def is_on_a_scale(value: str) -> bool:
    return bool(_scales_with(value))


def share_a_scale(word: str, others: Collection[str]) -> bool:
    """Whether the word is a step of a scale on which one of the others stands too: Average beside Low."""
    scales = [scale for scale in _scales_with(word) if not scale.is_lettered]
    return any(scale.has(other) and _key(other) != _key(word) for scale in scales for other in others)


def _fits(scale: KnownScale, heading: str, values: Collection[str]) -> bool:
    strays = [value for value in values if not scale.has(value)]
    if strays:
        has_two_steps = len(values) - len(strays) >= 2
        if not (scale.is_attainment and has_two_steps and all(_stands_for_no_grade(scale, stray) for stray in strays)):
            return False
    return not scale.is_lettered or _letters_are_grades(heading, len(values))


def _stands_for_no_grade(scale: KnownScale, value: str) -> bool:
    return says_no_mark(value) or (scale.is_lettered and words("no grade").matches(value))


def _letters_are_grades(heading: str, count: int) -> bool:
    """Letters also name groups, so a few alone are not taken for grades."""
    if words("grade").found_in(heading):
        return True
    return count >= _FEWEST_LETTERS and not words("group", "lettered thing").found_in(heading)


def _disagree(one: KnownScale, other: KnownScale, values: Collection[str]) -> bool:
    steps = [(one.rank(value), other.rank(value)) for value in values if one.has(value) and other.has(value)]
    return any(first[0] < second[0] and first[1] > second[1] for first, second in permutations(steps, 2))


def _key(value: str) -> str:
    return match_key(word_key(value))


def _scales_with(value: str) -> list[KnownScale]:
    if len(value) > _LONGEST_STEP:
        return []
    return _scales_by_step().get(_key(value), [])


@cache
def _scales_by_step() -> dict[str, list[KnownScale]]:
    scales = [
        *_scales_in("grade scales", is_attainment=True, is_lettered=False),
        *_scales_in("other scales", is_attainment=False, is_lettered=False),
        *_letter_scales(),
    ]
    by_step = defaultdict(list)
    for scale in scales:
        for key in scale.ranks:
            by_step[key].append(scale)
    return by_step


@cache
def _letter_scales() -> list[KnownScale]:
    """The first is A to G, which wins wherever it fits."""
    return _scales_in("letter scales", is_attainment=True, is_lettered=True)


def _scales_in(name: str, *, is_attainment: bool, is_lettered: bool) -> list[KnownScale]:
    """Reads `fail << pass, ordinary < merit`: commas join the names of one step, and `<<` is the pass line."""
    lines = "\n".join(lines_of(name)).replace("\n ", " ").splitlines()
    entries = [entry.strip() for entry in re.split("<+|,", ",".join(lines))]
    keys = iter(match_keys(entries))
    scales = []
    for line in lines:
        steps = re.split("<+", line)
        ranks = {next(keys): rank for rank, step in enumerate(steps) for _ in step.split(",")}
        names = tuple(name.strip() for step in steps for name in step.split(","))
        scales.append(KnownScale(ranks, is_attainment, is_lettered, _first_pass(line), names))
    return scales


def _first_pass(line: str) -> int:
    if _PASS_LINE not in line:
        return 0
    return line[: line.index(_PASS_LINE)].count("<") + 1

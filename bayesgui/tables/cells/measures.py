"""Numbers that come with words: `57/100`, `140 cm`, `62 (C)`, an age such as `9y 3m`, or a duration."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

from bayesgui.basics.languages import words
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.cells.patterns import worded_pattern

# Metric symbols count only in small letters, since `7M` is a class.
_MEASURE = (
    r"(?P<amount>-?\d[\d.,]*+) ?(?:(?:/|<out of>) ?(?P<out_of>[1-9]\d{0,2})(?:[.,]0+)?"
    r"|(?P<unit>(?-i:[ck]?m|kg|h|s)|(?![a-z]$)<unit>)\.?)"
)
_SPELT_AGE = r"(?P<years>\d\d?) ?<years unit>,? ?(?:(?P<months>\d\d?) ?<months unit>)?"
_ANY_AGE = r"(?P<years>\d\d?)(?: ?<years unit>,? ?|[:/])(?:(?P<months>0?\d|1[01])(?: ?<months unit>)?)?"
"""`9:03` is an age only under a heading that says so."""
_SPELT_DURATION = (
    r"(?-i:(?=\d)(?:(\d+) ?<days unit>,? ?)?(?:(\d+) ?<hours unit>,? ?)?"
    r"(?:(\d+) ?<minutes unit>,? ?)?(?:(\d+) ?<seconds unit>)?)"
)
_HOURS_FIRST = r"(?:(\d+) <days unit>, )?(\d+):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?"
_SECONDS_LAST = r"(?:(\d+) <days unit>, )?(?:(\d+):(?=\d\d:))?(\d+):([0-5]\d)(?:\.\d+)?"
_WITH_SECONDS = re.compile(r"\d+:[0-5]\d:[0-5]\d(?:\.\d+)?")
_TWO_PARTS = re.compile(r"\d+:[0-5]\d")
_PAST_MIDNIGHT = re.compile(r"(?:2[5-9]|[3-5]\d):[0-5]\d")
_MINUTES_IN = (1440, 60, 1, 1 / 60)
_REMARKED = re.compile(r"(\d[\d.,/]*+ ?%?)(?: ?[*†]+| ?\([^\W\d][^\d()]*\)| [A-GU][-+*]?)")
_NUMBER_AND_MORE = re.compile(r"-?\d[\d.,]*+(?!%$).")
_FEW_MARKS = 13
"""No more than the years of a school, whose classes may be called `7 A`."""

Bare = Callable[[str], str]


def bare_numbers(heading: str, sample: Sequence[str]) -> Bare | None:
    """What takes the words off a column's numbers, if it has any. Cells in another unit stay as they are."""
    if not any(map(_NUMBER_AND_MORE.match, sample)):
        return None
    return _ages(heading, sample) or _durations(heading, sample) or _measures(sample) or _remarked(sample)


def _matches(pattern: re.Pattern[str], sample: Sequence[str]) -> list[re.Match[str]]:
    return list(filter(None, map(pattern.fullmatch, sample)))


def _ages(heading: str, sample: Sequence[str]) -> Bare | None:
    age = worded_pattern(_ANY_AGE if words("age").found_in(heading) else _SPELT_AGE)
    if any(parts["months"] for parts in _matches(age, sample)):
        return partial(_in_years, age)
    return None


def _in_years(age: re.Pattern[str], text: str) -> str:
    parts = age.fullmatch(text)
    if parts is None:
        return text
    years = int(parts["years"]) + int(parts["months"] or 0) / 12
    return f"{years:.2f}"


def _durations(heading: str, sample: Sequence[str]) -> Bare | None:
    """In minutes. Some cell must have two parts, since `5m` alone may be metres or months."""
    for spelling in (_SPELT_DURATION, *_clock_spellings(heading, sample)):
        pattern = worded_pattern(spelling)
        if any(sum(map(bool, parts.groups())) > 1 for parts in _matches(pattern, sample)):
            return partial(_in_minutes, pattern)
    return None


def _clock_spellings(heading: str, sample: Sequence[str]) -> list[str]:
    """`1:07:44` is a time of day, unless the heading says otherwise or `55:44` stands beside it."""
    is_headed_so = words("duration").found_in(heading)
    if not any(map(_WITH_SECONDS.fullmatch, sample)):
        return [_HOURS_FIRST] if is_headed_so else []
    if is_headed_so or any(map(_PAST_MIDNIGHT.fullmatch, sample)):
        return [_SECONDS_LAST]
    return []


def minutes_and_seconds(texts: Collection[str]) -> str | None:
    """The first duration such as `55:44` that is minutes and seconds because one such as `1:07:44` is beside it."""
    if not any(map(_WITH_SECONDS.fullmatch, texts)):
        return None
    return next(filter(_TWO_PARTS.fullmatch, texts), None)


def _in_minutes(pattern: re.Pattern[str], text: str) -> str:
    parts = pattern.fullmatch(text)
    if parts is None:
        return text
    minutes = sum(float(part or 0) * size for part, size in zip(parts.groups(), _MINUTES_IN, strict=True))
    return f"{minutes:.2f}"


def _remarked(sample: Sequence[str]) -> Bare | None:
    """Marks with a star, a grade or a word in brackets after them."""
    if not any(map(_REMARKED.fullmatch, sample)):
        return None
    marks = {text for text in map(_without_remark, sample) if number_of(text) >= 0}
    return _without_remark if len(marks) > _FEW_MARKS else None


def _without_remark(text: str) -> str:
    parts = _REMARKED.fullmatch(text)
    return parts[1] if parts else text


def _measures(sample: Sequence[str]) -> Bare | None:
    measures = list(filter(_is_a_measure, _matches(worded_pattern(_MEASURE), sample)))
    if len(measures) * 2 < sum(text[:1].isdecimal() for text in sample) or not measures:
        return None
    [(usual, count)] = Counter(map(_unit, measures)).most_common(1)
    if count < len(measures) and _have_several_totals(measures):
        return in_percent
    if count < 0.8 * len(measures):
        return None
    return partial(_in_unit, usual)


def _in_unit(unit: str, text: str) -> str:
    plain = _without_remark(text)
    parts = worded_pattern(_MEASURE).fullmatch(plain)
    return parts["amount"] if parts and _unit(parts) == unit else plain


def _have_several_totals(measures: list[re.Match[str]]) -> bool:
    """Not days and months, whose second numbers are many and small, nor school years such as `23/24`."""
    totals = {int(parts["out_of"] or 0) for parts in measures}
    are_years = all(number_of(parts["amount"]) + 1 == int(parts["out_of"] or 0) for parts in measures)
    are_round = max(totals) >= 20 and all(total % 5 == 0 for total in totals)
    return min(totals) > 0 and (are_round or max(totals) > 31) and not are_years


def mark_and_total(text: str) -> tuple[float, int] | None:
    """51 and 70 for `51/70`."""
    parts = worded_pattern(_MEASURE).fullmatch(_without_remark(text))
    if parts is None or not parts["out_of"]:
        return None
    return number_of(parts["amount"]), int(parts["out_of"])


def in_percent(text: str) -> str:
    """A bare mark could be out of any of the totals, so it is no number."""
    written = mark_and_total(text)
    if written is None:
        return text if text.endswith("%") else ""
    mark, total = written
    return f"{100 * mark / total:.2f}%"


def _is_a_measure(parts: re.Match[str]) -> bool:
    """Not a class such as `7/1`, nor a school year. Bonus marks may go a little over the top."""
    return not parts["out_of"] or number_of(parts["amount"]) <= 1.2 * int(parts["out_of"])


def _unit(parts: re.Match[str]) -> str:
    return parts["out_of"] or parts["unit"].lower().removesuffix("s")

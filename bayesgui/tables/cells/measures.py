"""Numbers that come with words: `57/100`, `140 cm`, `62 (C)`, an age such as `9y 3m`, or a duration."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from bayesgui.tables.cells.numbers import number_of

_MEASURE = re.compile(
    r"(?P<amount>-?\d[\d.,]*+) ?(?:(?:/|out of|of|sur|von|de) ?(?P<out_of>[1-9]\d{0,2})(?:[.,]0+)?"
    r"|(?P<unit>(?:pt|point|mark|credit|session|lesson|day|week|month|year|yr|hour|hr|min|minute|sec|second|mile|lb)s?"
    r"|(?-i:[ck]?m|kg|h|s)|wpm|分|岁|点)\.?)",
    re.IGNORECASE,
)
_YEARS, _MONTHS = " ?y(?:ears?|rs?)?,? ?", " ?m(?:onths?|ths?|os?)?"
_SPELT_AGE = re.compile(rf"(?P<years>\d\d?){_YEARS}(?:(?P<months>\d\d?){_MONTHS})?", re.IGNORECASE)
_ANY_AGE = re.compile(rf"(?P<years>\d\d?)(?:{_YEARS}|[:/])(?:(?P<months>0?\d|1[01])(?:{_MONTHS})?)?", re.IGNORECASE)
"""`9:03` is an age only under a heading that says so."""
_ABOUT_AGE = re.compile(r"(?<![a-z])age\b|(?-i:[a-z]Age\b)", re.IGNORECASE)
_SPELT_DURATION = re.compile(
    r"(?=\d)(?:(\d+) ?d(?:ays?)?,? ?)?(?:(\d+) ?h(?:ours?|rs?)?,? ?)?"
    r"(?:(\d+) ?m(?:in(?:ute)?s?)?,? ?)?(?:(\d+) ?s(?:ec(?:ond)?s?)?)?"
)
_CLOCK_DURATION = re.compile(r"(?:(\d+) days?, )?(\d+):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")
"""`1:07:00` is a time of day, unless the heading says otherwise."""
_ABOUT_DURATION = re.compile(
    r"duration|time ?(taken|spent|on|online|used)|(total|study|activity) time|elapsed", re.IGNORECASE
)
_MINUTES_IN = (1440, 60, 1, 1 / 60)
_REMARKED = re.compile(r"(\d[\d.,/]*+ ?%?)(?: ?[*†]+| ?\([^\W\d][^\d()]*\)| [A-GU][-+*]?)")
_FEW_MARKS = 13
"""No more than the years of a school, whose classes may be called `7 A`."""

Bare = Callable[[str], str]


def bare_numbers(heading: str, sample: Sequence[str]) -> Bare | None:
    """What takes the words off a column's numbers, if it has any. Cells in another unit stay as they are."""
    return _ages(heading, sample) or _durations(heading, sample) or _measures(sample) or _remarked(sample)


def _ages(heading: str, sample: Sequence[str]) -> Bare | None:
    age = _ANY_AGE if _ABOUT_AGE.search(heading) else _SPELT_AGE
    if any(parts["months"] for parts in map(age.fullmatch, sample) if parts):
        return lambda text: _in_years(parts) if (parts := age.fullmatch(text)) else text
    return None


def _durations(heading: str, sample: Sequence[str]) -> Bare | None:
    """In minutes. Some cell must have two parts, since `5m` alone may be metres or months."""
    for pattern in (_SPELT_DURATION, _CLOCK_DURATION) if _ABOUT_DURATION.search(heading) else (_SPELT_DURATION,):
        if any(sum(map(bool, parts.groups())) > 1 for parts in map(pattern.fullmatch, sample) if parts):
            return partial(_in_minutes, pattern)
    return None


def _in_minutes(pattern: re.Pattern[str], text: str) -> str:
    if parts := pattern.fullmatch(text):
        return f"{sum(float(part or 0) * size for part, size in zip(parts.groups(), _MINUTES_IN, strict=True)):.2f}"
    return text


def _remarked(sample: Sequence[str]) -> Bare | None:
    """Marks with a star, a grade or a word in brackets after them."""
    if not any(map(_REMARKED.fullmatch, sample)):
        return None
    marks = {text for text in map(_without_remark, sample) if number_of(text) >= 0}
    return _without_remark if len(marks) > _FEW_MARKS else None


def _without_remark(text: str) -> str:
    return parts[1] if (parts := _REMARKED.fullmatch(text)) else text


def _measures(sample: Sequence[str]) -> Bare | None:
    measures = [parts for parts in map(_MEASURE.fullmatch, sample) if parts and _is_a_measure(parts)]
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
    return parts["amount"] if (parts := _MEASURE.fullmatch(plain)) and _unit(parts) == unit else plain


def _have_several_totals(measures: list[re.Match[str]]) -> bool:
    """Not days and months, whose second numbers are many and small, nor school years such as `23/24`."""
    totals = {int(parts["out_of"] or 0) for parts in measures}
    are_years = all(number_of(parts["amount"]) + 1 == int(parts["out_of"] or 0) for parts in measures)
    are_round = max(totals) >= 20 and all(total % 5 == 0 for total in totals)
    return min(totals) > 0 and (are_round or max(totals) > 31) and not are_years


def mark_and_total(text: str) -> tuple[float, int] | None:
    """51 and 70 for `51/70`."""
    parts = _MEASURE.fullmatch(_without_remark(text))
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


def _in_years(age: re.Match[str]) -> str:
    return f"{int(age['years']) + int(age['months'] or 0) / 12:.2f}"

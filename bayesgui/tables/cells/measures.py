"""Numbers that come with words: `57/100`, `140 cm`, or an age such as `9y 3m`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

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


def bare_numbers(heading: str, sample: Sequence[str]) -> Callable[[str], str] | None:
    """What takes the words off a column's numbers, if it has any. Cells in another unit stay as they are."""
    age = _ANY_AGE if _ABOUT_AGE.search(heading) else _SPELT_AGE
    if any(parts["months"] for parts in map(age.fullmatch, sample) if parts):
        return lambda text: _in_years(parts) if (parts := age.fullmatch(text)) else text
    measures = [parts for parts in map(_MEASURE.fullmatch, sample) if parts and _is_a_measure(parts)]
    if len(measures) * 2 < sum(text[:1].isdecimal() for text in sample) or not measures:
        return None
    [(usual, count)] = Counter(map(_unit, measures)).most_common(1)
    if count < 0.8 * len(measures):
        return None
    return lambda text: parts["amount"] if (parts := _MEASURE.fullmatch(text)) and _unit(parts) == usual else text


def _is_a_measure(parts: re.Match[str]) -> bool:
    """Not a class such as `7/1`, nor a school year. Bonus marks may go a little over the top."""
    return not parts["out_of"] or number_of(parts["amount"]) <= 1.2 * int(parts["out_of"])


def _unit(parts: re.Match[str]) -> str:
    return parts["out_of"] or parts["unit"].lower().removesuffix("s")


def _in_years(age: re.Match[str]) -> str:
    return f"{int(age['years']) + int(age['months'] or 0) / 12:.2f}"

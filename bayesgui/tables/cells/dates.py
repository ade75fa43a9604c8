"""Dates in their usual spellings, as days since 1970."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, lru_cache

from bayesgui.basics.languages import entries_of, languages, lines_of, words
from bayesgui.tables.cells.patterns import worded_pattern

_EPOCH = date(1970, 1, 1).toordinal()
EXCEL_1970 = 25569
_CLOCK = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt|[a-z][a-z]?[sde]t)?(?:[-+]\d\d?(?::?\d\d)?)?",
    re.IGNORECASE,
)
_ENOUGH_LEAD = 100
_RECENT = re.compile(r"[2-5]\d{4}(\.\d+)?|(19|20)\d\d[01]\d[0-3]\d")
_TWO_NUMBERS = re.compile(r"\d\D+\d")
_WEEKDAY = r"(?:(?P<weekday>[^\W\d]{3,}(?:-[^\W\d]+)?)\.?,? )??"
_BEFORE_CLOCK = r"(?:t|,? +|,? <date filler> )?"
_DAY = r"(?P<day>\d\d?)(?:<ordinal ending>|\.)?"
_MONTH = r"(?P<month>[^\W\d]{3,10})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_SPELLINGS = tuple(
    _WEEKDAY + spelling + _BEFORE_CLOCK
    for spelling in (
        rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",
        r"(?P<year>\d{4})[-/.年년] ?(?P<month>\d\d?|[a-z]{3})[-/.月월] ?(?P<day>\d\d?)[日일]?",
        rf"{_DAY}(?:[-/ ]| <date filler> )?{_MONTH}(?:[-/ ]|, | <date filler> )?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:[-/ ]|, ?){_YEAR}",
    )
)
_IN_DIGITS = _SPELLINGS[0]


@cache
def _months() -> dict[str, int]:
    """Each month's names and their first letters. Where languages disagree, the earlier one has the word."""
    months: dict[str, int] = {}
    for language in languages():
        for month, line in enumerate(lines_of("months", language), 1):
            for name in line.lower().replace(",", " ").split():
                for spelling in (name, name[:4], name[:3]):
                    months.setdefault(spelling, month)
    return months


@cache
def _weekdays() -> frozenset[str]:
    return frozenset(name[:3].lower() for name in entries_of("weekdays"))


def _date_parts(text: str, spellings: Iterable[str]) -> re.Match[str] | None:
    if not _TWO_NUMBERS.search(text):
        return None
    for spelling in spellings:
        parts = worded_pattern(spelling).fullmatch(text)
        if parts and (not parts["weekday"] or parts["weekday"][:3].lower() in _weekdays()):
            return parts
    return None


def days_of(text: str, day_first: bool = True) -> float:
    """NaN when it is no date. In a log the days and the times each recur, so each is worked out once."""
    day, clock = _day_and_clock(text)
    return _days(day, day_first) + _seconds(clock) / 86400


def _day_and_clock(text: str) -> tuple[str, str]:
    colon = text.find(":")
    if colon < 2:
        return text, ""
    start = colon - 1 - text[colon - 2].isdecimal()
    return text[:start], text[start:]


@lru_cache(1 << 14)
def _days(text: str, day_first: bool) -> float:
    parts = _date_parts(text, _SPELLINGS)
    if parts is None:
        return math.nan
    day, month = parts.group("day", "month")
    if parts.re is worded_pattern(_IN_DIGITS) and not day_first:
        day, month = month, day
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900
    try:
        return (
            date(year, int(month) if month.isdecimal() else _months().get(month.lower(), 0), int(day)).toordinal()
            - _EPOCH
        )
    except ValueError:
        return math.nan


@lru_cache(1 << 17)
def _seconds(clock: str) -> float:
    parts = _CLOCK.fullmatch(clock)
    if parts is None:
        return math.nan if clock else 0
    hour = int(parts[1])
    if parts[4]:
        hour %= 12
        if parts[4] in "pP":
            hour += 12
    return hour * 3600 + int(parts[2]) * 60 + int(parts[3] or 0)


def is_date(text: str) -> bool:
    return not (math.isnan(days_of(text, True)) and math.isnan(days_of(text, False)))


def days_of_digits(text: str) -> float:
    """Only for a column that is known to hold dates: 20240131, or Excel's own count of days."""
    if re.fullmatch(r"\d{8}", text):
        return days_of(f"{text[:4]}-{text[4:6]}-{text[6:]}")
    return float(text) - EXCEL_1970 if re.fullmatch(r"\d{5}(\.\d+)?", text) else math.nan


def are_dates_in_digits(heading: str, texts: Iterable[str]) -> bool:
    """Dates that have lost their format, as the heading shows. Fees "to date" are not dates."""
    if not all(map(_RECENT.fullmatch, texts)):
        return False
    return words("date").found_in(heading) and not words("not a date").found_in(heading)


def shows_day_first(texts: Iterable[str]) -> bool | None:
    """What most of the dates that can be read only one way say; None when there are none."""
    lead = 0
    for _, first, second in _in_digits(texts):
        lead += (first > 12) - (second > 12)
        if abs(lead) >= _ENOUGH_LEAD:
            break
    return lead > 0 if lead else None


def reads_both_ways(texts: Iterable[str]) -> str:
    """The first text like 01/02/2024, if any."""
    return next((text for text, *pair in _in_digits(texts) if 0 < min(pair) < max(pair) <= 12), "")


def _in_digits(texts: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    """The dates that end with their year, and their first two numbers."""
    for text in texts:
        day, _ = _day_and_clock(text)
        parts = None if text[:4].isdecimal() else _date_parts(day, [_IN_DIGITS])
        if parts:
            yield text, int(parts["day"]), int(parts["month"])

"""Dates in their usual spellings, as days since 1970."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache

from bayesgui.basics.wording import spelling_key

_EPOCH = date(1970, 1, 1).toordinal()
EXCEL_1970 = 25569
_MONTH_NAMES = (
    "january janvier enero januar janeiro gennaio januari",
    "february février febrero februar fevereiro febbraio februari",
    "march mars marzo märz março maart mrz",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juin junio juni junho giugno",
    "july juillet julio juli julho luglio",
    "august août agosto augustus",
    "september septembre septiembre setembro settembre",
    "october octobre octubre oktober outubro ottobre",
    "november novembre noviembre novembro",
    "december décembre diciembre dezember dezembro dicembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt|[a-z][a-z]?[sde]t)?(?:[-+]\d\d?(?::?\d\d)?)?",
    re.IGNORECASE,
)
_BEFORE_CLOCK = r"(?:t|,? +|,? at )?"
_ENOUGH_LEAD = 100
_ABOUT_DATE = re.compile(r"(?<!to )(?<!candi)date\b|\b(dob|born|birthday|timestamp)\b|datum\b|\bfecha\b")
_RECENT = re.compile(r"[2-5]\d{4}(\.\d+)?|(19|20)\d\d[01]\d[0-3]\d")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[^\W\d]{3,10})\.?", r"(?P<year>\d{4}|\d\d)"
_IN_DIGITS, *_OTHERS = (
    re.compile(_WEEKDAY + spelling + _BEFORE_CLOCK, re.IGNORECASE)
    for spelling in (
        rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",
        r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?|[a-z]{3})[-/.月] ?(?P<day>\d\d?)日?",
        rf"{_DAY}(?:[-/ ]| of | de )?{_MONTH}(?:[-/ ]|, | de )?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:[-/ ]|, ?){_YEAR}",
    )
)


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
    parts = next(filter(None, (spelling.fullmatch(text) for spelling in (_IN_DIGITS, *_OTHERS))), None)
    if parts is None:
        return math.nan
    day, month = parts.group("day", "month")
    if parts.re is _IN_DIGITS and not day_first:
        day, month = month, day
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900
    try:
        return date(year, _MONTHS.get(month.lower()) or int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return math.nan


@lru_cache(1 << 17)
def _seconds(clock: str) -> float:
    if not (parts := _CLOCK.fullmatch(clock)):
        return math.nan if clock else 0
    hour = int(parts[1]) % 12 + 12 * (parts[4] in "pP") if parts[4] else int(parts[1])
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
    return bool(_ABOUT_DATE.search(spelling_key(heading))) and all(_RECENT.fullmatch(text) for text in texts)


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
        if not text[:4].isdecimal() and (parts := _IN_DIGITS.fullmatch(_day_and_clock(text)[0])):
            yield text, int(parts["day"]), int(parts["month"])

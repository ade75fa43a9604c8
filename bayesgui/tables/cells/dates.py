"""Dates in their usual spellings, as days since 1970."""

import math
import re
from collections.abc import Iterable
from datetime import date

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
_TIME = (
    r"(?:(?:t|,? |,? at )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?)?"
)
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[^\W\d]{3,10})\.?", r"(?P<year>\d{4}|\d\d)"
_IN_DIGITS, *_OTHERS = (
    re.compile(_WEEKDAY + spelling + _TIME, re.IGNORECASE)
    for spelling in (
        rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",
        r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?|[a-z]{3})[-/.月] ?(?P<day>\d\d?)日?",
        rf"{_DAY}(?:[-/ ]| of | de )?{_MONTH}(?:[-/ ]|, | de )?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY}(?:[-/ ]|, ?){_YEAR}",
    )
)


def days_of(text: str, day_first: bool = True) -> float:
    """NaN when it is no date."""
    if parts := _IN_DIGITS.fullmatch(text):
        return _days(parts, *(parts.group("day", "month") if day_first else parts.group("month", "day")))
    for spelling in _OTHERS:
        if parts := spelling.fullmatch(text):
            return _days(parts, parts["day"], parts["month"])
    return math.nan


def _days(parts: re.Match[str], day: str, month: str) -> float:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 50 else 1900
    try:
        whole = date(year, _MONTHS.get(month.lower()) or int(month), int(day)).toordinal() - _EPOCH
    except ValueError:
        return math.nan
    hour, minute, second = (int(parts[part] or 0) for part in ("hour", "minute", "second"))
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    return whole + (hour * 3600 + minute * 60 + second) / 86400


def is_date(text: str) -> bool:
    return not (math.isnan(days_of(text, True)) and math.isnan(days_of(text, False)))


def days_of_digits(text: str) -> float:
    """Only for a column that is known to hold dates: 20240131, or Excel's own count of days."""
    if re.fullmatch(r"\d{8}", text):
        return days_of(f"{text[:4]}-{text[4:6]}-{text[6:]}")
    return float(text) - EXCEL_1970 if re.fullmatch(r"\d{5}(\.\d+)?", text) else math.nan


def shows_day_first(texts: Iterable[str]) -> bool | None:
    """What most of the dates that can be read only one way say; None when there are none."""
    lead = 0
    for text in texts:
        if parts := _IN_DIGITS.fullmatch(text):
            lead += (int(parts["day"]) > 12) - (int(parts["month"]) > 12)
    return lead > 0 if lead else None


def reads_both_ways(texts: Iterable[str]) -> str:
    """The first text like 01/02/2024, if any."""
    both = (parts for parts in map(_IN_DIGITS.fullmatch, texts) if parts and int(parts["day"]) != int(parts["month"]))
    return next((parts[0] for parts in both if max(int(parts["day"]), int(parts["month"])) <= 12), "")

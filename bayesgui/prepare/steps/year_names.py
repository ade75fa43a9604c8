"""School years in the names of files, sheets and terms: `2025`, `2024-25`, `24_25`."""

import re
from functools import cache

_CENTURY = 2000
_EARLIEST_SPAN = 15
"""`10-11` is likelier two year groups than a school year."""
_SPANS = "|".join(rf"(?:20)?{year}[-–_/](?:20)?{year + 1}" for year in range(_EARLIEST_SPAN, 99))
_DIGITS = re.compile(r"\d+")


@cache
def _year_pattern() -> re.Pattern[str]:
    """Compiled on first need, since it is long."""
    return re.compile(rf"(?<!\d)(?:{_SPANS}|20\d\d)(?!\d)")


def year_name(text: str) -> str:
    """The first year in the text as it is written there, or nothing."""
    found = _year_pattern().search(text)
    return found[0] if found else ""


def year_in(text: str) -> int | None:
    """Of a span, the year in which it ends."""
    parts = _DIGITS.findall(year_name(text))
    return _CENTURY + int(parts[-1][-2:]) if parts else None


def without_years(text: str) -> str:
    return " ".join(_year_pattern().sub(" ", text).split()).strip("-_/ ")


def years_later(text: str, years: int) -> str:
    """`Marks 2024-25`, a year later, is `Marks 2025-26`."""

    def later(number: re.Match[str]) -> str:
        return str(int(number[0]) + years).zfill(len(number[0]))

    return _year_pattern().sub(lambda year: _DIGITS.sub(later, year[0]), text)

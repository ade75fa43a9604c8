"""Numbers and lists as they read in a sentence, and when two spellings mean the same."""

import math
import re
import unicodedata
from collections.abc import Iterable

_LOOKALIKES = dict(zip("’‘–—−", "''---", strict=True)) | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
_LOOKALIKE = re.compile("|".join(_LOOKALIKES))


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing, underscores or Unicode form."""
    if not text.isascii():
        text = _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], unicodedata.normalize("NFKC", text))
    return " ".join(text.replace("_", " ").casefold().split())


def word_count(text: str) -> int:
    """Chinese and Japanese put no spaces between words, which have two or three characters each."""
    spaced = len(text.split())
    if text.isascii():
        return spaced
    wide = sum(unicodedata.east_asian_width(character) == "W" for character in text)
    return max(spaced, math.ceil(wide / 2.5))


def unused_name(name: str, taken: set[str]) -> str:
    """`Mark`, or `Mark (2)` if its spelling key is taken. The answer's key is taken in turn."""
    free, copy = name, 1
    while spelling_key(free) in taken:
        copy += 1
        free = f"{name} ({copy})"
    taken.add(spelling_key(free))
    return free


def number(value: float, unit: str = "", digits: int = 6) -> str:
    """`91.3%`, `£1200` or `0.25`, to so many significant digits; whole parts are never rounded. Blank for NaN."""
    if not math.isfinite(value):
        return ""
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value)))) if value else 0
    text = f"{abs(value):.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    sign = "-" if value < 0 else ""
    return f"{sign}{text}%" if unit == "%" else f"{sign}{unit}{text}"


def percent(share: float, decimals: int = 0) -> str:
    """A share from 0 to 1 as `87%`. Only none and all read as 0% and 100%."""
    if math.isnan(share):
        return ""
    smallest = 10.0**-decimals
    if 1e-12 < share * 100 < smallest / 2:
        return f"<{smallest:.{decimals}f}%"
    if 1e-12 < 100 - share * 100 <= smallest / 2:
        return f">{100 - smallest:.{decimals}f}%"
    return f"{share:.{decimals}%}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """`1 row`, `1,200 rows`."""
    return f"{round(count):,} {noun if round(count) == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joiner: str = "and", most: int = 6) -> str:
    """`a, b and c`; past `most`, `a, b and 9 more`."""
    words = list(items)
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def shortened(text: str, most: int = 24) -> str:
    """A label cut to fit. The middle goes, because similar names often differ only at the end."""
    line = " ".join(text.split())
    end = (most - 1) // 2
    return line if len(line) <= most else f"{line[: most - 1 - end].rstrip()}…{line[-end:].lstrip()}"

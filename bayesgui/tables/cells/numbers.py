"""Numbers as people write them: 91,3 or 1 234.50 or £1,200 or 85%."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import repeat

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.progress import tick

CURRENCY_SIGNS = "£$€¥₹₩₺₽₪₦₱₫฿"
_CURRENCY = rf"(?:R|US|A|NZ|C|HK)?[{CURRENCY_SIGNS}]|GBP|USD|EUR|CHF|kr\.?|zł|Kč"
_DRESSED = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+]?) ?(?:{_CURRENCY}|%)? ?(?P<late_sign>-?)(?P<digits>[\d.,][\d.,' ]*?)"
    rf"(?P<power>[eE][-+]?\d+)? ?(?:{_CURRENCY}|%)?(?(open)\))"
)
_WITH_POINT = re.compile(r"(?:[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d*)(?:\.\d*)?")
_WITH_COMMA = re.compile(r"(?:[1-9]\d{0,2}(?:[.' ]\d{3})+|\d*)(?:,\d+)?")
_PLAIN_MARKS = str.maketrans("−–’٫٬٪", "--'.,%")
_BLOCK = 2048
_CLASS_NAME = re.compile(r"\d\d?[eE]\d")
_EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")


def number_of(text: str, decimal_comma: bool = False) -> float:
    """NaN when it is no number. `decimal_comma` matters only to a text that can be read both ways."""
    if _is_plain(text, decimal_comma):
        try:
            value = float(text.removesuffix("%"))
            return value if math.isfinite(value) else math.nan
        except ValueError:
            pass
    parts = _parts(text)
    if parts is None:
        return math.nan
    digits = parts["digits"]
    point = _WITH_POINT.fullmatch(digits)
    comma = _WITH_COMMA.fullmatch(digits)
    if not (point or comma) or digits == ".":
        return math.nan
    if comma and (decimal_comma or not point):
        digits = digits.replace(".", "").replace(",", ".")
    value = float(re.sub("[,' ]", "", digits) + (parts["power"] or ""))
    if math.isinf(value):
        return math.nan
    return -value if parts["open"] or "-" in (parts["sign"], parts["late_sign"]) else value


def is_class_name(text: str) -> bool:
    """`7E1` is the first English set of Year 7, though it could be read as 70."""
    return _CLASS_NAME.fullmatch(text) is not None


def _parts(text: str) -> re.Match[str] | None:
    parts = _DRESSED.fullmatch(text)
    return parts if parts or text.isascii() else _DRESSED.fullmatch(_in_plain_marks(text))


def _in_plain_marks(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)


def numbers_of(texts: Sequence[str], decimal_comma: bool) -> Floats:
    """In blocks, so that one code such as `abs` does not slow a whole column of plain numbers."""
    numbers = np.empty(len(texts))
    for start in range(0, len(texts), _BLOCK):
        tick()
        numbers[start : start + _BLOCK] = _block_of_numbers(texts[start : start + _BLOCK], decimal_comma)
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def _block_of_numbers(texts: Sequence[str], decimal_comma: bool) -> Floats:
    if _is_plain("".join(texts), decimal_comma):
        with suppress(ValueError):
            return np.array(texts, dtype=np.float64)
    return np.fromiter(map(number_of, texts, repeat(decimal_comma)), float, len(texts))


def _is_plain(text: str, decimal_comma: bool) -> bool:
    """Whether Python reads it as a person would. It takes `2023_24` for a number, and every point for a decimal one."""
    return "_" not in text and not (decimal_comma and "." in text)


def on_one_scale(texts: Sequence[str], numbers: Floats) -> Floats:
    """Among percentages such as 85%, bare numbers that are all fractions have lost their format: 0.91 is 91%."""
    signed = np.array(["%" in text for text in texts])
    bare = numbers[~signed & np.isfinite(numbers)]
    others = numbers[signed & np.isfinite(numbers)]
    if (np.abs(bare) <= 1).all() and (np.median(others) if (bare % 1).any() else others.min()) > 10:
        return np.where(signed, numbers, (numbers * 100).round(12))
    return numbers


def shows_decimal_comma(texts: Iterable[str]) -> bool | None:
    """What most of the numbers that can be read only one way say; None when there are none."""
    lead = 0
    for text in texts:
        if ("," in text or "." in text) and (parts := _parts(text)):
            lead += bool(_WITH_COMMA.fullmatch(parts["digits"])) - bool(_WITH_POINT.fullmatch(parts["digits"]))
            if abs(lead) >= 10:
                break
    return lead > 0 if lead else None


def reads_both_ways(texts: Sequence[str]) -> str:
    """The first text like 1,234 or 1.234, if any."""
    found = _EITHER_WAY.search("\n".join(texts))
    return found[0] if found else ""


def unit_of(texts: Sequence[str]) -> str:
    """The commonest of % and the currency signs among these numbers, if any."""
    joined = "".join(texts)
    counts = {sign: joined.count(sign) for sign in "%" + CURRENCY_SIGNS if sign in joined}
    return max(counts, key=counts.__getitem__, default="")

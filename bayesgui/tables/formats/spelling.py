"""A stored value becomes the text that a spreadsheet shows for it, though never rounded."""

import re
from collections.abc import Callable
from datetime import datetime, time
from functools import cache

from bayesgui.tables.cells.numbers import CURRENCY_SIGNS


@cache
def speller(number_format: str) -> Callable[[float], str]:
    """Of a number format, only what changes a number's meaning counts: percent, currency and leading zeros."""
    positive = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r"\1", number_format.split(";")[0])
    decimals = len(found[1]) if (found := re.search(r"\.(00?)", positive)) else 0
    if "%" in re.sub(r'"[^"]*"|[\\_].', "", positive):
        return lambda value: f"{_padded(value * 100, decimals)}%"
    if "%" in positive:
        return "{:.15g}%".format
    sign = re.search(f"(?<!_)[{CURRENCY_SIGNS}]", positive)
    if sign:
        return lambda value: f"{'-' * (value < 0)}{sign[0]}{_padded(abs(value), decimals)}"
    if re.fullmatch("00+", positive):
        return f"{{:0{len(positive)}.15g}}".format
    return _general


def changes_meaning(number_format: str) -> bool:
    return speller(number_format) is not _general


def _padded(value: float, decimals: int) -> str:
    text = f"{value:.14g}"
    return f"{value:.{decimals}f}" if round(value, decimals) == float(text) else text


def _general(value: float) -> str:
    return f"{value:.15g}" if abs(value) < 1e15 else f"{value:.17g}"


def spelled(value: object, spell_number: Callable[[float], str] = _general) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float | int):
        return spell_number(value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, time):
        return value.isoformat("seconds").removesuffix(":00")
    return str(value)

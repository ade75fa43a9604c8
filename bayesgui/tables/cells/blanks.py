"""Texts that stand for a missing value."""

import re
from enum import Enum
from functools import lru_cache

from bayesgui.basics.languages import entries_of, words

BLANKS = frozenset(["", *entries_of("blank")])
"""Blank in every kind of column."""

_PLACEHOLDER = re.compile(
    r"[-–—*.#?_/:]+|-+ ?/ ?[\d.]+"  # Dashes, also as the mark in `- / 20`.
    r"|(<=?|≤) ?\d+%?|\[(\w|low)\]"  # A small count that official statistics withhold.
    r"|[-+]?inf(inity)?|#.+[!?]|err:\d+"  # A calculation that failed.
    r"|0+[-/]0+[-/]0+( [0:]+)?|00/01/1900|1/0/1900|1900-01-00",  # A date of zero.
    re.IGNORECASE,
)
_LONGEST_CODE = 32


class NoMark(Enum):
    """Why a cell holds no mark. Each value names a word list."""

    ABSENT = "absent"
    EXCUSED = "excused"
    NOT_TAKEN = "not taken"
    PENDING = "pending"
    UNKNOWN = "unknown"


_LISTS_AMONG_NUMBERS = {
    NoMark.ABSENT: "absent among numbers",
    NoMark.EXCUSED: "excused among numbers",
    NoMark.NOT_TAKEN: "not taken among numbers",
}


@lru_cache(1 << 12)
def is_code(text: str) -> bool:
    """Blank among numbers and dates, but a value like any other among categories."""
    if text in BLANKS or _PLACEHOLDER.fullmatch(text):
        return True
    return _may_be_listed(text) and words("absent", "excused", "not taken", "pending", "unknown").matches(text)


def is_code_among_numbers(text: str) -> bool:
    """Also the short codes that anywhere else could be headings, names or grades."""
    if is_code(text) or text in entries_of("withheld number"):
        return True
    return _may_be_listed(text) and words(*_LISTS_AMONG_NUMBERS.values()).matches(text)


def why_no_mark(text: str) -> NoMark | None:
    """What a text in place of a mark says. None for an empty cell, and for a text that is no known code."""
    if not text or not is_code_among_numbers(text):
        return None
    for reason in NoMark:
        if words(reason.value).matches(text):
            return reason
    for reason, name in _LISTS_AMONG_NUMBERS.items():
        if words(name).matches(text):
            return reason
    return NoMark.UNKNOWN


def says_no_mark(text: str) -> bool:
    """For a column of grades, where the small letters of official statistics are grades."""
    return is_code_among_numbers(text) and text not in entries_of("withheld number")


def _may_be_listed(text: str) -> bool:
    return len(text) <= _LONGEST_CODE and not text[0].isdigit()

"""Arabic or Hebrew words inside an English sentence."""

import re

_LEFT_TO_RIGHT = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_PHRASE = re.compile(f"{_LETTER}(?: *{_LETTER})*")
_LATIN = re.compile("[A-Za-z]")


def in_reading_order(text: str) -> str:
    """With invisible marks, without which such a word changes places with the number that follows it."""
    if not _is_mixed(text):
        return text
    return _LEFT_TO_RIGHT + _PHRASE.sub(rf"\g<0>{_LEFT_TO_RIGHT}", text)


def runs_of_one_direction(text: str) -> list[str]:
    """To be set from left to right. This is for a PDF, in which the invisible marks would take up room."""
    if not _is_mixed(text):
        return [text]
    return list(filter(None, re.split(f"({_PHRASE.pattern})", text)))


def _is_mixed(text: str) -> bool:
    return not text.isascii() and bool(_PHRASE.search(text) and _LATIN.search(text))

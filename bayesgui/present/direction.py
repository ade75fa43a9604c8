"""Arabic or Hebrew words inside an English sentence."""

import re

_LEFT_TO_RIGHT = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_PHRASE = re.compile(f"{_LETTER}(?: *{_LETTER})*")
_LATIN = re.compile("[A-Za-z]")


def in_reading_order(text: str) -> str:
    """With invisible marks, without which such a word changes places with the number that follows it."""
    if text.isascii() or not (_PHRASE.search(text) and _LATIN.search(text)):
        return text
    return _LEFT_TO_RIGHT + _PHRASE.sub(rf"\g<0>{_LEFT_TO_RIGHT}", text)

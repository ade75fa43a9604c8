"""The one form in which headings, cells and the listed words are compared."""

import re
import unicodedata
from functools import lru_cache

_COPY_NUMBER = re.compile(r" \(\d+\)$")
_WORD_START = re.compile(r"[A-Z](?<=[a-zà-ÿ].)")
_DIGITS = re.compile(r"\d+")
_SEPARATORS = re.compile(r"[_.,:;/\\()\[\]?¿!¡'’‘\"“”«»|&、。・【】،؟\t]|-(?=[\w ])(?<=[\w ]-)")
_ARABIC_VOWELS = re.compile("[\u064b-\u0652\u0670\u0640]")
_ARABIC_ARTICLE = re.compile(r"ال(?<!\w..)(?=\w\w)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SAME_LETTERS = {
    "ı": "i",
    "i\u0307": "i",
    "ё": "е",
    "أ": "ا",
    "إ": "ا",
    "آ": "ا",
    "ٱ": "ا",
    "ة": "ه",
    "ى": "ي",
    "ی": "ي",
    "ک": "ك",
    "–": "-",
    "—": "-",
    "−": "-",
    "°": "o",
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", ""),
}


@lru_cache(1 << 12)
def word_key(text: str) -> str:
    """Lower-case words with one space between them: `StudentID`, `student_id` and `Student.ID (2)` read `student id`.

    Numbers are words of their own. Accents stay, and so do the signs of `A+`, `A-`, `D*`, `#` and `%`.
    """
    spaced = _WORD_START.sub(r" \g<0>", _COPY_NUMBER.sub("", text))
    return " ".join(folded(spaced).split())


def folded(text: str) -> str:
    """The letters and word breaks of `word_key`. Line ends stay, so that a whole list is folded at once."""
    text = _SEPARATORS.sub(" ", _plain_letters(text))
    return _DIGITS.sub(r" \g<0> ", text)


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("đ", "d")


def is_unspaced(letter: str) -> bool:
    """Whether a word can start or end at this letter with no space to show it."""
    return (
        "\u3040" <= letter <= "\u9fff"  # Kana and Chinese characters
        or "\uac00" <= letter <= "\ud7a3"  # Hangul
        or "\u0e00" <= letter <= "\u0e7f"  # Thai
    )


def _plain_letters(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text).casefold()
    for letter, usual in _SAME_LETTERS.items():
        text = text.replace(letter, usual)
    text = _ARABIC_VOWELS.sub("", text)
    return _ARABIC_ARTICLE.sub("", text)

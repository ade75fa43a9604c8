"""Words that say the same, such as `Y` and `Yes`. They do so only where the column has no other kind of word."""

from collections.abc import Collection
from functools import cache

from bayesgui.basics.languages import entries_of, languages
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.blanks import is_code

_OPPOSITES = (("yes", "no"), ("pass", "fail"), ("male", "female"))


def plain_words(keys: Collection[str]) -> dict[str, str]:
    """For spelling keys that are all of one family, the word that each stands for; otherwise nothing.

    A family is a pair of opposites in one language, since `M` is a man in English and a woman in Spanish.
    """
    for family in _families():
        if all(key in family or is_code(key) for key in keys):
            return family
    return {}


def truth_of(text: str, language: str = "en") -> bool | None:
    """True for a yes and False for a no, and None for any other text."""
    key = spelling_key(text)
    if key in answer_words("yes", language):
        return True
    if key in answer_words("no", language):
        return False
    return None


@cache
def answer_words(answer: str, language: str = "en") -> tuple[str, ...]:
    """Each language's `yes` or `no`, but the initials of one only: Turkish E and H are elsewhere a grade and High."""
    initials = entries_of(answer, language)
    return tuple(word for word in entries_of(answer) if len(word) > 1 or not word.isascii() or word in initials)


@cache
def _families() -> list[dict[str, str]]:
    return [_family(opposites, language) for language in languages() for opposites in _OPPOSITES]


def _family(opposites: tuple[str, str], language: str) -> dict[str, str]:
    family = {}
    for name in opposites:
        synonyms = entries_of(name, language)
        for synonym in synonyms:
            family[synonym] = synonyms[0]
    return family

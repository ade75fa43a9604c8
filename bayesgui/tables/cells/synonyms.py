"""Words that say the same, such as `Y` and `Yes`. They do so only where the column has no other kind of word."""

from collections.abc import Collection
from functools import cache

from bayesgui.basics.languages import entries_of, languages
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.blanks import is_code

YES = entries_of("yes", "en")
NO = entries_of("no", "en")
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
    """True for a yes and False for a no, in any language, and None for any other text.

    Initials count only in the given language: Turkish E and H are elsewhere a grade and High.
    """
    key = spelling_key(text)
    is_initial = len(key) == 1 and key.isascii()
    return _truths(language if is_initial else "").get(key)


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


@cache
def _truths(language: str) -> dict[str, bool]:
    return dict.fromkeys(entries_of("yes", language), True) | dict.fromkeys(entries_of("no", language), False)

"""Words that say the same, such as `Y` and `Yes`. They do so only where the column has no other kind of word."""

from collections.abc import Collection

from bayesgui.tables.cells.blanks import is_code

YES = ("yes", "y", "true", "✓", "✔", "√", "☑")
NO = ("no", "n", "false", "✗", "✘", "☐")
_FAMILIES = tuple(
    {word: words[0] for words in family for word in words}
    for family in (
        (YES, NO),
        (("pass", "p", "passed"), ("fail", "f", "failed")),
        (("male", "m", "boy"), ("female", "f", "girl")),
    )
)


def plain_words(keys: Collection[str]) -> dict[str, str]:
    """For spelling keys that are all of one family, the word that each stands for; otherwise nothing."""
    return next((family for family in _FAMILIES if all(key in family or is_code(key) for key in keys)), {})

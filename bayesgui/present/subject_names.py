"""Several outcomes' names, short enough to stand side by side."""

from collections.abc import Sequence

ALL_SUBJECTS = "All subjects"
_SEPARATORS = " _-:,"


def short_names(outcomes: Sequence[str]) -> list[str]:
    """Without the words that they all have: `Maths` and `Art` for `Maths GCSE` and `Art GCSE`."""
    word_lists = [name.split() for name in outcomes]
    shared = set.intersection(*map(set, word_lists))
    names = [" ".join(word for word in words if word not in shared).strip(_SEPARATORS) for words in word_lists]
    are_telling = all(any(map(str.isalpha, name)) for name in names) and len(set(names)) == len(names)
    return names if are_telling else list(outcomes)

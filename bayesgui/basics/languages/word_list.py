"""Looking for the words of a list in a heading or a cell."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from bayesgui.basics.languages.files import entries_of, languages
from bayesgui.basics.languages.keys import folded, is_unspaced, without_accents, word_key

_WHOLE_ONLY = "="
_ANY_LETTERS = "~"
_SHORT = 4
"""Up to so many letters, accents and spaces tell words apart: `Tổng` from the surname Tong, and `A/B` from `ab`."""
_LONGEST_PHRASE = 48
_LONGEST_TEXT = 120
"""Letters. Only the start of a longer text is searched."""


class WordList:
    """Words and phrases, which match whatever their case, punctuation and, unless they are short, accents."""

    def __init__(self, keys: Sequence[str]) -> None:
        """From the entries' `match_keys`."""
        marked = [key for key in keys if _WHOLE_ONLY in key or _ANY_LETTERS in key]
        self._anywhere = set(keys).difference(marked)
        self._whole_only = {key[1:] for key in marked if key.startswith(_WHOLE_ONLY)}
        self._starts = tuple(key[:-1] for key in marked if key.endswith(_ANY_LETTERS))
        self._endings = tuple(key[1:] for key in marked if key.startswith(_ANY_LETTERS))

    def matches(self, text: str) -> bool:
        """Whether the whole text is one entry."""
        if len(text) > _LONGEST_TEXT:
            return False
        key = word_key(text)
        phrase = match_key(key)
        return phrase in self._anywhere or phrase in self._whole_only or self._has_stem_of(_single_word(key))

    def found_in(self, text: str) -> bool:
        """Whether an entry stands anywhere in the text, as whole words."""
        return bool(self.find_all(text))

    def starts(self, text: str) -> bool:
        """Whether the text begins with an entry."""
        found = self.find_all(text)
        return bool(found) and word_key(text).startswith(found[0])

    def covers(self, text: str) -> bool:
        """Whether the text is made of entries and nothing else."""
        return self.found_in(text) and not self.without(text)

    def find_all(self, text: str) -> list[str]:
        """The parts of the text's `word_key` that are entries, from left to right. The longest entry wins."""
        key = word_key(text[:_LONGEST_TEXT])
        return [key[start:end] for start, end in self._spans(key)]

    def without(self, text: str) -> str:
        """The text's `word_key` with the entries taken out."""
        key = word_key(text[:_LONGEST_TEXT])
        for start, end in reversed(list(self._spans(key))):
            key = f"{key[:start]} {key[end:]}"
        return " ".join(key.split())

    def _has_stem_of(self, word: str) -> bool:
        return word.startswith(self._starts) or word.endswith(self._endings)

    def _spans(self, key: str) -> Iterator[tuple[int, int]]:
        if self._whole_only and match_key(key) in self._whole_only:
            yield 0, len(key)
            return
        has_stems = bool(self._starts or self._endings)
        reached = 0
        for start, end, phrase, word in _phrases_in(key):
            if start >= reached and (phrase in self._anywhere or (has_stems and self._has_stem_of(word))):
                yield start, end
                reached = end


@cache
def words(*names: str) -> WordList:
    """The named lists as one, in every language. Call it where it is needed: on import it would slow every start."""
    return WordList([key for name in names for key in _keys_of(name)])


@cache
def words_by_language(name: str) -> dict[str, WordList]:
    """For short words, which can be trusted only beside other words of the same language."""
    return {language: WordList(match_keys(entries_of(name, language))) for language in languages()}


@cache
def _keys_of(name: str) -> list[str]:
    return match_keys(entries_of(name))


def match_key(key: str) -> str:
    """A `word_key` as it is looked up."""
    joined = key.replace(" ", "")
    if len(joined) > _SHORT:
        return without_accents(joined)
    if joined != key and is_unspaced(joined[0]):
        return joined
    return key


def match_keys(entries: Sequence[str]) -> list[str]:
    """The `match_key` of each entry, with its marks. Folding them all at once keeps the start quick."""
    if not entries:
        return []
    text = folded("\n".join(entries))
    bare_keys = without_accents(text).replace(" ", "").split("\n")
    keys = []
    for line, bare in zip(text.split("\n"), bare_keys, strict=True):
        if len(bare.lstrip(_WHOLE_ONLY)) > _SHORT or _ANY_LETTERS in bare:
            keys.append(bare)
        elif line.startswith(_WHOLE_ONLY):
            keys.append(_WHOLE_ONLY + match_key(" ".join(line[1:].split())))
        else:
            keys.append(match_key(" ".join(line.split())))
    return keys


@lru_cache(1 << 11)
def _phrases_in(key: str) -> list[tuple[int, int, str, str]]:
    """Each run of words, leftmost and then longest first: its start, end, `match_key` and `_single_word`.

    They are kept because a heading is searched for dozens of lists.
    """
    starts, ends = _word_edges(key)
    spans = [(start, end) for start in starts for end in reversed(ends) if start < end <= start + _LONGEST_PHRASE]
    return [(start, end, match_key(key[start:end]), _single_word(key[start:end])) for start, end in spans]


def _single_word(phrase: str) -> str:
    """What a stem is compared with: empty for several words."""
    if " " in phrase:
        return ""
    return without_accents(phrase)


def _word_edges(key: str) -> tuple[list[int], list[int]]:
    """Where a word can start, and where one can end."""
    starts = [0]
    ends = []
    for at in range(1, len(key)):
        if key[at] == " ":
            ends.append(at)
        elif key[at - 1] == " ":
            starts.append(at)
        elif is_unspaced(key[at - 1]) or is_unspaced(key[at]):
            starts.append(at)
            ends.append(at)
    return starts, [*ends, len(key)]

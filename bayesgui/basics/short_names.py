"""Long names cut to fit, keeping the part that tells each from the others."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby

_CUT = "…"
_SHORTEST_STUMP = 3
_USUAL_LETTERS = 24
_MOST_LETTERS = 120
_TELLING_START = 5
_WORD_BREAK = re.compile(
    r"""(?<=[ _/])(?![ _/])          # after spacing
      | (?<=[a-z])(?=[A-Z0-9])       # inside AutumnTest1
      | (?<=[\u3040-\u9fff])(?![ _/])  # Chinese and Japanese have no spaces
    """,
    re.VERBOSE,
)


class ShortNames:
    """Names that are seen together. Words that many share go first: `…2nd sem (approved)`."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(dict.fromkeys(filter(None, map(_one_line, names))))
        self._briefs: dict[tuple[str, int], str] = {}

    def fit(self, name: str, fits: Callable[[str], bool]) -> str:
        """The longest form that fits, or else the shortest."""
        form = _one_line(name)
        if fits(form):
            return form
        for form in self._shorter_forms(_one_line(name), cuts_letters=True):
            if fits(form):
                break
        return form

    def cut(self, name: str, most: int = _USUAL_LETTERS) -> str:
        """For a place that is measured in letters."""
        form = self.fit(name, lambda form: len(form) <= most)
        return form if len(form) <= most else form[: most - 1] + _CUT

    def brief(self, name: str, most: int = _USUAL_LETTERS) -> str:
        """For a sentence. Only shared words are left out, so it may stay longer than `most`."""
        if (name, most) not in self._briefs:
            forms = [name, *self._shorter_forms(name, cuts_letters=False)]
            self._briefs[name, most] = next((form for form in forms if len(form) <= most), forms[-1])
        return self._briefs[name, most]

    def within(self, text: str) -> str:
        """The text, with each of the names in brief."""
        if not self._names:
            return text
        return self._any_name.sub(lambda found: self.brief(found[0]), text)

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        longest_first = sorted(self._names, key=len, reverse=True)
        return re.compile("|".join(map(re.escape, longest_first)))

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """For each word, the names that have it."""
        holders = defaultdict(set)
        for name in self._names:
            for word in _words(name):
                holders[_bare(word)].add(name)
        return dict(holders)

    def _shorter_forms(self, name: str, *, cuts_letters: bool) -> Iterator[str]:
        if self._starts_like_another(name):
            yield from self._without_words(name, cuts_letters=cuts_letters)
        elif cuts_letters:
            for letters in range(min(len(name) - 1, _MOST_LETTERS), _SHORTEST_STUMP - 1, -1):
                yield name[:letters].rstrip() + _CUT

    def _starts_like_another(self, name: str) -> bool:
        """If not, its start is enough to know it by."""
        return self._starts[_start(name)] > 1

    @cached_property
    def _starts(self) -> Counter[str]:
        return Counter(map(_start, self._names))

    def _without_words(self, name: str, *, cuts_letters: bool) -> Iterator[str]:
        words = _words(name)
        kept = dict(enumerate(words))
        holders = {place: self._holders.get(_bare(word), set()) | {name} for place, word in kept.items()}
        lookalikes = _holding_all(holders.values())
        commonest_first = sorted(holders, key=lambda place: -len(holders[place]))
        shared = [place for place in commonest_first if len(holders[place]) > 1]
        own_last_first = [place for place in reversed(holders) if place not in shared]
        for place in shared + own_last_first if cuts_letters else shared:
            others = [holders[other] for other in kept if other != place]
            if others and _holding_all(others) == lookalikes:
                del kept[place]
                yield _joined(kept, len(words))
        if cuts_letters:
            yield from self._with_stumps(kept, len(words))

    def _with_stumps(self, kept: dict[int, str], word_count: int) -> Iterator[str]:
        """The longest words give way first."""
        longest = max(map(len, kept.values()), default=0)
        shared = {place: self._shared_start(word) for place, word in kept.items()}
        for letters in range(min(longest, 2 * _USUAL_LETTERS), _SHORTEST_STUMP - 1, -1):
            stumps = {place: _stump(word, letters, shared[place]) for place, word in kept.items()}
            yield _joined(stumps, word_count)

    def _shared_start(self, word: str) -> int:
        """How many of its first letters it takes to be sure that it is not another word."""
        bare = _bare(word)
        rivals = (other for other in self._holders if other[:1] == bare[:1] and not bare.startswith(other))
        return max((_letters_in_common(bare, rival) for rival in rivals), default=0)


def _letters_in_common(word: str, rival: str) -> int:
    return next((at for at, letter in enumerate(word) if letter != rival[at]), len(word))


def _stump(word: str, letters: int, shared_start: int) -> str:
    if len(word.rstrip()) <= letters + 1:
        return word
    spacing = word[len(word.rstrip()) :]
    if shared_start < letters:
        return word[:letters] + _CUT + spacing
    start = min(shared_start, len(word.rstrip()) - letters)
    return _CUT + word[start : start + letters] + spacing


def _joined(kept: dict[int, str], word_count: int) -> str:
    """One mark for each run of words that is left out."""
    text = ""
    for is_kept, places in groupby(range(word_count), key=kept.__contains__):
        if is_kept:
            text += "".join(kept[place] for place in places)
        else:
            text = text.rstrip(f" _{_CUT}") + _CUT
    return text.strip()


def _holding_all(holders: Iterable[set[str]]) -> set[str]:
    smallest_first = sorted(holders, key=len)
    return set.intersection(*smallest_first) if smallest_first else set()


def _start(name: str) -> str:
    """Its first word, or the first letters of a long one."""
    return "".join(_words(name[:_TELLING_START])[:1]).casefold()


def _words(name: str) -> list[str]:
    return list(filter(None, _WORD_BREAK.split(name)))


def _bare(word: str) -> str:
    return word.strip(" _/()[],:").casefold()


def _one_line(name: str) -> str:
    return " ".join(name.split())

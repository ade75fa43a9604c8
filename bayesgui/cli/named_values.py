"""Flags whose values name a part of the model: `NAME`, or `NAME=VALUE`."""

from collections.abc import Iterable

from bayesgui.basics.problem import Problem
from bayesgui.basics.wording import listed, spelling_key


def pairs(flag: str, words: list[str], names: list[str]) -> Iterable[tuple[str, str]]:
    """Either side may hold an equals sign of its own, so the cut is made where the left side is a known name."""
    for word in words:
        cuts = [(word[:at], word[at + 1 :]) for at, letter in enumerate(word) if letter == "="]
        if not cuts:
            raise Problem(f"{flag} '{word}' has no equals sign.", f"Write it as {flag} '{word}=…'.")
        left, right = next((cut for cut in cuts if spelling_key(cut[0]) in map(spelling_key, names)), cuts[0])
        yield one_of(flag, left, names), right


def one_of(flag: str, word: str, names: list[str]) -> str:
    alike = [name for name in names if spelling_key(name) == spelling_key(word)]
    if not alike:
        advice = f"It has {listed(dict.fromkeys(names), most=12)}." if names else ""
        raise Problem(f"{flag}: the model has nothing called '{word}'.", advice)
    return word if word in alike else alike[0]

"""What headings speak of: which subject, which time, and whether the rows are pupils or students."""

import re
from collections.abc import Collection
from functools import cache, lru_cache

from bayesgui.basics.languages import WordList, lines_of, words
from bayesgui.basics.languages.word_list import match_keys


@lru_cache(1 << 11)
def subject_of(heading: str) -> str:
    """The English name of the first school subject in a heading: `maths` for `Nota Matemáticas`. Else empty."""
    for found in _all_subjects().find_all(heading):
        for subject, names in _subjects().items():
            if names.matches(found):
                return subject
    return ""


@lru_cache(1 << 11)
def time_of(heading: str) -> tuple[str, ...]:
    """The words and numbers of a heading that may say when: `autumn` and `2` of `Maths Autumn 2`, or `3` of `G3`."""
    times = words("time", "months", "earlier")
    rest = without_subject(heading)
    numbers = re.findall(r"\d+", times.without(rest))
    return (*times.find_all(rest), *numbers)


def differ_in_subject(heading: str, other: str) -> bool:
    """Whether two headings name one measure at one time in two subjects, as `English GCSE` and `Maths GCSE` do."""
    subjects = {subject_of(heading), subject_of(other)}
    if len(subjects) == 1 or "" in subjects:
        return False
    return sorted(without_subject(heading).split()) == sorted(without_subject(other).split())


def differ_in_time(heading: str, other: str) -> bool:
    """Whether two headings differ only in when, as `G1` and `G3` do, or `Maths Autumn` and `Maths Spring`."""
    if subject_of(heading) != subject_of(other) or time_of(heading) == time_of(other):
        return False
    return _measure_of(heading) == _measure_of(other)


def without_subject(heading: str) -> str:
    """The rest of the heading's `word_key`: `gcse target` of `Maths GCSE Target`."""
    return _all_subjects().without(heading)


def row_noun(headings: Collection[str]) -> str:
    """`pupil` or `student`, whichever more of the headings speak of, or empty if neither leads."""
    pupils = sum(map(words("pupil").found_in, headings))
    students = sum(map(words("student").found_in, headings))
    if pupils > students:
        return "pupil"
    if students > pupils:
        return "student"
    return ""


def _measure_of(heading: str) -> list[str]:
    """The words that say neither the subject nor the time."""
    rest = words("time", "months", "earlier", "ordinal").without(without_subject(heading))
    return [word for word in rest.split() if not word.isdecimal()]


@cache
def _subject_names() -> dict[str, list[str]]:
    """Reads lines such as `maths: matemáticas, mates`."""
    names: dict[str, list[str]] = {}
    for line in lines_of("subjects"):
        subject, _, entries = line.partition(":")
        names.setdefault(subject, []).extend(entry.strip() for entry in entries.split(","))
    return names


@cache
def _subjects() -> dict[str, WordList]:
    return {subject: WordList(match_keys(names)) for subject, names in _subject_names().items()}


@cache
def _all_subjects() -> WordList:
    return WordList(match_keys([name for names in _subject_names().values() for name in names]))

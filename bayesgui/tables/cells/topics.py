"""What headings speak of: which subject, which time, and whether the rows are pupils or students."""

import re
from collections.abc import Iterable
from functools import cache

from bayesgui.basics.languages import WordList, lines_of, word_key, words


def subject_of(heading: str) -> str:
    """The English name of the first school subject in a heading: `maths` for `Nota Matemáticas`. Else empty."""
    for found in _all_subjects().find_all(heading):
        for subject, names in _subjects().items():
            if names.matches(found):
                return subject
    return ""


def time_of(heading: str) -> tuple[str, ...]:
    """The words and numbers of a heading that may say when: `autumn` and `2` of `Maths Autumn 2`, or `3` of `G3`."""
    times = words("time", "months", "earlier")
    numbers = re.findall(r"\d+", times.without(heading))
    return (*times.find_all(heading), *numbers)


def differ_in_subject(heading: str, other: str) -> bool:
    """Whether two headings name one measure at one time in two subjects, as `English GCSE` and `Maths GCSE` do."""
    subjects = {subject_of(heading), subject_of(other)}
    if len(subjects) == 1 or "" in subjects:
        return False
    return sorted(without_subject(heading).split()) == sorted(without_subject(other).split())


def differ_in_time(heading: str, other: str) -> bool:
    """Whether two headings differ only in when, as `G1` and `G3` do, or `Maths Autumn` and `Maths Spring`."""
    return time_of(heading) != time_of(other) and _without_time(heading) == _without_time(other)


def without_subject(heading: str) -> str:
    """The rest of the heading's `word_key`: `gcse target` of `Maths GCSE Target`."""
    return _all_subjects().without(heading)


def row_noun(headings: Iterable[str]) -> str:
    """`pupil` or `student`, whichever more of the headings speak of, or empty if neither leads."""
    keys = list(map(word_key, headings))
    pupils = sum(map(words("pupil").found_in, keys))
    students = sum(map(words("student").found_in, keys))
    if pupils > students:
        return "pupil"
    if students > pupils:
        return "student"
    return ""


def _without_time(heading: str) -> list[str]:
    rest = words("time", "months", "earlier", "ordinal").without(heading)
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
    return {subject: WordList(names) for subject, names in _subject_names().items()}


@cache
def _all_subjects() -> WordList:
    return WordList([name for names in _subject_names().values() for name in names])

"""Columns that name a row rather than describe it: IDs, names, addresses and free text.

The cells' shape decides where it can, since it is the same in every language. The heading settles the rest.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from bayesgui.basics.arrays import Floats, Ints
from bayesgui.basics.languages import word_key, words
from bayesgui.basics.wording import word_count

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_FRACTION = re.compile(r"\d+[.,]\d?[1-9]0?")
_HANDFUL = 12
_FEWEST_TO_SHOW_A_SHAPE = 8
_FEWEST_NAME_PARTS = 6
CODE_DIGITS = 5
_CONTACT_DIGITS = 4
_DIGITS_OF_NO_QUANTITY = 8
_NARROW_RANGE = 1.25
"""The highest number over the lowest. Codes share their first digits, where quantities spread out."""
_YEARS = range(1900, 2100)
_HIGHEST_MARK = 100
_SENTENCE_WORDS = 5


class HeadingRole(Enum):
    """What a heading says of its cells."""

    PUPIL_ID = auto()
    ROW_ID = auto()
    SHARED_ID = auto()
    """A school's or a teacher's, which many pupils have."""
    COUNTER = auto()
    PERSON = auto()
    """Just `Student`, over IDs, names or answers."""
    NAME = auto()
    NAME_PART = auto()
    OTHER_NAME = auto()
    """A school's, say."""
    CONTACT = auto()
    COMMENT = auto()


_IDS = (HeadingRole.PUPIL_ID, HeadingRole.ROW_ID, HeadingRole.SHARED_ID)
_OWN_IDS = (HeadingRole.PUPIL_ID, HeadingRole.ROW_ID, HeadingRole.PERSON)


@lru_cache(1 << 12)
def heading_role(heading: str) -> HeadingRole | None:
    if _is_made_of(heading, "pupil id", beside=("id qualifier",)) or _is_id_of(heading, "person"):
        return HeadingRole.PUPIL_ID
    if _is_made_of(heading, "name", beside=("person", "name qualifier")):
        return HeadingRole.NAME
    if words("row id").matches(heading) or _is_id_of(heading, "record"):
        return HeadingRole.ROW_ID
    if words("person").matches(heading):
        return HeadingRole.PERSON
    if words("counter").matches(heading):
        return HeadingRole.COUNTER
    if words("name part").matches(heading):
        return HeadingRole.NAME_PART
    if _ends_with(heading, "contact"):
        return HeadingRole.CONTACT
    if _ends_with(heading, "comment"):
        return HeadingRole.COMMENT
    if words("other id").found_in(heading) or _is_id_of(heading, "organisation"):
        return HeadingRole.SHARED_ID
    if _ends_with(heading, "name"):
        return HeadingRole.OTHER_NAME
    return None


def _is_made_of(heading: str, name: str, beside: tuple[str, ...]) -> bool:
    return words(name).found_in(heading) and words(name, *beside, "joining word").covers(heading)


def _is_id_of(heading: str, whose: str) -> bool:
    return words("id word").found_in(heading) and _is_made_of(heading, whose, beside=("id word", "id qualifier"))


def _ends_with(heading: str, name: str) -> bool:
    """A number may follow, as in `Address 2`."""
    found = words(name).find_all(heading)
    return bool(found) and word_key(heading).rstrip("0123456789 ").endswith(found[-1])


def names_rows(heading: str) -> bool:
    """Whether a text is a usual heading for IDs or names."""
    return heading_role(heading) in (*_OWN_IDS, HeadingRole.NAME)


def is_code_heading(heading: str) -> bool:
    """Whether numbers under this heading are codes, not amounts."""
    return heading_role(heading) is HeadingRole.SHARED_ID


def is_amount_heading(heading: str) -> bool:
    """Whether numbers under this heading may be of any size."""
    return words("amount").found_in(heading)


def is_quantity_heading(heading: str) -> bool:
    """Whether numbers under this heading mean something even if they rise by one, as ranks do in a sorted sheet."""
    return is_amount_heading(heading) or words("rank", "mark").found_in(heading)


def is_row_id(heading: str, distinct: int, filled: int) -> bool:
    """For a label: whether rows that share a value are the same pupil. A school's ID is shared by many."""
    if heading_role(heading) in _OWN_IDS:
        return True
    return is_code_heading(heading) and distinct >= 0.9 * filled


def are_classes(heading: str, texts: Sequence[str]) -> bool:
    """As numbers, the classes `7.1` and `7.10` would be one."""
    return any(text.endswith(".10") for text in texts) and words("group").matches(heading)


def heading_identifies_words(heading: str, distinct: int, filled: int) -> bool:
    role = heading_role(heading)
    if role in (HeadingRole.PUPIL_ID, HeadingRole.NAME):
        return True
    if role is HeadingRole.NAME_PART and distinct >= _FEWEST_NAME_PARTS:
        return True
    if role is None or _is_a_handful(distinct, filled):
        return False
    if role is HeadingRole.COUNTER:
        return distinct == filled
    if role is HeadingRole.OTHER_NAME:
        return distinct > filled / 2
    return True


def heading_identifies_numbers(heading: str, sample: Sequence[str], distinct: int, filled: int) -> bool:
    """Only if they look the part: `Hours on phone` holds no phone numbers."""
    role = heading_role(heading)
    if role is None or sum(map(bool, map(_FRACTION.fullmatch, sample))) > len(sample) / 2:
        return False
    if role is HeadingRole.PUPIL_ID:
        return True
    if _is_a_handful(distinct, filled) and role is not HeadingRole.NAME:
        return False
    if role is HeadingRole.COUNTER:
        return distinct == filled
    if role is HeadingRole.CONTACT:
        return float(np.median(list(map(len, sample)))) >= _CONTACT_DIGITS
    if role in (HeadingRole.PERSON, HeadingRole.NAME):
        return _are_issued_in_turn(sample, distinct)
    return role in _IDS


def _is_a_handful(distinct: int, filled: int) -> bool:
    """A few repeated values are categories whatever their heading: `Student` may hold yes and no."""
    return distinct <= _HANDFUL and distinct <= filled * 0.7


def _are_issued_in_turn(sample: Sequence[str], distinct: int) -> bool:
    """All of one length, or with few gaps between them."""
    numbers = [float(text) for text in sample if text.isdecimal()]
    if not numbers:
        return False
    return len(set(map(len, sample))) == 1 or max(numbers) - min(numbers) < 2 * distinct


def count_the_rows(numbers: Floats) -> bool:
    """1, 2, 3 in row order. Rows may have been deleted, and the count may start again for each class."""
    if len(numbers) < _FEWEST_TO_SHOW_A_SHAPE:
        return False
    first = numbers[0]
    steps = np.diff(numbers)
    starts_again = (steps < 0) & (numbers[1:] == first)
    if not np.all((steps >= 1) | starts_again) or np.any(numbers % 1) or np.mean(steps == 1) < 0.8:
        return False
    if starts_again.any():
        # A pupil's weeks or tests also run from 1, but seldom as far as a class list does.
        return bool(first == 1 and np.mean(starts_again) < 1 / 20)
    return bool(first in (0, 1) or (first > _HIGHEST_MARK and int(first) not in _YEARS))


def has_leading_zero(text: str) -> bool:
    return len(text) > 1 and text[0] == "0" and text.isdecimal()


def may_be_long_codes(heading: str, sample: Sequence[str]) -> bool:
    """Many whole numbers of one length, five digits or more, which are neither round nor headed as amounts."""
    if len(sample) < _FEWEST_TO_SHOW_A_SHAPE or len(sample[0]) < CODE_DIGITS:
        return False
    if not all(text.isdecimal() and len(text) == len(sample[0]) for text in sample):
        return False
    are_round = sum(text.endswith("0") for text in sample) > 0.6 * len(sample)
    return not are_round and not is_amount_heading(heading)


def digits_identify(heading: str, sample: Sequence[str], distinct: int, filled: int) -> bool:
    """Codes show in leading zeros (07 is too short to tell), or in a spread that no quantity has."""
    if distinct > filled / 2 and any(len(text) > 2 and has_leading_zero(text) for text in sample):
        return True
    if _is_a_handful(distinct, filled) or not may_be_long_codes(heading, sample):
        return False
    digits = len(sample[0])
    if digits >= _DIGITS_OF_NO_QUANTITY:
        return True
    lowest = int(min(sample))
    highest = int(max(sample))
    are_drawn_at_random = lowest < 0.2 * 10**digits and highest > 0.9 * 10**digits
    return highest <= _NARROW_RANGE * lowest or are_drawn_at_random


def words_identify(sample: Sequence[str], distinct: int, filled: int) -> bool:
    """Mostly distinct text, or e-mail addresses."""
    if distinct > 0 and all(map(_EMAIL.fullmatch, sample[:20])):
        return True
    if distinct > 20:
        return distinct > filled / 2
    return distinct >= max(_FEWEST_TO_SHOW_A_SHAPE, 0.9 * filled)


def are_free_text(sample: Sequence[str], counts: Ints) -> bool:
    """Sentences written once each fill a good part of the column, whatever stock phrases fill the rest."""
    one_offs = [text for text, count in zip(sample, counts.tolist(), strict=True) if count == 1]
    sentences = sum(word_count(text) >= _SENTENCE_WORDS for text in one_offs)
    return bool(sentences >= max(3, counts.sum() / 5))

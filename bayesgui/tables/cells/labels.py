"""Columns that name a row rather than describe it: IDs, names, addresses and free text."""

import re

from bayesgui.basics.wording import spelling_key

_PERSON = r"(pupil|student|learner|candidate|child|person|participant|user|applicant)('?s)?"
_NUMBER = r"(id|number|num|no|nr|#|code|ref|reference|key)"
_OWN_ID = re.compile(
    rf"((sis|unique|state|local) )?({_PERSON}|admission|adm|roll|enroll?ment|matric\w*|registration) ?{_NUMBER}"
    rf"|(id|code) ?{_PERSON}|(former )?upn|uln|uci|ssid|usi|sis (login )?id|dcid"
    r"|ad ?no|reg ?no|matric|oen|nsn|scn|sasid|lasid|osis|lrn|nisn|cand ?(no|num)"
    r"|(schüler|matrikel|leerling)[- ]?(nr|nummer|id)|matr[ií]cul[ae]|(n[°o]|num[ée]ro) (d')?(élève|étudiant)"
    r"|学号|考号|學號"
)
_PERSONAL = re.compile(
    rf"({_PERSON} ?)?((legal|preferred|chosen) )?((first|last|full|given|family|middle|sur|fore|user|nick) ?)?name"
    rf"|name of {_PERSON}|surname,? forename|last,? first|nom|prénom|nombre|apellidos?|(vor|nach)name|nome|naam|姓名"
    r"|élève|alumn[oa](/a)?|schüler(/?in)?|lastfirst|last first|surname forename|known as|goes by|initials|[fl] ?name"
)
_ROW_ID = re.compile(
    rf"id|uid|uuid|guid|urn|ref|reference|identifier|{_PERSON}|(row|record|case|serial|exam) ?{_NUMBER}"
)
_COUNTER = re.compile(
    r"no|nr|number|#|row|index|s[ /]?no?|s[lr] no|serial|n°|lfd nr|序号|(roll|seat|desk|locker)( no| number)?"
)
_OTHER_ID = re.compile(
    rf"id .+|.+ (id|urn)|(.+ )?(la ?)?estab|ukprn|(school|district|centre|center|teacher|staff|class|course) ?{_NUMBER}"
)
_CONTACT = re.compile(
    r"(.+ )?(e-? ?mail( address)?|address ?\d?|(tele)?phone( number| no)?|mobile( number| no)?|tel ?(num|no)?"
    r"|post ?code|postal code|zip( code)?|comments?|notes?|remarks?)"
)
_UNNAMED = re.compile("Column 1|Unnamed: 0")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_AMOUNT = re.compile(r"amount|price|cost|fee|pa(id|y)|income|budget|fund|spen[dt]|salary|revenue|total", re.IGNORECASE)
_HANDFUL = 12
_LONG = 8
"""Digits."""


def _words(heading: str) -> str:
    """`StudentID`, `student_id` and `Student.ID (2)` all read `student id`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[.:]| \(\d+\)$", " ", heading)
    return spelling_key(spaced)


def names_rows(heading: str) -> bool:
    """Whether a text is a usual heading for IDs or names."""
    words = _words(heading)
    return any(pattern.fullmatch(words) for pattern in (_OWN_ID, _PERSONAL, _ROW_ID))


def is_code_heading(heading: str) -> bool:
    """Whether numbers under this heading are codes, not amounts."""
    return _OTHER_ID.fullmatch(_words(heading)) is not None


def heading_identifies(heading: str, distinct: int, filled: int, *, all_numbers: bool) -> bool:
    """A handful of repeated values is a category whatever its heading: `Student` may hold yes and no."""
    words = _words(heading)
    if _OWN_ID.fullmatch(words) or _PERSONAL.fullmatch(words):
        return True
    if distinct <= _HANDFUL and distinct <= filled * 0.7 and (words not in ("first", "last") or distinct < 6):
        return False
    if _COUNTER.fullmatch(words):
        return distinct == filled
    if words in ("first", "last"):
        return not all_numbers
    if words.endswith(" name"):
        return distinct > filled / 2
    if _CONTACT.fullmatch(words):
        # In several languages a note is a mark.
        return not (all_numbers and re.search("notes?$|comments$", words))
    return bool(_ROW_ID.fullmatch(words) or _OTHER_ID.fullmatch(words))


def is_row_id(heading: str, distinct: int, filled: int) -> bool:
    """For a label: whether rows that share a value are the same pupil. A school's ID is shared by many."""
    words = _words(heading)
    if _OWN_ID.fullmatch(words) or _ROW_ID.fullmatch(words):
        return True
    return is_code_heading(heading) and distinct >= 0.9 * filled


def are_classes(heading: str, texts: list[str]) -> bool:
    """As numbers, the classes `7.1` and `7.10` would be one."""
    return _words(heading) in ("class", "form", "set", "group", "section") and any(
        text.endswith(".10") for text in texts
    )


def is_amount_heading(heading: str) -> bool:
    """Whether numbers under this heading may be of any size."""
    return _AMOUNT.search(heading) is not None


def has_leading_zero(text: str) -> bool:
    return len(text) > 1 and text[0] == "0" and text.isdecimal()


def digits_identify(heading: str, texts: list[str], filled: int) -> bool:
    """Distinct numbers that count the rows, are all of one great length, or have leading zeros (07 is too short)."""
    if _UNNAMED.fullmatch(heading) and len(texts) == filled > _HANDFUL and texts[0] in ("0", "1"):
        return texts == list(map(str, range(int(texts[0]), int(texts[0]) + filled)))
    if len(texts) == filled > _HANDFUL and len(texts[0]) >= _LONG and not is_amount_heading(heading):
        return all(text.isdecimal() and len(text) == len(texts[0]) for text in texts[:2000]) or any(
            map(has_leading_zero, texts[:2000])
        )
    return len(texts) > filled / 2 and any(len(text) > 2 and has_leading_zero(text) for text in texts[:2000])


def words_identify(texts: list[str], filled: int) -> bool:
    """Mostly distinct text, or e-mail addresses."""
    distinct = len(texts)
    mostly_distinct = distinct > filled / 2 if distinct > 20 else distinct >= max(8, 0.9 * filled)
    return mostly_distinct or (distinct > 0 and all(map(_EMAIL.fullmatch, texts[:20])))

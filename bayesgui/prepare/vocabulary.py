"""Words that say what a column or a result is."""

import re

from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.blanks import is_code
from bayesgui.tables.cells.synonyms import NO, YES
from bayesgui.tables.column import Column

_TRAIT_WORDS = re.compile(
    r"\b(sexe?|sexo|g[eé]nero|geschlecht|male|female|race|racial|hispanic|latino|indigenous|minority|faith|caste"
    r"|sen|send|sped|iep|ehcp|immigrant|migrant|refugee|asylum|atsi|aboriginal|maori|bame|traveller"
    r"|pronouns?|medical|diagnosis|dyslexi[ac]|adhd|autis\w+|sesso|geslacht|性别|性別|民族)\b"
)
_TRAIT_HEADING = re.compile(
    r"((has|is|section) )?(aln|asn|asd|504|eth|m f|f m|b g|boy( girl)?|girl)( (status|code|plan|flag))?"
)
"""Only as the whole heading: `Asn 1` is an assignment, and `ENG 504` a course."""
_TRAIT_STEMS = re.compile(
    r"gender|ethnic|religio|na[tc]ionali[td]|citizenship|disab|impairment|special(educational)?needs|specialed"
    r"|(place|country)of(birth|origin)|birth(place|country)|sexualorientation|pregnan"
)
_SEXES = (
    {"m", "f"},
    {"male", "female"},
    {"boy", "girl"},
    {"boys", "girls"},
    {"man", "woman"},
    {"he/him", "she/her"},
    {"mr", "miss"},
    {"mr", "ms"},
    {"男", "女"},
)
_TRAIT_VALUES = re.compile(
    r"(white|black|asian|hispanic|indian|pakistani|bangladeshi|christian|muslim|hindu|jewish|sikh|catholic"
    r"|wbri|woth|aind|apkn|abgl|aban|bafr|bcrb|asd|adhd|dyslexia|autism|spld|semh|slcn|mld)\b"
)
_FAILING = re.compile(
    r"\b(fail\w*|drop ?-?out|dropped|withdr\w+|at[ -]risk|high risk|poor|bad|unsatisfactory|inadequate|behind|neet"
    r"|excluded|left|unsuccessful|red)\b"
)
_DENIAL = re.compile(r"\b(not?|non|never)\b|n't\b")
_TROUBLE = re.compile(r"\b(fail\w*|risk|drop\w*|withdr\w+|absen\w+|exclu\w+|neet|concern|needs?|suspen\w+|late\w*)\b")
_SUCCESS = re.compile(r"\b(pass\w*|achiev\w+|complet\w+|graduat\w+|succe\w+|me(e?t|eting)|on track|retained)\b")
_YES, _NO = {*YES, "1"}, {*NO, "0"}
_PENDING = re.compile(r"[-–—.]+|tb[acd]|pending|awaiting( results?)?|not yet (known|graded|marked)")
_NO_GRADE = {"i", "x", "w", "q"}
"""Incomplete, no result, withdrawn and pending, where the other letters are grades."""

_WHEN = r"(final|overall|actual|end of (year|term|course)|exam|course|gcse|student|pupil)"
_THE_RESULT = re.compile(
    rf"({_WHEN} )*(outcome|result|pass(ed)?( or)?( fail(ed)?)?|failed|drop(ped)? ?out|withdrawn|graduated|at risk)"
    rf"|(final|overall|actual|end of \w+) ({_WHEN} )*(grade|mark|score|level|rating|status)"
)
_A_RESULT = re.compile(r"\b(outcome|result|grade|rating|final|overall)\b")
_VERDICT = re.compile(r"pass(ed)?|fail(ed)?|drop ?-?out|withdrawn|graduated?|(not )?at[ -]risk")
_BEFOREHAND = re.compile(
    r"\b(prior|previous|last|past|baseline|mock|predicted|expected|target|forecast|estimated|entry|interim|ks[12])\b"
)
_BACKGROUND = re.compile(
    r"((home|school|primary|feeder|class|form) )?(region|district|county|borough|town|city|country|area|school|campus"
    r"|site|tutor|teacher|form|house|section|cohort|year|term|semester|age|language)( (name|type|code|group))?"
)
_SURVEY = re.compile(r"\b(survey|questionnaire|feedback|enjoy\w*|consent)\b")
_PERSON = re.compile(
    r"pupil|student|learner|candidate|child|person|participant|user|applicant|\b(adm\w*|roll|matric\w*|upn|uln|uci)\b"
)


def _words(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)).casefold().strip()


def is_protected_trait(column: Column) -> bool:
    """Sex, ethnicity, religion, nationality or disability, told by the heading or by the values."""
    words = _words(column.name)
    if _TRAIT_WORDS.search(words) or _TRAIT_HEADING.fullmatch(words) or _TRAIT_STEMS.search(words.replace(" ", "")):
        return True
    values = set(map(spelling_key, column.values)) if column.kind == "category" and column.distinct < 40 else set()
    return any(pair <= values and len(values) <= (2 if "m" in pair else 5) for pair in _SEXES) or (
        sum(bool(_TRAIT_VALUES.match(value)) for value in values) >= 3
    )


def is_failing(heading: str, value: str) -> bool:
    """`Fail` or `Dropout`; also `No` under Passed, and `Yes` under At risk."""
    key, words = spelling_key(value), _words(heading)
    trouble, success = bool(_TROUBLE.search(words)), bool(_SUCCESS.search(words))
    if key in _YES | _NO:
        return trouble != success and key in (_YES if trouble != bool(_DENIAL.search(words)) else _NO)
    if _DENIAL.search(key):
        return bool(_SUCCESS.search(key)) and not _FAILING.search(key)
    return bool(_FAILING.search(key)) or ("below" in key.split() and not more_is_worse(heading))


def is_no_grade(value: str) -> bool:
    """It stands below the grades in their order, but says that none was given."""
    return is_code(value) or value.casefold() in _NO_GRADE


def is_pending(value: str) -> bool:
    """It holds the place of a result that is not known yet."""
    return _PENDING.fullmatch(spelling_key(value)) is not None


def more_is_worse(heading: str) -> bool:
    """True of Absences or Risk, where the highest band is the one to catch."""
    return bool(_TROUBLE.search(_words(heading))) and not _SUCCESS.search(_words(heading))


def is_headed_as_the_result(column: Column) -> bool:
    """`Result`, `Final grade` or `Passed?`, but not `Mock result`."""
    return bool(_THE_RESULT.fullmatch(re.sub(r" [\d ]+$", "", _words(column.name))))


def may_be_a_result(column: Column) -> bool:
    """By a word of its heading, by values such as Pass and Fail, or as a question such as Needs support."""
    words = _words(column.name)
    values = column.values if column.distinct <= 6 else ()
    is_told = _A_RESULT.search(words) or any(_VERDICT.fullmatch(spelling_key(value)) for value in values)
    is_asked = column.distinct == 2 and (_TROUBLE.search(words) or _SUCCESS.search(words))
    return bool(is_told or is_asked) and not (_BEFOREHAND.search(words) or _SURVEY.search(words))


def is_background(column: Column) -> bool:
    """Where or with whom a pupil learns, or an answer to a survey: sheets often end with these."""
    words = _words(column.name)
    return bool(_BACKGROUND.fullmatch(words) or _SURVEY.search(words))


def names_a_person(heading: str) -> bool:
    """True of `Pupil ID` and `UPN`, but not of `Record ID`."""
    return bool(_PERSON.search(_words(heading)))

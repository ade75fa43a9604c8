"""Words that say what a column or a result is."""

import re

from bayesgui.basics.wording import spelling_key
from bayesgui.tables.column import Column

_TRAIT_WORDS = re.compile(
    r"\b(sexe?|sexo|g[eé]nero|geschlecht|male|female|race|racial|hispanic|latino|indigenous|minority|faith|caste"
    r"|sen|send|sped|iep|ehcp|immigrant|migrant)\b"
)
_TRAIT_STEMS = re.compile(
    r"gender|ethnic|religio|na[tc]ionali[td]|citizenship|disab|impairment|special(educational)?needs|specialed"
    r"|(place|country)of(birth|origin)|birth(place|country)|sexualorientation|pregnan"
)
_SEXES = ({"m", "f"}, {"male", "female"}, {"boy", "girl"}, {"boys", "girls"}, {"man", "woman"})
_ETHNICITIES = re.compile(r"^(white|black|asian|hispanic|christian|muslim|hindu|jewish|sikh)\b")
_FAILING = re.compile(
    r"^(?!not at risk|no risk|low risk)(.*\b(fail\w*|drop ?-?out|dropped|withdr\w+|at[ -]risk|high risk|poor|bad"
    r"|unsatisfactory|inadequate|below|behind|neet|excluded|left|unsuccessful"
    r"|not (pass|met|achiev|complet|on track)\w*)\b.*)$"
)
_TROUBLE = re.compile(r"\b(fail\w*|risk|drop\w*|withdr\w+|absen\w+|exclu\w+|neet|concern|needs?|suspen\w+|late\w*)\b")
_SUCCESS = re.compile(r"\b(pass\w*|achiev\w+|complet\w+|graduat\w+|succe\w+|met|on track|retained)\b")
_YES, _NO = {"yes", "y", "true", "1"}, {"no", "n", "false", "0"}


def _words(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)).casefold()


def is_protected_trait(column: Column) -> bool:
    """Sex, ethnicity, religion, nationality or disability, told by the heading or by the values."""
    words = _words(column.name)
    if _TRAIT_WORDS.search(words) or _TRAIT_STEMS.search(words.replace(" ", "")):
        return True
    values = set(map(spelling_key, column.values)) if column.kind == "category" and column.distinct < 40 else set()
    return any(pair <= values and len(values) <= (2 if "m" in pair else 5) for pair in _SEXES) or (
        sum(bool(_ETHNICITIES.match(value)) for value in values) >= 3
    )


def is_failing(heading: str, value: str) -> bool:
    """`Fail` or `Dropout`; also `No` under Passed, and `Yes` under At risk."""
    key, words = spelling_key(value), _words(heading)
    trouble, success = bool(_TROUBLE.search(words)), bool(_SUCCESS.search(words))
    if key in _YES | _NO:
        return trouble != success and key in (_YES if trouble else _NO)
    return bool(_FAILING.match(key))


def more_is_worse(heading: str) -> bool:
    """True of Absences or Risk, where the highest band is the one to catch."""
    return bool(_TROUBLE.search(_words(heading))) and not _SUCCESS.search(_words(heading))

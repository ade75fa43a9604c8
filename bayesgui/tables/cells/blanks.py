"""Texts that stand for a missing value."""

import re

BLANKS = frozenset(
    {"", "?", "N/A", "n/a", "N/a", "NA", "NULL", "Null", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#GETTING_DATA"}
    | {"#ERROR!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#NUL!", "#N/D", "#N/B"}
    | {"#¡VALOR!", "#¡DIV/0!", "#¡REF!", "#¡NUM!", "#¿NOMBRE?", "#VALOR!", "#VALORE!", "#NOME?", "#RIF!", "#WAARDE!"}
)
"""Blank in every kind of column. Excel translates its errors."""

_CODE = re.compile(
    r"[-–—*.#?_/:]+|<=? ?\d+%?|≤ ?\d+%?|abs\.?|absent|ab|exc?\.?|excused|exempt|supp|suppressed|sp|ne|np|nan|na|n\.a\.?"
    r"|lowcov|dns|dna|tbc|tbd|n/?[dsrk]|missing|unknown|inc|incomplete|no data|not (taken|sat|entered|available)"
    r"|[-+]?inf(inity)?|#.+[!?]|err:\d+|not (yet )?(graded|marked|submitted|assessed|applicable)|ungraded|needs grading"
    r"|k\. ?a\.|n\. ?not|disp|缺考|缓考|免考|\[(\w|low)\]|-+ ?/ ?[\d.]+"
    r"|0+[-/]0+[-/]0+( [0:]+)?|00/01/1900|1/0/1900|1900-01-00",
    re.IGNORECASE,
)


def is_code(text: str) -> bool:
    """Blank among numbers and dates, but a value like any other among categories."""
    return text in BLANKS or _CODE.fullmatch(text) is not None


def is_code_among_numbers(text: str) -> bool:
    """Official statistics also use small letters, which anywhere else could be headings or grades."""
    return text in ("c", "x", "z", "low") or is_code(text)

"""Texts that stand for a missing value."""

import re

BLANKS = frozenset(
    {"", "?", "N/A", "n/a", "N/a", "NA", "NULL", "Null", "null"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#GETTING_DATA"}
)
"""Blank in every kind of column."""

_CODE = re.compile(
    r"[-–—*.#?_/:]+|<=? ?\d+%?|≤ ?\d+%?|abs\.?|absent|ab|exc?\.?|excused|exempt|supp|suppressed|sp|ne|np|nan|na|n\.a\.?"
    r"|lowcov|dns|dna|tbc|tbd|n/?[dsrk]|missing|unknown|inc|incomplete|no data|not (taken|sat|entered|available)"
    r"|[-+]?inf(inity)?|#.+[!?]",
    re.IGNORECASE,
)


def is_code(text: str) -> bool:
    """Blank among numbers and dates, but a value like any other among categories."""
    return text in BLANKS or _CODE.fullmatch(text) is not None

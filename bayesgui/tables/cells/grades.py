"""Numbered grades: what each is worth in arithmetic, and which whole grade it counts as."""

import math
import re
from collections.abc import Collection, Iterable

import numpy as np

from bayesgui.basics.arrays import Floats
from bayesgui.basics.languages import words
from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.numbers import number_of

_UNGRADED = "u"
_THIRD = 1 / 3
_WORST_OF_SIX = 6
_FINE_STEPS = {"+": _THIRD, "a": _THIRD, "=": 0.0, "b": 0.0, "-": -_THIRD, "c": -_THIRD}
_FINE_GRADE = re.compile(r"(?P<whole>\d|10) ?(?P<step>[-+=abc])")
_DOUBLE_AWARD = re.compile(r"(?P<upper>[1-9])-(?P<lower>[1-9])")


def grade_number(text: str) -> float:
    """For sums and averages: U is 0, `4+` and `4a` are a third above 4, and `6-5` is 5.5. NaN for no grade."""
    return _read(text)[0]


def whole_grade(text: str) -> float:
    """Against a pass grade or a target: `4-` and `4+` are both 4, and `6-5` is 5. NaN for no grade."""
    return _read(text)[1]


def grade_numbers(texts: Iterable[str]) -> Floats:
    return np.array([grade_number(text) for text in texts], dtype=np.float64)


def whole_grades(texts: Iterable[str]) -> Floats:
    return np.array([whole_grade(text) for text in texts], dtype=np.float64)


def is_written_grade(text: str) -> bool:
    """Whether it is a grade but no plain number, as U and `4+` are."""
    return math.isnan(number_of(text)) and not math.isnan(grade_number(text))


def plus_lowers(heading: str, texts: Collection[str]) -> bool:
    """Where 1 is the best grade, as in Germany, `2+` lies towards 1."""
    if not words("low is best").found_in(heading) or not any(map(_FINE_GRADE.fullmatch, texts)):
        return False
    return not np.any(whole_grades(texts) > _WORST_OF_SIX)


def _read(text: str) -> tuple[float, float]:
    """The grade's number, and its whole grade. A plain number is both."""
    key = spelling_key(text)
    if key == _UNGRADED:
        return 0.0, 0.0
    fine = _FINE_GRADE.fullmatch(key)
    if fine:
        whole = float(fine["whole"])
        return whole + _FINE_STEPS[fine["step"]], whole
    double = _DOUBLE_AWARD.fullmatch(key)
    if double and int(double["upper"]) - int(double["lower"]) in (0, 1):
        lower = float(double["lower"])
        return (float(double["upper"]) + lower) / 2, lower
    plain = number_of(text)
    return plain, plain

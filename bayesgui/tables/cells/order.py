"""The natural order of categories, from low to high."""

import math
import re
from collections.abc import Sequence

from bayesgui.basics.wording import spelling_key
from bayesgui.tables.cells.numbers import is_class_name, number_of

_SCALES = (
    "none < very low < low|lower|lowest < below average|below < medium|middle|mid|med|moderate|average|normal"
    " < above average|above < high|higher|upper|highest < very high",
    "l < m < h",
    "never < almost never|hardly ever|very rarely < rarely|seldom < occasionally < sometimes < often|frequently"
    " < usually|mostly|very often < almost always|nearly always < always",
    "never < yearly < termly < monthly < fortnightly < weekly < daily",
    "strongly disagree < disagree < somewhat disagree|slightly disagree < neutral|undecided|neither agree nor disagree"
    " < somewhat agree|slightly agree < agree < strongly agree",
    "very dissatisfied < dissatisfied|unsatisfied < neutral < satisfied < very satisfied",
    "very poor|very bad|very weak < poor|bad|weak|inadequate|unsatisfactory"
    " < below average|requires improvement|needs improvement < fair|ok|okay|average|satisfactory|adequate"
    " < above average < good|strong < very good < excellent < outstanding|exceptional",
    "u < p < m < d < d*",
    "not achieved < achieved < merit < excellence",
    "fail < pass|ordinary < third|3rd < 2:2|lower second < 2:1|upper second < first|1st",
    "red < amber < green",
    "fail < near pass < pass < credit < merit < distinction < distinction*",
    "well below|well below expected < below|below expected|below target|below basic|beginning|emerging|working below"
    " < working towards|approaching|approaches|developing|basic"
    " < at|expected|at expected|on target|meeting|secure|proficient|working at|meets"
    " < above|above expected|above target|exceeding|greater depth|advanced|mastery|working above|exceeds"
    " < well above|well above expected",
    "insuffisant < passable < assez bien < bien < très bien",
    "suspenso|insuficiente < aprobado|suficiente < bien < notable < sobresaliente",
    "ungenügend < mangelhaft < ausreichend < befriedigend < gut < sehr gut",
    "不及格|不合格|差 < 及格|合格 < 中等|中 < 良好|良 < 优秀|优",
    "blw < pkf < wts < exs < gds",
    "beginner|novice < elementary < intermediate < advanced < expert",
    "very small < small < medium < large|big < very large",
    "freshman < sophomore < junior < senior",
    "autumn|fall < spring < summer",
    "mon|monday < tue|tuesday < wed|wednesday < thu|thursday < fri|friday < sat|saturday < sun|sunday",
    "jan|january < feb|february < mar|march < apr|april < may < jun|june < jul|july < aug|august"
    " < sep|sept|september < oct|october < nov|november < dec|december",
)
_GRADES = "abs|absent|x|i < u < " + " < ".join(f"{g}- < {g} < {g}+ < {g}*" for g in "gfedcba") + " < a**"
_NUMBER = r"-?\d+(?:[.,]\d+)?"
_UNDER = r"<=?|≤|under|below|less than|fewer than|up to"
_OVER = r">=?|≥|over|above|more than|at least"
_RANGE = re.compile(
    rf"(?:(?P<under>{_UNDER})|(?P<over>{_OVER}))?[- ]?[£$€]?(?P<start>\d+(?:[.,]\d+)?)%? ?"
    rf"(?:(?:-|to|to under|<=? ?x ?<=?) ?[£$€]?(?P<end>{_NUMBER})|(?P<up>\+|<=?|(?:or|and) (?:more|over|above))"
    r"|(?P<down>(?:or|and) (?:less|fewer|under|below)))?%?(?: ?(?:years?|hours?|days?|mins?|minutes|h|km|miles))?"
)
_STEP = re.compile(r"(?:year|yr|y|grade|g|level|stage|ks|band|term|week|tier)[- ]?(\d+)|(\d+)(?:st|nd|rd|th)")
_FINE_GRADE = re.compile(r"(\d)([-=])")

_Rank = tuple[float, float]


def _ranks_of(scale: str) -> dict[str, int]:
    return {word: rank for rank, step in enumerate(scale.split(" < ")) for word in step.split("|")}


_SCALE_RANKS = tuple(map(_ranks_of, _SCALES))
_GRADE_RANKS = _ranks_of(_GRADES)


def in_order(name: str, values: Sequence[str]) -> tuple[list[str], bool]:
    """The values in their natural order and True, or else in alphabetical order and False."""
    keys = {value: spelling_key(value) for value in values}
    alphabetical = sorted(values, key=lambda value: (_alphabetical(keys[value]), value))
    words = [keys[value] for value in alphabetical]
    ranks = _on_a_scale(name, words) or _by_size(words) or _by_step(words)
    if not ranks or len(values) < 2:
        return alphabetical, False
    return sorted(alphabetical, key=lambda value: ranks[keys[value]]), True


def share_a_scale(word: str, others: Sequence[str]) -> bool:
    """Whether the word is a step of a scale on which one of the others stands too: Average beside Low."""
    key, keys = spelling_key(word), set(map(spelling_key, others))
    return any(key in ranks and not ranks.keys().isdisjoint(keys - {key}) for ranks in _SCALE_RANKS)


def _alphabetical(key: str) -> str:
    """7B comes before 10A."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), key)


def _on_a_scale(name: str, keys: list[str]) -> dict[str, _Rank]:
    # Letters also name groups, so a few alone are not taken for grades.
    heading = spelling_key(name)
    grades = re.search("grade|mark|result", heading) or (
        len(keys) > 2 and not re.search(r"section|group|house|form|set|type|stream|class\b|drug|room|block", heading)
    )
    for ranks in (*_SCALE_RANKS, _GRADE_RANKS) if grades else _SCALE_RANKS:
        if all(key in ranks for key in keys):
            return {key: (ranks[key], 0) for key in keys}
    return {}


def _by_size(keys: list[str]) -> dict[str, _Rank]:
    """Numbers and ranges. A few words may stand among them: U comes before 1, and `more` after the last."""
    sizes = {key: size for key in keys if (size := _size(key))}
    words = [key for key in keys if key not in sizes]
    has_numbers = any(not math.isnan(number_of(key)) for key in sizes) or (words == ["u"] and len(sizes) > 1)
    if len(words) > (len(sizes) if has_numbers else 0) and len(words) > 3 * has_numbers:
        return {}
    return sizes | {word: (math.inf if word in ("more", "many") else -math.inf, word in ("u", "k")) for word in words}


def _size(key: str) -> _Rank | None:
    if not math.isnan(value := number_of(key)) and not is_class_name(key):
        return value, 0
    if parts := _FINE_GRADE.fullmatch(key):
        return int(parts[1]), -(parts[2] == "-")
    if parts := _RANGE.fullmatch(key):
        side = -1 if parts["under"] or parts["down"] else 1 if parts["over"] or parts["up"] else 0.5
        return number_of(parts["start"]), side
    return None


def _by_step(keys: list[str]) -> dict[str, _Rank]:
    steps = {key: (float(parts[1] or parts[2]), 0.0) for key in keys if (parts := _STEP.fullmatch(key))}
    return steps if len(steps) == len(keys) else {}

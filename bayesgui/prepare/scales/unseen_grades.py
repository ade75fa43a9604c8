"""Grades that no training row had. A first 9 is the best of signs, so it counts as its nearest grade, not as blank."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from bayesgui.basics.arrays import BLANK, look_up
from bayesgui.tables.build import ranked
from bayesgui.tables.cells.grades import grade_number, is_written_grade, whole_grade
from bayesgui.tables.cells.known_scales import known_scale
from bayesgui.tables.column import Column
from bayesgui.tables.kinds import value_key

UNGRADED = "U"
_WHOLE_GRADES = range(1, 10)
_FINE_STEPS = ("-=+", "cba")
_LEAST_TOP_GRADE = 7
"""Numbers that stop below this may be a scale on which 1 is best."""
_FEWEST_GRADES = 2


def nearest_grades(column: Column) -> dict[str, str]:
    """Each grade of the column's scale that it lacks, with the nearest that it has. A tie goes to the lower."""
    if column.is_measured or not column.ordered:
        return {}
    places = _places_of_named_grades(column) or _places_of_numbered_grades(column.values)
    seen = [value for value in column.values if value in places]
    if len(seen) < _FEWEST_GRADES:
        return {}
    keys = set(map(value_key, column.values))
    unseen = {value_key(grade): grade for grade in places if value_key(grade) not in keys}
    return {grade: _nearest(grade, seen, places) for grade in unseen.values()}


def number_for_ungraded(column: Column) -> float | None:
    """What a U counts as among grades that were read as numbers because they had none: the lowest of them."""
    are_grades = not column.unit and not column.full_marks and np.isin(column.levels, _WHOLE_GRADES).all()
    if not are_grades or column.distinct < _FEWEST_GRADES or column.levels[-1] < _LEAST_TOP_GRADE:
        return None
    return float(column.levels[0])


def with_ungraded_as(column: Column, number: float) -> Column:
    blank_cells = np.flatnonzero(column.cell_codes == BLANK)
    ungraded = [cell for cell in blank_cells if value_key(column.cell_texts[cell]) == value_key(UNGRADED)]
    if not ungraded:
        return column
    numbers = look_up(column.levels, column.cell_codes, np.nan)
    numbers[ungraded] = number
    levels, cell_codes = ranked(numbers)
    return replace(column, levels=levels, cell_codes=cell_codes)


def _nearest(grade: str, seen: list[str], places: Mapping[str, float]) -> str:
    return min(seen, key=lambda other: round(abs(places[other] - places[grade]), 6))


def _places_of_named_grades(column: Column) -> dict[str, float]:
    scale = known_scale(column.name, column.values)
    if scale is None or not scale.is_attainment:
        return {}
    return {grade: scale.rank(grade) for grade in (*scale.steps, *column.values) if scale.has(grade)}


def _places_of_numbered_grades(values: Collection[str]) -> dict[str, float]:
    """A few plain numbers may name sets, so they must reach the top grades or have one such as U or 4+ among them."""
    grades = [value for value in values if not math.isnan(grade_number(value))]
    top = max(map(whole_grade, grades), default=0)
    are_grades = top >= _LEAST_TOP_GRADE or any(map(is_written_grade, grades))
    if not are_grades or top > _WHOLE_GRADES[-1]:
        return {}
    return {grade: grade_number(grade) for grade in (*_written_like(grades), *grades)}


def _written_like(grades: Collection[str]) -> list[str]:
    """U and 1 to 9, with fine grades or double awards where these have any."""
    scale = [UNGRADED, *map(str, _WHOLE_GRADES)]
    for steps in _FINE_STEPS:
        if any(grade.endswith(tuple(steps)) for grade in grades):
            scale += [f"{whole}{step}" for whole in _WHOLE_GRADES for step in steps]
    if any("-" in grade.rstrip("-") for grade in grades):
        scale += [f"{whole}-{whole}" for whole in _WHOLE_GRADES]
        scale += [f"{whole}-{whole - 1}" for whole in _WHOLE_GRADES[1:]]
    return scale

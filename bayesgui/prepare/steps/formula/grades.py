"""Grades in formulas and conditions: numbers in arithmetic, and whole grades against a pass grade or a target."""

from collections.abc import Sequence

import numpy as np

from bayesgui.basics.arrays import BLANK
from bayesgui.prepare.steps.columns import graded, holds_grades
from bayesgui.prepare.steps.formula.values import Numbers, TextValues, Value, as_words, counted_as, holds_numbers
from bayesgui.tables.build import category_column
from bayesgui.tables.cells.grades import grade_numbers, is_written_grade, plus_lowers
from bayesgui.tables.column import Column

_EQUALITY = ("=", "<>")


def for_arithmetic(value: Value) -> Value:
    """Grades as numbers. Any other value stays as it is."""
    if isinstance(value, Numbers):
        return value
    column = value if isinstance(value, Column) else category_column("", value.codes, value.texts)
    if not holds_grades(column):
        return value
    is_mirrored = plus_lowers(column.name, column.cell_texts.tolist())
    return Numbers(graded(column).numbers, whole_grades=graded(column, whole=True).numbers, plus_lowers=is_mirrored)


def for_choosing(values: Sequence[Value]) -> list[Value]:
    """Grades that the reader took for codes among numbers are passed on as they were written, and not as blanks."""
    return [as_words(value) if _hides_grades(value) else value for value in values]


def for_comparing(sign: str, left: Value, right: Value) -> tuple[Value, Value]:
    """Against a typed `"4+"` the fine grade counts, since that is what was asked."""
    sides = [for_arithmetic(left), for_arithmetic(right)]
    if not any(map(_is_graded, sides)):
        return left, right
    is_typed_finely = _is_a_written_grade(left) or _is_a_written_grade(right)
    if sign in _EQUALITY and (is_typed_finely or _names_groups(left) or _names_groups(right)):
        return as_written(left), as_written(right)
    if not all(holds_numbers(side) or _is_typed_number(side) for side in sides):
        return left, right
    if not is_typed_finely:
        sides = [
            Numbers(counted_as(side)) if isinstance(side, Numbers) and _is_graded(side) else side for side in sides
        ]
    return sides[0], sides[1]


def as_written(value: Value) -> Value:
    """The lower of `4-` and 6 is written `4-`, so that a later step still counts it as 4."""
    if not isinstance(value, Numbers) or value.whole_grades is None or value.plus_lowers:
        return value
    known = ~np.isnan(value.values)
    pairs, codes = np.unique(np.c_[value.values, value.whole_grades][known], axis=0, return_inverse=True)
    texts = [_spelt(number, whole) for number, whole in pairs.tolist()]
    if np.array_equal(pairs[:, 0], pairs[:, 1]) or not np.allclose(grade_numbers(texts), pairs[:, 0]):
        return value
    row_codes = np.full(len(known), BLANK)
    row_codes[known] = codes.ravel()
    return TextValues(row_codes, tuple(texts))


def _spelt(number: float, whole: float) -> str:
    if number == 0:
        return "U"
    if number > whole:
        return f"{whole:g}+"
    return f"{whole:g}-" if number < whole else f"{whole:g}"


def _is_graded(value: Value) -> bool:
    return isinstance(value, Numbers) and value.whole_grades is not None


def _hides_grades(value: Value) -> bool:
    return isinstance(value, Column) and value.is_measured and holds_grades(value)


def _is_a_written_grade(value: Value) -> bool:
    return isinstance(value, TextValues) and len(value.texts) == 1 and is_written_grade(value.texts[0])


def _is_typed_number(value: Value) -> bool:
    return isinstance(value, TextValues) and not np.isnan(grade_numbers(value.texts)).all()


def _names_groups(value: Value) -> bool:
    """`7A` and `7B` are different classes, though they could be read as the same grade."""
    if not isinstance(value, Column) or value.is_measured or value.ordered:
        return False
    return any(is_written_grade(text) and text[0].isdecimal() and text[-1].isalpha() for text in value.values)

import math

import pytest

from bayesgui.tables.cells.grades import grade_number, is_written_grade, whole_grade


@pytest.mark.parametrize(
    ("text", "number", "whole"),
    [
        ("U", 0, 0),
        ("u", 0, 0),
        ("4", 4, 4),
        ("4.5", 4.5, 4.5),
        ("4+", 13 / 3, 4),
        ("4=", 4, 4),
        ("4−", 11 / 3, 4),
        ("4a", 13 / 3, 4),
        ("4B", 4, 4),
        ("4c", 11 / 3, 4),
        ("6-5", 5.5, 5),
        ("4-4", 4, 4),
    ],
)
def test_a_grade_has_a_number_and_a_whole_grade(text, number, whole):
    assert grade_number(text) == pytest.approx(number)
    assert whole_grade(text) == whole


@pytest.mark.parametrize("text", ["", "abs", "X", "A", "7D", "1-5", "65+"])
def test_other_words_have_neither(text):
    assert math.isnan(grade_number(text))
    assert math.isnan(whole_grade(text))
    assert not is_written_grade(text)

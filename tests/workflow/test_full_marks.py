"""A row such as Points Possible says what a later file's marks are out of."""

import random

import pytest

from bayesgui.prepare.choices import ColumnChoice
from bayesgui.prepare.coding import coding_for
from bayesgui.workflow.predicting.column_match import Status, checked
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.predicting.rescaling import Totals
from tests.tables.sheets import pupils, read, save_csv

MARKS = [2 * random.Random(seed).randint(10, 35) for seed in range(30)]


@pytest.fixture
def quiz(tmp_path):
    def column(marks, *caption):
        rows = [[pupil[1], mark, pupil[-1]] for pupil, mark in zip(pupils(len(marks)), marks, strict=True)]
        above = [[*caption, ""]] if caption else []
        return read(save_csv(tmp_path / "quiz.csv", [["Student", "Quiz", "Result"], *above, *rows]))["Quiz"]

    return column


def matched(training, later):
    return checked(coding_for(training, ColumnChoice("Quiz")), later, Answer())


@pytest.mark.parametrize("caption", [("Points Possible", "50.00"), ("Barème", "/50"), ("满分", "50")])
def test_marks_are_converted_when_both_files_give_their_total(quiz, caption):
    match = matched(quiz(MARKS, "Points Possible", "100"), quiz([mark // 2 for mark in MARKS], *caption))
    assert (match.status, match.column.numbers.tolist()) == (Status.FINE, MARKS)
    assert "converted" in match.remark


def test_low_marks_out_of_the_same_total_are_only_low(quiz):
    low = [mark // 2 for mark in MARKS]
    match = matched(quiz(MARKS, "Out of", "100"), quiz(low, "Out of", "100"))
    assert not match.status.stops
    assert match.column.numbers.tolist() == low


def test_a_total_that_training_lacked_is_offered_only_where_the_marks_differ(quiz):
    assert matched(quiz(MARKS), quiz(MARKS, "Out of", "100")).status is Status.FINE
    match = matched(quiz(MARKS), quiz([mark // 2 for mark in MARKS], "Out of", "50"))
    assert (match.status, match.totals) == (Status.OTHER_SCALE, Totals(50, 70))


def test_a_total_that_the_marks_pass_is_not_believed(quiz):
    assert quiz(MARKS, "Points Possible", "10").full_marks == 0

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Condition, Filter, Formula, Summarise, Summary
from bayesgui.tables.source import Source
from bayesgui.workflow.files.model_file import open_model, save_model
from bayesgui.workflow.files.project_file import open_project
from bayesgui.workflow.model import Trained
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.run import PredictionRequest, run_prediction
from bayesgui.workflow.studying.study import study_of
from tests.sheets import run, sheet, shown
from tests.support import FILES

PUPILS = sheet(
    English="U,4-,2+,5,abs",
    Maths="6,5,6,4,4",
    Target="4,4+,3,5,4",
    Att="80%,84%,86%,90%,99%",
    Form="7A,7B,7A,7C,7B",
    Friend="7B,7B,7A,7A,7A",
)
RELEASE_1 = FILES / "grades-of-release-1"


def calculated(*texts):
    steps = [Formula(f"F{at}", text) for at, text in enumerate(texts)]
    return shown(run(PUPILS, *steps).table, steps[-1].name)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[English] - 4", "-4,-0.333333,-1.66667,1,"),
        ("AVERAGE([English], [Maths])", "3,4.33333,4.16667,4.5,4"),
        ("COUNT([English], [Maths])", "2,2,2,2,1"),
        ("[English] >= 4", "No,Yes,No,Yes,"),
        ("[English] > 2", "No,Yes,No,Yes,"),
        ("[English] = 4", "No,Yes,No,No,"),
        ("[English] >= [Target]", "No,Yes,No,Yes,"),
        ('[English] >= "4+"', "No,No,No,Yes,"),
        ('[English] = "u"', "Yes,No,No,No,No"),
        ('[English] = "abs"', "No,No,No,No,Yes"),
        ("MIN([English], [Maths]) >= 4", "No,Yes,No,Yes,Yes"),
        ("MIN([English], [Maths])", "U,4-,2+,4,4"),
        ("IF([Maths] > 4, [English], [Maths]) + 1", "1,4.66667,3.33333,5,5"),
        ("[Form] = [Friend]", "No,Yes,Yes,No,No"),
    ],
)
def test_grades_are_numbers_in_sums_and_whole_against_a_pass_grade(text, expected):
    assert calculated(text) == expected


def test_the_lower_grade_still_counts_as_whole_in_a_later_step():
    assert calculated("MIN([English], [Maths])", "[F0] >= 4") == "No,Yes,No,Yes,Yes"


def test_conditions_and_summaries_read_grades():
    assert shown(run(PUPILS, Filter((Condition("English", ">=", ("4",)),))).table, "English") == "4-,5"
    log = sheet(Pupil="a,a,a,b,b,c", Grade="U,6,abs,4-,4+,abs")
    passed = Summary("Passed", "share", where=(Condition("Grade", ">=", ("4",)),))
    figures = (Summary("Mean", "mean", "Grade"), Summary("Lowest", "min", "Grade"), passed)
    table = run(log, Summarise(("Pupil",), figures)).table
    assert [shown(table, figure.name) for figure in figures] == ["3,4,", "U,4-,abs", "50%,100%,"]


def test_a_u_among_marks_out_of_a_hundred_or_letters_is_no_zero():
    marks = run(sheet(Mark=["U", *range(40, 60)]), Formula("New", "[Mark] + 1")).table
    assert marks["New"].blank[0]
    with pytest.raises(Problem, match="does not hold numbers"):
        run(sheet(Grade="A,B,U"), Formula("New", "[Grade] + 1"))


@pytest.mark.parametrize(
    "text",
    [
        "[Att] * 0.5 + [Att] * 0.5 >= 85%",
        "[Att] * 50% + 50% * [Att] >= 85%",
        "([Att] + [Att]) / 2 > 85%",
        "MAX(0, [Att]) > 85%",
        "SUM(0, [Att]) > 85%",
        "ABS(-[Att]) > 85%",
        "INT([Att]) > 85%",
        "100 - [Att] < 15%",
        "IF([Maths] > 9, 0, [Att]) > 85%",
        "SQRT([Att] * [Att]) > 85%",
        "[Att] ^ 2 > 72.25%",
        "[Att] / 85% > 100%",
        "[Att] / 100 > 85%",
        "[Att] / 100 > 0.85",
        "[Att] > 80% + 5%",
        "[Att] > 1 - 15%",
    ],
)
def test_a_percentage_stays_one(text):
    assert calculated(text) == "No,No,Yes,Yes,Yes"


def test_a_percentage_stays_one_in_a_later_step_and_a_ratio_of_two_is_plain():
    assert calculated("[Att] / 2") == "40%,42%,43%,45%,49.5%"
    assert calculated("[Att] / 2", "[F0] > 42.5%") == "No,No,Yes,Yes,Yes"
    assert calculated("[Att] / [Att]") == "1,1,1,1,1"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("SUM([Maths]*0,5;[Maths]*0,5)", "6"),
        ("[Maths] * 1,5", "9"),
        ("MAX(1,5)", "5"),
        ('IF([Maths]>5,5;"1,5;x";"b")', "1"),
        ("IF([Maths] > 5, 1; 2)", "1"),
    ],
)
def test_a_comma_is_a_decimal_mark_beside_semicolons(text, first):
    assert calculated(text).split(",")[0] == first


@pytest.mark.parametrize("text", ["SUM([Maths]*0,5)", "SUM([Maths]*0,5; 1, 2)", "[Maths] * 1,000"])
def test_a_comma_that_could_be_either_is_refused(text):
    with pytest.raises(Problem, match="comma between digits"):
        calculated(text)


def test_a_model_of_release_1_gets_the_inputs_that_it_learned_from_even_once_saved_again(tmp_path):
    """The folder's table is made up. Release 1.0.0 saved the model and wrote the answer."""
    answer = pd.read_csv(RELEASE_1 / "grades.answer.csv")
    model = open_model(RELEASE_1 / "grades.bayesmodel")
    save_model(model, tmp_path / "again.bayesmodel")
    choices = MatchChoices(sources={"marks.csv": Source(str(RELEASE_1 / "marks.csv"))})
    request = PredictionRequest(Source(str(RELEASE_1 / "pupils.csv")), choices)
    for saved in (model, open_model(tmp_path / "again.bayesmodel")):
        result = run_prediction([Trained(saved)], request).first
        for name in ("Mean", "Good", "Lower", "Comma"):
            np.testing.assert_allclose(result.matched.table[name].numbers, answer[name], rtol=1e-5)
        fail = saved.outcome.classes.index("Fail")
        given = answer["Chance of Fail"].dropna()
        np.testing.assert_allclose(result.predictions.chances[given.index, fail], given, atol=1e-6)


def test_a_project_of_release_1_takes_the_new_reading():
    table = study_of(open_project(RELEASE_1 / "grades.bayesproject")).prepared_table()
    has_a_u = (table["English"].texts == "U") | (table["Maths"].texts == "U")
    assert set(table["Lower"].texts[has_a_u]) == {"U"}

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.prepare.bands import BandRule, parse_band_rule
from bayesgui.prepare.choices import ColumnChoices, Group, Grouping
from bayesgui.prepare.outcomes.outcome import NeedsBands
from bayesgui.prepare.roles import Unused
from bayesgui.tables.source import Source
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES, shared

NO_CHOICES = ColumnChoices()
RNG = np.random.default_rng(0)
MARKS, NOISE = RNG.integers(0, 101, 120), RNG.integers(0, 101, 120)
RESULTS = np.where(MARKS + RNG.normal(0, 25, 120) < 40, "Fail", "Pass")


@pytest.fixture
def study(tmp_path):
    def make(columns, choices=NO_CHOICES):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        pd.DataFrame(columns).to_csv(path, index=False)
        return study_of(Recipe(Source(str(path)), columns=choices))

    return make


def said(study):
    return " ".join(notice.text for notice in study.notices)


def test_roles_of_a_school_workbook():
    study = study_of(Recipe(Source(str(CASES / "year11.xlsx"))))
    assert study.roles.names("label") == ("Pupil ID", "Name")
    assert study.roles.names("ignored") == ("Gender",)
    assert (study.ready().outcome.name, study.ready().outcome.catch_name) == ("Outcome", "Fail")


@pytest.mark.parametrize(
    "heading", ["Sex", "ETHNICITY", "NationalITy", "Nacionality", "PlaceofBirth", "SEN status", "disability"]
)
def test_a_protected_trait_waits_to_be_asked_for(study, heading):
    columns = {heading: ["x", "y"] * 60, "Mark": MARKS, "Result": RESULTS}
    unasked = study(columns)
    assert unasked.roles.unused == {heading: Unused.PROTECTED}
    asked = study(columns, unasked.column_notices[0].overrules[0].settings)
    assert heading in asked.roles.names("attribute")


@pytest.mark.parametrize("heading", ["Essex score", "National curriculum level", "Grace period", "Sentence length"])
def test_headings_that_only_look_like_traits(study, heading):
    assert not study({heading: NOISE, "Result": RESULTS}).roles.unused


def test_sex_is_told_by_its_values_and_is_never_the_guessed_outcome(study):
    made = study({"Mark": MARKS, "Result": RESULTS, "G": ["M", "F"] * 60})
    assert (made.roles.names("outcome"), made.roles.unused) == (("Result",), {"G": Unused.PROTECTED})


@pytest.mark.parametrize(
    ("heading", "values", "caught"),
    [
        ("Result", ["Pass", "Fail", "Fail", "Withdrawn"], "Fail or Withdrawn"),
        ("Passed", ["Yes", "No", "No", "No"], "No"),
        ("At risk", ["Yes", "Yes", "Yes", "No"], "Yes"),
        ("Status", ["At risk", "At risk", "At risk", "Not at risk"], "At risk"),
        ("Level", ["Low", "Low", "Medium", "High"], "Low"),
        ("Risk", ["Low", "Medium", "High", "High"], "High"),
        ("Grade", ["I", "F", "C", "A"], "F"),
        ("GCSE", ["abs", "U", "4", "9"], "U"),
        ("Result", ["P", "F", "F", "F"], "F"),
        ("Status", ["Did not fail", "Failed", "Failed", "Merit"], "Failed"),
        ("Status", ["Did not pass", "Did not pass", "Did not pass", "Passed"], "Did not pass"),
        ("Absence", ["Below average", "Average", "Above average", "Above average"], "Above average"),
        ("Route", ["Work", "Work", "Work", "College"], ""),
    ],
)
def test_the_usual_result_to_catch(study, heading, values, caught):
    assert study({"Mark": MARKS, heading: values * 30}).ready().outcome.catch_name == caught


@pytest.mark.parametrize(
    ("headings", "suggested"),
    [
        (["Result", "Enjoys school"], "Result"),
        (["Final grade", "Breakfast"], "Final grade"),
        (["Grade 2016", "Baseline grade 2015", "Region"], "Grade 2016"),
        (["Outcome", "Final result"], "Outcome"),
        (["Mock result", "Route"], "Route"),
        (["English grade", "Set"], "Set"),
        (["Result", "Needs support"], "Needs support"),
        (["Breakfast", "Tutor"], "Tutor"),
    ],
)
def test_the_last_column_is_the_outcome_unless_headings_say_otherwise(study, headings, suggested):
    assert study({"Mark": MARKS} | dict.fromkeys(headings, ("x", "y") * 60)).roles.names("outcome") == (suggested,)


def test_a_number_outcome_is_classes_only_when_it_has_few_whole_values(study):
    assert study({"Mark": MARKS, "Level": NOISE % 3 + 1}).ready().outcome.classes == ("1", "2", "3")
    assert study({"Mark": MARKS, "Final": NOISE}).ready().examples.marks.tolist() == NOISE.tolist()
    joint = study({"Mark": MARKS, "Level": NOISE % 3, "Final": NOISE}, NO_CHOICES.predicting("Level", "Final"))
    assert isinstance(joint.problem, NeedsBands)
    banded = study({"Mark": MARKS, "Final": NOISE}, NO_CHOICES.changed(["Final"], bands=parse_band_rule("no,40,yes")))
    assert banded.ready().examples.class_counts().tolist() == [(NOISE < 40).sum(), (NOISE >= 40).sum()]
    assert [coding.name for coding in banded.ready().codings] == ["Mark"]


def test_a_number_that_was_no_class_in_training_is_not_scored_as_its_neighbour(study):
    outcome = study({"Mark": MARKS, "Level": NOISE % 3 + 1}).ready().outcome
    later = study({"Mark": MARKS[:4], "Level": [3, 4, 2.5, 1]}).table
    assert outcome.codes(later).tolist() == [2, -1, -1, 0]


def test_grades_with_a_word_among_them_can_be_banded(study):
    grades = ["U", *"123456789"] * 12
    made = study({"Mark": MARKS, "GCSE": grades}, NO_CHOICES.changed(["GCSE"], bands=parse_band_rule("fail,4,pass")))
    assert made.ready().examples.class_counts().tolist() == [48, 72]


def test_codes_in_the_outcome_can_count_as_the_result_to_catch(study):
    columns = {"Mark": MARKS, "Final": ["abs"] * 7 + ["N/A"] * 3 + list(NOISE[10:])}
    asked = study(columns, NO_CHOICES.changed(["Final"], bands=parse_band_rule("fail,40,pass")))
    question = next(notice for notice in asked.column_notices if notice.urgent)
    assert "7 rows" in question.text
    counted = study(columns, question.overrules[0].settings)
    assert (counted.ready().examples.class_counts() - asked.ready().examples.class_counts()).tolist() == [7, 0]


def test_a_joint_outcome_has_the_combinations_that_occur(study):
    made = study({"Mark": MARKS, "A": list("xxy") * 40, "B": list("pqq") * 40}, NO_CHOICES.predicting("A", "B"))
    assert made.ready().outcome.classes == ("A=x, B=p", "A=x, B=q", "A=y, B=q")


def test_merged_categories_are_one_value_and_new_ones_follow(study):
    grouping = Grouping((Group("Own steam", ("walk", "Cycle")),))
    made = study(
        {"Travel": ["Walk", "Cycle", "Bus"] * 40, "Result": RESULTS}, NO_CHOICES.changed(["Travel"], grouping=grouping)
    )
    assert made.ready().examples.attributes[0].values == ("Own steam", "Bus")
    assert np.bincount(made.ready().examples.codes(0)).tolist() == [80, 40]


def test_bands_are_learned_from_the_rows_given(study):
    training = study(
        {"Mark": np.arange(120) % 60, "Result": RESULTS}, NO_CHOICES.changed(["Mark"], bands=BandRule("count", 2))
    ).ready()
    assert training.banded(training.examples).attributes[0].bands.cuts == (30,)
    assert training.banded(training.examples.take(np.arange(20))).attributes[0].bands.cuts == (10,)


def test_tied_cuts_merge_with_a_notice(study):
    made = study(
        {"Late": [0] * 110 + [1] * 10, "Result": RESULTS}, NO_CHOICES.changed(["Late"], bands=BandRule("count"))
    )
    assert "Late has 2 bands, not 4" in said(made)


@pytest.mark.parametrize(
    "leak",
    [
        np.where(RESULTS == "Fail", NOISE / 3, 40 + NOISE / 2),
        np.where(RESULTS == "Fail", np.nan, NOISE),
        np.char.add(RESULTS, "ed"),
    ],
    ids=["number", "blank", "category"],
)
def test_a_giveaway_is_set_aside_until_asked_for(study, leak):
    columns = {"Mark": MARKS, "Leak": leak, "Result": RESULTS}
    made = study(columns)
    assert made.roles.unused == {"Leak": Unused.GIVEAWAY}
    assert [coding.name for coding in made.ready().codings] == ["Mark"]
    assert len(study(columns, made.column_notices[0].overrules[0].settings).ready().codings) == 2


def test_floridas_percentage_gives_its_grade_away():
    source = Source(str(shared("data/government/florida-2016.xls")))
    made = study_of(Recipe(source))
    roles, outcome = made.roles, made.ready().outcome
    assert (outcome.name, outcome.catch_name) == ("Grade 2016", "F")
    assert [name for name, why in roles.unused.items() if why is Unused.GIVEAWAY] == [
        "Percent of Total Possible Points"
    ]


def test_values_of_rows_with_no_outcome_do_not_reach_the_model(study):
    made = study({"Tutor": ["Ash", "Birch"] * 59 + ["Cedar"] * 2, "Mark": MARKS, "Result": [*RESULTS[:118], "", ""]})
    assert made.ready().examples.attributes[0].values == ("Ash", "Birch")
    assert "2 rows with no Result" in said(made)


def test_an_outcome_with_one_value_is_refused(study):
    with pytest.raises(Problem, match="only one value, Pass"):
        study({"Mark": MARKS, "Set": NOISE % 3, "Result": ["Pass"] * 120}).ready()


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "marks.csv"
    for rows in (100, 120):
        pd.DataFrame({"Mark": MARKS, "Result": RESULTS})[:rows].to_csv(path, index=False)
        assert len(study_of(Recipe(Source(str(path)))).table) == rows

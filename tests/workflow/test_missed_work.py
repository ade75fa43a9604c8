"""A missing mark as evidence, from made-up gradebooks."""

import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.learners.settings import parse_spec
from bayesgui.present.models import describe, working
from bayesgui.present.predict.one_case import answer_case
from bayesgui.present.terminal import as_text
from bayesgui.present.tree.sql import sql_text
from bayesgui.present.tree.story import Story
from bayesgui.present.tree.text import rules_text
from bayesgui.stats.difference import log_odds_of_a_difference
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.files.model_file import open_model, save_model
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.model import fit_model
from bayesgui.workflow.predicting.column_match import Status
from bayesgui.workflow.predicting.generate import generate
from bayesgui.workflow.predicting.match_choices import Answer
from bayesgui.workflow.studying.study import study_of
from tests.gradebooks import gradebook
from tests.predicting import matched, predicted

AUTOMATIC = ["nb", "knn", "c45", "points", "full-bayes", "network"]


@pytest.fixture
def train(tmp_path):
    def trained(frame, spec="nb"):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        frame.to_csv(path, index=False)
        return fit_model(study_of(recipe_for(path)), parse_spec(spec))

    return trained


def absences(model):
    return {one.name: one.absence_names for one in model.attributes if one.absences}


def reasons(predictions, rows):
    return predictions.reason_texts(np.flatnonzero(rows))


@pytest.mark.parametrize("spec", AUTOMATIC)
@pytest.mark.parametrize(("cell", "name"), [("", "no mark"), ("abs", "abs")])
def test_absent_pupils_are_ranked_with_the_reason(train, tmp_path, spec, cell, name):
    save_model(train(gradebook(1, cell), spec), tmp_path / "m.bayesmodel")
    model, later = open_model(tmp_path / "m.bayesmodel"), gradebook(2, cell)
    found, is_absent = predicted(later, model), later.Mock == cell
    assert found.catch_chances[is_absent].mean() == pytest.approx((later.Result[is_absent] == "Fail").mean(), abs=0.15)
    assert np.mean([f"Mock: {name}" in text for text in reasons(found, is_absent)]) > 0.9
    assert not found.too_little.any()
    assert set(found.warnings[is_absent]) == {""}
    assert [one.name for one in model.attributes] == ["Mock", "Essay", "Quiz"]
    assert name in as_text(describe(model)) or spec in ("full-bayes", "network")
    assert name in as_text(working(model, found.matched.examples.take(np.flatnonzero(is_absent)[:1])))


@pytest.mark.parametrize("spec", ["nb", "knn", "c45"])
def test_textbook_presets_learn_nothing_from_blanks(train, spec):
    model = train(gradebook(1, ""), f"{spec}:textbook")
    assert not any(one.absences or one.surrogates for one in model.attributes)


def test_a_harmless_blank_is_no_value(train):
    assert absences(train(gradebook(1, "", harm=0))) == {}


def test_codes_are_told_apart_only_where_they_behave_differently(train):
    frame = gradebook(1, "abs", rows=900)
    absent, passed = frame.index[frame.Mock == "abs"], frame.index[(frame.Mock != "abs") & (frame.Result == "Pass")]
    frame.loc[absent[::3], "Mock"] = "DNS"
    frame.loc[passed[:40], "Mock"] = "EX"
    frame.loc[passed[40:80], "Mock"] = "not taken"
    mock = train(frame).attributes[0]
    assert mock.absence_names == ("abs", "EX")
    texts = ["ABS.", "dns", "absent", "ex", "not taken", "", "#N/A", "TBC", "Jo was away"]
    assert [mock.absence_for(text) for text in texts] == [0, 0, 0, 1, -1, -1, -1, -1, -1]


def test_only_a_word_that_several_pupils_share_reaches_the_model(train, tmp_path):
    frame = gradebook(1, "skipped")
    frame.loc[frame.index[frame.Mock == "skipped"][:4], "Mock"] = "Zelda ill"
    model = train(frame)
    save_model(model, tmp_path / "m.bayesmodel")
    assert absences(model) == {"Mock": ("skipped",)}
    assert b"zelda" not in (tmp_path / "m.bayesmodel").read_bytes().lower()


@pytest.mark.parametrize("spec", ["nb", "knn", "c45", "points"])
def test_a_repeated_column_stands_in(train, spec):
    def with_a_copy(frame):
        return frame.assign(Copy=(frame.Mock.astype(int) * 2).astype(str))[["Mock", "Copy", "Result"]]

    model, later = train(with_a_copy(gradebook(1, "", share=0)), spec), with_a_copy(gradebook(2, "", share=0))
    leader = model.strongest[0]
    (other,) = {"Mock", "Copy"} - {leader}
    found = predicted(later.assign(**{leader: later[leader].mask(later.index % 3 == 0, "")}), model)
    assert np.abs(found.chances - predicted(later, model).chances).mean() < 0.01
    assert not found.too_little.any()
    assert not any(leader in text for text in reasons(found, later.index % 3 == 0))
    assert found.warnings[0] == f"{leader} is unknown, so {other} stands in for it"


def in_grades(frame):
    marks = pd.to_numeric(frame.Mock, errors="coerce")
    grades = pd.cut(marks, [0, 35, 43, 50, 60, 70, 100], labels=["U", "3", "4", "5", "6", "7"])
    return frame.assign(Mock=grades.astype(object).fillna(frame.Mock))


@pytest.mark.parametrize("spec", ["nb", "knn", "c45", "points"])
@pytest.mark.parametrize("harm", [0, 3])
def test_a_code_among_grades_is_not_the_lowest_grade(train, spec, harm):
    model, later = train(in_grades(gradebook(1, "Abs", harm=harm)), spec), in_grades(gradebook(2, "Abs", harm=harm))
    grades = ("U", "3", "4", "5", "6", "7")
    assert model.attributes[0].values == ((*grades, "Abs") if harm else grades)
    is_absent = later.Mock == "Abs"
    chances = predicted(later, model).catch_chances[is_absent]
    assert chances.mean() == pytest.approx((later.Result[is_absent] == "Fail").mean(), abs=0.15)


def test_each_fold_learns_its_own_absences(tmp_path):
    in_grades(gradebook(1, "Abs")).to_csv(tmp_path / "past.csv", index=False)
    recipe = recipe_for(tmp_path / "past.csv")
    comparison = compare(study_of(recipe), [parse_spec("knn")], recipe.testing)
    is_absent = (gradebook(1, "Abs").Mock == "Abs").to_numpy()
    fail = comparison.validation.examples.classes.index("Fail")
    assert comparison.best.scored.chances[is_absent, fail].mean() > 0.8
    assert comparison.best.trained.examples.text(0, int(is_absent.argmax())) == "Abs"


def test_a_branch_names_no_absence_that_cannot_reach_it(train):
    story = Story(train(gradebook(1, ""), "c45:prune=no"))
    naming = [node for node in range(1, story.tree.nodes) if "no mark" in story.label(node)]
    assert naming
    assert all(any("no mark" in str(condition) for condition in story.rule(node)) for node in naming)


def test_many_blanks_stop_the_run_until_the_user_says_which_they_are(train):
    model, later = train(gradebook(1, "")), gradebook(2, "", share=0.6, harm=0)
    is_blank = later.Mock == ""
    assert [stop.status for stop in matched(later, model).stops] == [Status.MANY_BLANKS]
    with pytest.raises(Problem, match="not marked yet, or was it missed"):
        predicted(later, model)
    failing = (later.Result[is_blank] == "Fail").mean()
    for answer in (Answer(not_yet=True), Answer(without=True)):
        found = predicted(later, model, Mock=answer)
        assert found.catch_chances[is_blank].mean() == pytest.approx(failing, abs=0.08)
    assert predicted(later, model, Mock=Answer(accepted=True)).catch_chances[is_blank].mean() > 0.7
    assert not predicted(later.assign(Mock=""), model, Mock=Answer(not_yet=True)).too_little.any()


def test_an_untouched_field_is_unknown_and_no_mark_can_be_chosen(train):
    model, marks = train(gradebook(1, "")), {"Essay": "60", "Quiz": "60"}
    assert answer_case(model, marks).headline.endswith("Pass")
    missed = answer_case(model, marks | {"Mock": "no mark"})
    assert missed.headline.endswith("Fail")
    assert "Mock: no mark" in missed.detail


def test_a_subject_not_taken_is_no_missed_work(train):
    frame = gradebook(1, "", share=0)
    takes_latin = (frame.Result == "Pass") & (frame.index % 3 > 0)
    options = {"Latin": frame.Essay.where(takes_latin, ""), "Drama": frame.Quiz.mask(takes_latin, "")}
    assert absences(train(frame.assign(**options)[["Mock", *options, "Result"]])) == {}


def test_pupils_who_stopped_handing_in_work_missed_it(train):
    frame = gradebook(1, "", share=0.3)
    frame = frame.assign(Quiz=frame.Quiz.mask(frame.Mock == "", ""))[["Essay", "Quiz", "Mock", "Result"]]
    assert set(absences(train(frame))) == {"Quiz", "Mock"}


def test_one_optional_subject_shows_as_a_block_of_blanks_that_later_marks_follow(train):
    frame = gradebook(1, "", share=0)
    lacks_latin = (frame.Result == "Fail") | (frame.index % 5 == 0)
    latin = {"Latin 1": frame.Essay.mask(lacks_latin, ""), "Latin 2": frame.Quiz.mask(lacks_latin, "")}
    assert absences(train(frame.assign(**latin)[[*latin, "Mock", "Result"]])) == {}


@pytest.mark.parametrize("classes", [2, 9, 30])
def test_few_rows_and_many_ordered_classes_give_few_false_alarms(classes):
    random = np.random.default_rng(0)

    def tells(outcome):
        these, those = (np.bincount(part, minlength=classes).astype(float) for part in np.split(outcome, [5]))
        return log_odds_of_a_difference(these, those, True) >= np.log(3)

    draws = random.integers(0, classes, (300, 30))
    assert np.mean([tells(draw) for draw in draws]) < 0.08
    assert np.mean([tells(np.sort(draw)) for draw in draws]) > 0.8


@pytest.mark.parametrize("seed", range(4))
def test_sql_reads_absences_estimates_and_spellings_as_the_model_does(train, seed):
    def with_words(frame):
        quiz = frame.Quiz.astype(int)
        grades = pd.cut(quiz, [-99, 40, 50, 60, 70, 999], labels=list("EDCBA")).astype(str)
        skips = (frame.Result == "Fail") & (frame.index % 4 == 0)
        handed_in = np.where(frame.Essay.astype(int) > 50, "Y", "No")
        return frame.assign(Quiz=grades.mask(skips, "Abs" if seed > 1 else ""), Homework=handed_in)[
            ["Mock", "Essay", "Quiz", "Homework", "Result"]
        ]

    model = train(with_words(gradebook(seed, "abs" if seed % 2 else "")), "c45:prune=no")
    later = with_words(gradebook(seed + 10, "ABS", rows=200))
    later.loc[::7, "Mock"] = "not taken"
    later.loc[::11, "Mock"] = ""
    later.loc[::5, "Essay"] = ""
    later.loc[::9, "Quiz"] = "#N/A"
    later.loc[::2, "Homework"] = later.Homework[::2].map({"Y": "yes", "No": "N"})
    with closing(sqlite3.connect(":memory:")) as database:
        later.replace("", None).to_sql("my_table", database, index=False)
        answers = [row[-1] for row in database.execute(sql_text(model))]
    found = predicted(later, model, Mock=Answer(accepted=True))
    assert answers == [model.outcome.classes[code] for code in model.outcome.predicted(found.chances)]
    assert "999" not in rules_text(model)


@pytest.mark.parametrize("spec", ["nb", "nb:numbers=bands", "full-bayes", "network"])
def test_made_up_rows_miss_work_too(train, spec):
    assert generate(train(gradebook(1, ""), spec), 2000)["Mock"].blank.mean() == pytest.approx(0.12, abs=0.04)

"""A grade that no training row had counts as the nearest that one had."""

import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

from bayesgui.present.tree.sql import sql_text
from bayesgui.workflow.predicting.one_case import OpenedRow, match_case
from bayesgui.workflow.predicting.predictions import predict
from tests.predicting import model_of, predicted


def model_for(grades, tmp_path, spec="nb"):
    random = np.random.default_rng(0)
    steps = random.integers(len(grades), size=200)
    passed = steps + random.normal(0, 0.7, 200) > (len(grades) - 1) / 2
    past = pd.DataFrame({"Mock grade": np.array(grades)[steps], "Outcome": np.where(passed, "Pass", "Fail")})
    past.to_csv(tmp_path / "past.csv", index=False)
    return model_of(spec, tmp_path / "past.csv")


@pytest.mark.parametrize("spec", ["nb", "points"])
@pytest.mark.parametrize(
    ("grades", "nearest"),
    [
        ("Abs U 1 2 3 5 6 7 8", {"9": "8", "4": "3"}),
        ("2 3 4 5 6 7 8", {"U": "2", "u": "2"}),
        ("3 4- 4 4+ 5 6-", {"U": "3", "5+": "5", "7+": "6-"}),
        ("3-3 4-3 4-4 5-5", {"9-8": "5-5", "U": "3-3"}),
        ("E D C B A", {"A*": "A", "U": "E", "B+": "B", "c-": "C"}),
        ("Fail Pass Merit", {"Distinction": "Merit"}),
    ],
)
def test_it_has_the_chances_of_its_nearest_grade(tmp_path, spec, grades, nearest):
    model = model_for(grades.split(), tmp_path, spec)
    unseen = predicted(pd.DataFrame({"Mock grade": [*nearest, *grades.split()]}), model)
    seen = predicted(pd.DataFrame({"Mock grade": [*nearest.values(), *grades.split()]}), model)
    np.testing.assert_array_equal(unseen.chances, seen.chances)
    assert not unseen.too_little[: len(nearest)].any()
    (remark,) = (column.remark for column in unseen.matched.columns)
    assert all(f"counts as {grade}." in remark for grade in nearest.values())


@pytest.mark.parametrize(("grades", "own"), [("U 1 2 3 4 5 6 7 8", "9"), ("2 3 4 5 6 7 8", "U"), ("E D C B A", "A*")])
def test_reasons_and_the_form_state_the_pupils_own_grade(tmp_path, grades, own):
    model = model_for(grades.split(), tmp_path)
    top = grades.split()[-1]
    predictions = predicted(pd.DataFrame({"Mock grade": [own, *grades.split()]}), model)
    of_top, of_own = predictions.reasons.texts(np.array([len(predictions) - 1, 0]))
    assert of_own == f"Mock grade: {own}"
    assert of_top.endswith(top)

    opened = OpenedRow(predictions, 0)
    assert opened.case == {"Mock grade": own}
    in_the_form = predict(model, match_case(model, opened.case, opened))
    np.testing.assert_array_equal(in_the_form.chances[0], predictions.chances[0])
    assert in_the_form.reasons.texts(np.array([0]))[0] == of_own


def test_a_u_that_only_rows_without_a_result_had_counts_as_the_lowest_grade(tmp_path):
    grades = np.resize(list("U23456789"), 180)
    results = np.select([grades == "U", grades < "5", np.arange(180) % 5 == 0], ["", "Fail", "Fail"], "Pass")
    pd.DataFrame({"Mock": grades, "Outcome": results}).to_csv(tmp_path / "past.csv", index=False)
    chances = predicted(pd.DataFrame({"Mock": list("U29")}), model_of("nb", tmp_path / "past.csv")).chances
    np.testing.assert_array_equal(chances[0], chances[1])


@pytest.mark.parametrize(("grades", "strange"), [("U 1 2 3 4 5", "57"), ("1 2 3 4 5 6", "U"), ("E D C B A", "9")])
def test_a_value_of_another_scale_is_still_unknown(tmp_path, grades, strange):
    model = model_for(grades.split(), tmp_path)
    assert predicted(pd.DataFrame({"Mock grade": [strange, *grades.split()]}), model).too_little[0]


@pytest.mark.parametrize(
    ("grades", "unseen", "result"),
    [("U 1 2 3 4 5 6", "9", "Pass"), ("E D C B A", "U", "Fail"), ("2 3 4 5 6 7 8", "U", "Fail")],
)
def test_the_sql_reads_it_alike(tmp_path, grades, unseen, result):
    model = model_for(grades.split(), tmp_path, "c45")
    frame = pd.DataFrame({"Mock grade": [unseen, *grades.split()]})
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("my_table", database, index=False)
        assert database.execute(sql_text(model)).fetchone()[-1] == result
    assert model.outcome.classes[predicted(frame, model).predicted[0]] == result

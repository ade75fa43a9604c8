"""The example projects, from the start page to predictions, against the same sums done in pandas."""

import numpy as np
import pandas as pd
import pytest

from bayesgui.gui.widgets.chart_view import ChartView
from tests.gui.stepping import EXAMPLES, add_step, pick_last
from tests.support import shared

COLLEGE = EXAMPLES / "distance-learning.xlsx"
LOW_IS_GOOD = ("Students per class", "Students per teacher")


def sheets_of(path):
    return pd.read_excel(path, sheet_name=None, engine="openpyxl")


def indicators_of(path):
    sheets = {name: sheet.set_index(sheet.columns[0]) for name, sheet in sheets_of(path).items()}
    stayed = sheets["Students"]["Stayed on"].eq("Yes").groupby(level=0)
    trained = sheets["Staff"].query("Post == 'Teacher'").Trained.eq("Yes").groupby(level=0)
    exams = sheets["Exams"].groupby(level=0).sum()
    return pd.DataFrame(
        {
            "Students per class": stayed.size() / sheets["Schools"].Classes,
            "Students per teacher": stayed.size() / trained.size(),
            "Staying on %": 100 * stayed.mean(),
            "Passes %": 100 * exams.Passes / exams.Entries,
            "Top grades %": 100 * exams["Top grades"] / exams.Entries,
            "Trained teachers %": 100 * trained.mean(),
        }
    )


def standing(values):
    """The share of rows below each one, counting half of those that equal it."""
    return (values.round(9).rank() - 0.5) / len(values)


def points(values):
    return 1 + (standing(values) > 0.25) + (standing(values) >= 0.75).astype(int)


def rated(totals):
    return list(pd.cut(totals, [5, 10, 14, 18], labels=["Good", "Very good", "Excellent"]))


def trained_on(app, example):
    app.click("More")
    app.click(example)
    app.menu("Train and compare")
    return app.state.study.table


def saved_model(app, new_window, path):
    """A new window with nothing open but the model."""
    app.will_answer("Save…")
    app.will_choose(path)
    app.menu("Save model…")
    other = new_window()
    other.open(path)
    return other


def predictions(app, file, folder, sheet=None):
    app.tab("Predict")
    app.will_choose(file)
    app.click("Choose a spreadsheet…")
    if sheet:
        app.tab("Match report")
        app.choose("Sheet", sheet)
    app.will_choose(folder / "predictions.csv")
    app.click("Export…")
    return pd.read_csv(folder / "predictions.csv", low_memory=False)


def test_schools_are_scored_compared_and_rated_next_year(app, new_window, tmp_path):
    table, expected = trained_on(app, "School performance"), indicators_of(EXAMPLES / "schools.xlsx")
    scores = expected.apply(lambda values: points(-values if values.name in LOW_IS_GOOD else values))
    for name in expected:
        np.testing.assert_allclose(table[name].numbers, expected[name])
        assert table[f"{name} points"].numbers.tolist() == scores[name].tolist()
        assert scores[name].value_counts().sort_index().tolist() == [26, 52, 26]
    assert table["Rating"].texts.tolist() == rated(scores.sum(axis=1))
    assert [model.model.record.rows for model in app.state.models] == [24, 24, 24, 24]
    assert "no forecast" in app.words()

    later = saved_model(app, new_window, tmp_path / "schools.bayesmodel")
    assert b"Made-up School" not in (tmp_path / "schools.bayesmodel").read_bytes()
    exported = predictions(later, EXAMPLES / "schools-next-year.xlsx", tmp_path)
    new = indicators_of(EXAMPLES / "schools-next-year.xlsx")
    total = 0
    for name, indicator in zip(new, later.state.model.model.preparation.steps[-1].indicators, strict=True):
        np.testing.assert_allclose(exported[name], new[name], rtol=1e-5)
        last_year = np.sort(expected[name].round(9))
        assert np.digitize(last_year, indicator.scale.cuts).tolist() == [0] * 26 + [1] * 52 + [2] * 26
        band = np.digitize(new[name].round(9), indicator.scale.cuts)
        total += 3 - band if name in LOW_IS_GOOD else 1 + band
    right = (exported.Prediction == rated(total)).sum()
    assert f"right for {right} of 24 rows" in later.words()
    assert exported.Prediction.count() == 24

    later.tab("One case")
    for name, value in zip(new, (16, 7, 93, 85, 26, 90), strict=True):
        later.type(name, str(value))
    assert "Predicted Rating: Excellent" in later.words()


def test_payments_become_value_and_new_learners_are_predicted(app, new_window, tmp_path):
    table, sheets = trained_on(app, "Learner value"), sheets_of(COLLEGE)
    payers = sheets["Payments"].groupby("Learner ID", sort=False)
    figures = {
        "Recency": payers.Date.max().astype("int64"),
        "Frequency": payers.size(),
        "Monetary": payers.Amount.sum(),
    }
    # A tie that sits exactly on a fifth goes away from the middle.
    ranks = pd.DataFrame(figures).apply(lambda values: np.ceil(5 * standing(values) + (standing(values) - 0.5) * 1e-9))
    assert {name: list(map(int, table[name].texts)) for name in ranks} == ranks.to_dict("list")
    np.testing.assert_allclose(table["Value"].numbers, ranks @ [0.2, 0.3, 0.5])
    assert table["Age"].numbers.tolist() == sheets["Learners"].set_index("Learner ID").Age[ranks.index].tolist()

    later = saved_model(app, new_window, tmp_path / "value.bayesmodel")
    exported = predictions(later, COLLEGE, tmp_path, "New learners")
    assert exported["Learner ID"].tolist() == sheets["New learners"]["Learner ID"].tolist()
    keen = exported.groupby("Investment")["Chance of High"].mean()
    assert keen["High"] > keen["Medium"] > keen["Low"]
    assert any(chart.isVisible() for chart in later.window.findChildren(ChartView))


@pytest.mark.parametrize(
    ("example", "sheet"),
    [("Learner value", "New learners"), ("Course level", "New learners"), ("Resource grades", "New resources")],
)
def test_the_sheet_offered_for_predicting_is_not_one_that_was_learned_from(app, example, sheet):
    trained_on(app, example)
    app.tab("Predict")
    app.click(f"Predict the sheet '{sheet}'")
    assert app.find("Export…").isEnabled()


def test_course_level_is_naive_bayes_on_age_groups(app, new_window, tmp_path):
    trained_on(app, "Course level")
    exported = predictions(
        saved_model(app, new_window, tmp_path / "level.bayesmodel"), COLLEGE, tmp_path, "New learners"
    )
    known, new = (sheets_of(COLLEGE)[name] for name in ("Learners", "New learners"))
    for learners in (known, new):
        learners["Age group"] = np.select(
            [learners.Age < 20, learners.Age < 40], ["Teenage", "20 to 39"], "40 and over"
        )
    products = pd.DataFrame([known["Course level"].value_counts() + 1] * len(new)).reset_index(drop=True)
    for name in ("Age group", "Student", "Investment"):
        counts = pd.crosstab(known[name], known["Course level"]) + 1
        products *= (counts / counts.sum()).loc[new[name]].reset_index(drop=True)
    assert exported["Age group"].tolist() == new["Age group"].tolist()
    np.testing.assert_allclose(exported["Chance of High"], products.High / products.sum(axis=1), atol=1e-6)


def test_resources_are_graded_from_feedback(app, new_window, tmp_path):
    table, feedback = trained_on(app, "Resource grades"), sheets_of(COLLEGE)["Feedback"].set_index("Resource ID")
    figures = (
        feedback.assign(Finished=feedback.Finished == "Yes", Useful=feedback.Useful == "Yes").groupby(level=0).mean()
    )
    np.testing.assert_allclose(table["Share useful"].numbers, 100 * figures.Useful)
    grades = pd.cut(figures.apply(points).sum(axis=1), [2, 4, 7, 9], labels=["Needs work", "Sound", "Excellent"])
    assert table["Grade"].texts.tolist() == grades.tolist()
    later = saved_model(app, new_window, tmp_path / "grades.bayesmodel")
    assert predictions(later, COLLEGE, tmp_path, "New resources").Prediction.count() == 12


def test_englands_schools_of_2018_predict_every_row_of_2019(app, new_window, tmp_path):
    past, coming = (shared(f"data/government/england-ks4-{year}.csv") for year in (2018, 2019))
    app.open(past)
    app.tab("Data")
    add_step(app, "Filter")
    app.choose("Column to test", "RECTYPE")
    app.choose("Value", "1")
    app.click("or…")
    pick_last(app, "Value", "2")
    app.click("Add the step")
    assert len(app.state.study.table) == pd.read_csv(past).RECTYPE.isin([1, 2]).sum() == 127
    app.tab("Columns")
    app.find("Columns").selectAll()
    app.choose("Role", "Ignored")
    for intake in ("KS2APS", "PTFSM6CLA1A", "PTEALGRP2"):
        grid = app.find("Columns")
        grid.choose_row([row[0] for row in grid.grid.texts()[1:]].index(intake))
        app.choose("Role", "Attribute: predict from it")
    app.choose("What do you want to predict?", "P8_BANDING")
    app.menu("Train and compare")
    later = saved_model(app, new_window, tmp_path / "england.bayesmodel")
    assert later.state.model.model.preparation.steps == ()
    exported, expected = predictions(later, coming, tmp_path), pd.read_csv(coming)
    assert exported.RECTYPE.tolist() == expected.RECTYPE.tolist()
    assert [attribute.name for attribute in later.state.model.model.attributes] == [
        "KS2APS",
        "PTFSM6CLA1A",
        "PTEALGRP2",
    ]
    measured = pd.to_numeric(expected.KS2APS, errors="coerce").notna()
    assert exported.Prediction[measured].isin([*"12345"]).all()
    assert exported.Prediction.notna().all()

"""Several subjects and their targets, in the window."""

import openpyxl
import pandas as pd
import pytest

from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.learners.registry import USUAL
from bayesgui.workflow.files.model_file import open_models
from bayesgui.workflow.files.project_file import open_project
from tests.gui.stepping import EXAMPLES

WORKBOOK = EXAMPLES / "every-subject.xlsx"
SUBJECTS = ["English", "Maths", "Science", "History", "Geography", "French", "Art", "Music"]


@pytest.fixture
def two_subjects(app):
    app.open(WORKBOOK)
    app.tab("Columns")

    def tick_french(dialog):
        app.click("French GCSE", dialog, wait=False)
        app.click("Predict these", dialog, wait=False)

    app.will_answer(tick_french)
    app.click("Several…")
    app.click("Train and compare")
    return app


def predict_this_year(app):
    app.will_choose(WORKBOOK)
    app.menu("Predict a spreadsheet…")


def test_past_results_become_an_exported_grid_against_target_in_fifteen_actions(app, tmp_path):
    app.open(WORKBOOK)
    app.tab("Columns")
    app.click("Predict all 8 subjects")
    app.click("Train and compare")
    assert len(app.find("Each subject", GridView).grid) == 8
    predict_this_year(app)
    app.choose("Target", "Each subject's column")
    app.will_choose(tmp_path / "grid.xlsx")
    app.click("Export…")
    assert app.actions <= 15

    exported = pd.read_excel(tmp_path / "grid.xlsx", engine="openpyxl")
    for subject in SUBJECTS:
        gaps = exported[f"{subject} GCSE: Expected"] - exported[f"{subject} Target"]
        pd.testing.assert_series_equal(exported[f"{subject} GCSE: Gap to target"], gaps, check_names=False)
        assert gaps.notna().equals(exported[f"{subject} Mock"].notna())
    headings, *rows = openpyxl.load_workbook(tmp_path / "grid.xlsx")["All subjects"].rows
    assert [cell.value for cell in headings[-8:]] == SUBJECTS
    chances = exported.set_index("Name")["English GCSE: Chance of reaching target"]
    for row in rows:
        red, _, blue = bytes.fromhex(row[-8].fill.fgColor.rgb[-6:])
        chance = chances[row[1].value]
        assert abs(chance - 0.5) < 0.02 or (blue > red) == (chance > 0.5)


def test_choosing_every_subject_can_be_undone_and_leaving_it_brings_back_every_model(app):
    app.open(WORKBOOK)
    app.tab("Columns")
    app.click("Predict all 8 subjects")
    assert (len(app.state.studies), len(app.state.recipe.learners)) == (8, 2)
    app.choose("What do you want to predict?", "Art GCSE")
    assert (len(app.state.studies), app.state.recipe.learners) == (1, USUAL)
    app.state.step_through_history(-1)
    app.settle()
    assert len(app.state.studies) == 8


def test_a_subject_opens_from_its_line_and_a_pupil_from_their_cell(two_subjects):
    app = two_subjects
    app.click_cell(app.find("Each subject", GridView), 1, 0)
    assert app.state.comparison.outcome.name == "Music GCSE"
    app.tab("Understand")
    app.choose("Subject", "French GCSE")
    assert {trained.model.outcome.name for trained in app.state.models} == {"French GCSE"}
    predict_this_year(app)
    app.choose("Target", "One level for all")
    app.type("Level to reach", "Z")
    assert "'Z' is not a level" in app.words()
    app.type("Level to reach", "4")
    app.type("Size of the support list", "5")
    view = app.find("Every subject", GridView)
    headings, *rows = view.grid.texts()
    assert sum(bool(row[headings.index("List")]) for row in rows) == 5
    at = next(at for at, row in enumerate(rows) if row[-1])
    app.click_cell(view, at, len(headings) - 1)
    assert f"Expected Music GCSE: {rows[at][-1].split()[0]} " in app.words()
    assert rows[at][0] in app.words()


def test_the_models_and_the_project_are_each_saved_as_one_file(two_subjects, tmp_path):
    app = two_subjects
    app.will_answer("Save…")
    app.will_choose(tmp_path / "both.bayesmodel")
    app.click("Save model")
    names = [model.outcome.name for model in open_models(tmp_path / "both.bayesmodel")]
    assert names == ["French GCSE", "Music GCSE"]
    app.will_choose(tmp_path / "both.bayesproject")
    app.menu("Save project")
    assert open_project(tmp_path / "both.bayesproject").columns.each
    app.state.apply("a change", app.state.recipe.columns.changed(["Attendance"], role="ignored"))
    app.settle()
    assert app.state.is_stale
    app.open(tmp_path / "both.bayesmodel")
    assert app.state.subjects == names


def test_a_cell_opens_its_own_subject_when_nobody_takes_an_earlier_one(two_subjects, tmp_path):
    app = two_subjects
    this_year = pd.read_excel(WORKBOOK, "This year", engine="openpyxl")
    this_year[list(this_year.filter(like="French"))] = None
    this_year.to_csv(tmp_path / "no french.csv", index=False)
    app.will_choose(tmp_path / "no french.csv")
    app.menu("Predict a spreadsheet…")
    app.click("Use it as it is")
    app.click_cell(app.find("By subject", GridView), 0, 0)
    assert app.state.subject == "Music GCSE"


def test_the_list_over_all_subjects_is_compared_with_the_last_export(two_subjects, tmp_path):
    app = two_subjects
    predict_this_year(app)
    app.choose("Target", "Each subject's column")
    app.type("Size of the support list", "10")
    app.will_choose(tmp_path / "autumn.csv")
    app.click("Export…")
    later = pd.read_excel(WORKBOOK, "This year", engine="openpyxl")[::-1]
    later.assign(**{"French Target": 9}).to_csv(tmp_path / "later.csv", index=False)
    app.will_choose(tmp_path / "later.csv")
    app.click("Another spreadsheet…")
    app.click("Changes since the last export")
    app.will_choose(tmp_path / "spring.csv")
    app.click("Export…")
    autumn, spring = pd.read_csv(tmp_path / "autumn.csv"), pd.read_csv(tmp_path / "spring.csv")
    before, now = (set(frame["Name"][frame["Support list"] == "Yes"]) for frame in (autumn, spring))
    assert set(spring["Name"][spring["List change"] == "New"]) == now - before != set()
    assert set(spring["Name"][spring["List change"] == "Came off"]) == before - now
    assert f"{len(now - before)} new on the list, {len(now & before)} still on" in app.words()

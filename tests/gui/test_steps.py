import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QListWidget, QPlainTextEdit, QPushButton, QSpinBox, QTableWidget

from bayesgui.gui.steps.dialog import StepDialog
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.prepare.steps import Condition, Filter, Rfm, title
from bayesgui.workflow.files.project_file import open_project
from tests.gui.stepping import EXAMPLES, add_step, edit_step, fill, pick_last
from tests.sheets import shown
from tests.support import shared


@pytest.fixture
def pupils(app, tmp_path):
    path = tmp_path / "pupils.csv"
    path.write_text("Pupil ID,Mark,Tests,Result\n001,30,2,Fail\n002,60,0,Pass\n003,80,4,Pass\n004,20,1,Fail\n")
    app.open(path)
    app.tab("Data")
    return path


def add_formula(app, name, text):
    add_step(app, "Calculate")
    fill(app, "Name of the new column", name)
    app.find("Formula", QPlainTextEdit).setPlainText(text)
    app.settle()
    app.click("Add the step")


def test_a_formula_is_previewed_and_cannot_be_added_until_it_works(app, pupils):
    add_step(app, "Calculate")
    app.choose("Insert a column", "Mark")
    QTest.keyClicks(app.find("Formula", QPlainTextEdit), " / [Test]")
    app.settle()
    assert "Did you mean 'Tests'?" in app.words()
    assert not app.find("Add the step").isEnabled()
    app.find("Formula", QPlainTextEdit).setPlainText("[Mark] / [Tests]")
    app.settle()
    assert "divide by zero" in app.words()
    assert [row[1] for row in app.find("Preview", GridView).grid.texts()] == ["New column", "15", "", "20", "20"]
    assert app.state.recipe.steps == ()
    app.find("Formula", QPlainTextEdit).setPlainText("[Mark] * 2")
    app.click("Add the step")  # Before its preview has arrived.
    assert shown(app.state.study.table, "New column") == "60,120,160,40"


def test_steps_are_edited_moved_removed_and_undone(app, pupils):
    add_formula(app, "Double", "[Mark] * 2")
    add_formula(app, "More", "[Double] + 1")
    edit_step(app, 0)
    app.find("Formula", QPlainTextEdit).setPlainText("[Mark] * 3")
    app.click("Save the step")
    assert shown(app.state.study.table, "More") == "91,181,241,61"
    app.click("Move the step down")
    assert "Step 1 (Calculate More) cannot run. pupils.csv has no column called 'Double'." in app.words()
    assert not app.find("Export the table…").isEnabled()
    app.state.step_through_history(-1)
    app.settle()
    app.find("Steps", QListWidget).setCurrentRow(1)
    app.click("Remove the step")
    assert list(map(title, app.state.recipe.steps)) == ["Calculate Double"]
    assert app.state.history.to_undo == "removing the step “Calculate More”"


def test_a_log_is_summarised_looked_up_exported_and_read_again_when_it_changes(app, pupils, tmp_path):
    log = tmp_path / "register.csv"
    log.write_text("Pupil ID,Code\n1,Late\n1,Late\n1,Here\n2,Here\n3,Late\n")
    add_step(app, "Look up")
    app.will_choose(log)
    app.click("Choose a file…")
    assert "they disagree" in app.words()
    add_step(app, "Summarise", "Prepare it first")
    app.click("Rows where…")
    app.choose("Column to test", "Code")
    app.choose("Value", "Late")
    app.click("Add the step")
    assert "no match for 1 row (Pupil ID 004)" in app.words()
    app.find("Columns to bring in", QTableWidget).item(0, 1).setText("Lates")
    app.click("Add the step")
    app.will_choose(tmp_path / "out.xlsx")
    app.click("Export the table…")
    book = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, dtype=str, engine="openpyxl")
    assert book["Steps"].Step.tolist() == ["Look up in register.csv"]
    assert next(iter(book.values()))[["Pupil ID", "Lates"]].values.tolist()[::3] == [["001", "2"], ["004", "0"]]
    log.write_text("Pupil ID,Code\n4,Late\n2,Here\n")
    app.state.check_files()
    app.settle()
    assert shown(app.state.study.table, "Lates") == "0,0,0,1"


def test_a_look_up_whose_file_has_gone_can_be_pointed_at_another(app, pupils, tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_text("Pupil ID,House,Set\n1,Red,A\n2,Blue,B\n")
    add_step(app, "Look up")
    app.will_choose(old)
    app.click("Choose a file…")
    app.find("Columns to bring in", QTableWidget).item(1, 0).setCheckState(Qt.CheckState.Unchecked)
    app.click("Add the step")
    old.rename(new)
    app.state.check_files()
    app.settle()
    edit_step(app, 0)
    assert "old.csv could not be found" in app.words()
    app.will_choose(new)
    app.click("Choose a file…")
    app.click("Save the step")
    assert app.state.study.table.names[-2:] == ("Result", "House")


def test_columns_of_a_wide_table_are_found_by_name(app, pupils, tmp_path):
    wide = pd.DataFrame({"Pupil ID": [1, 2], "Mark": [5, 6]} | {f"Quiz {at}": [at, 0] for at in range(40)})
    wide.to_csv(tmp_path / "spring.csv", index=False)
    add_step(app, "Look up")
    app.will_choose(tmp_path / "spring.csv")
    app.click("Choose a file…")
    fill(app, "Find a column", "mark")
    app.click("All")
    app.click("Add the step")
    assert app.state.recipe.steps[0].columns == (("Mark", "Mark (spring)"),)


def test_files_are_stacked_and_filtered(app, pupils, tmp_path):
    (tmp_path / "earlier.csv").write_text("pupil id,Mark,Tests,Result\n007,55,3,PASS\n008,10,3,Fail\n")
    add_step(app, "Stack")
    app.will_choose(tmp_path / "earlier.csv")
    app.click("Choose a file…")
    app.click("Add the step")
    add_step(app, "Filter")
    app.choose("Column to test", "Mark")
    app.choose("Test", "is at least")
    fill(app, "Value", "30")
    app.click("Add the step")
    assert app.state.recipe.steps[1] == Filter((Condition("Mark", ">=", ("30",)),))
    assert shown(app.state.study.table, "Pupil ID") == "001,002,003,007"
    assert "From" not in app.state.study.roles.names("attribute")


def test_a_scorecard_shows_its_bands_and_rules(app, pupils):
    add_step(app, "Scorecard")
    app.choose("Indicator", "Mark")
    app.click("Add an indicator")
    pick_last(app, "Indicator", "Tests")
    pick_last(app, "Which end is good", "Low is good")
    assert app.find("Bands", GridView).grid.texts()[2] == ["Tests", "under 1 (1)", "1 to under 3 (2)", "3 and over (1)"]
    assert [row[0] for row in app.find("Rules", GridView).grid.texts()[1:]] == ["2 to 3", "4 to 5", "6"]
    app.front.findChildren(QSpinBox)[-1].setValue(5)
    app.click("Add the step")
    assert shown(app.state.study.table, "Rating") == "Very good,Excellent,Very good,Good"


def test_rfm_finds_its_columns(app):
    app.open(EXAMPLES / "distance-learning.xlsx")
    app.tab("Data")
    add_step(app, "Rank payers")
    app.click("Add the step")
    assert app.state.recipe.steps == (Rfm("Learner ID", "Date", "Amount"),)


@pytest.mark.parametrize("project", ["school-performance", "learner-value", "resource-grades"])
def test_opening_a_step_and_saving_it_changes_nothing(app, project):
    app.open(EXAMPLES / f"{project}.bayesproject")
    app.tab("Data")
    steps = app.state.recipe.steps
    for at in {0, 1, len(steps) - 1}:
        edit_step(app, at)
        controls = [each for kind in (QComboBox, QPushButton, QSpinBox) for each in app.front.findChildren(kind)]
        assert all(control.accessibleName() for control in controls)
        app.click("Save the step")
        assert not isinstance(app.front, StepDialog)
    assert app.state.recipe == open_project(EXAMPLES / f"{project}.bayesproject")


def test_tab_reaches_an_added_line_in_reading_order(app, pupils):
    add_step(app, "Scorecard")
    app.click("Add an indicator")
    visited = []
    for _ in range(4):
        visited.append(app.front.focusWidget().accessibleName())
        app.front.focusNextChild()
    assert visited == ["Indicator", "Which end is good", "Remove this indicator", "Add an indicator"]


def test_enrolments_are_combined_with_courses_on_two_keys(app):
    enrolments, courses = shared("data/education/oulad/studentInfo.csv"), shared("data/education/oulad/courses.csv")
    app.open(enrolments)
    app.tab("Data")
    add_step(app, "Look up")
    app.will_choose(courses)
    app.click("Choose a file…")
    assert "Matched 32,593 of 32,593 rows." in app.words()
    app.click("Add the step")
    expected = pd.read_csv(enrolments).merge(pd.read_csv(courses), how="left").module_presentation_length
    assert len(app.state.recipe.steps[0].keys) == 2
    assert app.state.study.table["module_presentation_length"].numbers.tolist() == expected.tolist()


def test_keys_pressed_on_a_data_cell_leave_the_steps_alone(app):
    app.open(EXAMPLES / "school-performance.bayesproject")
    steps = app.state.recipe.steps
    table = app.find("Table")
    app.click_cell(table, 1, 1)
    for key in (Qt.Key.Key_Delete, Qt.Key.Key_Return):
        QTest.keyClick(table, key)
        app.settle()
    assert app.front is app.window and app.state.recipe.steps == steps
    QTest.keyClick(app.find("Steps"), Qt.Key.Key_Delete)
    assert len(app.state.recipe.steps) == len(steps) - 1

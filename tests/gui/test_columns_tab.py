import threading

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from bayesgui.gui.columns.cut_chart import CutChart
from bayesgui.workflow.studying.profile import profile_of
from tests.support import CASES, shared

CLEAN = pd.read_excel(CASES / "year11.xlsx", header=1, nrows=400, engine="openpyxl")
ATTENDANCE = (CLEAN["Attendance"] * 100).round(1)


@pytest.fixture
def columns(app):
    app.open(CASES / "year11.xlsx")
    app.tab("Columns")
    return app


def select(app, *names, view="Columns"):
    grid = app.find(view)
    listed = [row[0] for row in grid.grid.texts()[1:]]
    for at, name in enumerate(names):
        index = grid.model().index(listed.index(name), 1)
        grid.scrollTo(index)
        keys = Qt.KeyboardModifier.ControlModifier if at else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, keys, grid.visualRect(index).center())
    app.settle()
    return grid


def rename(app, view, row, name):
    view.edit(view.model().index(row, 0))
    editor = view.findChild(QLineEdit)
    editor.setText(name)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    app.settle()


def at(chart, value):
    return QPoint(round(chart.picture.x_of(value)), round(chart.picture.plot.center().y()))


def values_of(app, name):
    training = app.state.study.ready()
    return next(a.values for a in training.banded(training.examples).attributes if a.name == name)


def test_typed_cut_points_give_live_counts_and_can_be_named_and_undone(columns):
    select(columns, "Attendance")
    columns.type("Cut points", "90, 85%")
    middle = ((ATTENDANCE >= 85) & (ATTENDANCE < 90)).sum()
    assert columns.find("Bands").grid.texts()[2][:3] == ["85% to under 90%", "85% to under 90%", str(middle)]
    rename(columns, columns.find("Bands"), 0, "<poor> & low")
    assert values_of(columns, "Attendance") == ("<poor> & low", "85% to under 90%", "90% and over")
    columns.menu("Undo")
    columns.menu("Undo")
    assert (values_of(columns, "Attendance"), columns.find("Cut points").text()) == ((), "")
    columns.menu("Redo")
    assert columns.find("Cut points").text() == "85, 90"


def test_a_cut_point_can_be_dragged_and_added_on_the_chart(columns):
    select(columns, "Maths mark")
    columns.type("Cut points", "40")
    chart = columns.find("Chart: Maths mark", CutChart)
    columns.wait_until(lambda: chart.picture)
    QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=at(chart, 40))
    QTest.mouseMove(chart, at(chart, 55))
    assert columns.find("Bands").grid.texts()[1][1] == "under 55"
    QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=at(chart, 55))
    columns.settle()
    QTest.mouseDClick(chart, Qt.MouseButton.LeftButton, pos=at(chart, 70))
    columns.settle()
    assert columns.state.recipe.columns.of("Maths mark").bands.cuts == (55, 70)


@pytest.mark.parametrize(("rule", "bands"), [("Equal width", 4), ("Equal count", 4), ("Quartiles (25/50/25)", 3)])
def test_a_rule_applies_to_every_selected_number(columns, rule, bands):
    select(columns, "Attendance", "Maths mark")
    columns.choose("Band rule", rule)
    assert [len(values_of(columns, name)) for name in ("Attendance", "Maths mark")] == [bands, bands]


@pytest.mark.parametrize(
    ("typed", "cuts"), [("$1,500, 2,000", (1500, 2000)), ("100,200,300", (100, 200, 300)), ("82,5; 90", (82.5, 90))]
)
def test_commas_in_cut_points_mean_what_they_seem_to(app, tmp_path, typed, cuts):
    pd.DataFrame({"Fee": [50, 900, 2600] * 9, "Result": ["Pass", "Fail", "Pass"] * 9}).to_csv(tmp_path / "fees.csv")
    app.open(tmp_path / "fees.csv")
    app.tab("Columns")
    select(app, "Fee")
    app.type("Cut points", typed)
    assert app.state.recipe.columns.of("Fee").bands.cuts == cuts


def test_a_word_among_the_cut_points_changes_nothing(columns):
    select(columns, "Attendance")
    columns.type("Cut points", "85, high")
    assert "'high' is not a number" in columns.words()
    assert columns.state.recipe.columns.of("Attendance").bands is None


def test_categories_merge_rename_and_move(columns):
    select(columns, "Travel")
    table = select(columns, "Car", "Walk", view="Categories")
    columns.click("Merge")
    rename(columns, table, values_of(columns, "Travel").index("Car or Walk"), "Not by bus")
    select(columns, "Not by bus", view="Categories")
    columns.click("Move up")
    assert values_of(columns, "Travel") == ("Not by bus", "Bus")
    assert table.grid.texts()[1][2] == str(CLEAN["Travel"].isin(["Car", "Walk"]).sum())
    rename(columns, table, 0, "bus")
    assert "same name" in columns.message()


def test_roles_and_kinds_change_for_several_columns_at_once(columns):
    view = select(columns, "Homework", "Travel")
    QTest.keyClick(view, Qt.Key.Key_Space)
    columns.settle()
    assert columns.state.study.roles.names("ignored") == ("Gender", "Homework", "Travel")
    columns.will_answer("Combined")
    columns.choose("Role", "Outcome (class)")
    assert columns.state.study.ready().outcome.name == "Homework and Travel"
    select(columns, "Maths mark")
    columns.choose("Kind", "Category")
    assert columns.state.study.table["Maths mark"].kind == "category"


def test_a_cancelled_look_leaves_no_old_figures(columns, monkeypatch):
    held = threading.Event()
    monkeypatch.setattr("bayesgui.gui.columns.tab.profile_of", lambda study: held.wait() and profile_of(study))
    columns.click("Use it anyway", wait=False)
    columns.wait_until(lambda: columns.state.is_settled)
    columns.menu("Cancel")
    held.set()
    assert "Looking at the columns was cancelled" in columns.words()
    columns.click("Try again")
    assert columns.find("Columns").grid.texts()[3][:2] == ["Gender", "Attribute"]


def test_a_cut_among_whole_numbers_is_dragged_from_the_side_of_its_bar(app, tmp_path):
    (tmp_path / "marks.csv").write_text("Mark,Result\n" + "".join(f"{n % 21},{'AB'[n % 21 > 8]}x\n" for n in range(99)))
    app.open(tmp_path / "marks.csv")
    app.tab("Columns")
    select(app, "Mark")
    app.type("Cut points", "10")
    chart = app.find("Chart: Mark", CutChart)
    app.wait_until(lambda: chart.picture)
    QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=at(chart, 9.5))
    QTest.mouseMove(chart, at(chart, 12.5))
    QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=at(chart, 12.5))
    assert app.state.recipe.columns.of("Mark").bands.cuts == (13,)


def test_one_click_uses_a_protected_trait(columns):
    columns.click("Use it anyway")
    assert "Gender" in columns.state.study.roles.names("attribute")


def test_the_result_to_catch_can_be_changed(columns):
    button = columns.find("Which result do you want to catch?")
    next(action for action in button.menu().actions() if action.text() == "Pass").trigger()
    columns.settle()
    assert button.text() == columns.state.study.ready().outcome.catch_name == "Pass"


def test_a_mark_as_the_outcome_offers_its_pass_mark(app):
    app.open(shared("data/education/student-mat.csv"))
    app.click("Train and compare")
    app.click("Pass from 10")
    assert app.state.study.ready().examples.class_counts().tolist() == [130, 265]
    assert "Always guessing Pass gets 67%" in app.words() and app.actions == 4


def test_bands_taken_before_training_was_asked_for_do_not_start_it(app):
    app.open(shared("data/education/student-mat.csv"))
    app.tab("Columns")
    app.click("Pass from 10")
    assert app.state.comparison is None


def test_rare_words_are_pooled_until_they_are_kept(app, tmp_path):
    tutors = ["Mr Ash", "Ms Birch"] * 27 + ["Dr Cedar", "Dr Elm", "Dr Fir"] * 2
    pd.DataFrame({"Tutor": tutors, "Result": ["Pass", "Fail", "Pass"] * 20}).to_csv(tmp_path / "t.csv", index=False)
    app.open(tmp_path / "t.csv")
    app.tab("Columns")
    pooled = ("Mr Ash", "Ms Birch", "(rare words)")
    assert values_of(app, "Tutor") == pooled
    app.click("Keep rare words")
    assert "Dr Elm" in values_of(app, "Tutor")
    app.click("Low to high")
    app.click("Low to high")
    app.click("Keep rare words")
    assert values_of(app, "Tutor") == pooled


def test_an_unclear_result_to_catch_is_asked_for(app, tmp_path):
    CLEAN.assign(Outcome=CLEAN.Outcome.map({"Pass": "Zorb", "Fail": "Quil"})).to_csv(tmp_path / "t.csv", index=False)
    app.open(tmp_path / "t.csv")
    app.tab("Columns")
    assert "Quil seems the likeliest" in app.words()
    app.click("Catch Quil")
    assert app.state.study.ready().outcome.catch_name == "Quil"
    assert "not clear which result" not in app.words()


def test_a_mark_is_predicted_as_it_stands(app):
    app.open(CASES / "year11.xlsx")
    app.tab("Columns")
    app.choose("What do you want to predict?", "Maths mark")
    app.click("Train and compare")
    assert "marks of the real Maths mark" in app.words()
    app.tab("Predict")
    app.will_choose(CASES / "year11.xlsx")
    app.click("Choose a spreadsheet…")
    assert {"Expected", "Likely range"} < set(app.find("Ranked rows").grid.headings)


def test_a_box_that_cannot_be_ticked_says_why(app, tmp_path):
    lines = [f"North,{mark % 17},{'Pass' if mark % 3 else 'Fail'}" for mark in range(40)]
    (tmp_path / "t.csv").write_text("\n".join(["School,Mark,Result", *lines]))
    app.open(tmp_path / "t.csv")
    app.tab("Columns")
    before = app.state.recipe
    app.find("Columns").cells.toggle(0)
    assert "School cannot be used. A column with only one value tells nothing." in app.words()
    assert app.state.recipe is before

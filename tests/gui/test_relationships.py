import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView, QTabWidget

from bayesgui.gui.shell.examples import EXAMPLES
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.networks.bif import read_bif
from tests.support import CASES, TEXTBOOK, shared

EXAMPLE = next(example for example in EXAMPLES if example.tab is TabId.RELATIONSHIPS)


def start(app, path=EXAMPLE.path):
    app.show_specialist_parts()
    app.window.open(path, TabId.RELATIONSHIPS)
    app.settle()
    return drawn(app)


def drawn(app):
    diagram = app.find("Network diagram")
    app.wait_until(lambda: diagram.picture)
    app.settle()
    return diagram


def links(diagram):
    network = diagram.picture.network
    return {(network.names[parent], network.names[child]) for parent, child in diagram.picture.layout.routes}


def chance(diagram, name, value):
    ((at, code),) = diagram.picture.network.evidence([(name, value)]).items()
    return diagram.beliefs.chances[at][code]


def click_on(app, diagram, name, value=None):
    network = diagram.picture.network
    at = network.names.index(name)
    box = diagram.picture.bars(at)[network.nodes[at].values.index(value)] if value else diagram.picture.box(at)
    point = box.center()
    point.setY(box.top() + 8)
    QTest.mouseClick(diagram.viewport(), Qt.MouseButton.LeftButton, pos=diagram.mapFromScene(point))
    app.settle()


def choose_columns(app):
    side = app.find("About the network", QTabWidget)
    side.setCurrentIndex([side.tabText(at) for at in range(side.count())].index("Columns"))


def press(app, widget, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(widget, key, modifier)
    app.settle()


def test_the_example_finds_the_links_that_made_it(app, monkeypatch):
    monkeypatch.syspath_prepend(scripts := Path(__file__).parents[2] / "packaging/examples")
    script = runpy.run_path(str(scripts / "language_courses.py"))
    diagram = start(app)
    assert links(diagram) == {(earlier, course) for course, gains in script["BUILDS_ON"].items() for earlier in gains}
    assert not diagram.picture.compact and diagram.transform().m11() > 0.9
    app.tab("Findings")
    assert "Reading 3 builds on Vocabulary 2 and Reading 2." in app.words()


def test_from_bare_marks_to_a_table_with_counts(app):
    marks = pd.read_csv(EXAMPLE.path.with_suffix(".csv"))
    diagram = start(app, EXAMPLE.path.with_suffix(".csv"))
    choose_columns(app)
    app.click("None")
    assert "this one has 0" in app.words()
    columns = app.find("Columns in time order")
    for line in (0, 1):
        columns.setCurrentItem(columns.topLevelItem(line))
        press(app, columns, Qt.Key.Key_Space)
    app.click("Band all ticked")
    assert links(drawn(app)) == {("Vocabulary 1", "Reading 1")}
    assert columns.columnWidth(0) > columns.fontMetrics().horizontalAdvance("Vocabulary 1") + 24
    assert columns.topLevelItem(0).text(1) == "low ≤ 80 < high"

    press(app, columns, Qt.Key.Key_Up, Qt.KeyboardModifier.AltModifier)
    assert links(drawn(app)) == {("Reading 1", "Vocabulary 1")}
    app.menu("Undo")
    click_on(app, drawn(app), "Reading 1")
    after_high = marks["Reading 1"][marks["Vocabulary 1"] > 80]
    assert app.find("Probability table").grid.cell(1, 2).text.endswith(f"({(after_high > 80).sum()})")
    assert not diagram.beliefs.evidence


def test_evidence_by_mouse_and_keyboard_outlasts_a_change_of_links(app):
    diagram = start(app, TEXTBOOK / "courses.csv")
    app.tab("Links")
    app.type("Smoothing", "0")
    click_on(app, diagram, "Cvi", "high")
    click_on(app, diagram, "Cri")
    press(app, diagram, Qt.Key.Key_Space)
    assert "What if Cvi is high and Cri is low?" in app.words()
    assert chance(diagram, "Cra", "high") == pytest.approx(36 / 93)

    app.tab("Links")
    app.choose("Link from", "Cvp")
    app.choose("Link to", "Crp")
    app.click("Require")
    assert ("Cvp", "Crp") in links(diagram)
    assert chance(diagram, "Cra", "high") == pytest.approx(36 / 93)
    app.click("Clear evidence")
    assert chance(diagram, "Cvp", "high") == pytest.approx(0.596, abs=5e-4)

    visited = set()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Up):
        press(app, diagram, key)
        visited.add(app.find("Column").currentText())
    assert len(visited) > 2


def test_the_information_method_and_its_slider(app):
    diagram = start(app, TEXTBOOK / "courses.csv")
    app.tab("Links")
    app.choose("Find links", "By shared information")
    app.type("Threshold ε (bits)", "0.045")
    assert links(diagram) == {("Cvi", "Cra"), ("Cri", "Cra")}
    assert app.find("Information matrix").grid.cell(2, 5).strong

    slider = app.find("Threshold")
    slider.setSliderDown(True)
    slider.setSliderPosition(0)
    app.settle()
    assert (len(links(diagram)), app.state.recipe.network.threshold) == (10, 0.045)
    slider.setSliderDown(False)
    app.settle()
    assert app.state.recipe.network.threshold == 0
    app.click("Forbid")
    assert ("Cvp", "Cra") not in links(diagram)
    app.click("Remove")
    assert len(links(diagram)) == 10


def test_bad_choices_are_explained_and_change_nothing(app):
    start(app)
    before = app.state.recipe
    choose_columns(app)
    app.type("Band at", "lots")
    assert "'lots' is not a number" in app.message()
    app.tab("Links")
    app.choose("Link from", "Reading 2")
    app.choose("Link to", "Reading 1")
    app.click("Require")
    assert "Reading 2 comes after Reading 1" in app.message()
    assert app.state.recipe == before


def test_a_bif_file_needs_no_spreadsheet(app):
    app.open(shared("data/networks/alarm.bif"))
    diagram = drawn(app)
    assert len(links(diagram)) == 46 and diagram.transform().m11() > 0.85
    app.open(shared("data/networks/asia.bif"))
    app.tab("Table")
    for name in ("smoke", "xray"):
        app.choose("Column", name)
        app.choose("What if it is", "yes")
    assert chance(drawn(app), "lung", "yes") == pytest.approx(0.646, abs=5e-4)
    click_on(app, diagram, "lung", "yes")
    click_on(app, diagram, "either", "no")
    assert "cannot happen together" in app.words() and not diagram.beliefs.chances
    app.click("Close this file")
    assert "No spreadsheet is open" in app.words()


def test_exports_and_a_damaged_file(app, tmp_path):
    diagram = start(app)
    for name, words in (("n.bif", "Export as BIF…"), ("n.png", "Save picture…"), ("n.svg", "Save picture…")):
        app.will_choose(tmp_path / name)
        app.click(words)
    assert read_bif(tmp_path / "n.bif").links == diagram.picture.network.links
    assert QImage(str(tmp_path / "n.png")).width() > 1500
    assert "Vocabulary 3" in [text.strip() for text in ElementTree.parse(tmp_path / "n.svg").getroot().itertext()]

    (tmp_path / "bad.bif").write_text("network x {\n}\nvariable {")
    app.will_choose(tmp_path / "bad.bif")
    app.click("Open a BIF file…")
    assert "bad.bif, line 3" in app.message()
    assert len(links(drawn(app))) == 19


def test_the_network_joins_the_comparison_and_goes_stale_with_it(app):
    start(app, TEXTBOOK / "courses.csv")
    app.click("Use in Compare")
    assert app.state.models[-1].model.summary == "2 links; the outcome is linked to Cvi and Cri"
    app.tab("Understand")
    app.tab("Network")
    assert links(drawn(app)) == {("Cvi", "Cra"), ("Cri", "Cra")}
    app.tab("Relationships")
    app.tab("Links")
    assert not app.state.is_stale
    app.click("Require")
    assert app.state.is_stale


def test_correlations(app):
    start(app, CASES / "year11.xlsx")
    app.tab("Correlations")
    app.choose("Show", "Covariances")
    frame = pd.DataFrame({name: app.state.study.table[name].numbers for name in ("Attendance", "Maths mark")})
    assert app.find("Correlations", QTableView).grid.cell(0, 2).value == pytest.approx(frame.cov().iloc[0, 1])
    assert f"Attendance with Maths mark ({frame.corr().iloc[0, 1]:.2f})" in app.words()


def test_grades_are_correlated_as_numbers_with_the_outcome_first(app):
    path = CASES / "school-year/wide past.xlsx"
    start(app, path)
    app.state.apply("the outcome", app.state.recipe.columns.predicting("Maths GCSE"))
    app.tab("Correlations")
    grades = pd.read_excel(path, usecols=["Maths Spring", "Maths GCSE"], dtype=str, engine="openpyxl").replace("U", "0")
    expected = grades.apply(pd.to_numeric, errors="coerce").corr().iloc[0, 1]
    assert "Maths GCSE goes most closely with" in app.words() and f"Maths Spring ({expected:.2f})" in app.words()


def test_predicted_grades_against_results(app, tmp_path):
    lines = ["Predicted grade,Homework,Result", *["a,x,A"] * 3, *["a,y,B"] * 2, *["b,y,B"] * 4, "b,x,A"]
    (tmp_path / "grades.csv").write_text("\n".join(lines))
    start(app, tmp_path / "grades.csv")
    app.tab("Two columns")
    assert "Predicted grade matches Result for 7 of 10 rows (70%)." in app.words()
    view = app.find("Confusion matrix of two columns")
    texts = {row[0].upper(): row[1:] for row in view.grid.texts()[1:]}
    assert (texts["A"][-2:], texts["B"][-2:], texts["ERRORS"][-1]) == (["4", "1"], ["6", "2"], "3")
    app.click_cell(view, 0, 2)
    assert len(app.front.findChild(QTableView).grid) == view.grid.cell(0, 2).value
    app.click("Close")


def test_two_columns_open_on_the_rate_to_catch_by_group(app):
    start(app, CASES / "year11.xlsx")
    app.tab("Two columns")
    app.choose("Group column", "Homework")
    assert "It is highest where Homework is Rarely (57%, from 74 " in app.words()
    view = app.find("Rates by group")
    assert view.grid.texts()[0][2] == "Fail" and view.grid.texts()[-1][:3] == ["All", "400", "28%"]
    app.click_cell(view, 0, 2)
    assert len(app.front.findChild(QTableView).grid) == 42
    app.click("Close")

    app.choose("Group column", "Travel")
    columns = [app.state.study.table[name] for name in ("Travel", "Outcome")]
    rates = pd.crosstab(*(pd.Categorical.from_codes(one.codes, one.values) for one in columns), normalize="index")
    for line, (group, *_) in enumerate(view.grid.texts()[1:-1]):
        assert [view.grid.cell(line, at).value for at in (2, 3)] == pytest.approx(
            rates.loc[group, ["Fail", "Pass"]].tolist()
        )
    app.choose("Group column", "Homework")

    app.choose("Result column", "Maths mark")
    table = app.state.study.table
    homework = np.array([*table["Homework"].values, ""])[table["Homework"].codes]
    averages = pd.Series(table["Maths mark"].numbers).groupby(homework).mean()
    shown = {view.grid.cell(line, 0).text: view.grid.cell(line, 2).value for line in range(len(view.grid) - 1)}
    assert shown == pytest.approx(averages.drop("", errors="ignore").to_dict())


def test_a_tangle_opens_on_the_outcome_and_its_neighbours(app, tmp_path):
    """Made up: each test follows the one before, and there are more than a network takes unasked."""
    marks = np.random.default_rng(0).normal(0, 5, (400, 45)).cumsum(axis=1).round(1) + 200
    frame = pd.DataFrame(marks).add_prefix("Test ")
    frame.assign(Result=np.where(marks[:, 20] > 200, "Pass", "Fail")).to_csv(tmp_path / "t.csv", index=False)
    diagram = start(app, tmp_path / "t.csv")
    network = diagram.picture.network
    result = network.names.index("Result")
    assert set(diagram.picture.shown) == {result, *network.nodes[result].parents}
    assert diagram.picture.bars(result) and "Chances of Result, given" in app.words() and "(smoothed)" in app.words()
    app.choose("Column", "Test 3")
    assert network.names.index("Test 3") in drawn(app).picture.shown
    app.choose("Draw", "Whole network")
    assert len(links(drawn(app))) == len(network.links)


def test_a_square_of_the_heat_map_names_its_pair(app, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (80, 30)).round(1)).add_prefix("Test ")
    frame.assign(Result=np.resize(["Pass", "Fail"], 80)).to_csv(tmp_path / "tests.csv", index=False)
    app.open(tmp_path / "tests.csv")
    app.tab("Relationships")
    app.tab("Correlations")
    app.find("Chart: Heat map of correlations").point_pressed.emit(27.2, 2.6)
    assert f"Test 3 with Test 27: {frame['Test 3'].corr(frame['Test 27']):z.2f}, from 80 rows." in app.words()


def test_a_what_if_stands_beside_the_matching_rows_and_says_when_they_disagree(app, tmp_path):
    """Result depends on the two columns together, but the network has no links."""
    rows = [(early, late, "Pass" if early == late else "Fail") for early in "ab" for late in "ab"] * 30
    pd.DataFrame(rows, columns=["Early", "Late", "Result"]).to_csv(tmp_path / "t.csv", index=False)
    start(app, tmp_path / "t.csv")
    recipe = app.state.recipe
    app.state.change("no links", replace(recipe, network=replace(recipe.network, method="none")))
    app.tab("Table")
    for name, agree in (("Early", True), ("Late", False)):
        app.choose("Column", name)
        app.choose("What if it is", "a")
        assert ("disagree" not in app.words()) == agree
    app.choose("Column", "Result")
    shown = {line[0]: line[2:] for line in app.find("Chances now").grid.texts()}
    assert shown["Pass"] == ["50.0%", "100.0% (30)"]
    assert "of the 30 matching rows" in app.words()

import pandas as pd
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.learners.full_bayes import FullBayes
from bayesgui.learners.naive_bayes import NaiveBayes
from tests.support import CASES, TEXTBOOK


def understand(app, *learners):
    app.show_specialist_parts()
    app.open(CASES / "year11.xlsx")
    app.state.change("choosing models", replace(app.state.recipe, learners=learners))
    app.settle()
    app.menu("Train and compare")
    app.tab("Understand")


def texts(app, name):
    return app.find(name, GridView).grid.texts()


def test_the_tables_follow_the_chosen_attribute_and_the_switch(app):
    understand(app, NaiveBayes())
    assert texts(app, "Priors")[1] == ["Fail", "111", "27.9%"]
    headings, *attributes = texts(app, "Attributes")
    assert "Weight" in headings and attributes[-1] == ["Travel", "0.00", "not used"]
    app.choose("Read the table as", "Of the pupils with each result…")
    assert "Attendance averages 85.1%" in app.words()
    for _ in range([row[0] for row in attributes].index("Homework")):
        QTest.keyClick(app.find("Attributes", GridView), Qt.Key.Key_Down)
    assert "Of the 111 pupils with Outcome = Fail, 38% had Homework = Rarely." in app.words()
    assert texts(app, "Probability table")[0][2] == "Fail: likelihood (smoothed)"
    app.choose("Read the table as", "Of the pupils with each value…")
    assert "Of the 74 pupils with Homework = Rarely, 57% had Outcome = Fail." in app.words()
    assert texts(app, "Probability table")[1] == ["Rarely", "42", "56.8%", "32", "43.2%"]
    app.wait_until(lambda: app.find("Chart: Homework and Outcome", ChartView).picture)


def test_the_steps_of_choosing_attributes(app):
    understand(app, NaiveBayes(textbook=True, select="add"))
    app.click("How they were chosen")
    steps = texts(app, "How the attributes were chosen")
    assert steps[1] == ["Start with none", "111"] and steps[2][0].startswith("Add ")
    assert "It stopped because" in app.words()
    app.click("Close")


def test_full_bayes_shows_means_covariances_and_tables(app):
    understand(app, FullBayes())
    assert texts(app, "Means and spreads")[1][:2] == ["Attendance", "85.1%"]
    failing = texts(app, "Covariances")
    app.choose("Result", "Pass")
    assert failing != texts(app, "Covariances")
    app.click("As correlations")
    assert texts(app, "Covariances")[1][1] == "1.00"
    for column in (0, 1, 2):
        app.click_cell(app.find("Covariances", GridView), 0, column)
    app.choose("Show", "Priors and each attribute")
    assert texts(app, "Priors")[2][:2] == ["Pass", "289"]


def test_a_borgelt_file_opens_and_generates_rows(app, tmp_path):
    assert not app.window.menus.action("Generate made-up rows…").isEnabled()
    app.open(TEXTBOOK / "drug.nbc")
    app.tab("Understand")
    assert [row[0] for row in texts(app, "Attributes")[1:]] == ["Blood_pressure", "Age"]

    def answer(dialog):
        app.find("Rows", within=dialog).setValue(50)
        app.click("Generate…", dialog, wait=False)

    app.will_answer(answer)
    app.will_choose(tmp_path / "rows.xlsx")
    app.menu("Generate made-up rows…")
    rows = pd.read_excel(tmp_path / "rows.xlsx", sheet_name="Made-up rows", engine="openpyxl")
    assert len(rows) == 50 and set(rows.query("Drug == 'A'")["Blood_pressure"]) == {"high", "normal"}


def test_textbook_exports_as_nbc(app, tmp_path):
    understand(app, NaiveBayes(textbook=True))
    app.will_choose(tmp_path / "year.nbc")
    app.menu("Export naive Bayes as .nbc…")
    assert "Fail: { Rarely: 42, Sometimes: 62, Always: 7 }" in (tmp_path / "year.nbc").read_text()


def test_automatic_is_refused_before_a_file_is_chosen(app):
    understand(app, NaiveBayes())
    app.menu("Export naive Bayes as .nbc…")
    assert "Textbook" in app.message()

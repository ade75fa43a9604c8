import re
import threading
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from bayesgui.basics.problem import Problem
from bayesgui.gui.shell.tab_id import TabId
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.learners.c45 import C45
from bayesgui.learners.knn import Knn
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.learners.network import NetworkClassifier
from bayesgui.networks.settings import NetworkSettings
from bayesgui.workflow import recipe
from tests.comparisons import pupils, saved

TEXTBOOK = (NaiveBayes(textbook=True), Knn(textbook=True), C45(textbook=True))


@pytest.fixture
def opened(app, tmp_path):
    frame = pupils(200)
    frame.insert(1, "Year", ["a", "b"] * 100)
    app.open(saved(frame, tmp_path / "pupils.csv"))
    app.state.change("using the textbook", replace(app.state.recipe, learners=TEXTBOOK))
    app.tab("Compare")
    return app


@pytest.fixture
def trained(opened):
    opened.click("Train and compare")
    return opened


def texts(app, name):
    return app.find(name, GridView).grid.texts()


def test_the_first_screen_shows_the_verdict_chart_and_scores(trained):
    assert re.search(r"was right for \d+ of 200 pupils it had not seen", trained.words())
    assert [row[0] for row in texts(trained, "Scores")[1:4]] == ["Naive Bayes", "Nearest neighbours", "Decision tree"]
    for name in ("Scores", "Chart: How often each was right", "Confusion matrix: Decision tree"):
        widget = trained.find(name)
        assert widget.visibleRegion().boundingRect().height() == widget.height()


def test_a_cell_lists_its_rows_by_mouse_or_keyboard_and_shows_percentages(trained):
    (caught, missed), _ = trained.state.comparison.results[0].scored.confusion
    matrix = trained.find("Confusion matrix: Naive Bayes")
    trained.click_cell(matrix, 0, 2)
    headings, *rows = texts(trained, f"Naive Bayes: {missed} pupils really Fail and predicted Pass")
    assert [(row[headings.index("Outcome")], row[headings.index("Predicted")]) for row in rows] == [
        ("Fail", "Pass")
    ] * missed
    assert len({row[0] for row in rows}) == missed
    trained.click("Close")
    QTest.keyClick(matrix, Qt.Key.Key_Right)
    QTest.keyClick(matrix, Qt.Key.Key_Return)
    trained.settle()
    assert f"{caught + missed} pupils really Fail" in trained.words()
    trained.click("Close")
    trained.choose("Show the matrices as", "Percentages")
    assert matrix.grid.texts()[1][1::2] == [f"{caught / (caught + missed):.0%}", "100%"]


def test_the_other_pages_and_picking_a_model(trained):
    trained.tab("Checks")
    assert trained.words().count("did have Outcome = Fail") == 3
    trained.show_specialist_parts()
    trained.tab("More detail")
    assert texts(trained, "All scores")[0][1:] == [
        "Right in the test",
        "Right on training rows",
        "Kappa",
        "AUC",
        "Brier",
    ]
    trained.choose("Model to save and predict with", "Decision tree")
    assert trained.state.model.model.title == "Decision tree"
    trained.tab("Checks")
    assert [row[0] for row in texts(trained, "Table")] == ["Gender", "F", "M"]
    trained.choose("Group by", "Mark")
    assert "too few to judge" in texts(trained, "Table")[-1]
    assert "Decision tree" in trained.words()


def test_settings_before_training_keep_a_networks_design_and_can_be_undone(opened):
    before = replace(
        opened.state.recipe, learners=(*TEXTBOOK, NetworkClassifier(textbook=True, design=NetworkSettings()))
    )
    opened.state.change("adding a network", before)
    opened.click("Settings…")
    opened.click("OK")
    assert opened.state.recipe == before
    opened.click("Settings…")
    for words in ("Naive Bayes", "Decision tree", "Automatic"):
        opened.click(words)
    opened.choose("Nearer rows count more", "yes")
    opened.type("Neighbours (k)", "0")
    assert "'0' will not do for Neighbours (k). Give a whole number from 1" in opened.words()
    opened.type("Neighbours (k)", "3")
    assert opened.state.recipe.learners == (Knn(k=3, weighted=True), NetworkClassifier(design=NetworkSettings()))
    assert "3 neighbours" in texts(opened, "Scores")[1][-1]
    opened.menu("Undo")
    assert opened.state.recipe == before


def test_every_test_method_can_be_chosen(opened, tmp_path):
    def fill(name, value):
        opened.find(name).setValue(value)

    def another_file():
        opened.click("OK")
        assert "Choose the file to test on." in opened.words()
        opened.will_choose(saved(pupils(60, seed=1).assign(Year="a"), tmp_path / "later.csv"))
        opened.click("Choose…")

    opened.state.change("keeping one model", replace(opened.state.recipe, learners=TEXTBOOK[:1]))
    for method, set_fields, words in (
        ("Cross-validation", lambda: (fill("Parts (folds)", 4), fill("Shuffle number (seed)", 7)), "4-fold"),
        ("Random split", lambda: fill("Per cent to learn from", 70), "holding back 30%"),
        ("The first rows", lambda: fill("Rows to learn from", 120), "after the first 120"),
        ("Leave one out", lambda: None, "each row out"),
        ("Another file", another_file, "of 60 pupils"),
        ("The training rows", lambda: None, "These scores flatter the models."),
        ("Each value of a column in turn", lambda: opened.choose("Column that divides the rows", "Year"), "each Year"),
    ):
        opened.click("Settings…")
        opened.choose("Test method", method)
        set_fields()
        opened.click("Train and compare")
        assert words in opened.words()
    assert replace(opened.state.recipe.testing, file=None) == recipe.Testing("folds", 4, 70, 120, "Year", None, 7)


def test_a_slow_model_and_a_failed_one_leave_the_others_showing(opened, monkeypatch):
    go, fit = threading.Event(), Knn.fit

    def refuse(*_):
        raise Problem("It is too tangled.")

    monkeypatch.setattr(C45, "fit", refuse)
    monkeypatch.setattr(Knn, "seconds_to_predict", lambda *_: 5.0)
    monkeypatch.setattr(Knn, "fit", lambda *given: go.wait(60) and fit(*given))
    opened.click("Train and compare", wait=False)
    try:
        opened.wait_until(lambda: "Naive Bayes was right" in opened.words() and "too tangled" in opened.words(), 60)
        assert "Still testing Nearest neighbours" in opened.words()
        assert not opened.find("Report…").isEnabled()
    finally:
        go.set()
    opened.settle()
    assert [row[0] for row in texts(opened, "Scores")[1:3]] == ["Naive Bayes", "Nearest neighbours"]


def test_a_column_set_aside_can_be_brought_back_here(app, tmp_path):
    frame = pupils(200)
    frame.insert(1, "Resit", frame.Outcome.map({"Fail": "Booked", "Pass": "None"}))
    app.open(saved(frame, tmp_path / "pupils.csv"))
    app.state.change("keeping one model", replace(app.state.recipe, learners=TEXTBOOK[:1]))
    app.click("Train and compare")
    app.click("Use it anyway")
    app.click("Train again")
    assert "too good to be true: were Resit" in app.words()


def test_the_report_follows_the_choices_and_is_never_stale(trained, tmp_path):
    trained.tab("Checks")
    trained.choose("Group by", "Year")
    trained.will_choose(tmp_path / "r.html")
    trained.click("Report…")
    trained.click("Save…")
    assert '<th scope="col">Year</th>' in (tmp_path / "r.html").read_text(encoding="utf-8")
    saved(pupils(100), tmp_path / "pupils.csv")
    trained.click("Report…")
    assert "out of date" in trained.words()
    assert not trained.find("Report…").isEnabled()
    assert not trained.window.menus.action("Save report…").isEnabled()


def test_the_verdict_leads_on_to_predicting(trained, tmp_path):
    trained.will_choose(saved(pupils(30, seed=1).assign(Year="a").drop(columns="Outcome"), tmp_path / "next.csv"))
    trained.click("Predict a spreadsheet…")
    assert trained.window.workspace.current_tab is TabId.PREDICT
    assert trained.find("Export…").isEnabled()


@pytest.mark.qt_log_ignore("non-native printers", extend=True)  # Windows sees through the made-up printer.
def test_printing_sends_the_pages_asked_for(trained, tmp_path, monkeypatch):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 4)
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["A printer"])
    trained.click("Report…")
    trained.click("Full report")
    trained.click("Print…")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "printed.pdf").read_bytes())) == 3


def test_windows_says_when_it_has_no_printer(trained, monkeypatch):
    monkeypatch.setattr("bayesgui.gui.printing.printer.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    trained.menu("Print report…")
    assert trained.message().startswith("No printer is set up")


def test_an_earlier_result_is_set_beside_the_latest_and_can_be_gone_back_to(trained):
    def titles():
        bar = trained.find("Results", QTabBar)
        return [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]

    first = trained.state.recipe
    trained.click("Train and compare")
    assert titles() == ["Verdict", "Checks"]
    trained.find("Results", QTabBar).setCurrentIndex(2)
    assert trained.find("Results", QTabBar).currentIndex() == 0
    trained.state.apply("ignoring Mark", first.columns.changed(["Mark"], role="ignored"))
    trained.click("Train and compare")
    trained.tab("Earlier results")
    bar = trained.find("Results", QTabBar)
    assert bar.tabRect(0).left() == 0 and bar.tabRect(bar.currentIndex()).right() < bar.width()
    assert "The latest result is clearly worse than result 1.\nThe latest leaves out Mark." in trained.words()
    assert ["Columns", "3", "2"] in texts(trained, "Side by side")
    trained.click("Go back to its choices")
    assert trained.state.recipe == first and not trained.state.is_stale
    assert "The latest result is clearly better than result 2.\nThe latest adds Mark." in trained.words()

"""The Neighbours view, through its real widgets."""

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from bayesgui.gui.understand.neighbours import NeighboursView
from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.learners.knn import Knn
from bayesgui.workflow.files.model_file import save_model
from tests.support import CASES


def look_at(app, path, learner):
    app.show_specialist_parts()
    app.open(path)
    app.state.change("choosing models", replace(app.state.recipe, learners=(learner,)))
    app.settle()
    app.state.train()
    app.settle()
    app.tab("Understand")
    app.tab("Neighbours")


def nearest(app):
    headings, *rows = app.find("Nearest rows").grid.texts()
    return pd.DataFrame(rows, columns=headings)


def drawn(app, title):
    app.wait_until(lambda: app.find(f"Chart: {title}", ChartView).picture)
    return app.find(f"Chart: {title}", ChartView)


@pytest.fixture
def marks(tmp_path):
    """Made up: pupil 1000 + n has a mark of n squared, and fails when n is a multiple of three."""
    n = np.arange(41)
    frame = pd.DataFrame({"Pupil ID": [f"P{1000 + at}" for at in n], "Mark": n**2 + 0.5})
    frame["Result"] = np.where(n % 3, "Pass", "Fail")

    def write(terms=1):
        pd.concat([frame] * terms).to_csv(tmp_path / "marks.csv", index=False)
        return tmp_path / "marks.csv"

    return write


def test_a_row_found_by_search_shows_its_true_neighbours(app, marks):
    look_at(app, marks(), Knn(textbook=True, k=3))
    app.type("Find a row", "p1020")
    shown = nearest(app)
    assert list(shown.iloc[:, 0]) == ["P1020", "P1019", "P1021", "P1018"]
    assert list(shown.Distance) == ["", "0.024", "0.026", "0.047"]
    assert "2 had Fail and 1 had Pass. The vote gives Fail a chance of 67%. The real result was Pass." in app.words()
    assert "1 of 41 pupils" in app.words()
    app.click("Scaled values")
    assert nearest(app).Mark[0] == "0.250"


def test_a_search_that_finds_nothing_keeps_the_chosen_row(app, marks):
    look_at(app, marks(), Knn())
    app.type("Find a row", "zz")
    assert "0 of 41 pupils" in app.words() and "Pupils most like P1000" in app.words()


def test_a_new_model_starts_with_no_search(app, marks):
    look_at(app, marks(), Knn())
    app.type("Find a row", "zz")
    app.state.train()
    app.settle()
    app.tab("Understand")
    assert nearest(app).iloc[0, 0] == "P1000" and len(app.find("Rows to choose from").grid) == 41


def test_the_keyboard_and_the_chart_choose_rows_too(app, marks):
    look_at(app, marks(), Knn(textbook=True, k=3))
    QTest.keyClick(app.find("Rows to choose from"), Qt.Key.Key_Down)
    app.settle()
    assert nearest(app).iloc[0, 0] == "P1001"
    grid = app.find("Nearest rows")
    grid.choose_row(3)
    QTest.keyClick(grid, Qt.Key.Key_Return)
    app.settle()
    assert nearest(app).iloc[0, 0] == "P1003"
    app.choose("Up", "Mark")
    chart = drawn(app, "Mark against Mark")
    corner = chart.picture.plot.topRight().toPoint() + QPoint(-3, 3)
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=corner)
    app.settle()
    assert nearest(app).iloc[0, 0] == "P1040"


def test_a_pupils_other_terms_are_not_its_neighbours(app, marks, tmp_path):
    look_at(app, marks(terms=3), Knn(textbook=True, k=3))
    assert list(nearest(app).iloc[:, 0]) == ["P1000", "P1001", "P1001", "P1001"]
    assert drawn(app, "Accuracy by k")

    save_model(app.state.model.model, tmp_path / "kept.bayesmodel")
    app.open(tmp_path / "kept.bayesmodel")
    app.tab("Understand")
    assert "only with the spreadsheet open" in app.words() and "same pupil's other rows" in app.words()


def test_a_saved_model_shows_its_rows_without_names(new_window, tmp_path):
    first, second = new_window(), new_window()
    look_at(first, CASES / "year11.xlsx", Knn())
    assert "Okafor" in nearest(first).iloc[0, 0]
    assert first.find("Attribute weights").grid.cell(0, 0).text in ("Attendance", "Maths mark")
    save_model(first.state.model.model, tmp_path / "kept.bayesmodel")

    second.open(tmp_path / "kept.bayesmodel")
    second.tab("Understand")
    second.type("Find a row", "stored row 17")
    assert (
        nearest(second).iloc[0, 0] == "Stored row 17" and nearest(second).iloc[:, 0].str.startswith("Stored row").all()
    )
    assert drawn(second, "Accuracy by k")
    view = second.window.findChild(NeighboursView)
    assert "without names" in second.words(view)


def test_the_view_can_be_had_after_it_was_cancelled(app, marks):
    look_at(app, marks(), Knn(textbook=True))
    expected = nearest(app)
    app.window.findChild(NeighboursView).show_model(app.state.model)
    app.window.jobs.cancel()
    app.click("Try again")
    assert nearest(app).equals(expected)

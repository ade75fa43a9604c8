"""What Understand calls the rows, how its boxes cut long lists, and what it copies. The pupils are made up."""

import pytest
from PySide6.QtWidgets import QApplication

from bayesgui.gui.widgets.chart_view import ChartView
from bayesgui.prepare.examples import Attribute
from bayesgui.present.drawing import titled_chart_bytes
from bayesgui.present.tree.conditions import Among
from tests.comparisons import pupils, saved
from tests.school_year import SCHOOL


@pytest.fixture
def understanding(app, tmp_path):
    saved(pupils(80), tmp_path / "pupils.csv")
    app.open(tmp_path / "pupils.csv")
    app.menu("Train and compare")
    app.tab("Understand")
    return app


def test_every_page_speaks_of_pupils(understanding):
    for page in ("Probability tables", "Neighbours", "Decision tree", "Rules"):
        understanding.tab(page)
        words = understanding.words(understanding.window.workspace)
        assert " rows" not in words.lower()
        assert page == "Probability tables" or "pupils" in words


def test_a_copied_chart_is_the_titled_picture(understanding):
    understanding.tab("Probability tables")
    view = next(view for view in understanding.window.findChildren(ChartView) if view.isVisible())
    view.copy()
    understanding.settle()
    copied = QApplication.clipboard().image()
    titled = titled_chart_bytes(view.chart, "png", view.width(), max(view.height(), view.chart.height))
    assert copied == copied.fromData(titled)
    QApplication.clipboard().clear()


@pytest.mark.parametrize(
    ("letters", "shown"),
    [
        (60, "Lower Than A Level, No Formal quals or Degree"),
        (44, "Lower Than A Level or 2 more"),
        (22, "Lower Than… or 2 more"),
    ],
)
def test_a_long_list_is_cut_between_words(letters, shown):
    education = Attribute(name="Education", categories=("Lower Than A Level", "No Formal quals", "Degree", "HE", "PG"))
    assert Among(education, (0, 1, 2)).brief_values(letters) == shown


def test_tables_of_eleven_grades_need_no_scrolling_across(app):
    app.open(SCHOOL / "wide past.xlsx")
    app.tab("Columns")
    app.choose("What do you want to predict?", "Maths GCSE")
    app.menu("Train and compare")
    app.tab("Understand")
    app.tab("Probability tables")
    table = app.find("Probability table")
    assert table.grid.headings[-1] == "9:\nshare"
    assert table.horizontalScrollBar().maximum() == 0

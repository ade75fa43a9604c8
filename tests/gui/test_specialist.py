import pytest

from bayesgui.gui.widgets.grid_view import GridView
from tests.support import CASES


def is_offered(act, *arguments):
    try:
        act(*arguments)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("shown", [False, True])
def test_specialist_parts_follow_the_switch_on_pages_already_seen(app, shown):
    app.open(CASES / "year11.xlsx")
    app.menu("Train and compare")
    for title in ("Understand", "Decision tree", "Relationships"):
        app.tab(title)
    if shown:
        app.click("Specialist detail")

    assert is_offered(app.find, "Export as BIF…") == shown
    assert is_offered(app.tab, "Links") == shown
    assert is_offered(app.find, "Smoothing") == shown
    app.tab("Correlations")
    assert is_offered(app.choose, "Show", "Covariances") == shown
    app.tab("Understand")
    assert app.find("Rows in this branch")
    assert is_offered(app.find, "Candidate questions") == shown
    assert is_offered(app.tab, "SQL") == shown
    app.tab("Probability tables")
    app.choose("Read the table as", "Of the pupils with each result…")
    table = app.find("Probability table", GridView)
    assert table.isColumnHidden(table.grid.headings.index("Variance")) != shown
    assert app.window.menus.action("Export naive Bayes as .nbc…").isVisible() == shown
    app.tab("Compare")
    app.click("Settings…")
    assert is_offered(app.find, "Full Bayes") == shown


def test_the_switch_is_remembered_and_leaves_no_hidden_page_showing(app, new_window):
    app.click("More")
    app.click("Textbook: computer buyers")
    assert new_window().find("Specialist detail").isChecked()
    app.menu("Train and compare")
    for title in ("Understand", "Decision tree", "SQL"):
        app.tab(title)
    app.menu("Specialist detail")
    assert app.find("Decision tree diagram")


def test_the_start_page_offers_three_examples_and_more(app):
    assert not is_offered(app.find, "Learner value")
    app.click("More")
    assert app.find("Learner value")

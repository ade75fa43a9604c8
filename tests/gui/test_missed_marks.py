from bayesgui.gui.widgets.grid_view import GridView
from tests.gradebooks import gradebook


def test_the_window_asks_about_many_blanks_and_the_form_offers_no_mark(app, tmp_path):
    gradebook(1, "").to_csv(tmp_path / "past.csv", index=False)
    gradebook(2, "", share=0.6).drop(columns="Result").to_csv(tmp_path / "new.csv", index=False)
    app.open(tmp_path / "past.csv")
    app.click("Train and compare")
    app.will_choose(tmp_path / "new.csv")
    app.menu("Predict a spreadsheet…")
    assert "not marked yet, or was it missed?" in app.words()

    def top_rows():
        app.tab("Ranked rows")
        return str(app.find("Ranked rows", GridView).grid.texts()[:20])

    app.click("It was missed")
    assert "Mock: no mark" in top_rows()
    app.tab("Match report")
    app.click("Undo")
    app.click("Not marked yet")
    assert "no mark" not in top_rows()
    app.tab("One case")
    app.click("Mock: no mark")
    assert "Main reasons: Mock: no mark." in app.words()

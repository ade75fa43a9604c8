import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from bayesgui.gui.widgets.grid_model import GridModel
from bayesgui.gui.widgets.grid_widths import fitted
from bayesgui.present.colours import class_colours


@given(st.lists(st.integers(20, 700), max_size=12), st.integers(0, 1500))
def test_columns_fill_the_room_and_scroll_only_when_squeezing_cannot_help(wanted, room):
    widths = fitted(wanted, room)
    assert all(width >= min(asked, 120) for width, asked in zip(widths, wanted, strict=True))
    if wanted and sum(min(asked, 120) for asked in wanted) <= room:
        assert sum(widths) == room


def test_a_column_of_sentences_gets_the_room_that_short_ones_do_not_need():
    assert fitted([90, 110, 650], 800) == [90, 110, 600]


def test_no_two_results_share_a_colour():
    for caught in (1, 6, 29):
        assert len(set(class_colours([at < caught for at in range(30)]))) == 30


def test_long_headings_break_in_two_and_copy_whole(app, tmp_path):
    headings = [f"Reading comprehension in week {week}" for week in range(12)]
    pd.DataFrame({heading: [1, 2, 3] for heading in headings}).to_csv(tmp_path / "wide.csv", index=False)
    app.open(tmp_path / "wide.csv")
    view = app.find("Table")
    assert view.model().headerData(0, Qt.Orientation.Horizontal).count("\n") == 1
    assert view.columnWidth(0) <= 170
    view.copy(everything=True)
    app.settle()
    assert QApplication.clipboard().text().splitlines()[0].split("\t") == headings


def test_painting_a_selected_table_asks_only_about_the_cells_in_sight(app, tmp_path, monkeypatch):
    asked, flags = [], GridModel.flags
    monkeypatch.setattr(GridModel, "flags", lambda model, index: asked.append(index.row()) or flags(model, index))
    pd.DataFrame({"Mark": range(5000), "Result": ["Pass", "Fail"] * 2500}).to_csv(tmp_path / "long.csv", index=False)
    app.open(tmp_path / "long.csv")
    app.find("Table").selectAll()
    app.window.grab()
    assert 0 < len(asked) < 2000

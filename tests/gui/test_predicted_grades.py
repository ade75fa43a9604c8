"""Made-up pupils' grades on Predict, in a laptop's window."""

import numpy as np
import pandas as pd
import pytest

from bayesgui.gui.widgets.grid_view import GridView

GRADES = np.array(list("U123456789"))
ROOM_FOR_A_REASON = 260


def pupils(count):
    random = np.random.default_rng(0)
    mocks = random.integers(9, size=count)
    results = np.clip(mocks + random.integers(-1, 3, size=count), 0, 9)
    letters = "abcdefghijklmnopqrstuvwxyz"
    return pd.DataFrame(
        {
            "Pupil ID": [f"P{row:05}" for row in range(count)],
            "Name": [f"Sam Ha{letters[row % 26]}{letters[row // 26]}ton" for row in range(count)],
            "Mock grade": GRADES[mocks],
            "GCSE grade": GRADES[results],
        }
    )


@pytest.fixture
def predict(app, tmp_path):
    pupils(200).to_csv(tmp_path / "past.csv", index=False)
    app.open(tmp_path / "past.csv")
    app.click("Train and compare")

    def ranked_rows(frame):
        frame.drop(columns="GCSE grade").to_csv(tmp_path / "new.csv", index=False)
        app.will_choose(tmp_path / "new.csv")
        app.menu("Predict a spreadsheet…")
        return app.find("Ranked rows", GridView)

    return ranked_rows


def shown_headings(view):
    return [heading for at, heading in enumerate(view.grid.headings) if not view.isColumnHidden(at)]


def test_reasons_have_room_beside_a_support_list_and_targets(app, predict):
    view = predict(pupils(40).assign(Target=6))
    app.type("Size of the support list", "5")
    for has_targets in (False, True):
        if has_targets:
            app.choose("Target", "Target")
        assert ("Gap" in shown_headings(view)) == has_targets
        assert "Support list" in shown_headings(view)
        assert view.columnWidth(view.grid.headings.index("Main reasons")) >= ROOM_FOR_A_REASON
        assert view.horizontalScrollBar().maximum() == 0
    app.show_specialist_parts()
    assert {"Pupil ID", "Likely range"} < set(shown_headings(view))


def test_ids_stay_in_sight_where_two_pupils_share_a_name(app, predict):
    frame = pupils(40)
    frame.loc[1, "Name"] = frame.loc[0, "Name"]
    view = predict(frame)
    app.type("Size of the support list", "5")
    assert "Pupil ID" in shown_headings(view)


def test_the_form_shows_a_grade_that_training_lacked(app, predict):
    frame = pupils(40)
    frame.loc[0, "Mock grade"] = "9"
    view = predict(frame)
    app.click_cell(view, view.grid.rows.tolist().index(0), 1)
    assert app.find("Mock grade").currentText() == "9"

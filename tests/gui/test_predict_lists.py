import numpy as np
import pandas as pd
from PySide6.QtWidgets import QComboBox

from bayesgui.gui.widgets.grid_view import GridView
from tests.comparisons import pupils
from tests.gui.test_predict import export, predict, rows, saved  # noqa: F401
from tests.predicting import next_term, predicted


def test_a_name_is_found_and_a_filter_leaves_the_export_whole(saved, tmp_path):  # noqa: F811
    frame = next_term()
    frame.loc[5, "Name"] = "Chloë O'Dowd"
    predict(saved, tmp_path / "new.csv", frame)
    saved.type("Find a name", "odowd, chloe")
    assert rows(saved)["Name"].tolist() == ["Chloë O'Dowd"]
    saved.type("Find a name", "")
    saved.click("Filter…")
    saved.choose("Column to test", "Maths mark")
    saved.choose("Test", "is under")
    saved.find("Value", QComboBox).setEditText("45")
    low = frame[pd.to_numeric(frame["Maths mark"], errors="coerce") < 45]
    assert set(rows(saved)["Pupil ID"]) == set(low["Pupil ID"]) and "Maths mark" in rows(saved)
    assert f"Found {len(low)} of 60 rows" in saved.words()
    assert len(export(saved, tmp_path / "out.csv")) == 60
    saved.click("Show all rows")
    assert len(rows(saved)) == 60


def test_borderline_rows_are_listed(saved, tmp_path):  # noqa: F811
    predict(saved, tmp_path / "new.csv", next_term())
    saved.choose("Rule for the support list", "Borderline")
    saved.type("Highest chance", "80")
    chances = predicted(next_term()).catch_chances
    listed = export(saved, tmp_path / "out.csv")["Support list"] == "Yes"
    assert listed.any() and listed.tolist() == ((chances >= 0.3) & (chances <= 0.8)).tolist()
    assert (rows(saved)["Support list"][: listed.sum()] == "On the list").all()


def test_each_group_has_a_forecast_and_opens_its_rows(saved, tmp_path):  # noqa: F811
    frame = next_term().assign(Form=["11A", "11B", "11C"] * 20)
    predict(saved, tmp_path / "new.csv", frame)
    saved.tab("By group")
    expected = pd.Series(predicted(frame).catch_chances).groupby(frame["Form"]).sum()
    groups = rows(saved, "Forecast by group").set_index("Form")
    ends = groups["Forecast: Fail"].str.extract(r"(\d+) to (\d+) of 20").astype(int)
    assert ((ends[0] < expected) & (expected < ends[1])).all()
    saved.click_cell(saved.find("Forecast by group", GridView), 1, 0)
    assert rows(saved)["Form"].tolist() == ["11B"] * 20


def test_changes_since_an_export_name_who_moved_and_why(saved, tmp_path):  # noqa: F811
    predict(saved, tmp_path / "october.csv", next_term())
    saved.type("Size of the support list", "10")
    earlier = export(saved, tmp_path / "list.csv")
    safest = earlier["Chance of Fail"].astype(float).idxmin()
    later = next_term()
    later.loc[safest, ["Maths mark", "English grade", "Attendance", "Homework"]] = ["12", "U", "71.0%", "Rarely"]
    predict(saved, tmp_path / "march.csv", later[::-1])
    saved.will_choose(tmp_path / "march.csv")
    saved.click("Another…")
    assert "march.csv has no column called 'Chance of Fail'" in saved.words() and len(rows(saved)) == 60
    saved.will_choose(tmp_path / "list.csv")
    saved.click("Another…")
    assert "1 new on the list, 9 still on, and 1 came off" in saved.words()
    top, second = (rows(saved, "Changes").iloc[at] for at in (0, 1))
    assert (top["Pupil ID"], top["Support list"]) == (earlier["Pupil ID"][safest], "New")
    assert f"Maths mark: {earlier['Maths mark'][safest]} → 12" in top["What changed"]
    assert (second["Move"], second["What changed"]) == ("No change", "")
    saved.will_choose(tmp_path / "list.csv")
    saved.click("Export…")
    assert "one of the files being read" in saved.message()


def test_a_yes_or_no_result_is_worded_in_full(app, tmp_path):
    past = pupils(200).rename(columns={"Outcome": "Passed"}).replace({"Pass": "Yes", "Fail": "No"})
    past.to_csv(tmp_path / "past.csv", index=False)
    app.open(tmp_path / "past.csv")
    app.click("Train and compare")
    predict(app, tmp_path / "new.csv", past.drop(columns="Passed")[:40])
    assert {"Chance of Passed = No", "Predicted Passed"} <= set(rows(app))
    assert {"Chance of No", "Prediction"} <= set(export(app, tmp_path / "out.csv"))


def test_rows_of_the_open_training_table_are_left_out_of_the_score(app, tmp_path):
    past, new = pupils(200), pupils(40, seed=5).assign(**{"Pupil ID": [f"N{at}" for at in range(40)]})
    past.to_csv(tmp_path / "past.csv", index=False)
    app.open(tmp_path / "past.csv")
    app.click("Train and compare")
    predict(app, tmp_path / "mixed.csv", pd.concat([past[50:110], new]))
    assert "learned from 60 of these rows" in app.words()
    out = export(app, tmp_path / "out.csv")[60:]
    assert f"right for {np.sum(out['Prediction'] == out['Outcome'])} of 40 pupils" in app.words()

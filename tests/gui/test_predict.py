import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDesktopServices, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QSlider

from bayesgui.gui.theme import RESOURCES
from bayesgui.gui.widgets.grid_view import GridView
from bayesgui.workflow.files.model_file import save_model
from tests.comparisons import pupils
from tests.predicting import as_fractions, model_of, next_term, predicted, read_csv
from tests.support import CASES


@pytest.fixture
def saved(app, tmp_path):
    """A window with only a saved model open."""
    save_model(model_of(), tmp_path / "m.bayesmodel")
    app.open(tmp_path / "m.bayesmodel")
    return app


def predict(app, path, frame=None):
    if frame is not None:
        frame.to_csv(path, index=False)
    app.will_choose(path)
    app.menu("Predict a spreadsheet…")


def rows(app, name="Ranked rows"):
    headings, *cells = app.find(name, GridView).grid.texts()
    return pd.DataFrame(cells, columns=headings)


def export(app, path):
    app.will_choose(path)
    app.click("Export…")
    return read_csv(path)


def test_another_table_starts_on_the_verdict_with_nobody_on_the_support_list(app):
    for _ in range(2):
        app.open(CASES / "year11.xlsx")
        app.click("Train and compare")
        assert "Always guessing" in app.words()
        app.show_specialist_parts()
        app.tab("More detail")
        predict(app, CASES / "next-term.xlsx")
        assert "Support list" not in rows(app)
        app.type("Size of the support list", "7")
        assert (rows(app)["Support list"] == "On the list").sum() == 7


def test_an_export_can_be_opened_from_the_status_bar(saved, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(Path(url.toLocalFile())))
    predict(saved, tmp_path / "next.csv", next_term())
    export(saved, tmp_path / "list.csv")
    saved.click("Open it")
    saved.click("Show the folder")
    assert opened == [tmp_path / "list.csv", tmp_path]


def test_the_wheel_changes_no_control(saved, tmp_path):
    predict(saved, tmp_path / "next.csv", next_term())
    before, spot = saved.words(), QPointF(5, 5)
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    for name in ("Support list slider", "Size of the support list", "Rule for the support list", "Lists", "Tabs"):
        for turn in (120, -120):
            QApplication.sendEvent(saved.find(name), QWheelEvent(spot, spot, QPoint(), QPoint(0, turn), *plain))
            saved.settle()
            assert saved.words() == before, name


def test_the_whole_job(new_window, tmp_path):
    first = new_window()
    first.open(CASES / "year11.xlsx")
    first.click("Train and compare")
    assert first.actions <= 4 and "Always guessing" in first.words()
    predict(first, CASES / "next-term.xlsx")
    direct = export(first, tmp_path / "direct.csv")
    assert first.actions == 7
    first.will_answer("Save…")
    first.will_choose(tmp_path / "year11.bayesmodel")
    first.click("Save model")

    second = new_window()
    second.open(tmp_path / "year11.bayesmodel")
    assert "year11.bayesmodel" in second.words() and "had not seen (10-fold cross-validation)" in second.words()
    second.will_choose(CASES / "next-term.xlsx")
    second.click("Choose a spreadsheet…")
    shown = rows(second)
    second.will_choose(tmp_path / "out.xlsx")
    second.click("Export…")

    book = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="openpyxl", dtype={"Pupil ID": str})
    out = book["Predictions"]
    assert list(out)[-5:] == ["Prediction", "Chance of Fail", "Chance of Pass", "Main reasons", "Warnings"]
    assert out["Pupil ID"].tolist() == next_term()["Pupil ID"].tolist()
    np.testing.assert_allclose(out["Chance of Fail"], direct["Chance of Fail"].astype(float), atol=1e-6)
    ranked = out.sort_values("Chance of Fail", ascending=False, kind="stable")
    assert shown[["Pupil ID", "Main reasons"]].values.tolist() == ranked[["Pupil ID", "Main reasons"]].values.tolist()
    assert "10-fold cross-validation" in " ".join(book["About the model"]["Details"])


def test_nothing_is_predicted_until_the_match_report_is_answered(saved, tmp_path):
    predict(saved, tmp_path / "new.csv", as_fractions(next_term()).rename(columns={"Maths mark": "Score"}))
    assert "2 columns need your answer" in saved.words() and "forecast to have" not in saved.words()
    saved.click("Multiply by 100")
    saved.choose("Column for Maths mark", "Score")
    saved.tab("Match report")
    assert "multiplied by 100" in saved.words() and "as it stands" not in saved.words()
    chances = export(saved, tmp_path / "out.csv")["Chance of Fail"].astype(float)
    np.testing.assert_allclose(chances, predicted(next_term()).catch_chances, atol=1e-6)
    saved.tab("Match report")
    saved.choose("Column for Maths mark", "Go without it")
    assert "Without Maths mark" in saved.words()


def test_a_class_marked_out_of_fifty_stops_until_its_total_is_given(saved, tmp_path):
    halved = next_term().assign(**{"Maths mark": pd.to_numeric(next_term()["Maths mark"], errors="coerce") / 2})
    predict(saved, tmp_path / "new.csv", halved)
    assert "Nothing is predicted yet" in saved.words()
    saved.will_answer("Convert")
    saved.click("They are out of 50…")
    saved.tab("Match report")
    assert "from marks out of 50 to marks out of 100" in saved.words()
    out = export(saved, tmp_path / "out.csv")
    np.testing.assert_allclose(out["Chance of Fail"].astype(float), predicted(next_term()).catch_chances, atol=1e-6)
    np.testing.assert_array_equal(pd.to_numeric(out["Maths mark"]), halved["Maths mark"])


def test_a_changed_file_is_predicted_again_without_the_old_conversion(saved, tmp_path):
    predict(saved, tmp_path / "new.csv", as_fractions(next_term()))
    saved.click("Multiply by 100")
    next_term()[:10].to_csv(tmp_path / "new.csv", index=False)
    saved.click("Export…")
    assert "Nothing was exported" in saved.message()
    assert len(rows(saved)) == 10
    saved.tab("Match report")
    assert "multiplied" not in saved.words()
    (tmp_path / "new.csv").unlink()
    saved.tab("Data")
    saved.tab("Predict")
    assert "new.csv could not be found" in saved.words()


def test_predictions_follow_the_model_and_stale_ones_cannot_be_exported(app):
    app.open(CASES / "year11.xlsx")
    app.state.change(
        "choosing models", replace(app.state.recipe, learners=(model_of().learner, model_of("c45:textbook").learner))
    )
    app.click("Train and compare")
    predict(app, CASES / "next-term.xlsx")
    before = rows(app)
    app.choose("Model", model_of("c45:textbook").title)
    assert not rows(app).equals(before)
    app.state.apply("ignoring", app.state.recipe.columns.changed(["Attendance"], role="ignored"))
    app.settle()
    assert "out of date" in app.words() and not app.find("Export…").isEnabled()
    app.click("Train again")
    app.tab("Predict")
    assert app.find("Export…").isEnabled() and not rows(app)["Main reasons"].str.contains("Attendance").any()


def test_the_support_list_and_rows_with_too_little_reach_the_export(saved, tmp_path):
    frame = next_term()
    frame.loc[0, ["Attendance", "Maths mark", "English grade"]] = ""
    predict(saved, tmp_path / "new.csv", frame)
    saved.type("Size of the support list", "11")
    QTest.keyClick(saved.find("Support list slider", QSlider), Qt.Key.Key_Right)
    assert rows(saved)["Support list"].tolist() == ["On the list"] * 12 + [""] * 47 and "expect about" in saved.words()
    out = export(saved, tmp_path / "out.csv")
    assert set(out["Pupil ID"][out["Support list"] == "Yes"]) == set(rows(saved)["Pupil ID"][:12])
    assert out.loc[0, ["Prediction", "Chance of Pass"]].tolist() == ["Too little information", ""]
    saved.choose("Rule for the support list", "Chance of at least")
    assert (rows(saved)["Support list"] == "On the list").equals(rows(saved)["Prediction"] == "Fail")
    saved.tab("Too little information (1)")
    assert rows(saved, "Too little information")["Name"].tolist() == ["Isla Khan"]


def test_a_split_asks_before_it_replaces_and_no_input_is_written_to(saved, tmp_path):
    def by_travel(answer, dialog):
        saved.choose("One file for each", "Travel", dialog)
        saved.find("Prediction", QLineEdit, dialog).setText("Forecast")
        saved.click("Export…", dialog, wait=False)
        saved.will_answer(answer)

    new = shutil.copy(CASES / "next-term-clean.csv", tmp_path / "new.csv")
    predict(saved, new)
    (bus := tmp_path / "list - Bus.csv").write_text("mine")
    for answer in ("Cancel", "Replace"):
        assert bus.read_text() == "mine"
        saved.will_answer(partial(by_travel, answer))
        saved.will_choose(tmp_path / "list.csv")
        saved.click("Split or rename…")
    assert set(read_csv(bus)["Travel"]) == {"Bus"} and "Forecast" in read_csv(bus)
    saved.will_choose(new)
    saved.click("Export…")
    assert "one of the files being read" in saved.message()


def test_a_row_opens_in_the_form_and_a_change_shows_its_effect(saved):
    predict(saved, CASES / "next-term.xlsx")
    row = rows(saved).iloc[5]
    saved.click_cell(saved.find("Ranked rows", GridView), 5, 0)
    assert row["Name"] in saved.words() and row["Main reasons"] in saved.words()
    assert f"Fail {row['Chance of Fail']}" in saved.find("Chances").accessibleDescription()
    saved.type("Attendance", "100")
    assert f"the chance of Fail goes from {row['Chance of Fail']} to" in saved.words()
    saved.type("Attendance", "0.95")
    assert "another scale" in saved.words() and "Predicted Outcome" not in saved.words()
    saved.click("Undo my changes")
    assert row["Main reasons"] in saved.words()
    saved.click("Clear")
    assert "Fill in the form" in saved.words()
    saved.choose("Homework", "Rarely")
    assert "Too little information" in saved.words()


def test_the_form_stays_small_with_hundreds_of_columns(app, tmp_path):
    frame = pd.DataFrame(np.random.default_rng(1).integers(0, 90, (30, 120))).add_prefix("Test ")
    frame.assign(Result=["Pass", "Fail"] * 15).to_csv(tmp_path / "wide.csv", index=False)
    save_model(model_of("nb:textbook", tmp_path / "wide.csv"), tmp_path / "m.bayesmodel")
    app.open(tmp_path / "m.bayesmodel")
    predict(app, tmp_path / "new.csv", frame.iloc[:, 40:])
    assert len([box for box in app.window.findChildren(QComboBox) if box.isVisible()]) < 30
    app.click("Go without them all")
    app.click_cell(app.find("Ranked rows", GridView), 0, 0)
    app.type("Find a column", "test 119")
    app.type("Test 119", "5000")
    assert "Test 119 5000 is far outside" in app.words()


def test_a_pasted_range_and_a_dropped_file_are_predicted(saved):
    QApplication.clipboard().setText(next_term()[:7].to_csv(sep="\t", index=False))
    saved.menu("Paste a table")
    assert len(rows(saved)) == 7 and saved.state.history is None
    saved.window.workspace.receive(CASES / "next-term.xlsx")
    saved.settle()
    assert len(rows(saved)) == 60


def test_the_reading_of_the_new_file_can_be_overruled_and_put_right_again(saved):
    predict(saved, CASES / "next-term-clean.csv")
    saved.tab("Match report")
    saved.type("Heading row", "2")
    assert "need your answer" in saved.words()
    saved.type("Heading row", "500")
    saved.click("Forget my choices")
    assert len(rows(saved)) == 60


def test_a_model_with_steps_asks_for_each_source(app, tmp_path):
    examples = RESOURCES / "examples"
    save_model(model_of("nb:textbook", examples / "school-performance.bayesproject"), tmp_path / "m.bayesmodel")
    app.open(tmp_path / "m.bayesmodel")
    predict(app, examples / "schools-next-year.xlsx")
    whole = rows(app)
    predict(
        app, tmp_path / "schools.csv", pd.read_excel(examples / "schools-next-year.xlsx", engine="openpyxl", dtype=str)
    )
    assert "Nothing is predicted yet" in app.words()
    app.will_choose(examples / "schools-next-year.xlsx")
    app.click("File for Staff in schools.xlsx")
    assert rows(app).equals(whole)


@pytest.mark.parametrize("by_offer", [True, False])
def test_the_sheet_still_to_be_predicted_is_found_in_the_training_workbook(app, tmp_path, by_offer):
    with pd.ExcelWriter(tmp_path / "years.xlsx", engine="openpyxl") as book:
        pupils(300).to_excel(book, sheet_name="Last year", index=False)
        pupils(40, seed=1).to_excel(book, sheet_name="Year before", index=False)
        pupils(50, seed=2)[["Pupil ID", "Gender"]].to_excel(book, sheet_name="Register", index=False)
        pupils(30, seed=3).drop(columns="Outcome").to_excel(book, sheet_name="R&D year", index=False)
    app.open(tmp_path / "years.xlsx")
    app.click("Train and compare")
    if by_offer:
        app.tab("Predict")
        app.click("Predict the sheet 'R&D year'")
    else:
        predict(app, tmp_path / "years.xlsx")
    assert len(rows(app)) == 30
    app.tab("Match report")
    app.choose("Sheet", "Last year")
    app.tab("Ranked rows")
    assert len(rows(app)) == 300 and "learned from 300 of these rows, so it is not scored" in app.words()


def test_a_row_opened_from_the_keyboard_is_ready_to_be_changed(saved):
    predict(saved, CASES / "next-term.xlsx")
    ranked = saved.find("Ranked rows", GridView)
    assert saved.window.focusWidget() is ranked
    ranked.choose_row(0)
    QTest.keyClick(ranked, Qt.Key.Key_Return)
    saved.settle()
    assert saved.window.focusWidget().accessibleName() == saved.state.model.model.strongest[0]


def test_rows_without_names_are_not_labelled_with_whatever_comes_first(saved, tmp_path):
    frame = next_term().drop(columns=["Name", "Pupil ID"])
    predict(saved, tmp_path / "unnamed.csv", frame[sorted(frame, key=lambda name: name != "Gender")])
    assert rows(saved).columns[0] == "Chance of Fail" and len(rows(saved)) == 60


def test_an_old_comparison_stays_marked_while_a_saved_model_is_open(app, tmp_path):
    app.open(CASES / "year11.xlsx")
    app.click("Train and compare")
    app.state.apply("testing", replace(app.state.recipe.testing, folds=5))
    save_model(model_of(), tmp_path / "m.bayesmodel")
    app.open(tmp_path / "m.bayesmodel")
    assert "out of date" not in app.words()
    app.tab("Compare")
    assert "out of date" in app.words()

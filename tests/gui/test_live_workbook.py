import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QCheckBox

from bayesgui.workflow.files.model_file import save_model
from tests.predicting import model_of
from tests.support import CASES


@pytest.fixture
def predicting(app, tmp_path):
    def with_model(spec):
        save_model(model_of(spec), tmp_path / "m.bayesmodel")
        app.open(tmp_path / "m.bayesmodel")
        app.will_choose(CASES / "next-term-clean.csv")
        app.menu("Predict a spreadsheet…")
        return app

    return with_model


def prediction_of_first_row(path):
    sheet = load_workbook(path)["Predictions"]
    headings = [cell.value for cell in sheet[1]]
    return sheet[2][headings.index("Prediction")]


def test_a_live_workbook_has_formulas_and_the_model(predicting, tmp_path):
    app = predicting("points")
    app.will_choose(tmp_path / "live.xlsx")
    app.click("Live workbook…")
    assert prediction_of_first_row(tmp_path / "live.xlsx").data_type == "f"
    assert "Model" in load_workbook(tmp_path / "live.xlsx").sheetnames


def test_each_file_of_a_split_can_be_live(predicting, tmp_path):
    def by_gender(dialog):
        app.choose("One file for each", "Gender", dialog)
        app.find("As a live workbook", QCheckBox, dialog).click()
        app.click("Export…", dialog, wait=False)

    app = predicting("points")
    app.will_answer(by_gender)
    app.will_choose(tmp_path / "live.xlsx")
    app.click("Split or rename…")
    assert prediction_of_first_row(tmp_path / "live - F.xlsx").data_type == "f"


def test_a_model_that_cannot_run_in_excel_says_why_before_asking_for_a_name(predicting):
    app = predicting("knn")
    app.click("Live workbook…")
    assert "would have to hold every training row" in app.message()

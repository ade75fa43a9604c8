"""An Excel error is kept as it shows, and is an unknown mark, never a missed one."""

import io

import numpy as np
import openpyxl
import pandas as pd

from tests.saved_files import bayesgui


def test_an_error_in_a_workbook_is_not_missed_work(tmp_path):
    random = np.random.default_rng(0)
    past = pd.DataFrame(random.normal(60, 10, (300, 2)).round(), columns=["Mock", "Essay"])
    missed = random.random(300) < 0.15
    past["Result"] = np.where(missed | (past.Essay < 48), "Fail", "Pass")
    past.assign(Mock=past.Mock.mask(missed)).to_csv(tmp_path / "past.csv", index=False)
    bayesgui("train", tmp_path / "past.csv", "--model", "points", "-o", tmp_path / "m.bayesmodel")

    book = openpyxl.Workbook()
    book.active.append(["Name", "Mock", "Essay"])
    for at, mock in enumerate(["#N/A", "#DIV/0!", None, *range(50, 70)]):
        book.active.append([f"Pupil {at}", mock, 55 + at])
    for _ in range(3):  # Formulas filled down past the last pupil.
        book.active.append([None, "#DIV/0!", None])
    book.save(tmp_path / "new.xlsx")

    printed = bayesgui("predict", tmp_path / "m.bayesmodel", tmp_path / "new.xlsx")
    rows = pd.read_csv(io.StringIO(printed), keep_default_na=False)
    assert len(rows) == 23
    assert list(rows["Mock"][:3]) == ["#N/A", "#DIV/0!", ""]
    assert ["no mark" in reasons for reasons in rows["Main reasons"][:3]] == [False, False, True]
    assert list(rows["Prediction"][:3]) == ["Pass", "Pass", "Fail"]

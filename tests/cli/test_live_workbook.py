"""`predict --live`, and what it refuses. The arithmetic is tested in tests/present/live."""

import re

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from bayesgui.prepare.steps.definitions import Formula
from bayesgui.present.live import limits
from bayesgui.workflow.files.project_file import recipe_for, save_project
from tests.predicting import next_term, read_csv
from tests.support import CASES

YEAR, NEXT_TERM = CASES / "year11.xlsx", CASES / "next-term-clean.csv"
IN_EXCEL_2007 = {
    *("ABS", "AND", "COLUMN", "COLUMNS", "COUNTA", "COUNTIFS", "EXACT", "EXP", "IF", "IFERROR", "INDEX", "INT"),
    *("ISBLANK", "ISERROR", "ISNUMBER", "ISTEXT", "LOOKUP", "LOWER", "MAX", "MEDIAN", "MID", "NA", "NOT", "OR"),
    *("ROUND", "ROW", "SUBSTITUTE", "SUMPRODUCT", "TANH", "TRIM", "VALUE", "LEFT", "FIND"),
}


@pytest.fixture
def live(bayesgui, tmp_path):
    def export(*flags, spec="nb", table=NEXT_TERM, past=YEAR, name="live.xlsx"):
        assert bayesgui("train", past, "--model", spec, "--test", "cv:2", "-o", tmp_path / "m.bayesmodel").status == 0
        return bayesgui("predict", tmp_path / "m.bayesmodel", table, "--live", "-o", tmp_path / name, *flags)

    return export


def cells_of(path):
    return [cell for sheet in load_workbook(path) for row in sheet.iter_rows() for cell in row]


@pytest.mark.parametrize("spec", ["nb", "points", "c45"])
def test_it_uses_only_functions_that_every_excel_has(live, tmp_path, spec):
    assert live("--support", 5, spec=spec).status == 0
    assert load_workbook(tmp_path / "live.xlsx").sheetnames == ["Predictions", "Model", "About the model"]
    formulas = [
        re.sub(r'"[^"]*"', "", cell.value) for cell in cells_of(tmp_path / "live.xlsx") if cell.data_type == "f"
    ]
    functions = {name for formula in formulas for name in re.findall(r"([\w.]+)\(", formula)}
    assert "SUMPRODUCT" in functions
    assert functions <= IN_EXCEL_2007


def test_typed_text_stays_text_and_added_columns_can_be_renamed(live, tmp_path):
    frame = next_term()
    frame.loc[0, ["Name", "Homework"]] = ["=1+1", '=A1&"x"']
    frame.to_csv(tmp_path / "new.csv", index=False)
    assert live("--name", "Prediction=Forecast", table=tmp_path / "new.csv").status == 0
    sheet = load_workbook(tmp_path / "live.xlsx").worksheets[0]
    first = {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert [first[name].data_type for name in ("Name", "Homework", "Forecast")] == ["s", "s", "f"]
    assert first["Name"].value == "=1+1"


def test_it_can_be_the_earlier_list_without_being_opened(live, bayesgui, tmp_path):
    live("--support", 5)
    later = ("--support", 5, "--since", tmp_path / "live.xlsx", "-o", tmp_path / "later.csv")
    assert bayesgui("predict", tmp_path / "m.bayesmodel", NEXT_TERM, *later).status == 0
    assert read_csv(tmp_path / "later.csv")["List change"].value_counts()["Still on"] == 5


def test_each_part_of_a_split_holds_only_its_own_rows_and_a_fixed_list(live, tmp_path):
    frame = next_term()
    frame.loc[frame.index[frame.Gender == "M"][0], "Maths mark"] = "in hospital 0"
    frame.to_csv(tmp_path / "new.csv", index=False)
    assert live("--split-by", "Gender", "--support", 5, table=tmp_path / "new.csv").status == 0
    girls, boys = ({str(cell.value) for cell in cells_of(path)} for path in sorted(tmp_path.glob("live*.xlsx")))
    assert "in hospital 0" in boys
    assert not any("hospital" in text for text in girls)
    assert "Support list when exported" in girls


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        ({"spec": "knn"}, "would have to hold every training row"),
        ({"name": "live.csv"}, "live.csv cannot hold formulas"),
    ],
)
def test_what_cannot_be_written_is_refused_with_the_reason(live, tmp_path, how, reason):
    result = live(**how)
    assert result.status != 0
    assert reason in result.err
    assert not list(tmp_path.glob("live*"))


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [("MOST_LEAVES", 1, "leaves"), ("MOST_FORMULAS", 100, "rows to a file"), ("LONGEST_FORMULA", 100, "characters")],
)
def test_excels_limits_are_refused_and_nothing_is_written(live, tmp_path, monkeypatch, limit, value, reason):
    monkeypatch.setattr(limits, limit, value)
    assert reason in live(spec="c45").err
    assert not list(tmp_path.glob("live*"))


def test_a_step_that_excel_cannot_follow_is_named(live, tmp_path):
    steps = (Formula("Habit", "LEFT([Homework], 2)"),)
    save_project(replace(recipe_for(YEAR), steps=steps), tmp_path / "p.bayesproject")
    error = live(spec="nb:textbook", past=tmp_path / "p.bayesproject").err
    assert "A step works out Habit" in error


def test_it_needs_a_file(bayesgui, live, tmp_path):
    live()
    assert "Give -o" in bayesgui("predict", tmp_path / "m.bayesmodel", NEXT_TERM, "--live").err

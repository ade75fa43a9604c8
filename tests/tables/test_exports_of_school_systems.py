"""Made-up files in the shapes that school systems and other countries' spreadsheets give them."""

import math

import pytest
from openpyxl import load_workbook

from bayesgui.basics.problem import Problem
from bayesgui.tables.cells.dates import days_of
from bayesgui.tables.kinds import typed_column
from bayesgui.tables.writing.write import write_table
from tests.tables.sheets import HEADINGS, meaning, pupils, read, read_text, said, save_csv, save_xlsx


def warnings(table):
    return " ".join(notice.text for notice in table.notices if notice.urgent)


@pytest.mark.parametrize(
    ("heading", "texts", "numbers"),
    [
        ("Test", ["57/100", "abs", "100/100", "8"], [57, math.nan, 100, 8]),
        ("Total score", ["14.00 / 20", "-- / 20", "3.50 / 20"], [14, math.nan, 3.5]),
        ("Note", ["12,5/20", "9/20"], [12.5, 9]),
        ("Quiz", ["5 out of 50", "41 out of 50"], [5, 41]),
        ("Absent", ["1 day", "12 days"], [1, 12]),
        ("数学", ["95分", "缺考", "61分"], [95, math.nan, 61]),
        ("Reading", ["9y 3m", "11 years 6 months", "10y"], [9.25, 11.5, 10]),
        ("Reading age", ["9:03", "11/6", "08:00"], [9.25, 11.5, 8]),
        ("Mark", ["'57", "'8"], [57, 8]),
        ("p8score", ["0.5", "z", "c", "[x]", "low"], [0.5, *[math.nan] * 4]),
        ("Grade/10.00", ["7.00", "Not yet graded", "#VALEUR!"], [7, math.nan, math.nan]),
    ],
)
def test_numbers_that_come_with_words(heading, texts, numbers):
    column = typed_column(heading, texts)
    assert column.numbers.tolist() == pytest.approx(numbers, nan_ok=True)
    assert column.texts.tolist() == texts


@pytest.mark.parametrize(
    "texts",
    [
        ["7/1", "7/2", "8/1"],
        ["2022/23", "2023/24"],
        ["9:03", "8:10"],
        ["3/14", "4/30"],
        ["22/23", "23/24"],
        ["1 hour", "30 mins"],
    ],
)
def test_lookalikes_of_measures_are_not_numbers(texts):
    assert typed_column("Average", texts).kind == "category"


def test_marks_out_of_a_total_are_exported_as_typed(tmp_path):
    table = read_text(tmp_path, "Name,Test\nKai,57/100\nIsla,93/100\n")
    assert "'93/100' were read as numbers (93)" in said(table)
    write_table(table, tmp_path / "out.xlsx")
    assert load_workbook(tmp_path / "out.xlsx").active["B2"].value == "57/100"


@pytest.mark.parametrize(
    "text",
    [
        "2024/01/15 9:30:00 PM GMT+1",
        "15 January 2024  9:30 PM",
        "Monday, 15 January 2024, 9:30 p.m.",
        "1/15/24 21:30 EST",
    ],
)
def test_timestamps(text):
    assert days_of(text, day_first=False) == 19737 + 21.5 / 24


@pytest.mark.parametrize(
    "values",
    [
        ["U", "4-", "4", "4+", "5-", "5=", "5+"],
        ["U", "4-3", "4-4", "5-4"],
        ["PK", "K", "1", "2"],
        ["1st", "2nd", "10th"],
    ],
)
def test_school_scales(values):
    column = typed_column("Grade", values[::-1])
    assert (column.values, column.ordered) == (tuple(values), True)


@pytest.mark.parametrize("heading", ["Schüler-Nr.", "学号", "school_urn", "DCID", "Matricule", "Unnamed: 0"])
def test_numbered_pupils_are_labels(heading):
    assert typed_column(heading, list(map(str, range(20)))).identifies


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([], [["", "Total: 24", "88.1"]]),
        ([], [["", "Moyenne de la classe", "88.1", "54.2"]]),
        ([], [["Gesamtergebnis", "", "2100", "1300"]]),
        ([], [["", "平均分", "88.1", "54.2"], ["", "最高分", "99", "99"], ["制表人：办公室"]]),
        ([], [["", "Yhteensä", *(sum(float(row[place]) for row in pupils()) for place in (2, 3))]]),
        ([], [[], ["", "Boys", "", "51.2"], ["", "Girls", "", "55.3"], ["", "Pass rate", "", "63%"]]),
        ([["Date", "", "", "12-Jan-2024"], ["Points", "", "", "100"]], []),
        ([], [["Student, Test"]]),
    ],
)
def test_rows_that_are_not_pupils(tmp_path, above, below):
    clean = read(save_csv(tmp_path / "clean.csv", [HEADINGS, *pupils()]))
    assert meaning(read(save_csv(tmp_path / "t.csv", [HEADINGS, *above, *pupils(), *below]))) == meaning(clean)


def test_pupils_whose_names_read_like_notes(tmp_path):
    rows = [["Surname", "Mark"], *([row[1], row[3]] for row in pupils()), ["Note", 4], ["Key"]]
    assert len(read(save_csv(tmp_path / "t.csv", rows))) == 26


def test_the_best_pupil_can_be_called_max(tmp_path):
    rows = [[row[1], row[4], row[3]] for row in pupils()]
    rows.insert(20, ["Max", "", max(int(row[2]) for row in rows[:20])])
    assert len(read(save_csv(tmp_path / "t.csv", [["Name", "Effort", "Mark"], *rows]))) == 25


def test_a_first_row_called_max_stays_with_a_warning(tmp_path):
    table = read(save_csv(tmp_path / "t.csv", [HEADINGS[1:4], ["Max", 100, 100], *(row[1:4] for row in pupils())]))
    assert len(table) == 25
    assert "Row 2 (Max) was kept" in warnings(table)


@pytest.mark.parametrize("save", [save_csv, save_xlsx])
def test_rows_that_each_sit_in_one_cell(tmp_path, save):
    clean = read(save_csv(tmp_path / "clean.csv", [HEADINGS, *pupils()]))
    packed = [[",".join(row)] for row in [HEADINGS, *pupils()]]
    assert meaning(read(save(tmp_path / "t.xls", packed))) == meaning(clean)


def test_three_rows_of_headings(tmp_path):
    text = ",Autumn,,,,Spring,,,\n,Maths,,Art,,Maths,,Art,\nName" + ",Mark,Effort" * 4 + "\n"
    table = read_text(tmp_path, text + "".join(f"p{n}" + f",{n},A" * 4 + "\n" for n in range(12)))
    assert table.names[1::7] == ("Autumn Maths Mark", "Spring Art Effort")


def test_an_end_of_file_mark_is_no_pupil(tmp_path):
    assert len(read_text(tmp_path, "Name,Mark\r\nKai,5\r\nIsla,6\r\n\x1a")) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Name,Here,Mark,Outcome\nKai,90,5,Pass\nIsla,6,Fail\nOmar,80,7,Pass\nAva,70,8,Fail\n",
            "Row 3 has fewer cells",
        ),
        ("Name,Mark\n1,Kai,5\n2,Isla,6\n3,Omar,7\n", "more cells than there are headings"),
        ("Name,Mark,Name,Mark,Set\nKai,5,Omar,7,1\nIsla,6,Ava,8,2\n", "side by side"),
        ("UPN,Mark\n8.21E+12,5\n8.21E+12,6\n", "lost their last digits"),
    ],
)
def test_what_only_the_user_can_mend_is_urgent(tmp_path, text, words):
    assert words in warnings(read_text(tmp_path, text))


@pytest.mark.parametrize("text", ["40195", "20100117"])
def test_dates_that_have_lost_their_format(text):
    assert typed_column("Date of birth", [text]).levels.tolist() == [days_of("2010-01-17")]
    assert typed_column("Paid to date", [text]).kind == "number"


def test_json_is_refused(tmp_path):
    with pytest.raises(Problem, match="JSON"):
        read_text(tmp_path, '[{"name": "Kai", "mark": 5},\n{"name": "Isla", "mark": 6}]')

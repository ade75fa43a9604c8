"""Made-up sheets as teachers keep them, each against its clean twin."""

import math
from datetime import timedelta
from statistics import fmean

import pytest

from bayesgui.tables.kinds import typed_column
from tests.tables.sheets import meaning, overrule, pupils, read, said, save_csv, save_xlsx

HEADINGS = ["Name", "Class", "Attendance", "Maths", "Outcome"]
ROWS = [[row[1], f"7{'ABC'[at // 10]}", row[2], row[3], row[6]] for at, row in enumerate(pupils(30))]


@pytest.fixture(params=[(save_csv, "csv"), (save_xlsx, "xlsx")], ids=["csv", "xlsx"])
def opened(request, tmp_path):
    save, ending = request.param
    return lambda rows, reading=None: read(save(tmp_path / f"sheet.{ending}", rows), reading)


def changed(place, change):
    return [HEADINGS, *([*row[:place], change(at, row[place]), *row[place + 1 :]] for at, row in enumerate(ROWS))]


def warned(table):
    return " ".join(notice.text for notice in table.notices if notice.urgent)


MEANS = [f"{fmean(float(row[place]) for row in ROWS):.0f}" for place in (2, 3)]
TWINS = {
    "ditto marks": changed(1, lambda at, text: '"' if at % 10 else text),
    "remarks after marks": changed(3, lambda at, text: text + ["*", " (resit)", " (C)", " B+", ""][at % 5]),
    "short words": changed(4, lambda at, text: [text, text[0], f"{text}ed"][at % 3]),
    "side by side": [[*HEADINGS, "", *HEADINGS], *([*a, "", *b] for a, b in zip(ROWS[:15], ROWS[15:], strict=True))],
    "example": [HEADINGS, ["e.g. Jo Bloggs", "7A", "95", "70", "Pass"], *ROWS],
    "column numbers": [HEADINGS, list("12345"), *ROWS],
    "survey codes": [HEADINGS, ["Who?", "Where?", "How often?", "How well?", "And?"], ['{"ImportId":"Q"}'] * 5, *ROWS],
    "formulas dragged down": [HEADINGS, *ROWS, *[["", "", "#DIV/0!", "0", "Fail"]] * 6],
    "captions": [HEADINGS, ["7A - Mrs Ali"], *ROWS[:10], ["Count: 10"], ["7B (Mr Fox)"], *ROWS[10:]],
    "figures": [HEADINGS, *ROWS, *([word, "", "90", "5"] for word in ("Mean", "St Dev", "Lowest", "School target"))],
    "figures after a gap": [
        HEADINGS,
        *ROWS,
        [],
        ["Ave", "", *MEANS],
    ],
}


@pytest.mark.parametrize("habit", TWINS)
def test_a_habit_reads_as_the_clean_sheet_and_can_be_overruled(opened, habit):
    table = opened(TWINS[habit])
    assert meaning(table) == meaning(opened([HEADINGS, *ROWS]))
    assert not warned(table)
    [*_, last] = (choice.settings for notice in table.notices for choice in notice.overrules)
    assert meaning(opened(TWINS[habit], last)) != meaning(table)


def test_lists_side_by_side_keep_their_row_numbers(opened):
    assert opened(TWINS["side by side"]).row_numbers.tolist() == [*range(2, 17)] * 2


def test_the_same_pupils_side_by_side_are_one_list(opened):
    assert len(opened([HEADINGS * 2, *(row * 2 for row in ROWS)])) == 30


def test_late_joiners_are_kept(opened):
    late = [["Max", "", "91", "40"], ["Eg Ito"], ["Ave Reid", "", "80", "12"], ["", "7A", "88", "0", "Fail"]]
    assert len(opened([HEADINGS, *ROWS, *late])) == 34
    assert len(opened([HEADINGS, *ROWS, [], *late[:3]])) == 33


def test_numbered_rows_that_were_never_used(opened):
    numbered = [[str(at + 1), *row] for at, row in enumerate([*ROWS, [], [], []])]
    assert len(opened([["No.", *HEADINGS], *numbered])) == 30


def test_a_class_on_its_first_row_is_filled_in_only_on_request(opened):
    sheet = changed(1, lambda at, text: "" if at % 10 else text)
    table = opened(sheet)
    assert table["Class"].texts.tolist() == [row[1] for row in sheet[1:]]
    assert meaning(opened(sheet, overrule(table, "Fill them in"))) == meaning(opened([HEADINGS, *ROWS]))
    assert not warned(opened(sheet, overrule(table, "Leave them as they are")))


def test_scattered_blanks_are_not_filled_and_names_only_on_request(opened):
    assert opened(changed(1, lambda at, text: "" if at % 3 else text))["Class"].blank.sum() == 20
    sheet = changed(0, lambda at, text: "" if at % 3 else text)
    table = opened(sheet)
    assert table["Name"].blank.sum() == 20
    assert "may stand for the value above" in warned(table)
    assert opened(sheet, overrule(table, "Fill them in"))["Name"].texts.tolist()[:4] == [ROWS[0][0]] * 3 + [ROWS[3][0]]


@pytest.mark.parametrize("code", ["-99", "999", "-1", "9999"])
def test_a_code_for_missing_among_marks(opened, code):
    sheet = changed(3, lambda at, text: text if at % 7 else code)
    table = opened(sheet)
    assert meaning(table) == meaning(opened(changed(3, lambda at, text: text if at % 7 else "")))
    assert table["Maths"].texts[0] == code
    assert opened(sheet, overrule(table, "Keep the numbers"))["Maths"].numbers[0] == float(code)


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("Progress", [-1, 0, 1, 2, 3]),
        ("Change", [-9, -4, 12, 30, 41]),
        ("Fee", [49, 60, 80, 999]),
        ("Mark", [8, 12, 30, 99]),
    ],
)
def test_real_numbers_that_look_like_codes(opened, heading, numbers):
    table = opened([["Name", heading], *([row[0], number] for row, number in zip(ROWS, numbers, strict=False))])
    assert table[heading].numbers.tolist() == numbers


@pytest.mark.parametrize(("place", "slip"), [(3, "655"), (2, "0.91")])
def test_a_slip_is_pointed_out(opened, place, slip):
    assert f"{slip} in {HEADINGS[place]} is far" in warned(
        opened(changed(place, lambda at, text: text if at else slip))
    )


def test_ranges_that_excel_made_dates(opened):
    assert "into dates" in warned(opened(changed(1, lambda at, _: ["2024-09-07", "13-15"][at % 2])))


def test_a_column_for_each_pupil(opened):
    sheet = [["Year 7"], *map(list, zip(HEADINGS, *ROWS, strict=True))]
    assert meaning(opened(sheet, overrule(opened(sheet), "Swap rows"))) == meaning(opened([HEADINGS, *ROWS]))


@pytest.mark.parametrize(
    ("heading", "texts", "numbers"),
    [
        ("Test", ["14/20", "57/100", "abs", "9", "30%"], [70, 57, math.nan, math.nan, 30]),
        ("Test", ["14/20", "9/20", "12*"], [14, 9, 12]),
        ("Sessions", ["171/190", "94/188"], [90, 50]),
        ("Quiz", ["5 mins 30 secs", "1 hour 2 mins", "45 secs", "-"], [5.5, 62, 0.75, math.nan]),
        ("Time spent", ["1:07:30", "0:20:00"], [67.5, 20]),
    ],
)
def test_marks_of_several_totals_and_durations(heading, texts, numbers):
    assert typed_column(heading, texts).numbers.tolist() == pytest.approx(numbers, nan_ok=True)


def test_durations_that_a_workbook_stores(tmp_path):
    rows = [["Name", "Duration"], *([row[0], timedelta(hours=at, minutes=5)] for at, row in enumerate(ROWS))]
    table = read(save_xlsx(tmp_path / "log.xlsx", rows))
    assert table["Duration"].numbers.tolist() == [60 * at + 5 for at in range(30)]
    assert "read as numbers" in said(table)


@pytest.mark.parametrize(
    "texts", [["7E1", "7E2", "8E1"], ["7.1", "7.10", "7.2"], ["7 A", "7 B", "8 A"], ["N", "No", "K"]]
)
def test_classes_and_codes_stay_apart(texts):
    assert sorted(typed_column("Class", texts).values) == sorted(texts)


@pytest.mark.parametrize("headings", [["2024", "Test"], ["Pass", "Test"]])
def test_headings_that_look_like_their_cells(opened, headings):
    cells = {"2024": ["3", "7"], "Pass": ["Pass", "Fail"]}[headings[0]]
    assert opened([headings, *([cells[at % 2], f"{at}/50"] for at in range(30))]).names == tuple(headings)

"""Each decision can be overruled, and the overruling does what its label says."""

import pytest

from bayesgui.basics.plain_data import from_json, to_json
from bayesgui.basics.problem import Problem
from bayesgui.tables.source import Reading
from tests.support import CASES
from tests.tables.sheets import HEADINGS, overrule, pupils, read, read_text, said, save_csv


def overruled(path, label):
    return read(path, from_json(to_json(overrule(read(path), label)), Reading))


def test_sheet_and_heading_row():
    assert overruled(CASES / "notes-sheet-first.xlsx", "Use 'Read me'").sheet == "Read me"
    assert overruled(CASES / "year11.xlsx", "Use row 3").names[0] == "00101"
    assert overruled(CASES / "year11.xlsx", "There are no headings").names[0] == "Column 1"
    assert len(overruled(CASES / "no-headings.csv", "Row 1 holds")) == 59


@pytest.mark.parametrize("rows", [[HEADINGS], [[name] for name in HEADINGS], [HEADINGS, *pupils(5)]])
def test_headings_from_another_file(tmp_path, rows):
    headings = save_csv(tmp_path / "headings.csv", rows)
    table = read(save_csv(tmp_path / "t.csv", pupils()), headings_from=str(headings))
    assert (table.names, len(table), table["Pupil ID"].is_id) == (tuple(HEADINGS), 24, True)
    with pytest.raises(Problem, match="7 headings, but the table has 9 columns"):
        read(CASES / "no-headings.csv", headings_from=str(headings))


def test_encoding_and_separator():
    assert "Amelia Mьller" in overruled(CASES / "semicolons-windows.csv", "Cyrillic")["Name"].values
    assert len(overruled(CASES / "semicolons-windows.csv", "Split at tabs").columns) == 1
    assert read(CASES / "semicolons-windows.csv", encoding="utf-8").notices[0].urgent


def test_a_row_put_back_is_followed_when_it_moves_and_lapses_when_it_changes(tmp_path):
    path, total = tmp_path / "t.csv", ["Total", "", "1", "2"]
    reading = overrule(read(save_csv(path, [HEADINGS, *pupils(), total])), "Put it back")
    assert b"Total" not in to_json(reading)
    assert len(read(save_csv(path, [HEADINGS, *pupils(30), total]), reading)) == 31
    lapsed = read(save_csv(path, [HEADINGS, *pupils(30), [*total[:3], "3"]]), reading)
    assert (len(lapsed), "no longer applies" in said(lapsed)) == (30, True)
    assert overrule(lapsed, "Forget") == Reading()


def test_a_doubtful_row_stays_until_the_user_says(tmp_path):
    path = save_csv(tmp_path / "t.csv", [HEADINGS[1:], *(row[1:] for row in pupils()), [], ["Draft"]])
    assert (len(read(path)), read(path).notices[0].urgent) == (25, True)
    assert len(overruled(path, "Leave it out")) == 24


def test_side_notes(tmp_path):
    path = save_csv(tmp_path / "t.csv", [[*HEADINGS, "", "Key:"], *pupils()])
    assert (read(path).names[-1], overruled(path, "Read them as columns").names[-1]) == ("Outcome", "Key:")


def test_kinds_and_spellings():
    assert "abs" in overruled(CASES / "year11.xlsx", "Read as categories")["Maths mark"].values
    assert read(CASES / "school-values.csv", kinds=(("GCSE", "number"),))["GCSE"].blank_codes == (("U", 6),)
    assert "PASS" in overruled(CASES / "mixed-spelling.csv", "Keep them apart")["Outcome"].values
    assert not overruled(CASES / "no-headings.csv", "Read Column 1 as numbers")["Column 1"].identifies
    assert len(read(CASES / "year11.xlsx", kinds=(("Made later", "number"),))) == 400


@pytest.mark.parametrize(
    ("cells", "first", "label", "second"),
    [('"1,234"\nb,5', 1234, "It means 1.234", 1.234), ("01/02/1970\nb,03/02/1970", 31, "It means 2 January", 1)],
)
def test_what_reads_both_ways_is_a_question(tmp_path, cells, first, label, second):
    table = read_text(tmp_path, f"Name,x\na,{cells}\n")
    assert (table["x"].numbers[0], table.notices[0].urgent) == (first, True)
    assert overruled(tmp_path / "sheet.csv", label)["x"].numbers[0] == second
    assert not overruled(tmp_path / "sheet.csv", "Yes").notices[0].urgent


def test_another_column_settles_the_question(tmp_path):
    table = read_text(tmp_path, "Fee;Mark;From;To\n1.234;5,5;01/02/1970;01/13/1970\n950;6,5;01/03/1970;01/14/1970\n")
    assert (table["Fee"].numbers[0], table["From"].numbers[0]) == (1234, 1)
    assert not any(notice.urgent for notice in table.notices)


def test_percentages(tmp_path):
    read_text(tmp_path, "Name,Here\na,0.913\nb,1\nc,0.07\nd,abs\n")
    column = overruled(tmp_path / "sheet.csv", "These are percentages")["Here"]
    assert (column.unit, column.texts.tolist()) == ("%", ["91.3%", "100%", "7%", "abs"])


@pytest.mark.parametrize(("cell", "words"), [("about 65", "could not be read"), ("0.9", "only some cells")])
def test_cells_that_need_correcting_are_urgent(tmp_path, cell, words):
    table = read_text(tmp_path, "Name,x\n" + "".join(f"p{n},{n}%\n" for n in range(50, 70)) + f"q,{cell}")
    assert table.notices[0].urgent
    assert words in table.notices[0].text

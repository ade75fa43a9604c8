"""A row is left out only when it cannot be a pupil. All the sheets are made up."""

import random
from statistics import fmean

import pytest

from bayesgui.basics.problem import Problem
from bayesgui.tables.layout.find import find_layout
from bayesgui.tables.source import Reading
from tests.tables.sheets import FIRST, HEADINGS, LAST, grid, overrule, pupils, read, read_text, said, save_xlsx
from tests.tables.test_layout import HEAD, MARKS, ROWS


def left_out(text):
    """The first filled cell of each row that is left out."""
    return [row.cells[0] for row in find_layout(grid(text), Reading()).odd_rows if row.left_out]


def doubted(text):
    return [row.cells[0] for row in find_layout(grid(text), Reading()).odd_rows if not row.left_out]


def marks(seed, count=25, columns=2):
    draw = random.Random(seed)
    names = draw.sample([f"{first} {last}" for first in FIRST for last in LAST], count)
    abilities = [draw.gauss(55, 12) for _ in names]
    return [
        [name, *(round(draw.gauss(ability, 6)) for _ in range(columns))]
        for name, ability in zip(names, abilities, strict=True)
    ]


def as_text(rows):
    headings = ["Name", *(f"Test {place}" for place in range(1, len(rows[0])))]
    return "\n".join(",".join(map(str, row)) for row in [headings, *rows]) + "\n"


@pytest.mark.parametrize(
    "total",
    ["Total,,312,", "Average,,52,", "Class average,,12,", "7B total,,1,", "Average:,,52,67% pass", "Mean,,52.0,",
     "Maximum,,100,", ",Total,312,", ",Average,52,", "Total,-,312,-", "Total,All,312,All", ",,312,", "Razem,,312,",
     "Sum,,312,"],
)  # fmt: skip
def test_totals_below_the_pupils(total):
    assert len(left_out(HEAD + ROWS + total)) == 1


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS + "Max,,57,",
        HEAD + ROWS + "Max,7A,80,Pass",
        HEAD + ROWS + "Mia Roy,Average,52,",
        HEAD + ROWS + ",,52,",
        HEAD + ROWS + "Total Wipeout,7A,52,Pass",
        HEAD + ROWS + "\nMia Roy,,44.5,",
        HEAD + ROWS + "*Zoe Young,,22,",
        HEAD + ROWS + "Maximum,,33,\n" + ROWS,
        MARKS + "Max,61",
        MARKS + "Min,20",
        MARKS + "Legend\nMia,33",
        MARKS.replace("Kai", "Sample"),
        MARKS.replace("Kai", "Weight"),
        "ID,Effort,Mark\n1\n,Average\n2",
        "Ability,Mark,Outcome\nLow,40,Fail\nHigh,60,Pass\nLow,40,Pass\nHigh,60,Fail\nAverage,50,",
        "Build,Mark,Outcome\nSlim,40,Fail\nAverage,45,Pass\nSlim,60,Pass\nAverage,55,Fail\nAverage,50,",
        "English,Maths\n5,6\n7,8\nU,U\n4,9\n3,3\n6,2\n4+,5-\n9,7\n",
        "Mark\n5\n6\nabout 65\n7\n",
    ],
)
def test_possible_pupils_stay(text):
    assert left_out(text) == []


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (HEAD + ROWS + "Max,,80,", ["Max"]),
        (MARKS.replace("Kai", "Weight"), ["Weight"]),
        (HEAD + ROWS + "\nGrade,From,To\nA,80,100", ["Grade", "A"]),
        (f"{HEAD},,100,\n{ROWS}", ["100"]),
        (HEAD + ROWS + "Zdało,,67%,", ["Zdało"]),
        (HEAD + ROWS + "\nMia Roy,7A,44,Pass", []),
        (HEAD + ROWS + "*Zoe Young,,22,", []),
    ],
)
def test_what_could_be_either_is_a_question(text, asked):
    assert (left_out(text), doubted(text)) == ([], asked)


def test_a_late_joiner_under_the_totals_stays():
    assert left_out(HEAD + ROWS + "Average,,52,\nMia Roy,,44,") == ["Average"]


@pytest.mark.parametrize("label", ["Mean", "Sum"])
def test_subtotals_of_each_class(label):
    figures = {"Mean": (52, 52), "Sum": (312, 312)}[label]
    text = HEAD + "".join(f"{ROWS}{label},,{figure},\n" for figure in figures)
    assert left_out(text) == [label, label]


@pytest.mark.parametrize("seed", range(10))
def test_rows_that_add_up_are_known_under_any_label(seed):
    classes = [marks(seed), marks(seed + 100)]
    sums = [["Yhteensä", *(sum(row[at] for row in rows) for at in (1, 2))] for rows in classes]
    assert left_out(as_text([*classes[0], sums[0], *classes[1], sums[1]])) == ["Yhteensä"] * 2

    columns = list(zip(*classes[0], strict=True))[1:]
    mean = ["Keskiarvo", *(f"{fmean(column):.2f}" for column in columns)]
    assert left_out(as_text([*classes[0], mean])) == ["Keskiarvo"]
    assert left_out(as_text([mean, *classes[0]])) == ["Keskiarvo"]
    numbered = [[place, *row] for place, row in enumerate([*classes[0], mean], 1)]
    assert left_out(as_text(numbered)) == ["26"]


def test_a_subtotal_after_each_of_very_many_classes():
    text = HEAD + "".join(f"{ROWS.replace(',7', f' {number},7')}Razem,,312,\n" for number in range(250))
    assert left_out(text) == ["Razem"] * 250


def test_no_ordinary_class_loses_a_pupil():
    for seed in range(150):
        assert left_out(as_text(marks(seed, count=8 + seed % 25, columns=1 + seed % 4))) == [], seed


@pytest.mark.parametrize(
    "note",
    ["Printed 02/07/2026", "* provisional", "Source: DfE,2019", "Exported,01/02/2024", "Page 1 of 1", "\nYear 7 only",
     "These marks have not been checked by the board", "abs = absent", "Number of pupils,,6", "----,---,---,---",
     "```"],
)  # fmt: skip
def test_footnotes(note):
    assert len(left_out(HEAD + ROWS + note)) == 1


@pytest.mark.parametrize(
    "row",
    ["Mia Roy", "\nMia Roy", "mia roy", "*Zoe Young", "Maria de la Cruz", "María José de la Cruz Fernández",
     "Page Turner", "Kai (joined 3/10)", "Mia Roy,,joined late", "王小明", "محمد عبد الله", ",7C", ",,55",
     "Mia Roy,,abs", ",,,Moved"],
)  # fmt: skip
def test_blanks_alone_never_make_a_row_a_note(row):
    text = f"{HEAD}{row}\n{ROWS}{row}\n\n{ROWS}{row}\nPrinted today"
    assert left_out(text) == ["Printed today"]


def test_a_key_under_the_table():
    assert left_out(HEAD + ROWS + "\nKey\nabs = absent") == ["Key", "abs = absent"]


def test_captions_between_classes():
    assert left_out(HEAD + "Class 7A\n" + ROWS + "\nClass 7B\n" + ROWS) == ["Class 7A", "Class 7B"]


def test_repeated_headings():
    assert left_out(HEAD + ROWS + HEAD.upper() + ROWS) == ["NAME"]
    assert left_out("Pass,Late\nPass,Late\nPass,Early\nFail,Late\nFail,Early") == []
    assert left_out(HEAD + ROWS + "7C,Class,Mark,Outcome\n" + ROWS) == ["7C"]
    with pytest.raises(Problem, match="Row 8 repeats the headings in another order"):
        left_out(HEAD + ROWS + "Name,Mark,Class,Outcome\nMia Roy,55,7C,Pass")


@pytest.mark.parametrize(
    "row",
    ["Points Possible,,100,(read only)", ",,Manual Posting,", "Due date,,01/02/2024,", ",,(%),", ",,01/02/2024,",
     ",,-,"],
)  # fmt: skip
def test_rows_that_describe_the_columns(row):
    assert len(left_out(f"{HEAD}{row}\n{ROWS}")) == 1


@pytest.mark.parametrize("row", ["Mia Roy,,left,", ",,100,", "Mark,7A,abs,Pass", "Mark,,,", ",,abs,", "Weight,,44,"])
def test_a_first_pupil_describes_no_column(row):
    assert left_out(f"{HEAD}{row}\n{ROWS}") == []


def test_a_block_under_a_known_title():
    assert left_out(HEAD + ROWS + "\nStatistics\nTop ten,,67") == ["Statistics", "Top ten"]
    assert left_out(HEAD + ROWS + "\nStatistics\nMia Roy,7A,67,Pass") == ["Statistics"]


@pytest.mark.parametrize(("row", "found"), [(",52,,Average", ["52"]), (",57,,Average", []), (",80,,Max", [])])
def test_a_label_to_the_right_of_the_numbers_needs_them_to_add_up(row, found):
    mirrored = "".join(",".join(line.split(",")[::-1]) + "\n" for line in (HEAD + ROWS).splitlines())
    assert left_out(mirrored + row) == found


def test_a_doubt_is_settled_either_way(tmp_path):
    table = read_text(tmp_path, MARKS + "Max,61")
    assert (len(table), table.notices[0].urgent, table.notices[0].rows) == (5, True, (6,))
    kept = read(tmp_path / "sheet.csv", overrule(table, "It is a pupil"))
    assert (len(kept), any(notice.urgent for notice in kept.notices)) == (5, False)
    assert len(read(tmp_path / "sheet.csv", overrule(table, "Leave it out"))) == 4


@pytest.mark.parametrize(("choice", "rows"), [("leave_out", 6), ("put_back", 7)])
def test_a_saved_choice_holds_for_a_row_that_no_rule_doubts(tmp_path, choice, rows):
    """The digest is the one that release 1.0.0 saves for this row."""
    table = read_text(tmp_path, HEAD + ROWS + "*Zoe Young,,22,", **{choice: ("f0d4e9eeb5466ba9",)})
    assert len(table) == rows
    assert "no longer applies" not in said(table)


def test_hidden_rows_are_read_until_the_user_chooses(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True
        sheet.row_dimensions[7].hidden = True

    path = save_xlsx(tmp_path / "filtered.xlsx", [HEADINGS, *pupils()], hide)
    table = read(path)
    assert (len(table), table.notices[0].urgent, table.notices[0].rows) == (24, True, (3, 7))
    visible = read(path, overrule(table, "Use only the visible rows"))
    assert visible.row_numbers.tolist() == [row for row in range(2, 26) if row not in (3, 7)]
    every = read(path, overrule(visible, "Use all rows"))
    assert (len(every), every.notices[0].urgent) == (24, False)


@pytest.mark.parametrize("newcomer", ["Sam 7B", "Sam 10Ma"])
def test_a_lone_name_with_its_class_is_kept_and_asked_about(newcomer):
    rows = marks(1)
    for at in (10, len(rows)):
        text = as_text([*rows[:at], [newcomer, "", ""], *rows[at:]])
        assert (doubted(text), left_out(text)) == ([newcomer], [])


@pytest.mark.parametrize("note", ["Class 7B", "Year 7B", "Tutor group 7B", "Checked with 7B", "Updated 12 May"])
def test_a_title_or_a_note_with_a_class_is_still_left_out(note):
    assert left_out(as_text([*marks(1), [note, "", ""]])) == [note]

import pytest

from bayesgui.tables.layout.headings import column_names, find_heading_row, headings_at
from bayesgui.tables.layout.side_notes import split_columns
from tests.tables.sheets import grid

HEAD = "Name,Class,Mark,Outcome\n"
ROWS = "Kai Reid,7A,50,Pass\nIsla Chen,7A,61,Pass\nOmar Singh,7B,20,Fail\n"
ROWS += "Zoë Peña,7B,31,Fail\nNoah Khan,7A,70,Pass\nAva Li,7B,80,Pass\n"
MARKS = "Name,Mark\nKai,50\nIsla,61\nOmar,20\nZoë,31\n"


@pytest.mark.parametrize(
    ("text", "row", "has_headings"),
    [
        (HEAD + ROWS, 0, True),
        ("Year 7 results\n\n" + HEAD + ROWS, 2, True),
        ("School,Hillside\nExported,01/02/2024\nRows,6\n\n" + HEAD + ROWS, 4, True),
        ("Exported,01/02/2024\nBy,Office\n\n" + MARKS, 3, True),
        ("Pupil,,Results,\n" + HEAD + ROWS, 1, True),
        ("Out of,,100,\n" + HEAD + ROWS, 1, True),
        ("Who,2023,2024\nKai,50,60\nIsla,40,45\nOmar,33,70\n", 0, True),
        ("Who,1,2,3\nKai,5,2,3\nIsla,1,4,5\nOmar,3,2,3\n", 0, True),
        ("Who,1,2,3,Sum,1,2,3,Sum\nKai,1,2,0,3,1,1,1,3\nIsla,0,2,3,5,2,2,3,7\nOmar,1,1,3,5,1,2,0,3\n", 0, True),
        ("Who,01/09/2024,02/09/2024\nKai,P,A\nIsla,P,P\nOmar,A,P\n", 0, True),
        ("Who,Absent\nKai,5\nIsla,0\n", 0, True),
        ("Mark\n5\n6\n", 0, True),
        ("ID,10,20,50\n1,5,12,33\n2,7,9,41\n3,10,20,8\n", 0, True),
        ("Name,A,B\nKai,A,B\nIsla,B,A\nOmar,A,A\nAva,B,B\n", 0, True),
        ("2023,2024\n50,60\n40,45\n33,70\n", 0, True),
        ("Hillside Academy,Year 7,all marks,summer term\nWho,Class,Mark,Outcome\n" + ROWS, 1, True),
        ("School,Hillside,Term,Autumn\n\nWho,Class,Mark,Outcome\n" + ROWS, 2, True),
        (HEAD + "Mia Roy,7C,left,Moved\n" + ROWS, 0, True),
        (ROWS, 0, False),
        ("5\n6\nleft\n7\n", 0, False),
        ("Mia Roy,7C,abs,Pass\n" + ROWS, 0, False),
        ("Year 7\n\n" + ROWS, 2, False),
        (ROWS.replace("61", "left"), 0, False),
    ],
)
def test_finding_the_headings(text, row, has_headings):
    assert find_heading_row(grid(text)) == (row, has_headings)


@pytest.mark.parametrize(
    ("upper", "lower", "headings"),
    [
        (
            ",Autumn,,Spring,,",
            "Name,Maths,Art,Maths,Art,Outcome",
            "Name,Autumn Maths,Autumn Art,Spring Maths,Spring Art,Outcome",
        ),
        ("Name,Autumn,Spring", ",Maths,Maths", "Name,Autumn Maths,Spring Maths"),
        ("Pupil,Results,", "Name,Maths,Art", "Name,Maths,Art"),
        ("Year 7 results,,", "Name,Mark,Mark", "Name,Mark,Mark"),
        ("School:,Hillside,", ",Maths,Art", ",Maths,Art"),
    ],
)
def test_two_heading_rows_are_joined_only_when_the_lower_is_unclear(upper, lower, headings):
    assert ",".join(headings_at(grid(f"{upper}\n{lower}"), 1)[0]) == headings


def test_names_are_distinct():
    names = column_names(["", "Mark", "", "mark", "Mark (2)", "Mark"], range(6))
    assert names == ["Column 1", "Mark", "Column 3", "mark (3)", "Mark (2)", "Mark (4)"]


def test_side_notes_go_but_a_sparse_column_stays():
    sheet = grid(",Name,Mark,,SEN,,Key:\n,Kai,5,,K,,K is support\n,Isla,6\n,Omar,7\n,Ava,8")
    assert split_columns(sheet, sheet.row(0), 1) == ([1, 2, 4], [6])


def test_a_key_beside_the_table():
    sheet = grid("Name,Mark,,Grade\na,1,,A\nb,2,,B\nc,3,,C\nd,4\ne,5\nf,6\ng,7")
    assert split_columns(sheet, sheet.row(0), 1) == ([0, 1], [3])

import pytest

from bayesgui.basics.problem import Problem
from bayesgui.tables.layout import notes, odd_rows, stacked, totals
from bayesgui.tables.layout.body import Body
from bayesgui.tables.layout.find import find_layout
from bayesgui.tables.layout.headings import column_names, find_heading_row, headings_at
from bayesgui.tables.layout.side_notes import split_columns
from bayesgui.tables.source import Reading
from tests.tables.sheets import grid

HEAD = "Name,Class,Mark,Outcome\n"
ROWS = "Kai Reid,7A,50,Pass\nIsla Chen,7A,61,Pass\nOmar Singh,7B,20,Fail\n"
ROWS += "Zoë Peña,7B,31,Fail\nNoah Khan,7A,70,Pass\nAva Li,7B,80,Pass\n"
MARKS = "Name,Mark\nKai,50\nIsla,61\nOmar,20\nZoë,31\n"


def found_by(rule, text):
    """The first filled cell of each row that the rule is sure of."""
    body = Body(grid(text), 1, True)
    return [body.cells(row)[0][1] for row, verdict in sorted(rule(body, {}).items()) if verdict.sure]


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


@pytest.mark.parametrize(
    "total",
    [
        "Total,,312,",
        "Average,,52,",
        "Class average,,12,",
        "7B total,,1,",
        "Average:,,52,67% pass",
        "Mean,,52.0,",
        "Max,,80,",
        ",Total,312,",
        ",Average,52,",
        "Total,-,312,-",
        "Total,All,312,All",
        ",,312,",
        "Gesamt,,312,",
    ],
)
def test_totals_are_found(total):
    assert len(found_by(totals.totals, HEAD + ROWS + total)) == 1


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS + "Max,,57,",
        HEAD + ROWS + "Max,7A,80,Pass",
        HEAD + ROWS + "Mia Roy,Average,52,",
        HEAD + ROWS + ",,52,",
        HEAD + ROWS + "Total Wipeout,7A,52,Pass",
        MARKS + "Max,61",
        MARKS + "Min,20",
        "ID,Effort,Mark\n1\n,Average\n2",
        "Ability,Mark,Outcome\nLow,40,Fail\nHigh,60,Pass\nLow,40,Pass\nHigh,60,Fail\nAverage,50,",
        "Build,Mark,Outcome\nSlim,40,Fail\nAverage,45,Pass\nSlim,60,Pass\nAverage,55,Fail\nAverage,50,",
    ],
)
def test_pupils_are_not_taken_for_totals(text):
    assert found_by(totals.totals, text) == []


def test_subtotals_of_each_class():
    text = HEAD + "A a,7A,10,Pass\nB b,7A,20,Fail\nMean,,15,\nC c,7B,30,Pass\nD d,7B,50,Fail\nMean,,40,\n"
    assert found_by(totals.totals, text) == ["Mean", "Mean"]


@pytest.mark.parametrize(
    "note",
    ["Printed 02/07/2026", "* provisional", "Source: DfE,2019", "Exported,01/02/2024", "Page 1 of 1", "\nYear 7 only",
     "These marks have not been checked by the board", "abs = absent", "Number of pupils,,6"],
)  # fmt: skip
def test_footnotes_are_found(note):
    assert len(found_by(notes.footnotes, HEAD + ROWS + note)) == 1


@pytest.mark.parametrize(
    "row",
    [
        "Mia Roy",
        "\nMia Roy",
        "Maria de la Cruz",
        "María José de la Cruz Fernández",
        "Page Turner",
        ",7C",
        ",,55",
        "Mia Roy,,abs",
        ",,,Moved",
    ],
)
def test_blanks_alone_never_make_a_row_a_note(row):
    layout = find_layout(grid(HEAD + row + "\n" + ROWS + row + "\n\n" + ROWS + row + "\nPrinted today"), Reading())
    assert [odd.cells for odd in layout.odd_rows if odd.left_out] == [("Printed today",)]


def test_captions_between_classes():
    assert found_by(notes.captions, HEAD + "Class 7A\n" + ROWS + "\nClass 7B\n" + ROWS) == ["Class 7A", "Class 7B"]


def test_repeated_headings_in_any_case():
    assert found_by(stacked.repeated_headings, HEAD + ROWS + HEAD.upper() + ROWS) == ["NAME"]
    assert found_by(stacked.repeated_headings, "Pass,Late\nPass,Late\nPass,Early\nFail,Late\nFail,Early") == []


@pytest.mark.parametrize(
    "row", ["Points Possible,,100,(read only)", ",,Manual Posting,", "Due date,,01/02/2024,", ",,(%),", ",,01/02/2024,"]
)
def test_gradebook_rows(row):
    assert len(found_by(odd_rows.gradebook_rows, f"{HEAD}{row}\n{ROWS}")) == 1


@pytest.mark.parametrize("row", ["Mia Roy,,left,", ",,100,", "Mark,7A,abs,Pass", "Mark,,,", ",,abs,"])
def test_a_first_pupil_is_no_gradebook_row(row):
    assert found_by(odd_rows.gradebook_rows, f"{HEAD}{row}\n{ROWS}") == []


def test_ruled_lines():
    assert found_by(odd_rows.rulers, HEAD + "----,---,---,---\n" + ROWS + "-,-,-,-") == ["----"]


def test_side_notes_go_but_a_sparse_column_stays():
    sheet = grid(",Name,Mark,,SEN,,Key:\n,Kai,5,,K,,K is support\n,Isla,6\n,Omar,7\n,Ava,8")
    assert split_columns(sheet, sheet.row(0), 1) == ([1, 2, 4], [6])


def test_a_row_of_dashes_stands_for_units():
    assert found_by(odd_rows.gradebook_rows, f"{HEAD},,-,\n{ROWS}") == ["-"]


@pytest.mark.parametrize(("row", "found"), [(",52,,Average", ["52"]), (",57,,Average", []), (",80,,Max", [])])
def test_a_label_to_the_right_of_the_numbers_needs_them_to_add_up(row, found):
    mirrored = "".join(",".join(line.split(",")[::-1]) + "\n" for line in (HEAD + ROWS).splitlines())
    assert found_by(totals.totals, mirrored + row) == found


def test_headings_repeated_with_a_change():
    assert found_by(stacked.altered_headings, HEAD + ROWS + "7C,Class,Mark,Outcome\n" + ROWS) == ["7C"]
    with pytest.raises(Problem, match="Row 8 repeats the headings in another order"):
        found_by(stacked.altered_headings, HEAD + ROWS + "Name,Mark,Class,Outcome\nMia Roy,55,7C,Pass")


def test_another_table_below():
    assert found_by(stacked.other_table, HEAD + ROWS + "\nSummary\nPass rate,,67") == ["Summary", "Pass rate"]
    assert found_by(stacked.other_table, HEAD + ROWS + "\nSummary\nMia Roy,7A,67,Pass") == []
    doubted = find_layout(grid(HEAD + ROWS + "\nGrade,From,To\nA,80,100"), Reading()).odd_rows
    assert [(row.number, row.left_out) for row in doubted] == [(9, False), (10, False)]


def test_a_key_beside_the_table():
    sheet = grid("Name,Mark,,Grade\na,1,,A\nb,2,,B\nc,3,,C\nd,4\ne,5\nf,6\ng,7")
    assert split_columns(sheet, sheet.row(0), 1) == ([0, 1], [3])

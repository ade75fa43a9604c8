import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Formula, LookUp, Spread, Stack, Summarise, Summary, replay_steps, steps_for
from bayesgui.prepare.steps.suggest import log_shapes
from bayesgui.tables.source import Source
from tests.sheets import reader, run, said, sheet, shown

LOG = sheet(
    "log.csv",
    Pupil="1,1,1,2,2,3",
    Class="x,x,x,y,y,y",
    Subject="Maths,Art,Maths,maths,Maths,Art",
    Term="Autumn,Autumn,Spring,Autumn,Spring,Autumn",
    Mark="50,60,abs,,70,80",
    Effort="1,2,3,4,1,2",
)
SPREAD = Spread(("Pupil",), ("Subject", "Term"), ("Mark",))


def unknown(table, name):
    rows = table[name].unknown_rows
    return [] if rows is None else np.flatnonzero(rows).tolist()


@pytest.mark.parametrize("seed", range(5))
def test_a_spread_has_each_row_of_the_log_in_its_cell(seed):
    random = np.random.default_rng(seed)
    cells = {(random.integers(100, 120), random.choice(list("pqr")), random.choice(list("XY"))) for _ in range(70)}
    log = pd.DataFrame(sorted(cells), columns=["Pupil", "Subject", "Term"]).sample(frac=1, random_state=seed)
    log["Mark"] = random.integers(0, 99, len(log))
    table = run(sheet(**log.to_dict("list")), SPREAD).table
    expected = log.pivot_table(index="Pupil", columns=["Subject", "Term"], values="Mark")
    expected = expected.loc[list(map(int, table["Pupil"].texts))]
    assert len(table.columns) == 1 + len(expected.columns)
    for (subject, term), marks in expected.items():
        np.testing.assert_array_equal(table[f"{subject} {term}"].numbers, marks)


def test_codes_survive_and_a_missing_row_is_unknown_while_an_empty_cell_is_not():
    table = run(LOG, Spread(("Pupil",), ("Subject", "Term"), ("Mark", "Effort"))).table
    assert table.names[:5] == ("Pupil", "Class", "Maths Autumn", "Art Autumn", "Maths Spring")
    assert shown(table, "Maths Spring") == "abs,70,"
    assert shown(table, "Maths Spring Effort") == "3,1,"
    assert unknown(table, "Maths Spring") == unknown(table, "Maths Autumn") == [2]


def test_rows_that_disagree_leave_a_blank_with_a_warning_unless_one_is_chosen():
    by_subject = run(LOG, Spread(("Pupil",), ("Subject",), ("Effort",)))
    assert shown(by_subject.table, "Maths") == ",,"
    assert ["disagree in 2 cases" in notice.text for notice in by_subject.notices if notice.urgent] == [True]
    assert shown(run(LOG, Spread(("Pupil",), ("Subject",), ("Effort",), "last")).table, "Maths") == "3,1,"


def test_a_terms_year_is_left_out_of_the_name_and_rows_without_a_term_are_reported():
    log = sheet(Pupil="1,1,1", Term="Autumn 2024,Spring 2025,", Mark="1,2,3")
    result = run(log, Spread(("Pupil",), ("Term",), ("Mark",)))
    assert result.table.names == ("Pupil", "Autumn", "Spring")
    assert "1 row with no Term went into no column" in said(result)


def test_too_many_columns_and_a_name_in_use_are_refused():
    with pytest.raises(Problem, match="600 columns"):
        run(sheet(Pupil=[1] * 600, Test=np.arange(600) / 7, Mark=[1] * 600), Spread(("Pupil",), ("Test",), ("Mark",)))
    with pytest.raises(Problem, match="already a column called 'Mark'"):
        run(sheet(Pupil="1,1", Test="Mark,Other", Mark="1,2"), Spread(("Pupil",), ("Test",), ("Mark",)))


def test_a_replay_gives_no_column_for_a_term_that_has_not_come():
    names = ["Maths Autumn", "Maths Spring"]
    step = LookUp(Source("log.csv"), (("Pupil", "Pupil"),), tuple(zip(names, names, strict=True)), (SPREAD,))
    learned = steps_for(run(sheet(Pupil="1,2"), step, others=[LOG]).learned, names)
    october = sheet("log.csv", Pupil="8,9", Subject="Maths,Maths", Term="Autumn,Autumn", Mark="abs,5")
    table = replay_steps(sheet(Pupil="9,8,7"), learned, names, reader(october)).table
    assert table.names == ("Pupil", "Maths Autumn")
    assert (shown(table, "Maths Autumn"), unknown(table, "Maths Autumn")) == ("5,abs,", [2])


def test_the_likely_spread_is_by_subject_and_term_and_a_list_is_offered_none():
    assert log_shapes(LOG, ["Pupil"]).likeliest == SPREAD
    assert log_shapes(sheet(Pupil="1,2,3", Mark="4,5,6"), ["Pupil"]) is None


def test_blanks_for_want_of_a_record_stay_unknown_through_later_steps():
    pupils = sheet(Pupil="1,2,3", Set="a,b,c", Test="1,,3")
    marks = sheet("marks.csv", Pupil="1,2,4", Mark="5,abs,7")
    more = sheet("more.csv", Pupil="4", Set="d")
    steps = (
        LookUp(Source("marks.csv"), (("Pupil", "Pupil"),), (("Mark", "Mark"),)),
        Stack((Source("more.csv"),)),
        Formula("Both", "[Mark] + [Test]"),
        Formula("Any", "SUM([Mark], [Test])"),
    )
    table = run(pupils, *steps, others=[marks, more]).table
    assert shown(table, "Mark") == "5,abs,,"
    assert [unknown(table, name) for name in ("Mark", "Test", "Both", "Any")] == [[2, 3], [3], [2, 3], [3]]
    summary = run(table, Summarise(("Set",), (Summary("Mean", "mean", "Mark"),))).table
    assert unknown(summary, "Mean") == [2, 3]

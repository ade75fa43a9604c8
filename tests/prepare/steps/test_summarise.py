import numpy as np
import pandas as pd
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Condition, Filter, Summarise, Summary
from tests.sheets import run, said, sheet, shown


def test_every_figure_agrees_with_pandas():
    random = np.random.default_rng(0)
    log = pd.DataFrame(
        {
            "Pupil": random.integers(100, 140, 400),
            "Term": random.choice(["Autumn", "Spring"], 400),
            "Mark": np.where(random.random(400) < 0.3, np.nan, random.integers(0, 90, 400)),
            "Code": random.choice(["Late", "Present", "Ill"], 400),
            "Day": (np.datetime64("2024-01-01") + random.integers(0, 9, 400).astype("m8[D]")).astype(str),
        }
    )
    late = (Condition("Code", "is", ("Late",)),)
    figures = (
        *(Summary(figure, figure, "Mark") for figure in ("count", "sum", "mean", "min", "max")),
        Summary("distinct", "distinct", "Code"),
        Summary("share", "share", where=late),
        Summary("lates", "count", where=late),
        Summary("latest", "latest", "Mark", order="Day"),
    )
    table = run(sheet(**log.astype(object).fillna("").to_dict("list")), Summarise(("Pupil", "Term"), figures)).table
    groups = log.assign(late=log.Code == "Late").groupby(["Pupil", "Term"], sort=False)
    expected = {
        "count": groups.size(),
        "sum": groups.Mark.sum(min_count=1),
        **{figure: groups.Mark.agg(figure) for figure in ("mean", "min", "max")},
        "distinct": groups.Code.nunique(),
        "share": groups.late.mean() * 100,
        "lates": groups.late.sum(),
        "latest": log.sort_values("Day", kind="stable").groupby(["Pupil", "Term"]).Mark.last()[groups.size().index],
    }
    assert list(table["Term"].texts) == [term for _, term in groups.size().index]
    for name, values in expected.items():
        np.testing.assert_allclose(table[name].numbers, values, err_msg=name)


def test_rows_without_a_key_are_reported():
    result = run(sheet(Pupil="007,7,,8"), Summarise(("Pupil",), (Summary("Rows", "count"),)))
    assert shown(result.table, "Rows") == "2,1"
    assert "3 rows became 2" in said(result) and "1 row with no Pupil" in said(result)


def test_shares_are_of_the_rows_where_it_is_known():
    figures = (
        Summary("Passed", "share", where=(Condition("Mark", ">=", ("40",)),)),
        Summary("Absent", "share", where=(Condition("Mark", "is", ("abs",)),)),
    )
    table = run(sheet(Set="a,a,a,a,a,b", Mark="30,50,abs,,60,"), Summarise(("Set",), figures)).table
    assert (shown(table, "Passed"), shown(table, "Absent")) == ("66.6667%,", "25%,")


def test_the_lowest_grade_follows_the_grades_order():
    table = run(
        sheet(Set="a,a,b,b", Effort="Medium,High,Low,High"), Summarise(("Set",), (Summary("Min", "min", "Effort"),))
    )
    assert shown(table.table, "Min") == "Medium,Low"


def test_a_condition_that_no_row_meets_is_pointed_out():
    figure = Summary("Lates", "count", where=(Condition("Code", "is", ("Late",)),))
    assert "no row where Code is Late" in said(run(sheet(Set="a", Code="L"), Summarise(("Set",), (figure,))))


SCHOOLS = sheet(Row="a,b,c,d", Type="1,2,4,", Rate="91%,SUPP,70%,85%", Town="Leeds,leeds,York,New York")


@pytest.mark.parametrize(
    ("conditions", "match_any", "kept"),
    [
        ([("Type", "is", ("1", "02"))], False, "a,b"),
        ([("Type", "is not", ("1", "2"))], False, "c,d"),
        ([("Rate", ">=", ("85%",))], False, "a,d"),
        ([("Rate", "<", ("85",))], False, "c"),
        ([("Rate", "is", ("supp",))], False, "b"),
        ([("Rate", "blank"), ("Type", "blank")], True, "b,d"),
        ([("Town", "contains", ("YORK",)), ("Type", "not blank")], False, "c"),
    ],
)
def test_a_filter_keeps_the_rows_and_counts_the_rest(conditions, match_any, kept):
    result = run(SCHOOLS, Filter(tuple(Condition(*each) for each in conditions), match_any))
    assert shown(result.table, "Row") == kept
    assert f"left out {4 - len(kept.split(','))}" in said(result)


def test_a_filter_that_keeps_nothing_is_refused():
    with pytest.raises(Problem, match="no row where Town is Hull"):
        run(SCHOOLS, Filter((Condition("Town", "is", ("Hull",)),)))


def test_a_new_column_cannot_take_the_name_of_one_that_was_summarised_away():
    with pytest.raises(Problem, match="already a column called 'rate'"):
        run(SCHOOLS, Summarise(("Town",), (Summary("rate", "mean", "Rate"),)))


def test_the_key_of_a_summary_is_a_label_so_that_no_model_keeps_the_names():
    log = sheet(Child=["Ann", "Bo", "Cy"] * 20, Term=["Autumn", "Spring"] * 30)
    table = run(log, Summarise(("Term", "Child"), (Summary("Rows", "count"),))).table
    assert not log["Child"].identifies
    assert [column.name for column in table.columns if column.identifies and column.is_id] == ["Child"]

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Condition, Filter, LookUp, Stack, Summarise, Summary, sources_of, with_sources
from bayesgui.tables.build import number_column, table_of
from bayesgui.tables.source import Source
from tests.sheets import run, said, sheet, shown


def tutor_by(*keys, **options):
    return LookUp(Source("staff.csv"), tuple((key, key) for key in keys), (("Tutor", "Tutor"),), **options)


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("00101,00102", "101,102"),
        ("101.0,102", "101,x102|"),
        ("ann  LEE,Bo_Ng", "Ann Lee,bo ng"),
        ("１０１,É", "101,é"),
        ("12345678901234567890,12345678901234567891", "12345678901234567890,12345678901234567891"),
    ],
)
def test_keys_match_as_people_mean_them(here, there):
    staff = sheet("staff.csv", Key=there.rstrip("|"), Tutor="A,B")
    assert shown(run(sheet(Key=here), tutor_by("Key"), others=[staff]).table, "Tutor") == (
        "A," if "|" in there else "A,B"
    )


def test_an_odd_id_among_numbers_is_still_a_key():
    keys = [*range(100, 130), "A17"]
    staff = sheet("staff.csv", Key=keys[::-1], Tutor=[f"T{key}" for key in keys[::-1]])
    assert run(sheet(Key=keys), tutor_by("Key"), others=[staff]).table["Tutor"].texts[-1] == "TA17"


def test_unmatched_blank_and_repeated_keys_are_reported_and_no_row_is_added_or_lost():
    pupils, staff = sheet(Form="7A,7B,7C,,7D"), sheet("staff.csv", Form="7A,7A,7B,7B,7D,,9Z", Tutor="P,P,Q,R,S,T,U")
    result = run(pupils, tutor_by("Form"), others=[staff])
    assert shown(result.table, "Tutor") == "P,,,,S"
    for words in ("Matched 3 of 5 rows", "1 more that", "no match for 1 row (Form 7C)", "1 row with no Form"):
        assert words in said(result)
    assert "(Form 7A), and they agree" in said(result)
    assert ["(Form 7B), and they disagree" in notice.text for notice in result.notices if notice.urgent] == [True]
    assert shown(run(pupils, tutor_by("Form", repeated="first"), others=[staff]).table, "Tutor") == "P,Q,,,S"
    assert shown(run(pupils, tutor_by("Form", repeated="last"), others=[staff]).table, "Tutor") == "P,R,,,S"


def test_the_wrong_key_is_refused_with_examples_of_both():
    with pytest.raises(Problem, match=r"Look up in staff.csv.*No Form was found.*7A, 7B, 7C and 2 more.*has X"):
        run(sheet(Form="7A,7B,7C,7D,7E"), tutor_by("Form"), others=[sheet("staff.csv", Form="X", Tutor="P")])


PAIRS = st.tuples(st.integers(0, 3), st.sampled_from("abc"))


@given(st.lists(PAIRS, min_size=1, max_size=4), st.lists(PAIRS, min_size=1, unique=True))
def test_two_keys_match_as_a_left_join(ours, theirs):
    left, right = pd.DataFrame(ours, columns=["Year", "Set"]), pd.DataFrame(theirs, columns=["Year", "Set"])
    right["Tutor"] = [f"T{at}" for at in range(len(right))]
    pupils = sheet(Year=[f"00{year}" for year in left.Year], Set=list(left.Set.str.upper()))
    result = run(pupils, tutor_by("Year", "Set"), others=[sheet("staff.csv", **right.to_dict("list"))])
    assert list(result.table["Tutor"].texts) == list(left.merge(right, how="left").Tutor.fillna(""))


def test_a_pupil_missing_from_a_summarised_log_has_no_absences_but_no_average():
    log = sheet("log.csv", Pupil="1,1,2", Mark="Late,Absent,Late", Minutes="5,,15")
    figures = (
        Summary("Lates", "count", where=(Condition("Mark", "is", ("late",)),)),
        Summary("Mean", "mean", "Minutes"),
    )
    columns = (("Lates", "Lates"), ("Mean", "Mean"))
    step = LookUp(Source("log.csv"), (("Pupil", "Pupil"),), columns, (Summarise(("Pupil",), figures),))
    table = run(sheet(Pupil="3,2,1,"), step, others=[log]).table
    assert (shown(table, "Lates"), shown(table, "Mean")) == ("0,1,1,", ",15,5,")


def test_stacking_matches_headings_and_spellings_and_says_what_is_missing():
    autumn = sheet("autumn.csv", Mark="1,2", Result="Pass,Pass", Set="a,b")
    spring = sheet("spring.csv", RESULT="pass,Fail", mark="abs,4", Extra="x,y")
    result = run(autumn, Stack((Source("spring.csv"),), "Term"), others=[spring])
    assert result.table.names == ("Mark", "Result", "Set", "Extra", "Term")
    assert np.array_equal(result.table["Mark"].numbers, [1, 2, np.nan, 4], equal_nan=True)
    assert set(result.table["Result"].values) == {"Pass", "Fail"}
    assert shown(result.table, "Term") == "autumn.csv,autumn.csv,spring.csv,spring.csv"
    assert "Added 2 rows" in said(result) and "has no Set" in said(result)
    assert result.training_only == {"Term"}


def test_stacking_keeps_digits_that_are_not_shown_and_warns_of_another_scale():
    first = table_of("a", [number_column("Rate", np.array([1 / 3, 0.5, 0.9]))])
    result = run(first, Stack((Source("b"),)), others=[sheet("b", Rate="33,50,90")])
    assert result.table["Rate"].numbers[0] == 1 / 3
    assert "another scale" in said(result)


@pytest.mark.parametrize(("other", "cause"), [({"Else": "1,2"}, "shares no heading"), ({"Mark": "1,2"}, "same rows")])
def test_stacking_the_wrong_table_is_refused(other, cause):
    with pytest.raises(Problem, match=cause):
        run(sheet(Mark="1,2"), Stack((Source("b"),)), others=[sheet("b", **other)])


def test_sources_are_found_and_changed_at_any_depth():
    steps = (Filter(()), tutor_by("Form", steps=(Stack((Source("more.csv"), Source("staff.csv"))),)))
    moved = with_sources(steps, lambda source: Source(f"data/{source.path}"))
    assert sources_of(moved) == (Source("data/staff.csv"), Source("data/more.csv"))


def test_stacking_numbers_under_grades_reads_the_whole_column_afresh():
    result = run(
        sheet(Grade="9,4,", Rank="1,2,3"), Stack((Source("b"),)), others=[sheet("b", Grade="U,4,3", Rank=",,")]
    )
    assert result.table["Grade"].values == ("U", "3", "4", "9")
    assert (result.table["Rank"].kind, shown(result.table, "Rank")) == ("number", "1,2,3,,,")

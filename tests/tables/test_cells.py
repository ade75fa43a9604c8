import math
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.tables.build import chance_column, number_column
from bayesgui.tables.cells.dates import days_of
from bayesgui.tables.cells.numbers import number_of
from bayesgui.tables.kinds import as_kind, typed_column

MARKS = [str(mark) for mark in range(40, 60)]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "91,3": 91.3, "1,234": 1234, "1,234.5": 1234.5, "1.234,5": 1234.5, "1 234,5": 1234.5, "1\u202f234": 1234,
        "1'234.50": 1234.5, "1,23,456": 123456, "£1,200": 1200, "12,50 €": 12.5, "-£5": -5, "£-5": -5, "(5.00)": -5,
        "91.3%": 91.3, "85 %": 85, "−3": -3, "+3": 3, ".5": 0.5, "6.5E+01": 65, "6,5E+01": 65, "６５": 65,
        "0,125": 0.125,
    }.items(),
)  # fmt: skip
def test_numbers_as_people_write_them(text, value):
    assert number_of(text) == value


@pytest.mark.parametrize(
    "text", ["", ".", ",", "-", "%", "nan", "inf", "1_0", "7-9", "1,2,3", "1.2.3", "<10", "3+", "1e999%"]
)
def test_texts_that_are_not_numbers(text):
    assert math.isnan(number_of(text))


def test_the_column_settles_its_decimal_mark():
    assert typed_column("Fee", ["1.234", "2,5"]).numbers.tolist() == [1234, 2.5]
    assert typed_column("Fee", ["1,234", "2.5"]).numbers.tolist() == [1234, 2.5]
    assert typed_column("Fee", ["1,234", "2,5"]).numbers.tolist() == [1.234, 2.5]


@pytest.mark.parametrize(
    "text",
    ["2010-03-14", "14/03/2010", "14.3.10", "14-Mar-10", "14th March 2010", "March 14, 2010", "Sun, 14 Mar 2010",
     "2010/3/14", "14. März 2010", "14MAR2010", "2010-03-14T00:00:00Z", "14/03/2010 12:00 AM"],
)  # fmt: skip
def test_dates_in_their_usual_spellings(text):
    assert days_of(text) == (date(2010, 3, 14) - date(1970, 1, 1)).days


def test_one_date_settles_day_and_month_for_the_column():
    assert typed_column("Born", ["01/02/1970", "01/13/1970"]).numbers.tolist() == [1, 12]
    assert typed_column("Born", ["01/02/1970", "13/01/1970"]).numbers.tolist() == [31, 12]


@pytest.mark.parametrize(
    "values",
    [
        ["Low", "Medium", "High"], ["very_low", "Low", "Middle", "High"], ["Never", "Rarely", "Often", "Always"],
        ["U", "E", "C-", "C", "B+", "A", "A*"], ["U", "1", "2", "9"], ["7-9", "10-11"], ["1", "2", "3", "more"],
        ["<0", "0<=X<200", ">=200"], ["0-35", "35-55", "55<="], ["0-10%", "10-20", "90-100%"], ["0", "1", "2", "3+"],
        ["Under-7", "Above-7"], ["Year 9", "Year 10"], ["Fail", "Pass", "Merit", "Distinction"], ["L", "M", "H"],
    ],
)  # fmt: skip
def test_natural_order(values):
    column = typed_column("x", values[::-1] * 2)
    assert (column.kind, list(column.values), column.ordered) == ("category", values, True)


def test_letters_that_name_groups_have_no_order():
    assert not typed_column("Section", list("ABCABC")).ordered
    assert not typed_column("x", list("MFMF")).ordered


def test_only_true_blanks_are_blank_among_categories():
    column = typed_column("SEN", ["None", "absent", "<10", "-", "", "?", "N/A", "NA", "NULL", "#DIV/0!"])
    assert column.blank.tolist() == [False] * 4 + [True] * 6


def test_codes_count_as_blank_even_when_they_are_most_of_the_column():
    column = typed_column("Score", ["SUPP"] * 20 + ["NE", "<10", "41", "52"])
    assert (column.kind, column.levels.tolist()) == ("number", [41, 52])
    assert column.blank_codes == (("SUPP", 20), ("NE", 1), ("<10", 1))


def test_an_unknown_word_is_a_code_only_among_many_numbers():
    assert typed_column("Mark", [*MARKS, "left"]).kind == "number"
    assert typed_column("Mark", [*MARKS[:12], "left"] * 2).kind == "category"


def test_spellings_are_one_value_in_the_commonest():
    column = typed_column("x", [" PASS ", "pass", "Pass", "Pass", "Ｐａｓｓ", "Pass.", "Zoe\u0308", "Zoë"])
    assert column.values == ("Pass", "Zoë")


@pytest.mark.parametrize(
    ("name", "texts", "identifies", "is_id"),
    [
        ("Pupil ID", MARKS, True, True), ("id_student", MARKS * 5, True, True), ("UPN", ["A1", "B2"], True, True),
        ("StudentID", MARKS[:5] * 9, True, True), ("School ID", MARKS * 30, True, False),
        ("SectionID", list("ABC") * 9, False, False), ("GradeID", list("789") * 9, False, False),
        ("Name", ["Kai", "Kai", "Isla"], True, False), ("Tutor name", ["Reid", "Chen"] * 9, False, False),
        ("Student", ["yes", "no"] * 7, False, False), ("address", ["U", "R"] * 9, False, False),
        ("Mark", MARKS, False, False), ("Note", MARKS, False, False), ("x", [f"00{m}" for m in MARKS], True, False),
        ("x", [f"some words {m}" for m in MARKS], True, False), ("x", ["a@example.org"] * 3, True, False),
    ],
)  # fmt: skip
def test_labels(name, texts, identifies, is_id):
    column = typed_column(name, texts)
    assert (column.identifies, column.is_id) == (identifies, is_id)


def test_a_given_kind_governs():
    assert as_kind(typed_column("Set", ["2.0", "1", "10", "1.0"]), "category").values == ("1", "2", "10")
    assert as_kind(number_column("Set", np.array([2.0, np.nan])), "category").values == ("2",)
    np.testing.assert_equal(as_kind(typed_column("Set", ["1", "X"]), "number").numbers, [1, np.nan])
    assert as_kind(typed_column("Born", ["19700102", "25571"]), "date").numbers.tolist() == [1, 2]
    assert as_kind(typed_column("Pupil ID", ["00101"]), "number").numbers.tolist() == [101]


@pytest.mark.parametrize("kind", ["number", "category", "date", "text"])
@pytest.mark.parametrize("texts", [[], [""], ["", "N/A"]])
def test_a_blank_column_takes_any_kind(kind, texts):
    column = as_kind(typed_column("x", texts), kind)
    assert (column.kind, column.distinct, column.blank.tolist()) == (kind, 0, [True] * len(texts))


@given(
    st.lists(st.text("0123456789.,-/%£e (²٣aZ<:", max_size=10), max_size=8),
    st.sampled_from([None, "number", "date", "category"]),
)
def test_any_texts_make_a_column(texts, kind):
    column = typed_column("x", texts, kind)
    assert len(column) == len(texts)
    assert np.isfinite(column.levels).all()
    assert set(column.codes.tolist()) - {-1} == set(range(column.distinct))


def test_made_columns_spell_their_numbers():
    assert number_column("x", np.array([-1.256, np.nan]), "£", decimals=2).texts.tolist() == ["-£1.26", ""]
    assert chance_column("x", np.array([0.25, 1.0])).take(np.array([1])).texts.tolist() == ["1.000000"]


def test_a_fraction_among_percentages_has_lost_its_format():
    assert typed_column("Here", ["85%", "0.91", "1", "70%"]).numbers.tolist() == [85, 91, 100, 70]
    assert typed_column("Here", ["85%", "1", "70%"]).numbers.tolist() == [85, 100, 70]
    assert typed_column("Absent", ["2%", "0.9", "4%"]).numbers.tolist() == [2, 0.9, 4]
    assert typed_column("Here", ["85%", "0.9", "64"]).numbers.tolist() == [85, 0.9, 64]

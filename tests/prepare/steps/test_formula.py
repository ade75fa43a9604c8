import math
import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.prepare.steps import Formula
from bayesgui.prepare.steps.formula.functions import FUNCTIONS
from bayesgui.prepare.steps.formula.parse import reference
from tests.sheets import run, said, sheet, shown

PUPILS = sheet(
    Mark="30,40,abs,75",
    Tests="2,0,4,3",
    Attendance="80%,85%,90.5%,",
    Form="7A,7b,8A,",
    Born="2010-09-01,2011-02-28,2010-12-31,",
    Grade="U,4,9,3",
    Effort="Low,High,Medium,High",
    Meals="Yes,No,No,Yes",
)


def calculated(text, table=PUPILS):
    return run(table, Formula("New", text)).table["New"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Mark] / [Tests]", "15,,,25"),
        ("= [ mark ] × 2 − 1", "59,79,,149"),
        ("2 + 3 * 4 ^ 2 - 6 / 3 / 2", "49,49,49,49"),
        ("-2^2 + 2^3^2 + 2^-1", "68.5,68.5,68.5,68.5"),
        ("[Mark] ^ 0", "1,1,,1"),
        ("[Mark] * 10%", "3,4,,7.5"),
        ("[Attendance] < 85%", "Yes,No,No,"),
        ("[Attendance] < 85", "Yes,No,No,"),
        ("100% - [Attendance]", "20%,15%,9.5%,"),
        ("0.1 + 0.2 = 0.3", "Yes,Yes,Yes,Yes"),
        ("1.1 - 1 - 0.1", "0,0,0,0"),
        ('IF([Mark] >= 40, "Pass", "Fail")', "Fail,Pass,,Pass"),
        ("if([Mark] >= 40; “Pass”; “Fail”)", "Fail,Pass,,Pass"),
        ('IF([Mark] = "ABS", 0, [Mark])', "30,40,0,75"),
        ('IF([Tests] = 0, "", [Mark] / [Tests])', "15,,,25"),
        ('IFS([Mark] >= 70, "High", [Mark] >= 40, "Middle", TRUE, "Low")', "Low,Middle,,High"),
        ("IFERROR([Mark] / [Tests], -1)", "15,-1,-1,25"),
        ('[Form] = ""', "No,No,No,Yes"),
        ('[Form] <> "7B"', "Yes,No,Yes,Yes"),
        ("[Grade] >= 4", "No,Yes,Yes,No"),
        ("[Grade] = 4", "No,Yes,No,No"),
        ('[Effort] > "low"', "No,Yes,Yes,Yes"),
        ("IF([Meals], 1, 0)", "1,0,0,1"),
        ('([Tests] > 2) = "Yes"', "No,No,Yes,Yes"),
        ("([Tests] > 2) + ([Tests] > 3)", "0,0,2,1"),
        ("AND([Mark] > 35, [Tests] < 4)", "No,Yes,No,Yes"),
        ("OR([Mark] > 35, [Tests] < 1)", "No,Yes,,Yes"),
        ("SUM([Mark], [Tests])", "32,40,4,78"),
        ("AVERAGE([Mark], [Tests])", "16,20,4,39"),
        ("MAX([Mark], 35) - MIN([Tests], 1) + COUNT([Mark], [Tests])", "36,42,35,76"),
        ("ROUND(2.5) + ROUND(-0.5) + ROUND(1.005, 2) + ROUND(149, -2)", "103.01,103.01,103.01,103.01"),
        ("ROUNDUP([Mark] / 7, 1) & ROUNDDOWN(-1.9)", "4.3-1,5.8-1,-1,10.8-1"),
        ("MOD(-3, 7) + INT(-1.5) + ABS(-1) + SQRT(16) + LOG10(100) + LN(EXP(1))", "10,10,10,10"),
        ("MONTH([Born]) + YEAR([Born])", "2019,2013,2022,"),
        ('"2011-03-01" - [Born]', "181,1,60,"),
        ("[Born] + 1", "2010-09-02,2011-03-01,2011-01-01,"),
        ('[Born] < "2011-01-01"', "Yes,No,Yes,"),
        ("LEFT([Form], 1) + 1", "8,8,9,"),
        ('RIGHT([Form]) & MID("x""yz", 2, 2)', 'A"y,b"y,A"y,"y'),
        ('LEN([Form]) + CONTAINS([Form], "a")', "3,2,3,0"),
    ],
)
def test_a_formula_gives(text, expected):
    assert ",".join(calculated(text).texts) == expected


def test_dividing_by_zero_is_counted_unless_the_formula_guards_against_it():
    assert "blank in 1 row: it would divide by zero" in said(run(PUPILS, Formula("New", "[Mark] / [Tests]")))
    assert said(run(PUPILS, Formula("New", "IF([Tests] = 0, 0, 1 / [Tests])"))) == ""


def test_any_heading_can_be_named():
    table = sheet(**{'Mark [%] "raw"': "1,2"})
    assert shown(run(table, Formula("New", reference(table.names[0]) + "*2")).table, "New") == "2,4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[Marks] + 1", "Did you mean 'Mark'"),
        ("Mark + 1", r"square brackets, \[Mark\]"),
        ("[Mark + 1", "never closed"),
        ("([Mark] + 1", "stops too soon"),
        ("[Mark] [Tests]", "wrong place"),
        ("AVERGE([Mark])", "Did you mean AVERAGE"),
        ("IF([Mark])", "cannot work with 1 value"),
        ("[Effort] * 2", "does not hold numbers"),
        ("30 < [Mark] < 50", "three things"),
        ("[Born] > 2010", "date is compared"),
        ('__import__("os")', "no function called"),
        ("(" * 900 + "1" + ")" * 900, "too many brackets"),
        ("-" * 1900 + "1", "too many brackets"),
        ("1+" * 5000 + "1", "longer than"),
        ("&".join(["10^300"] * 9), "text longer than"),
    ],
)
def test_a_bad_formula_names_the_step_and_the_cause(text, cause):
    with pytest.raises(Problem, match=rf"Step 1 \(Calculate New\) cannot run.*{cause}"):
        calculated(text)


def test_huge_powers_and_long_sums_finish():
    assert calculated("9^(9^(9^9)) + 1e999").blank.all()
    assert calculated("+".join(["1"] * 999)).numbers[0] == 999


ATOMS = [*map(reference, PUPILS.names), "0", "1", "2.5", "85%", "1e308", "1e-320", '"x"', '""', '"2011-01-01"', "TRUE"]
SIGNS = ["+", "-", "*", "/", "^", "&", "=", "<>", "<", ">="]


def _grown(parts):
    calls = st.sampled_from(list(FUNCTIONS.items())).flatmap(
        lambda pair: st.lists(parts, min_size=pair[1].fewest, max_size=min(pair[1].most, 4)).map(
            lambda given: f"{pair[0]}({','.join(given)})"
        )
    )
    return calls | st.builds("({}{}{})".format, parts, st.sampled_from(SIGNS), parts) | parts.map("-{}".format)


WELL_FORMED = st.recursive(st.sampled_from(ATOMS), _grown, max_leaves=6)
SCRAMBLED = st.lists(st.sampled_from([*ATOMS, *SIGNS, *FUNCTIONS, *'(),[]"%. ']), max_size=12).map("".join)


@settings(max_examples=400)
@given(WELL_FORMED | SCRAMBLED | st.text(max_size=30))
def test_any_text_gives_a_column_or_a_plain_problem(text):
    try:
        column = calculated(text)
    except Problem as problem:
        assert problem.headline.startswith("Step 1")
    else:
        assert len(column) == len(PUPILS)
        assert np.isfinite(column.levels).all()


def _sums(parts):
    def joined(left, sign, right):
        work = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}[sign]
        return f"({left[0]}{sign}{right[0]})", math.nan if sign == "/" and right[1] == 0 else work(left[1], right[1])

    return st.builds(joined, parts, st.sampled_from("+-*/"), parts)


@given(st.recursive(st.integers(-9, 9).map(lambda whole: (str(whole), whole)), _sums, max_leaves=8))
def test_arithmetic_agrees_with_python(case):
    assert calculated(case[0]).numbers[0] == pytest.approx(case[1], nan_ok=True, abs=1e-9)


def test_text_made_from_names_is_a_label_unless_it_is_a_few_groups():
    table = sheet(Surname=[f"{letter}son" for letter in "ABCDEFGHIJKLMNO"] * 5)
    assert calculated('[Surname] & "!"', table).identifies
    assert not calculated("RIGHT([Surname], 3)", table).identifies

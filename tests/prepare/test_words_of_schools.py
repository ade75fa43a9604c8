"""Roles, results and keys in the words that schools use."""

import numpy as np
import pytest

from bayesgui.basics.problem import Problem
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.coding import coding_for
from bayesgui.prepare.outcomes.building import outcome_for
from bayesgui.prepare.roles import assign_roles
from bayesgui.prepare.steps import Condition, Filter, Formula, LookUp
from bayesgui.prepare.training import training_for
from bayesgui.tables.source import Source
from tests.sheets import run, sheet, shown

NO_CHOICES = ColumnChoices()


def outcome(heading, cells):
    return outcome_for(sheet(**{heading: cells}), (heading,), NO_CHOICES)


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("Adno", range(4000, 4020), "label"),
        ("S/N", range(1, 21), "label"),
        ("Provincial", range(123456789, 123456809), "label"),
        ("Known as", "Jo,Jo,Al,Al", "label"),
        ("Budget", range(12345678, 12345698), "attribute"),
        ("First", range(40, 60), "attribute"),
        ("M/F", "0,1,0,1", "ignored"),
        ("504", "Y,N,N,N", "ignored"),
        ("ENG 504", "51,62,70", "attribute"),
        ("Asn 1", "5,6,9", "attribute"),
        ("Title", "Mr,Miss,Mr,Ms", "ignored"),
        ("Group", "WBRI,AIND,BAFR,WBRI", "ignored"),
        ("Need", "ASD,ADHD,Dyslexia,None", "ignored"),
        ("House", "White,Red,Blue,Red", "attribute"),
    ],
)
def test_roles(heading, cells, role):
    assert assign_roles(sheet(**{heading: cells}), NO_CHOICES, (), {}).role_of[heading] == role


@pytest.mark.parametrize(
    ("heading", "cells", "catch"),
    [
        ("Risk", "Red,Red,Amber,Green,Green", "Red"),
        ("BTEC", "U,U,P,P,M,M,D,D*", "U"),
        ("Module", "F,F,P,P,M,D", "F"),
        ("Degree", "First,2:1,2:2,Third,Third", "Third"),
        ("Writing", "Working towards,Working towards,Working at,Greater depth", "Working towards"),
        ("Not at risk", "Yes,No,No", "No"),
        ("Passed", "✓,✗,✗", "✗"),
    ],
)
def test_the_result_to_catch(heading, cells, catch):
    assert outcome(heading, cells).catch_name == catch


def test_a_result_not_yet_known_is_no_class():
    assert outcome("Result", "Pass,Fail,-,TBC,Pass").classes == ("Fail", "Pass")
    assert outcome("Referred", "Y,-,-").classes == ("-", "Y")


def test_next_terms_short_words_are_understood_but_not_other_codes():
    assert outcome("Passed", "No,Yes").codes(sheet(Passed="Y,N,TRUE")).tolist() == [1, 0, 1]
    assert outcome("Passed", "No,Yes").codes(sheet(Passed="N,K,E")).tolist() == [-1, -1, -1]


@pytest.mark.parametrize("is_id", [True, False])
def test_repeated_numbers_keep_rows_together_if_they_are_ids_and_not_marks(is_id):
    passed = np.random.default_rng(1).random(80) < 0.5 if is_id else np.arange(80) > 30
    table = sheet(Tunnus=[*range(80)] * 2, Term=[1] * 80 + [2] * 80, Result=[*np.where(passed, "Pass", "Fail")] * 2)
    roles = assign_roles(table, NO_CHOICES, ("Result",), {})
    training = training_for(table, roles, outcome_for(table, ("Result",), NO_CHOICES), NO_CHOICES)
    assert training.id_name == ("Tunnus" if is_id else "")


def test_dressed_ids_match_and_placeholders_do_not():
    staff = sheet("staff.csv", UPN=["101", "1002", "TBC", "-"], Tutor="A,B,C,D")
    step = LookUp(Source("staff.csv"), (("UPN", "UPN"),), (("Tutor", "Tutor"),))
    assert shown(run(sheet(UPN=["'00101", "1,002", "TBC", "-"]), step, others=[staff]).table, "Tutor") == "A,B,,"


@pytest.mark.parametrize(
    "step",
    [
        Formula("New", "[Here] < 0.85"),
        Formula("New", "1 - [Here]"),
        Formula("New", "[Here] * 100"),
        Filter((Condition("Here", ">", ("0.85",)),)),
    ],
)
def test_excels_fractions_beside_percentages_are_refused(step):
    with pytest.raises(Problem, match="ercentages"):
        run(sheet(Here="80%,90%"), step)


def test_percentages_can_still_be_weighted_and_compared_with_small_ones():
    table = run(sheet(Here="80%,0.2%"), Formula("A", "[Here] * 0.5"), Formula("B", "[Here] > 0.5%")).table
    assert (shown(table, "A"), shown(table, "B")) == ("40%,0.1%", "Yes,No")


def test_a_model_of_percentages_reads_marks_out_of_one_total_as_percentages():
    coded = coding_for(sheet(Test="14/20,57/100")["Test"], NO_CHOICES.of("Test")).code(
        sheet(Test="10/50,45/50")["Test"]
    )
    assert coded.levels[coded.ranks].tolist() == [20, 90]

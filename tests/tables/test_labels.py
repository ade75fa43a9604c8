"""A column's shape says what it is, in any language."""

import numpy as np
import pytest

from bayesgui.prepare.outcomes.pass_marks import pass_marks
from bayesgui.tables.decisions.numbered_codes import may_be_numbered_codes
from bayesgui.tables.kinds import typed_column

RNG = np.random.default_rng(0)
STOCK_PHRASES = ["No concerns", "Works well"] * 10


def typed(heading, cells):
    return typed_column(heading, [str(cell) for cell in cells])


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("Qwe", range(1, 31), "text"),
        ("Qwe", [number for number in range(1, 41) if number not in (7, 20)], "text"),
        ("Qwe", [*range(1, 29), *range(1, 31)], "text"),
        ("Qwe", [1, 2, 3, 4, 5, 6] * 10, "number"),
        ("Qwe", RNG.permutation(30) + 1, "number"),
        ("Qwe", range(40, 70), "number"),
        ("Qwe", range(2000, 2020), "number"),
        ("Qwe", RNG.integers(210_000, 220_000, 30), "text"),
        ("Qwe", np.tile(RNG.integers(210_000, 220_000, 30), 6), "text"),
        ("Qwe", RNG.integers(10_000, 100_000, 60), "text"),
        ("Qwe", RNG.normal(40_000, 8000, 60).astype(int), "number"),
        ("Qwe", RNG.integers(300, 350, 30) * 100, "number"),
        ("Students", RNG.integers(300, 1700, 30), "number"),
        ("Student", RNG.integers(300, 1700, 30), "number"),
        ("Student", RNG.permutation(30) + 1, "text"),
        ("Hours on phone", RNG.uniform(0, 8, 30).round(1), "number"),
        ("Minutes on phone", RNG.integers(0, 300, 30), "number"),
        ("Home phone", RNG.integers(100_000, 99_000_000, 30), "text"),
        ("Qwe", [*STOCK_PHRASES, *(f"was away for {days} days in May" for days in range(6))], "text"),
        ("Qwe", [38, 49, 55, 56, 59, 79, *["zzz zz"] * 24], "number"),
        ("Qwe", [*range(1, 10), "U"] * 3, "category"),
    ],
)
def test_kinds(heading, cells, kind):
    assert typed(heading, cells).kind == kind


@pytest.mark.parametrize(
    ("others", "blanks"), [(["JB", "KL"], 0), (["Red", "Blue"], 4), (["YES", "NO"], 4), ([4, 7], 4)]
)
def test_na_is_a_tutor_only_among_initials(others, blanks):
    assert typed("Qwe", [*others, "NA"] * 4).blank.sum() == blanks


@pytest.mark.parametrize(
    ("numbers", "offered"),
    [
        ([33, 171, 9003, 9070, 9119, 9254], True),
        (range(12), False),
        ([0, 13, 25, 38, 50], False),
        ([30, 60, 75, 240], False),
    ],
)
def test_numbered_codes_are_told_from_amounts(numbers, offered):
    assert may_be_numbered_codes(typed("Qwe", RNG.choice(numbers, 300))) == offered


@pytest.mark.parametrize(("highest", "marks"), [(10.04, [5, 6]), (9.5, [5, 6]), (17, [10])])
def test_a_bonus_mark_does_not_change_the_scale(highest, marks):
    assert pass_marks(typed("Final", [*np.linspace(2, 8.8, 20).round(1), highest])) == marks


@pytest.mark.parametrize(
    ("heading", "cells", "minutes"),
    [
        ("Time taken", ["1:07:44", "55:44", "9:30"], [67.73, 55.73, 9.5]),
        ("Qwe", ["1:07:44", "55:44", "9:30"], [67.73, 55.73, 9.5]),
        ("Time taken", ["1:07", "0:55"], [67, 55]),
    ],
)
def test_minutes_and_seconds_beside_hours(heading, cells, minutes):
    assert typed(heading, cells).numbers.tolist() == minutes

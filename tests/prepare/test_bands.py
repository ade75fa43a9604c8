import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.prepare.bands import BandRule, Bands, parse_band_rule


def learn(rule, numbers, unit=""):
    levels, counts = np.unique(numbers, return_counts=True)
    return rule.learn(levels.astype(float), counts[:, None].astype(float), unit)


def test_a_value_on_a_cut_goes_up_unless_switched():
    marks = np.array([79.0, 80, 81, np.nan])
    assert learn(BandRule("cuts", cuts=(80,)), [0]).codes(marks).tolist() == [0, 1, 1, -1]
    lower = learn(BandRule("cuts", cuts=(80,), equal_goes_up=False), [0])
    assert (lower.codes(marks).tolist(), lower.names) == ([0, 0, 1, -1], ("up to 80", "over 80"))


def test_bands_are_called_by_their_ranges():
    assert learn(parse_band_rule("85,90"), [0], "%").names == ("under 85%", "85% to under 90%", "90% and over")
    assert learn(parse_band_rule("fail,10,pass"), [0]).names == ("fail", "pass")


@pytest.mark.parametrize("up", [True, False])
def test_learned_bands_of_whole_numbers_are_called_by_those_numbers(up):
    rule = BandRule("count", equal_goes_up=up)
    assert learn(rule, [0, 1] * 5).names == ("0", "1")
    assert learn(rule, [0, 0, 1, 2, 3, 3, 4, 9]).names == ("0", "1 to 2", "3", "4 and over")
    assert learn(rule, [0, 1, 2, 3, 4, 5, 6, 7]).names == ("under 2", "2 to 3", "4 to 5", "6 and over")


def test_equal_width():
    assert learn(parse_band_rule("width:4"), [0, 3, 20]).cuts == (5, 10, 15)


@given(st.sets(st.integers(-10_000, 10_000), min_size=8, max_size=120), st.integers(2, 8), st.booleans())
def test_equal_count_bands_differ_by_a_row_at_most(distinct, count, up):
    numbers = np.array(sorted(distinct)) / 7
    sizes = np.bincount(learn(BandRule("count", count, equal_goes_up=up), numbers).codes(numbers))
    assert len(sizes) == count
    assert np.ptp(sizes) <= 1


@pytest.mark.parametrize("text", ["", "width:1", "count:x", "40,20", "fail,10", "a,b,c", "10,nan"])
def test_a_bad_rule_is_refused(text):
    with pytest.raises(Problem):
        parse_band_rule(text)


@pytest.mark.parametrize("cuts", [[1], [2, 1]])
def test_saved_bands_must_fit_their_cuts(cuts):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"cuts": cuts, "names": ["a", "b", "c"]}, Bands)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.metrics import mutual_info_score

from bayesgui.stats.cuts import mdl_boundaries, roundest_between, share_boundaries
from bayesgui.stats.entropy import crosstab, mutual_information
from bayesgui.stats.folds import stratified_folds, stratified_split


@pytest.mark.parametrize(
    ("column", "cuts"), [(0, [5.55, 6.15]), (1, [2.95, 3.35]), (2, [2.45, 4.75]), (3, [0.8, 1.75])]
)
def test_mdl_gives_the_well_known_cuts_of_iris(column, cuts):
    iris = load_iris()
    levels, ranks = np.unique(iris.data[:, column], return_inverse=True)
    found = mdl_boundaries(crosstab(ranks, len(levels), iris.target, 3))
    assert (levels[found - 1] + levels[found]) / 2 == pytest.approx(cuts)


def test_mdl_does_not_cut_noise():
    rng = np.random.default_rng(0)
    assert not len(mdl_boundaries(crosstab(rng.integers(0, 100, 500), 100, rng.integers(0, 2, 500), 2)))


def test_quarters_of_104_are_26_52_26():
    assert share_boundaries(np.ones(104), [0.25, 0.75]).tolist() == [26, 78]


def test_tied_boundaries_merge():
    assert share_boundaries(np.array([97.0, 1, 1, 1]), [0.25, 0.5, 0.75]).tolist() == [1]


@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e4), st.booleans())
def test_a_round_cut_parts_its_neighbours(low, gap, up):
    cut = roundest_between(low, low + gap, equal_goes_up=up)
    assert low < cut <= low + gap if up else low <= cut < low + gap


def test_mutual_information_agrees_with_scikit_learn():
    rng = np.random.default_rng(1)
    first = rng.integers(0, 4, 300)
    second = (first + rng.integers(0, 2, 300)) % 3
    assert mutual_information(crosstab(first, 4, second, 3)) == pytest.approx(
        mutual_info_score(first, second) / np.log(2)
    )


@given(st.lists(st.integers(0, 3), min_size=2, max_size=200), st.integers(2, 10), st.integers(0, 9))
def test_folds_spread_every_class_evenly(classes, count, seed):
    outcome = np.array(classes)
    table = crosstab(outcome, 4, stratified_folds(outcome, count, seed), count)
    assert np.ptp(table, axis=1).max() <= 1
    assert np.ptp(table.sum(axis=0)) <= 1


def test_a_group_is_never_parted():
    rng = np.random.default_rng(2)
    outcome, groups = rng.integers(0, 2, 300), rng.integers(0, 80, 300)
    for sides in (stratified_folds(outcome, 10, 1, groups), stratified_split(outcome, 0.8, 1, groups)):
        assert len(set(zip(groups, sides, strict=True))) == len(set(groups))


def test_a_split_takes_its_share_of_each_class():
    outcome = np.repeat([0, 1], [70, 30])
    assert np.bincount(outcome[stratified_split(outcome, 0.8, 1)]).tolist() == [56, 24]

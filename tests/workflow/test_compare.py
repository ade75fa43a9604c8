import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from bayesgui.basics.problem import Problem
from bayesgui.learners.c45 import C45
from bayesgui.learners.knn import Knn
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.tables.source import Source
from bayesgui.workflow.comparing.compare import comparing
from bayesgui.workflow.comparing.leaks import too_good_to_be_true
from bayesgui.workflow.studying.study import study_of
from tests.comparisons import compared, pupils, recipe_of, saved


def said(comparison):
    return " ".join(notice.text for notice in comparison.notices)


@pytest.fixture
def fits(monkeypatch):
    """What each kind of learner was given, in turn."""
    given = {NaiveBayes: [], Knn: []}
    for kind, seen in given.items():
        monkeypatch.setattr(
            kind, "fit", lambda self, rows, fit=kind.fit, seen=seen: seen.append(rows) or fit(self, rows)
        )
    return given


@pytest.mark.parametrize(
    ("test", "rounds", "tested", "learned"),
    [
        ({"method": "cv", "folds": 5}, 5, 60, 48),
        ({"method": "split", "percent": 75}, 1, 15, 45),
        ({"method": "first", "first_rows": 40}, 1, 20, 40),
        ({"method": "folds", "column": "Year"}, 3, 60, 40),
        ({"method": "loo"}, 60, 60, 59),
    ],
)
def test_each_method_matches_scikit_learn_on_the_same_rounds(tmp_path, fits, test, rounds, tested, learned):
    frame = pupils(60).assign(Mark=np.random.default_rng(5).random(60))
    frame.insert(0, "Year", ["a", "b", "c"] * 20)
    columns = ColumnChoices().changed(["Year"], role="ignored")
    comparison = compared(saved(frame, tmp_path / "t.csv"), ["nb:textbook", "knn:textbook"], test, columns=columns)
    validation = comparison.validation
    assert (len(validation.rounds), len(set(validation.rows)), len(fits[Knn])) == (rounds, tested, rounds)
    assert all(np.array_equal(one.ranks, other.ranks) for one, other in zip(*fits.values(), strict=True))
    numbers = frame[["Attendance", "Mark"]].to_numpy()
    for round_ in validation.rounds:
        seen, held = validation.learns_from(round_), validation.round_of == round_
        assert seen.sum() == learned
        assert not seen[validation.rows[held]].any()
        theirs = make_pipeline(MinMaxScaler(), KNeighborsClassifier()).fit(numbers[seen], frame.Outcome[seen])
        ours = comparison.results[1].scored.chances[held]
        np.testing.assert_allclose(ours, theirs.predict_proba(numbers[validation.rows[held]]))


def test_folds_are_stratified_and_follow_the_seed(tmp_path):
    path = saved(pupils(), tmp_path / "t.csv")
    one, again, other = (compared(path, test={"seed": seed}).validation for seed in (1, 1, 2))
    assert np.ptp(np.bincount(one.round_of[one.examples.outcome == 0])) <= 1
    assert np.array_equal(one.round_of, again.round_of)
    assert not np.array_equal(one.round_of, other.round_of)


def test_bands_are_learned_inside_each_fold(tmp_path, fits):
    frame = pupils(40).assign(Mark=[*range(39), 1000])
    columns = ColumnChoices().changed(["Mark"], bands=BandRule("width", 2))
    compared(saved(frame, tmp_path / "t.csv"), test={"folds": 4}, columns=columns)
    cuts = sorted(rows.attributes[1].bands.cuts[0] for rows in fits[NaiveBayes])
    assert cuts[0] < 20 < 499 < cuts[1]


@pytest.mark.parametrize("test", [{"method": "cv"}, {"method": "split"}, {"method": "loo"}])
def test_a_pupil_is_never_on_both_sides(tmp_path, test):
    comparison = compared(saved(pd.concat([pupils(40, noise=99)] * 3), tmp_path / "t.csv"), ["knn:textbook,k=1"], test)
    validation, ids = comparison.validation, comparison.study.table["Pupil ID"].texts
    for round_ in validation.rounds:
        assert not set(ids[validation.learns_from(round_)]) & set(ids[validation.rows[validation.round_of == round_]])
    assert comparison.recommended is None
    assert "same Pupil ID" in said(comparison)


def test_the_users_own_split_drops_pupils_that_it_repeats_or_warns(tmp_path):
    frame, test = pupils(100), {"method": "first", "first_rows": 80}
    few = compared(saved(pd.concat([frame, frame[:10]]), tmp_path / "few.csv"), test=test)
    assert few.validation.learns_from(0).sum() == 70
    assert "were not learned from" in said(few)
    most = compared(saved(pd.concat([frame, frame]), tmp_path / "most.csv"), test=test)
    assert [notice.urgent for notice in most.notices] == [True]


def test_another_file_is_tested_without_the_pupils_it_shares(tmp_path):
    frame = pupils(100)
    later = pd.concat([pupils(30, seed=1), frame[:10]]).reset_index(drop=True)
    later.loc[0, "Outcome"] = ""
    test = {"method": "file", "file": Source(str(saved(later, tmp_path / "later.csv")))}
    comparison = compared(saved(frame, tmp_path / "t.csv"), test=test)
    assert comparison.results[0].scored.confusion.sum() == 39
    assert comparison.validation.learns_from(0).sum() == 90
    assert "leaves out 1 row" in said(comparison)
    assert not comparison.validation.flattering


@pytest.mark.parametrize("method", ["training", "file"])
def test_training_rows_or_a_shuffled_copy_flatter_and_choose_nothing(tmp_path, method):
    frame = pupils().drop(columns="Pupil ID")
    test = {"method": method, "file": Source(str(saved(frame[::-1], tmp_path / "copy.csv")))}
    comparison = compared(saved(frame, tmp_path / "t.csv"), ["knn:textbook,k=1", "nb:textbook", "c45:textbook"], test)
    assert comparison.results[0].scored.accuracy > 0.98
    assert (comparison.recommended, too_good_to_be_true(comparison), comparison.best) == (
        None,
        None,
        comparison.results[1],
    )


def test_a_sheet_sorted_by_its_outcome_is_pointed_out(tmp_path):
    path = saved(pupils().sort_values("Outcome"), tmp_path / "t.csv")
    assert "no rows with Fail to test on" in said(compared(path, test={"method": "first", "first_rows": 200}))
    assert "no rows with Pass to learn from" in said(compared(path, test={"method": "first", "first_rows": 20}))


@pytest.mark.parametrize(
    ("test", "words"),
    [
        ({"method": "first", "first_rows": 300}, "no rows to test on"),
        ({"method": "folds"}, "No column has been chosen"),
        ({"method": "file"}, "No file has been chosen"),
    ],
)
def test_an_impossible_test_is_refused(tmp_path, test, words):
    with pytest.raises(Problem, match=words):
        compared(saved(pupils(), tmp_path / "t.csv"), test=test)


def test_one_failure_leaves_the_others_and_slow_models_come_last(tmp_path, monkeypatch):
    def refuse(*_):
        raise Problem("It is too tangled.")

    monkeypatch.setattr(C45, "fit", refuse)
    recipe = recipe_of(saved(pupils(), tmp_path / "t.csv"), ["knn:textbook", "nb:textbook", "c45:textbook"])
    first, _, last = comparing(study_of(recipe), recipe.learners, recipe.testing)
    assert [result.learner.title for result in first.results] == ["Naive Bayes"]
    assert (len(first.pending), len(last.pending), len(last.results)) == (2, 0, 2)
    assert "Decision tree failed. It is too tangled." in said(last)


def test_among_close_models_one_that_stores_no_rows_is_recommended(tmp_path):
    path = saved(pupils(seed=1), tmp_path / "t.csv")
    for tree_spec, is_close in (("c45:textbook,min-rows=5", True), ("c45:textbook,max-depth=1", False)):
        comparison = compared(path, ["knn:textbook,k=7", tree_spec])
        neighbours, tree = (result.scored for result in comparison.results)
        assert neighbours.brier < tree.brier
        assert tree.too_close_to(neighbours) == is_close
        assert comparison.recommended is comparison.results[is_close]

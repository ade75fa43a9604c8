"""The points model's regressions against independent solvers, and what it learns from made-up pupils."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import BayesianRidge, LogisticRegression

from bayesgui.learners.points import PointsLearner, budget
from bayesgui.learners.points.likelihoods import MultinomialRegression, OrdinalRegression
from bayesgui.stats.links import between_cuts, softmax
from tests.comparisons import compared, saved
from tests.support import examples_of
from tests.trees import changed

PENALTY = 2.0


def rows_with_classes(classes, seed=0):
    random = np.random.default_rng(seed)
    design = random.normal(size=(4, 500))
    design -= design.mean(axis=1, keepdims=True)
    merit = [1.0, -0.7, 0.3, 0] @ design + random.logistic(size=500)
    return design, pd.qcut(merit, classes, labels=False)


def converged(regression):
    for _ in range(25):
        regression.improve(np.full(4, PENALTY))
    return regression


def test_two_classes_are_logistic_regression():
    design, classes = rows_with_classes(2)
    ours = converged(OrdinalRegression(design, classes, 1.0))
    theirs = LogisticRegression(C=1 / PENALTY, tol=1e-10).fit(design.T, classes)
    chances = between_cuts(ours.weights[0] @ design, ours.cuts).T
    np.testing.assert_allclose(chances, theirs.predict_proba(design.T), atol=1e-4)


def test_unordered_classes_are_multinomial_regression():
    design, classes = rows_with_classes(4)
    ours = converged(MultinomialRegression(design, classes, 1.0))
    theirs = LogisticRegression(C=1 / PENALTY, tol=1e-10).fit(design.T, classes)
    chances = softmax(ours.weights @ design + ours.intercepts[:, None]).T
    np.testing.assert_allclose(chances, theirs.predict_proba(design.T), atol=1e-3)


def test_ordered_classes_reach_the_lowest_loss_of_a_cumulative_logit():
    design, classes = rows_with_classes(5)

    def loss(point):
        edges = np.r_[-np.inf, np.sort(point[4:]), np.inf]
        scores = point[:4] @ design
        chances = expit(edges[classes + 1] - scores) - expit(edges[classes] - scores)
        return -np.log(chances + 1e-300).sum() + PENALTY * point[:4] @ point[:4] / 2

    ours = converged(OrdinalRegression(design, classes, 1.0))
    theirs = minimize(loss, np.r_[np.zeros(4), -2, -1, 1, 2], method="SLSQP", tol=1e-10)
    np.testing.assert_allclose(np.r_[ours.weights[0], ours.cuts], theirs.x, atol=2e-3)


def marks_of(frame, marks):
    bands = pd.qcut(marks, 6, labels=False)
    examples = examples_of(frame.assign(Band=bands), "Band")
    usual = np.bincount(bands, marks) / np.bincount(bands)
    return replace(examples, marks=np.asarray(marks), class_values=usual, predicts_mark=True)


@pytest.mark.parametrize("seed", range(3))
def test_straight_lines_give_about_what_bayesian_ridge_gives(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(50, 10, (400, 3)).round(), columns=["Mock", "Essay", "Quiz"])
    marks = frame @ [0.5, 0.3, 0.2] + random.normal(0, 4, 400)
    examples = marks_of(frame, marks)
    expected = PointsLearner(textbook=True).fit(examples).expected(examples)
    np.testing.assert_allclose(expected, BayesianRidge().fit(frame, marks).predict(frame), atol=0.35)


def test_points_add_up_to_the_mark_and_bend_where_the_rows_do():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"Hours": random.integers(0, 21, 800), "Shoe": random.normal(38, 2, 800).round(1)})
    truth = 40 + 3 * np.minimum(frame.Hours, 10)
    examples = marks_of(frame, truth + random.normal(0, 3, 800))
    fit = PointsLearner().fit(examples)
    assert np.abs(fit.expected(examples) - truth).mean() < 0.6
    np.testing.assert_allclose(fit.start[0] + fit.effects(examples).sum(axis=1), fit.expected(examples))
    assert fit.importance()[1] < 0.05 * fit.importance()[0]


def test_one_strong_column_is_found_among_many_idle_ones_in_thirty_rows():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(530, 25)).round(2)).add_prefix("Test ")
    frame["Result"] = np.where(frame["Test 7"] + random.normal(0, 0.3, 530) > 0, "Pass", "Fail")
    examples = examples_of(frame, "Result")
    fit = PointsLearner().fit(examples.take(np.arange(30)))
    new = examples.take(np.arange(30, 530))
    assert (fit.chances(new).argmax(axis=1) == new.outcome).mean() > 0.85


def test_a_table_past_the_budget_keeps_its_telling_columns(monkeypatch):
    monkeypatch.setattr(budget, "MOST_TERMS", 21)
    monkeypatch.setattr(budget, "MOST_CELLS", 1)
    monkeypatch.setattr(budget, "FEWEST_ROWS", 300)
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(900, 12)).round(1)).add_prefix("Test ")
    frame["Result"] = np.where(frame["Test 3"] + frame["Test 9"] > 0, "Pass", "Fail")
    examples = examples_of(frame, "Result")
    sample, kept = budget.within_budget(examples, totals=1, bends=True)
    assert (len(sample), len(kept)) == (300, 3)
    assert {3, 9} <= set(np.flatnonzero(PointsLearner().fit(examples).importance()))


def test_a_piece_that_few_missed_borrows_from_the_other_missed_pieces(tmp_path):
    """Each piece has its own few absentees, who all fail."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.integers(40, 90, (90, 5)), columns=[f"Essay {name}" for name in "ABCDE"]).astype(str)
    for piece in range(5):
        frame.iloc[4 * piece : 4 * piece + 4, piece] = "abs"
    frame["Result"] = ["Fail"] * 26 + ["Pass"] * 64
    trained = compared(saved(frame, tmp_path / "t.csv"), ["points"]).best.trained
    chances_of_failing = trained.model.fitted.chances(trained.examples)[:, 0]
    assert chances_of_failing[:20].min() > 0.75 and chances_of_failing[20:].max() < 0.25


def test_a_long_scale_of_grades_earns_rising_points_that_level_off_where_the_rows_do():
    random = np.random.default_rng(0)
    grade = random.integers(0, 10, 1500)
    frame = pd.DataFrame({"Mock": np.array(list("abcdefghij"))[grade]})
    truth = 30 + 6 * np.minimum(grade, 6)
    examples = changed(marks_of(frame, truth + random.normal(0, 3, 1500)), 0, ordered=True)
    assert np.abs(PointsLearner().fit(examples).expected(examples) - truth).mean() < 0.7


def test_a_wide_table_gives_up_bends_before_columns(monkeypatch):
    monkeypatch.setattr(budget, "MOST_TERMS", 21)
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(900, 12)).round(1)).add_prefix("Test ")
    frame["Result"] = np.where(frame.sum(axis=1) > 0, "Pass", "Fail")
    assert [len(table.knots) for table in PointsLearner().fit(examples_of(frame, "Result")).tables] == [2] * 12

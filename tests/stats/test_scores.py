import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve

from bayesgui.stats import intervals, scores
from bayesgui.stats.intervals import Share
from bayesgui.workflow.comparing.scoring import Scored


def made_up(seed, classes, rows=120):
    """Chances with many ties."""
    rng = np.random.default_rng(seed)
    actual = np.r_[np.arange(classes), rng.integers(classes, size=rows - classes)]
    votes = rng.integers(1, 5, (rows, classes)) + 2 * np.eye(classes)[actual]
    return Scored(votes / votes.sum(axis=1, keepdims=True), actual, np.arange(classes) == 0)


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(2, 6))
def test_scores_agree_with_scikit_learn(seed, classes):
    scored = made_up(seed, classes)
    is_caught = scored.chances[:, 0] > 0.5
    actual, predicted = scored.actual, np.where(is_caught, 0, 1 + scored.chances[:, 1:].argmax(axis=1))
    predicted[np.isclose(scored.chances[:, 0], 0.5)] = 0
    assert (scored.confusion == metrics.confusion_matrix(actual, predicted)).all()
    assert scored.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert scores.kappa(scored.confusion) == pytest.approx(metrics.cohen_kappa_score(actual, predicted))
    assert scored.brier == pytest.approx(metrics.brier_score_loss(actual, scored.chances, scale_by_half=False))
    assert scored.ranking.auc == pytest.approx(metrics.roc_auc_score(actual == 0, scored.chances[:, 0]))
    theirs = metrics.precision_recall_fscore_support(actual, predicted, average=None, zero_division=np.nan)[:3]
    np.testing.assert_allclose(scores.precision_recall_f1(scored.confusion), theirs)
    curve = metrics.roc_curve(actual == 0, scored.chances[:, 0], drop_intermediate=False)[:2]
    np.testing.assert_allclose(scored.ranking.roc, curve)


def test_calibration_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    chance = rng.random(2000)
    scored = Scored(np.c_[chance, 1 - chance], (rng.random(2000) > chance**2).astype(int), np.array([True, False]))
    ours = [(share.value, given) for given, share in scored.calibration()]
    np.testing.assert_allclose(
        np.transpose(ours), calibration_curve(scored.wanted, chance, n_bins=10, strategy="uniform")
    )


@pytest.mark.parametrize(("hits", "rows"), [(347, 400), (0, 12), (12, 12), (1, 3)])
def test_interval_is_wilsons(hits, rows):
    theirs = stats.binomtest(hits, rows).proportion_ci(method="wilson")
    assert Share.of(np.arange(rows) < hits).interval == pytest.approx(tuple(theirs), abs=1e-12)


@pytest.mark.parametrize("hits", [70, 100])
def test_repeating_each_pupil_does_not_narrow_the_interval(hits):
    once = np.arange(100) < hits
    assert Share.of(np.tile(once, 3), np.tile(np.arange(100), 3)).interval == pytest.approx(Share.of(once).interval)


def test_accuracy_is_compared_by_mcnemars_test():
    one, other = made_up(1, 2), made_up(1, 2)
    other = Scored(
        np.where(np.arange(120)[:, None] < 30, other.chances[:, ::-1], other.chances), one.actual, one.is_caught
    )
    won, lost = np.sum(one.hits & ~other.hits), np.sum(~one.hits & other.hits)
    assert one.accuracy_p(other) == pytest.approx(stats.chi2.sf((abs(won - lost) - 1) ** 2 / (won + lost), 1))
    assert one.accuracy_p(one) == one.loss_p(one) == 1


def test_paired_test_is_near_the_t_test_and_ignores_repeats():
    differences = np.random.default_rng(3).normal(0.05, 1, 1000)
    assert intervals.paired_p(differences) == pytest.approx(stats.ttest_1samp(differences, 0).pvalue, rel=0.03)
    repeated = intervals.paired_p(np.tile(differences, 3), np.tile(np.arange(1000), 3))
    assert repeated == pytest.approx(intervals.paired_p(differences))


def test_ranking_test_is_mann_and_whitneys():
    rng = np.random.default_rng(0)
    wanted = np.arange(200) < 40
    score = rng.normal(0.3 * wanted).round()
    theirs = stats.mannwhitneyu(score[wanted], score[~wanted], use_continuity=False, alternative="greater")
    assert intervals.ranking_p(score, wanted.astype(float), np.zeros(200, int)) == pytest.approx(theirs.pvalue)


def test_two_shares_are_compared_by_chi_squared():
    theirs = stats.chi2_contingency([[30, 20], [60, 15]]).pvalue
    assert intervals.two_shares_p(Share(30, 50, 50), Share(60, 75, 75)) == pytest.approx(theirs)


def test_tied_rows_are_taken_at_random_and_tied_classes_in_order():
    assert scores.ranking(np.array([0.9, 0.5, 0.5, 0.5, 0.5]), np.array([1, 1, 0, 0, 0], bool)).caught_among(3) == 1.5
    assert scores.likeliest(np.array([[0.2, 0.4, 0.4 + 1e-13]])).tolist() == [1]


def test_caught_or_not_is_decided_before_the_class():
    chances = np.array([[0.3, 0.4, 0.3], [0.4, 0.35, 0.25], [0.2, 0.6, 0.2]])
    assert scores.predicted_classes(chances, np.array([True, False, True])).tolist() == [0, 0, 1]
    assert scores.predicted_classes(chances, np.array([True, False, False])).tolist() == [1, 1, 1]
    assert scores.predicted_classes(chances, np.zeros(3, bool)).tolist() == [1, 0, 1]

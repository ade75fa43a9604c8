from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import multivariate_normal

from bayesgui.basics.arrays import BLANK
from bayesgui.learners.full_bayes import FullBayes
from bayesgui.learners.naive_bayes import NaiveBayes
from bayesgui.stats.scores import likeliest
from tests.support import examples_of, shared


def marks(rows=240, blanks=0.0):
    random = np.random.default_rng(0)
    result = np.arange(rows) % 3
    mixes = random.normal(size=(3, 4, 4)) + 2 * np.eye(4)
    numbers = np.einsum("rij,rj->ri", mixes[result], random.normal(size=(rows, 4))) + result[:, None]
    frame = pd.DataFrame(numbers, columns=list("abcd"))
    return frame.mask(random.random(frame.shape) < blanks).assign(Result=result)


@pytest.mark.parametrize("textbook", [True, False])
def test_borgelts_error_counts_on_iris(textbook):
    iris = examples_of(pd.read_csv(shared("data/textbook/iris.tab"), sep=r"\s+"), "iris_type")
    learners = NaiveBayes(textbook=True, smoothing=0), FullBayes(textbook=textbook)
    assert [np.count_nonzero(likeliest(one.fit(iris).chances(iris)) != iris.outcome) for one in learners] == [6, 3]


def test_blanks_are_marginalised_as_scipy_does_it():
    fit, frame = FullBayes().fit(examples_of(marks(), "Result")), marks(blanks=0.4)[:60]
    term = fit.joint_term(examples_of(frame, "Result"))
    for result, own in marks().groupby("Result"):
        for row, numbers in frame.drop(columns="Result").iterrows():
            known = numbers.dropna()
            part = own[known.index]
            wanted = multivariate_normal(part.mean(), part.cov()).logpdf(known) if len(known) else 0
            assert term[result, row] == pytest.approx(wanted)


def test_a_push_is_the_change_in_log_odds_from_a_blank():
    examples = examples_of(marks(blanks=0.2).assign(Set=list("xyzx") * 60), "Result")
    fit, toward = FullBayes().fit(examples), np.tile([True, False, False], (len(examples), 1))

    def log_odds(ranks):
        scores = fit.scores(replace(examples, ranks=ranks))
        return scores[0] - np.logaddexp(scores[1], scores[2])

    for at, contributions in enumerate(fit.contributions(examples, toward).T):
        blanked = np.where(np.arange(5)[:, None] == at, BLANK, examples.ranks)
        np.testing.assert_allclose(contributions, log_odds(examples.ranks) - log_odds(blanked), atol=1e-6)


def test_with_one_number_it_is_naive_bayes():
    examples = examples_of(marks(blanks=0.1)[["a", "Result"]].assign(Set=list("xyzx") * 60), "Result")
    naive = NaiveBayes(textbook=True).fit(examples)
    np.testing.assert_allclose(FullBayes().fit(examples).chances(examples), naive.chances(examples))


def test_a_total_of_other_columns_is_regularised_and_changes_few_answers():
    plain, summed = examples_of(marks(), "Result"), examples_of(marks().eval("total = a + b"), "Result")
    before, after = FullBayes().fit(plain), FullBayes().fit(summed)
    assert after.regularised.all() and not before.regularised.any()
    assert (likeliest(before.chances(plain)) == likeliest(after.chances(summed))).mean() > 0.9


@pytest.mark.parametrize("textbook", [True, False])
def test_more_numbers_than_rows(textbook):
    numbers = np.random.default_rng(0).normal(size=(220, 50)) + np.arange(220)[:, None] % 2
    examples = examples_of(pd.DataFrame(numbers).add_prefix("x").assign(Result=np.arange(220) % 2), "Result")
    fit, new = FullBayes(textbook=textbook).fit(examples.take(np.arange(20))), examples.take(np.arange(20, 220))
    assert (likeliest(fit.chances(new)) == new.outcome).mean() > 0.9


def test_generated_rows_keep_the_covariances():
    examples = examples_of(marks(), "Result")
    fit = FullBayes().fit(examples)
    drawn = fit.generate(examples.attributes, examples.classes, 30_000, np.random.default_rng(0))
    np.testing.assert_allclose(FullBayes().fit(drawn).correlations, fit.correlations, atol=0.04)

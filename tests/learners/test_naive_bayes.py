from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from bayesgui.basics.arrays import BLANK
from bayesgui.learners.naive_bayes import NaiveBayes, weights
from bayesgui.learners.naive_bayes.counts import Counts
from bayesgui.learners.naive_bayes.left_out import LeftOut
from bayesgui.learners.naive_bayes.selection import Step
from bayesgui.stats.folds import stratified_folds
from bayesgui.stats.scores import likeliest, squared_errors
from tests.support import TEXTBOOK, examples_of, shared

PLAIN, SMOOTHED, AUTOMATIC = NaiveBayes(textbook=True, smoothing=0), NaiveBayes(textbook=True), NaiveBayes()


def fit_and_case(learner, frame, outcome, **case):
    """The case goes through the same coding as the table, and is left out of training."""
    examples = examples_of(pd.concat([frame, pd.DataFrame([case | {outcome: frame[outcome].iloc[0]}])]), outcome)
    is_case = np.arange(len(examples)) == len(frame)
    return learner.fit(examples.take(~is_case)), examples.take(is_case)


def drug():
    return examples_of(pd.read_csv(TEXTBOOK / "drug.tab", sep=r"\s+"), "Drug")


def pupils(rows=300, seed=0, blanks=0.0):
    random = np.random.default_rng(seed)
    level = random.integers(0, 3, rows)
    frame = pd.DataFrame(
        {
            "Mark": (50 + 10 * level + random.normal(0, 8, rows)).round(),
            "Days": random.normal(level, 1 + level, rows).round(2),
            "Homework": np.where(random.random(rows) < 0.5, np.array(list("abc"))[level], "d"),
            "House": random.choice(list("NSE"), rows),
        }
    )
    return frame.mask(random.random(frame.shape) < blanks).assign(Result=level)


def held_out(learner, examples, folds):
    chances = np.zeros((len(examples), len(examples.classes)))
    for fold in np.unique(folds):
        chances[folds == fold] = learner.fit(examples.take(folds != fold)).chances(examples.take(folds == fold))
    return (likeliest(chances) == examples.outcome).mean(), squared_errors(chances, examples.outcome).mean()


@pytest.mark.parametrize(
    ("file", "outcome", "case", "products"),
    [
        (
            "learners.csv",
            "course_level",
            {"Age": "teenage", "Student": "yes", "Investment": "low"},
            {"high": 0.0167, "middle": 0.0816, "low": 0.0333},
        ),
        (
            "learners.csv",
            "student_value",
            {"Recency": "5", "Frequency": "4", "Monetary": "2"},
            {"high": 0.016, "low": 0.006},
        ),
        (
            "credit-risk.csv",
            "Risk",
            {"Debt": "High", "Income": "High", "Married": "Yes"},
            {"Good": 0.2, "Poor": 0.0444},
        ),
        (
            "buys-computer.csv",
            "buys_computer",
            {"age": "≤30", "income": "Medium", "student": "Yes", "credit_rating": "Fair"},
            {"Yes": 0.0282, "No": 0.00686},
        ),
    ],
)
def test_published_worked_examples(file, outcome, case, products):
    fit, row = fit_and_case(PLAIN, pd.read_csv(TEXTBOOK / file, dtype=str)[[*case, outcome]], outcome, **case)
    assert dict(zip(row.classes, np.exp(fit.scores(row)[:, 0]), strict=True)) == pytest.approx(products, rel=3e-3)


def test_adding_attributes_gives_borgelts_drug_model():
    examples = drug()
    fit = NaiveBayes(textbook=True, smoothing=0, select="add").fit(examples)
    assert (fit.selection.errors_at_start, fit.selection.steps) == (6, (Step(2, 3), Step(1, 0)))
    assert (fit.importance() > 0).tolist() == [False, True, True]
    np.testing.assert_allclose(fit.tables[1].means, [36.3333, 47.8333], rtol=1e-5)
    np.testing.assert_allclose(fit.tables[1].variances, [161.867, 310.967], rtol=1e-5)
    assert (likeliest(fit.chances(examples)) == examples.outcome).all()


def test_removing_stops_at_once_when_there_are_no_errors():
    assert NaiveBayes(textbook=True, smoothing=0, select="remove").fit(drug()).selection.steps == ()


@given(st.integers(0, 999), st.sampled_from(["add", "remove"]))
def test_each_step_is_the_best_that_refitting_finds(seed, method):
    examples = examples_of(pupils(25, seed, blanks=0.1), "Result")

    def errors(kept):
        part = examples.only(sorted(kept))
        return np.count_nonzero(likeliest(PLAIN.fit(part).chances(part)) != examples.outcome)

    selection = NaiveBayes(textbook=True, smoothing=0, select=method).fit(examples).selection
    waiting = set(range(4))
    kept = set() if method == "add" else set(waiting)
    assert errors(kept) == selection.errors_at_start
    for step in filter(None, [*selection.steps, selection.refused]):
        assert (step.errors, step.attribute) == min((errors(kept ^ {at}), at) for at in waiting)
        kept, waiting = kept ^ {step.attribute}, waiting - {step.attribute}


def test_numbers_agree_with_scikit_learn():
    frame = pupils()[["Mark", "Days", "Result"]]
    examples, numbers = examples_of(frame, "Result"), frame.drop(columns="Result")
    theirs = GaussianNB(var_smoothing=0).fit(numbers, frame.Result).predict_proba(numbers)
    ours = NaiveBayes(textbook=True, smoothing=0, variance="n").fit(examples).chances(examples)
    np.testing.assert_allclose(ours, theirs, atol=1e-10)


@pytest.mark.parametrize("smoothing", [0.5, 1, 7])
def test_categories_agree_with_scikit_learn(smoothing):
    examples = examples_of(pupils()[["Homework", "House", "Result"]], "Result")
    prior = (examples.class_counts() + smoothing) / (len(examples) + 3 * smoothing)
    theirs = CategoricalNB(alpha=smoothing, class_prior=prior).fit(examples.ranks.T, examples.outcome)
    ours = NaiveBayes(textbook=True, smoothing=smoothing).fit(examples).chances(examples)
    np.testing.assert_allclose(ours, theirs.predict_proba(examples.ranks.T), atol=1e-10)


def test_blanks_and_unseen_values_are_not_counted_in_the_smoothing():
    frame = pd.DataFrame({"Set": ["a", "a", None, "b", "b"], "Result": list("xxxyy")})
    fit, row = fit_and_case(SMOOTHED, frame, "Result", Set="new")
    np.testing.assert_allclose(fit.tables[0].likelihoods, [[3 / 4, 1 / 4, 0], [1 / 4, 3 / 4, 0]])
    np.testing.assert_allclose(fit.chances(row), [[4 / 7, 3 / 7]])


def test_a_row_that_every_class_rules_out_gets_the_priors():
    frame = pd.DataFrame({"One": list("aab"), "Two": list("ccd"), "Result": list("xxy")})
    fit, row = fit_and_case(PLAIN, frame, "Result", One="a", Two="d")
    np.testing.assert_allclose(fit.chances(row), [[2 / 3, 1 / 3]])
    assert fit.undecided(row).tolist() == [True]
    assert not fit.contributions(row, np.array([[True, False]])).any()


def test_a_column_constant_in_one_class_does_not_overrule_the_rest():
    days = [100] * 20 + list(range(80, 99)) + [100.00000000000001]
    frame = pd.DataFrame(
        {"Days": days, "Mark": [*range(70, 90), *range(30, 50)], "Result": ["Pass"] * 20 + ["Fail"] * 20}
    )
    fit, row = fit_and_case(SMOOTHED, frame, "Result", Days=99, Mark=70)
    assert fit.tables[0].variances[1] == pytest.approx(1 / 12)
    assert fit.chances(row)[0, 1] > 0.99


@pytest.mark.parametrize("learner", [SMOOTHED, AUTOMATIC])
def test_a_class_without_training_rows_gets_no_chance(learner):
    examples = examples_of(pupils(), "Result")
    assert not learner.fit(examples.take(examples.outcome != 1)).chances(examples)[:, 1].any()


@pytest.mark.parametrize("learner", [SMOOTHED, AUTOMATIC])
def test_a_push_is_the_change_in_log_odds_from_a_blank(learner):
    examples = examples_of(pupils(blanks=0.1), "Result")
    fit, toward = learner.fit(examples), np.tile([True, False, True], (len(examples), 1))

    def log_odds(ranks):
        chances = fit.chances(replace(examples, ranks=ranks))
        return np.log((chances[:, 0] + chances[:, 2]) / chances[:, 1])

    for at, contributions in enumerate(fit.contributions(examples, toward).T):
        blanked = np.where(np.arange(4)[:, None] == at, BLANK, examples.ranks)
        np.testing.assert_allclose(contributions, log_odds(examples.ranks) - log_odds(blanked), atol=1e-8)


@pytest.mark.parametrize("groups", [None, np.arange(60) % 17 * 3])
@pytest.mark.parametrize("numbers", ["curves", "shared"])
def test_left_out_terms_are_those_of_a_model_fitted_without_the_group(groups, numbers):
    examples = replace(examples_of(pupils(60, blanks=0.1), "Result"), groups=groups)
    learner, group = NaiveBayes(textbook=True, numbers=numbers), np.arange(60) if groups is None else groups
    quick = [table.left_out_terms(LeftOut(examples), at) for at, table in enumerate(learner.fit(examples).tables)]
    for row in range(0, 60, 7):
        for at, table in enumerate(learner.fit(examples.take(group != group[row])).tables):
            slow = table.terms(examples, at) if at > 1 else np.nan_to_num(table.log_heights(examples.numbers(at)))
            np.testing.assert_allclose(quick[at][:, row], slow[:, row], atol=1e-8)


@pytest.mark.parametrize(("count", "rows"), [(1, 20), (12, 300), (150, 200)])
def test_the_weights_are_those_that_a_general_optimiser_finds(count, rows):
    random, examples = np.random.default_rng(count), examples_of(pupils(rows), "Result")
    left_out, prior = LeftOut(examples), examples.class_counts() / rows
    shared_noise = random.normal(size=(3, rows))
    terms = (
        random.uniform(-0.2, 0.6, (count, 1, 1)) * left_out.is_class
        + shared_noise
        + random.normal(size=(count, 3, rows))
    )
    loss, found = weights._Loss(terms, prior, left_out), weights.weigh(terms, prior, left_out)
    bounds = [(0, None)] * count + [(None, None)] * 3
    theirs = minimize(lambda point: loss.at(point)[0], np.zeros(count + 3), method="SLSQP", bounds=bounds)
    assert (found.weights >= 0).all()
    assert loss.at(np.r_[found.weights, found.offsets])[0] == pytest.approx(theirs.fun, abs=0.01)


@pytest.mark.parametrize("wild", [1e4, 1e9, -1e30, 1e300])
def test_a_wild_number_in_training_leaves_the_model_useful(wild):
    frame = pupils(600)
    frame.loc[0, ["Mark", "Days"]] = wild
    examples, is_new = examples_of(frame, "Result"), np.arange(600) >= 300
    chances = NaiveBayes().fit(examples.take(~is_new)).chances(examples.take(is_new))
    assert squared_errors(chances, examples.outcome[is_new]).mean() < 0.36


def test_a_yes_or_no_written_as_a_number_is_counted():
    frame = pupils().assign(Mark=lambda f: (f.Mark > 72).astype(float))
    table = NaiveBayes().fit(examples_of(frame, "Result")).tables[0]
    assert isinstance(table, Counts)
    assert table.counts.tolist() == pd.crosstab(frame.Result, frame.Mark).to_numpy().tolist()


def test_copies_of_a_column_share_its_weight():
    frame = pupils(2000)[["Mark", "Result"]]
    copied = examples_of(frame.assign(Again=frame.Mark, Thrice=frame.Mark), "Result")
    assert AUTOMATIC.fit(copied).weights.sum() == pytest.approx(1, abs=0.1)


def test_meeting_a_pupil_again_earns_a_column_no_weight():
    frame = pupils(150).assign(Locker=[f"L{row}" for row in range(150)])
    examples = examples_of(pd.concat([frame] * 3), "Result")
    assert AUTOMATIC.fit(examples).weights[4] > 1
    assert AUTOMATIC.fit(replace(examples, groups=np.tile(np.arange(150), 3))).weights[4] == 0


def test_a_number_gets_bands_only_when_a_curve_misses_its_pattern():
    random = np.random.default_rng(0)
    fails = random.random(600) < 0.4
    sleep = np.where(fails, random.choice([5, 11], 600), 8) + random.normal(0, 1, 600)
    frame = pd.DataFrame({"Sleep": sleep, "Mark": random.normal(60 - 15 * fails, 10), "Result": fails})
    assert [isinstance(table, Counts) for table in AUTOMATIC.fit(examples_of(frame, "Result")).tables] == [True, False]


def test_a_mistyped_number_counts_as_the_highest_seen():
    fit, wild = fit_and_case(NaiveBayes(numbers="shared"), pupils(), "Result", Mark=8500.0)
    _, top = fit_and_case(SMOOTHED, pupils(), "Result", Mark=pupils().Mark.max())
    np.testing.assert_allclose(fit.chances(wild), fit.chances(top))


def test_a_wholly_blank_row_gets_the_priors():
    fit, row = fit_and_case(AUTOMATIC, pupils(), "Result")
    np.testing.assert_allclose(fit.chances(row)[0], fit.priors)


def test_weights_come_from_a_sample_of_a_large_table_and_counts_from_all_of_it():
    examples = examples_of(pupils(20_000), "Result")
    fit = AUTOMATIC.fit(examples)
    assert fit.tables[2].counts.sum() == 20_000
    np.testing.assert_allclose(fit.weights[:2], 1, atol=0.1)
    np.testing.assert_allclose(fit.chances(examples).mean(axis=0), fit.priors, atol=0.01)


def test_noise_scores_as_noise():
    noise = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (80, 200)).round(1)).add_prefix("x")
    examples = examples_of(noise.assign(Result=["a", "b"] * 40), "Result")
    accuracy, brier = held_out(AUTOMATIC, examples, stratified_folds(examples.outcome, 5, 0))
    assert accuracy < 0.62 and 0.45 < brier < 0.57


def test_automatic_on_ten_real_tasks():
    scores = []
    for path in shared("reference/tasks").glob("*.csv"):
        frame = pd.read_csv(path)
        folds = frame.pop("fold").to_numpy()
        scores.append(held_out(AUTOMATIC, examples_of(frame, "outcome"), folds))
    accuracy, brier = np.mean(scores, axis=0)
    assert accuracy >= 0.815 and brier <= 0.26


@pytest.mark.parametrize("numbers", ["curves", "bands"])
def test_a_model_of_generated_rows_is_the_same_model(numbers):
    examples = examples_of(pupils(), "Result")
    fit = NaiveBayes(textbook=True, numbers=numbers).fit(examples)
    drawn = fit.generate(examples.attributes, examples.classes, 30_000, np.random.default_rng(0))
    np.testing.assert_allclose(PLAIN.fit(drawn).tables[2].likelihoods, fit.tables[2].likelihoods, atol=0.02)
    assert not (drawn.numbers(0) % 1).any()
    if numbers == "curves":
        np.testing.assert_allclose(PLAIN.fit(drawn).tables[1].variances, fit.tables[1].variances, rtol=0.05)
    else:
        shares = pd.crosstab(drawn.outcome, fit.tables[0].codes(drawn, 0), normalize="index")
        np.testing.assert_allclose(shares, fit.tables[0].likelihoods, atol=0.02)

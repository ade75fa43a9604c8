import numpy as np
import pytest

from bayesgui.prepare.choices import ColumnChoices
from bayesgui.prepare.steps.definitions import Formula
from bayesgui.present.compare.curves import chances_sentence
from bayesgui.present.compare.verdict import verdict_of
from tests.comparisons import compared, pupils, saved
from tests.support import shared


@pytest.fixture
def compare_on(tmp_path):
    return lambda frame, *args, **choices: compared(saved(frame, tmp_path / "t.csv"), *args, **choices)


def test_an_ordinary_verdict_gives_the_counts_baselines_and_choice(compare_on):
    comparison = compare_on(pupils(600), ["nb:textbook", "nb:textbook,smoothing=9", "knn:textbook,k=1"])
    verdict, ((caught, missed), (alarms, cleared)) = verdict_of(comparison), comparison.best.scored.confusion
    assert not verdict.is_warning
    assert f"was right for {caught + cleared} of 600 pupils it had not seen" in verdict.headline
    for words in (
        f"caught {caught} of the {caught + missed} with Outcome = Fail and raised {alarms} false alarms.",
        f"Always guessing Pass gets {(alarms + cleared) / 600:.0%}.",
        f"A simple rule on {comparison.one_column_name} alone gets",
        f"{comparison.name_of(comparison.best.learner)} is recommended",
        ") is too close to call. Nearest neighbours gave clearly worse chances.",
    ):
        assert words in str(verdict)


def test_a_rare_result_leads_with_the_ranking(compare_on):
    comparison = compare_on(pupils(600, fail_below=-2.2))
    scored = comparison.best.scored
    top = scored.wanted.sum()
    found = scored.wanted[np.argsort(-scored.chances[:, 0])[:top]].sum()
    assert verdict_of(comparison).headline == (
        f"The {top} pupils that Naive Bayes ranks highest include {found} with Outcome = Fail; "
        f"{top} picked at random would include {round(top * top / 600)}."
    )


@pytest.mark.parametrize(
    ("frame", "test", "opening"),
    [
        (pupils(noise=999), None, "No model did clearly better than guessing."),
        (pupils(40, noise=0.1), None, "There are too few pupils to be sure: the test had 40 pupils."),
        (pupils(200, fail_below=-2.6, noise=0.3), None, "There are too few pupils with Outcome = Fail"),
        (pupils(), {"method": "training"}, "These scores flatter the models."),
    ],
)
def test_what_undermines_the_figures_comes_first(compare_on, frame, test, opening):
    verdict = verdict_of(compare_on(frame, test=test))
    assert verdict.is_warning
    assert verdict.headline.startswith(opening)


def test_two_columns_that_give_the_answer_away_together_are_named(compare_on):
    frame = pupils()
    frame["Outcome"] = np.where((frame.Mark < 55) & (frame.Attendance < 86), "Fail", "Pass")
    headline = verdict_of(compare_on(frame, ["c45:textbook"])).headline
    assert all(words in headline for words in ("too good to be true", "Mark", "Attendance", "known beforehand?"))


def test_floridas_points_are_questioned():
    columns = ColumnChoices(outcomes=("Grade 2016",))
    verdict = verdict_of(compared(shared("data/government/florida-2016.xls"), ["c45:textbook"], columns=columns))
    assert "too good to be true" in verdict.headline
    assert "Total Points Earned" in verdict.headline


def test_a_calculated_outcome_is_no_forecast(compare_on):
    step = Formula(name="Band", text='IF([Mark] + 3 * [Attendance] > 305, "High", "Low")')
    comparison = compare_on(pupils().drop(columns="Outcome"), steps=(step,), columns=ColumnChoices(outcomes=("Band",)))
    assert verdict_of(comparison).headline == "Band was calculated from these columns, so this is no forecast."


def test_a_model_no_better_than_one_column_is_told_so(compare_on):
    frame = pupils()
    frame.insert(1, "Last term", frame.Outcome.where(np.arange(300) % 12 > 0, "Fail"))
    verdict = str(verdict_of(compare_on(frame, ["c45:textbook,max-depth=1"])))
    assert "Last term alone gets" in verdict
    assert "not clearly better than that" in verdict


def test_overconfident_chances_are_not_to_be_taken_literally(compare_on):
    comparison = compare_on(pupils(2000, noise=1.5), ["nb", "knn:textbook,k=1"])
    sound, bold = (chances_sentence(comparison, result) for result in comparison.results)
    assert sound.startswith("Its chances can be believed.")
    assert bold.startswith("Do not take its chances literally.")


def test_chances_are_not_vouched_for_on_the_strength_of_the_low_ones(compare_on):
    comparison = compare_on(pupils(60, fail_below=-1.5, noise=0.1))
    scored = comparison.results[0].scored
    assert scored.calibration()[0][1].rows > 30 and scored.caught.rows < 12
    assert chances_sentence(comparison, comparison.results[0]).startswith("There are too few pupils to say")

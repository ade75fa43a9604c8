"""Which result is caught, and which model is picked. The pupils are made up."""

import json

import numpy as np
import pandas as pd
import pytest

from bayesgui.cli.main import run
from bayesgui.prepare.bands import parse_band_rule
from bayesgui.prepare.cautions import TrainingCaution
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.present.columns import profile_grid
from bayesgui.present.compare.verdict import verdict_of
from bayesgui.workflow.studying.profile import profile_of
from bayesgui.workflow.studying.study import study_of
from tests.comparisons import compared, pupils, recipe_of, saved
from tests.support import CASES

MARKS = np.arange(120) % 60 + 30
FIFTHS = (MARKS + np.arange(120) % 7 - 30) // 14
"""From 0 for the lowest marks to 4 for the highest."""


def studied(tmp_path, cells, **choices):
    return study_of(recipe_of(saved(pd.DataFrame(cells), tmp_path / "t.csv"), **choices))


def answers_offered(study):
    (question,) = (notice for notice in study.notices if notice.kind is TrainingCaution.NO_CATCH)
    return [answer.settings.catch for answer in question.overrules]


@pytest.mark.parametrize(
    ("heading", "results", "caught"),
    [("Level", FIFTHS + 1, "1"), ("Note", 5 - FIFTHS, "5"), ("Note", FIFTHS + 2, ""), ("Level", 5 - FIFTHS, "")],
)
def test_an_order_is_believed_only_where_the_marks_agree(tmp_path, heading, results, caught):
    study = studied(tmp_path, {"Test": MARKS, heading: results})
    assert study.ready().outcome.catch_name == caught
    if not caught:
        assert answers_offered(study) == [(str(results[0]),)]


def test_a_short_scale_with_no_marks_beside_it_is_asked_about(tmp_path):
    study = studied(tmp_path, {"Test": 5 - FIFTHS[::-1], "Level": 5 - FIFTHS})
    assert study.ready().outcome.catch == ()


def test_the_bottom_of_a_rank_is_caught(tmp_path):
    choices = ColumnChoices().changed(["Class rank"], bands=parse_band_rule("top,15,middle,45,bottom"))
    study = studied(tmp_path, {"Test": MARKS, "Class rank": 104 - MARKS - np.arange(120) % 13}, columns=choices)
    assert study.ready().outcome.catch_name == "bottom"


def test_unknown_words_are_asked_about_and_everything_else_works(tmp_path, capsys):
    study = studied(tmp_path, {"Test": MARKS, "Route": np.where(MARKS + np.arange(120) % 13 < 85, "Zed", "Alef")})
    assert answers_offered(study) == [("Zed",), ("Alef",)]
    table, model = str(tmp_path / "t.csv"), str(tmp_path / "m.bayesmodel")
    assert run(["compare", table, "--json", "-o", str(tmp_path / "report.html")]) == 0
    assert json.loads(capsys.readouterr().out)["catch"] == []
    assert run(["train", table, "-o", model]) == run(["show", model]) == run(["predict", model, table]) == 0
    assert run(["predict", model, table, "--support", "5"]) == 2
    assert "--catch" in capsys.readouterr().err


def test_a_plain_signal_in_a_small_group_is_not_called_guessing(tmp_path):
    rows = [("Yes", "Fail")] * 8 + [("Yes", "Pass")] * 8 + [("No", "Fail")] * 22 + [("No", "Pass")] * 192
    assert compared(saved(pd.DataFrame(rows, columns=["Late", "Result"]), tmp_path / "t.csv"), ["nb"]).recommended


def test_a_model_that_lost_to_one_column_is_told_so(tmp_path):
    frame = pupils(600)
    frame.insert(1, "Last term", frame.Outcome.where(np.arange(600) % 8 > 0, "Fail"))
    for number in range(8):
        frame.insert(1, f"Noise {number}", np.random.default_rng(number).normal(50, 10, 600).round())
    verdict = verdict_of(compared(saved(frame, tmp_path / "t.csv"), ["knn:textbook,k=1"]))
    assert "The model lost to a simple rule on Last term alone" in str(verdict)


def test_train_says_when_only_the_model_that_stores_rows_works(tmp_path, capsys):
    assert run(["train", str(CASES / "knn-wins.csv"), "-o", str(tmp_path / "m.bayesmodel")]) == 0
    caution = capsys.readouterr().err
    assert "No model did" not in caution and "93%" in caution and "--model knn" in caution


@pytest.mark.parametrize("seed", range(4))
def test_the_worst_model_is_not_preselected_where_none_is_recommended(tmp_path, seed):
    comparison = compared(saved(pupils(40, seed, noise=999), tmp_path / "t.csv"), ["nb", "c45", "points"])
    assert comparison.recommended is None
    assert comparison.best is not max(comparison.results, key=lambda result: result.scored.brier)


def test_the_steadier_model_is_kept_unless_clearly_beaten(tmp_path):
    picks = []
    for seed in range(6):
        comparison = compared(saved(pupils(30, seed), tmp_path / f"{seed}.csv"), ["c45", "nb", "points"])
        picks.append(comparison.best.learner.title)
    assert picks.count("Points") >= 5
    frame = pupils(500)
    frame["Outcome"] = np.where((frame.Mark < 58) == (frame.Attendance < 87), "Pass", "Fail")
    assert compared(saved(frame, tmp_path / "t.csv"), ["points", "c45"]).best.learner.title == "Decision tree"


def test_the_range_of_a_picked_model_is_wider(tmp_path):
    path = saved(pupils(30), tmp_path / "t.csv")
    alone, among = (compared(path, specs).results[0].scored.interval for specs in (["nb"], ["nb", "c45", "points"]))
    assert among[0] < alone[0] and among[1] > alone[1]


def test_a_clear_gap_in_risk_tells_something(tmp_path):
    rng = np.random.default_rng(0)
    band = rng.integers(10, size=20_000)
    risk = np.r_[0.65, np.full(8, 0.53), 0.43][band]
    result = np.where(rng.random(20_000) < risk, "Fail", "Pass")
    noise = rng.choice(list("abcdefghij"), 20_000)
    profile = profile_of(studied(tmp_path, {"Area": [f"Area {one}" for one in band], "Noise": noise, "Result": result}))
    assert profile.strengths[0] < 0.01
    assert [line[-1] for line in profile_grid(profile, [0, 1]).texts()[1:]] in (
        ["Something", "Nothing"],
        ["A little", "Nothing"],
    )


@pytest.mark.parametrize(
    ("grades", "caught"),
    [
        ("U 1 2 3 4 5 6 7 8 9", "U to 3"),
        ("X U 2 3- 3+ 4- 4 5 6 7", "U to 3+"),
        ("U 4 5 6 7", "U"),
        ("U G F E D C B A", "U to F"),
        ("E D C B A", "E"),
        ("BLW PKF WTS EXS GDS", "BLW to WTS"),
    ],
)
def test_every_grade_below_a_known_pass_line_is_caught(tmp_path, grades, caught):
    steps = np.array(grades.split())
    study = studied(tmp_path, {"Test": MARKS + np.arange(120) % 23, "Grade": steps[(MARKS - 30) * len(steps) // 60]})
    assert study.ready().outcome.catch_name == caught


def test_bare_numbers_are_asked_about_with_their_usual_pass_mark_offered(tmp_path):
    study = studied(tmp_path, {"Test": MARKS, "Grade": 1 + (MARKS - 30 + np.arange(120) % 7) * 9 // 66})
    assert answers_offered(study) == [("1", "2", "3")]


def test_guessing_answers_the_commonest_result_even_where_those_to_catch_outnumber_it(tmp_path):
    results = np.array(["Fail", "Withdrawn", "Fail", "Withdrawn", "Pass", "Pass", "Pass"] * 20)
    frame = pd.DataFrame({"Test": np.arange(140) % 11, "Result": results})
    comparison = compared(saved(frame, tmp_path / "t.csv"))
    assert comparison.outcome.catch_name == "Fail or Withdrawn"
    assert "Always guessing Pass gets 43%." in str(verdict_of(comparison))

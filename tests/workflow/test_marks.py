"""Marks and grades as outcomes, from the table to the export. The pupils are made up."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from bayesgui.cli.main import run
from bayesgui.prepare.outcomes.scale import GradeScale
from bayesgui.present.compare.groups import group_blocks
from bayesgui.present.compare.verdict import verdict_of
from bayesgui.present.tree.sql import sql_text
from bayesgui.stats.errors import ErrorCurves
from bayesgui.tables.source import Source
from bayesgui.workflow.predicting.generate import generate
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.predicting.predictions import match_to, predict
from bayesgui.workflow.studying.table_cache import table_at
from tests.comparisons import compared, saved

GRADES = ["U", *map(str, range(1, 10))]


def marks(rows=300, seed=0):
    """Each point of Attendance is worth one mark, and the noise has a standard deviation of 5."""
    rng = np.random.default_rng(seed)
    mock, attendance = rng.normal(55, 12, rows).round(), rng.normal(88, 4, rows).round()
    final = (10 + 0.8 * mock + (attendance - 88) + rng.normal(0, 5, rows)).round()
    return pd.DataFrame({"Mock": mock, "Attendance": attendance, "Final mark": final})


def grades(rows=300, seed=0):
    frame = marks(rows, seed)
    steps = np.clip((frame.pop("Final mark") - 24) // 6, 0, 9).astype(int)
    return frame.assign(Grade=[GRADES[step] for step in steps])


def predicted(model, frame, path):
    return predict(model, match_to(model, table_at(Source(str(saved(frame, path)))), MatchChoices()))


def printed(capsys, *words):
    assert run([str(word) for word in words]) == 0
    return capsys.readouterr().out


def exported(capsys, tmp_path, past, new, *flags):
    printed(capsys, "train", saved(past, tmp_path / "past.csv"), *flags, "-o", tmp_path / "m.bayesmodel")
    text = printed(capsys, "predict", tmp_path / "m.bayesmodel", saved(new, tmp_path / "new.csv"))
    return pd.DataFrame(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def test_every_model_learns_a_mark_and_is_scored_as_scikit_learn_would(tmp_path):
    comparison = compared(saved(marks(), tmp_path / "t.csv"), ["points", "nb", "knn", "c45"])
    for result in comparison.results:
        closeness = result.scored.closeness
        assert closeness.real.tolist() == marks()["Final mark"].tolist()
        assert closeness.r2 == pytest.approx(metrics.r2_score(closeness.real, closeness.expected))
        assert closeness.mae == pytest.approx(metrics.mean_absolute_error(closeness.real, closeness.expected))
        assert closeness.r2 > 0.6
        assert 0.76 < closeness.coverage < 0.88
    verdict = str(verdict_of(comparison))
    assert re.match(r"Points is usually within [5-7][.\d]* marks of the real Final mark\.", verdict)
    assert "Mock alone is within" in verdict


def test_error_curves_follow_a_spread_that_grows():
    rng = np.random.default_rng(0)
    expected = rng.uniform(10, 50, 20_000)
    curves = ErrorCurves.of(expected, rng.normal(expected, expected / 10))
    places = np.array([15.0, 45.0])
    np.testing.assert_allclose(curves.likely_range(places), stats.norm.interval(0.8, places, places / 10), atol=0.3)
    np.testing.assert_allclose(curves.chance_above(places, places * 1.1), stats.norm.sf(1), atol=0.02)


def test_ranges_from_thirty_errors_hold_four_times_in_five():
    rng = np.random.default_rng(0)
    ranges = [ErrorCurves.of(np.zeros(30), rng.normal(size=30)).likely_range(np.zeros(1)) for _ in range(200)]
    assert 0.78 < np.mean([stats.norm.cdf(high) - stats.norm.cdf(low) for low, high in ranges]) < 0.84


def test_no_saved_error_is_one_rows_own():
    errors = np.random.default_rng(0).normal(size=30)
    assert np.abs(ErrorCurves.of(np.zeros(30), errors).quantiles.T - errors).min() > 1e-6


def test_a_test_that_flatters_does_not_narrow_the_ranges(tmp_path):
    past = saved(marks(), tmp_path / "t.csv")
    model = compared(past, ["knn:textbook,k=1"], {"method": "training"}).best.trained.model
    assert predicted(model, marks(seed=1), tmp_path / "new.csv").in_range.mean() > 0.74


@pytest.mark.parametrize("level", [40, 54, 54.5, 70])
def test_the_chance_of_reaching_a_mark_comes_true(tmp_path, level):
    model = compared(saved(marks(), tmp_path / "t.csv"), ["points"]).best.trained.model
    new = marks(2000, seed=1)
    estimates = predicted(model, new, tmp_path / "new.csv").estimates
    assert estimates.chance_of_reaching(level).mean() == pytest.approx((new["Final mark"] >= level).mean(), abs=0.03)
    assert np.isnan(estimates.chance_of_reaching(np.nan)).all()


def test_a_rank_is_reached_from_above_and_the_last_come_first(tmp_path):
    frame = marks()
    frame["Class rank"] = frame.pop("Final mark").rank(ascending=False, method="first")
    model = compared(saved(frame, tmp_path / "t.csv"), ["points"]).best.trained.model
    predictions = predicted(model, frame, tmp_path / "new.csv")
    assert frame["Class rank"][predictions.ranked[:20]].min() > 200
    assert predictions.estimates.chance_of_reaching(100).mean() == pytest.approx(1 / 3, abs=0.04)


def test_fine_grades_count_as_their_whole_grade():
    numbered = GradeScale.of(("X", "U", "3+", "4-", "4", "4+", "5"))
    assert (numbered.levels >= numbered.level_of("4+")).tolist() == [False] * 3 + [True] * 4
    assert numbered.classes[numbered.codes(np.array([-1.0]))[0]] == "U"
    lettered = GradeScale.of(("E", "C-", "C", "B", "A"))
    assert (lettered.levels >= lettered.level_of("c")).tolist() == [False, True, True, True, True]
    assert (lettered.levels >= lettered.level_of("D")).tolist() == [False, True, True, True, True]
    assert not (lettered.levels >= lettered.level_of("A*")).any()
    assert np.isnan(lettered.level_of("soon"))


@pytest.mark.parametrize("spec", ["points", "nb", "knn", "c45"])
def test_a_mark_is_exported_with_its_range_and_reasons_in_marks(capsys, tmp_path, spec):
    new = pd.DataFrame({"Mock": [30, 80], "Attendance": [80, 95]})
    rows = exported(capsys, tmp_path, marks(), new, "--model", spec)
    assert list(rows)[2:] == ["Expected", "Likely from", "Likely to", "Main reasons", "Warnings"]
    low, expected, high = (rows[name].astype(float) for name in ("Likely from", "Expected", "Likely to"))
    assert (low < expected).all() and (expected < high).all() and expected[0] < 42 < 66 < expected[1]
    assert re.match(r"Mock 30 \([\d.]+ marks lower\)", rows["Main reasons"][0])
    assert re.match(r"Mock 80 \([\d.]+ marks higher\)", rows["Main reasons"][1])
    assert "within" in printed(capsys, "show", tmp_path / "m.bayesmodel")
    assert run(["predict", str(tmp_path / "m.bayesmodel"), str(tmp_path / "new.csv"), "--support", "1"]) == 2


def test_a_grade_is_exported_as_a_grade(capsys, tmp_path):
    new = grades(seed=1)
    rows = exported(capsys, tmp_path, grades(), new.drop(columns="Grade"))
    low, expected, high = (rows[name].map(GRADES.index) for name in ("Likely from", "Expected", "Likely to"))
    real = new.Grade.map(GRADES.index)
    assert ((expected - real).abs() <= 1).mean() > 0.85
    assert 0.76 < real.between(low, high).mean() < 0.95
    assert {"Prediction", "Chance of 9"} <= set(rows)


def test_grades_are_judged_by_how_close_they_come(capsys, tmp_path):
    facts = json.loads(printed(capsys, "compare", saved(grades(), tmp_path / "t.csv"), "--model", "nb", "--json"))
    (scores,) = facts["models"]
    confusion = np.array(scores["confusion"])
    assert facts["classes"] == GRADES
    assert scores["within_one"] == pytest.approx(sum(np.trace(confusion, step) for step in (-1, 0, 1)) / 300)
    assert {"accuracy", "brier", "mae", "rmse", "r2", "coverage"} < set(scores)
    assert "within one grade" in facts["verdict"] and "caught" not in facts["verdict"]


def test_the_report_of_a_mark_speaks_of_marks(capsys, tmp_path):
    printed(capsys, "compare", saved(marks(), tmp_path / "t.csv"), "--full-report", "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Can ranges be believed?" in page and "Brier score" not in page and "to catch" not in page


def test_a_trees_sql_gives_its_expected_mark(tmp_path):
    model = compared(saved(marks(), tmp_path / "t.csv"), ["c45:textbook"]).best.trained.model
    new = marks(40, seed=1).drop(columns="Final mark")
    new.loc[::3, "Mock"] = np.nan
    with closing(sqlite3.connect(":memory:")) as database:
        new.to_sql("my_table", database, index=False)
        found = [row[-1] for row in database.execute(sql_text(model))]
    np.testing.assert_allclose(found, predicted(model, new, tmp_path / "new.csv").estimates.expected)


def test_a_group_that_is_underrated_is_named(tmp_path):
    frame = marks()
    frame.insert(0, "Gender", ["F", "M", "M"] * 100)
    frame.loc[frame.Gender == "F", "Final mark"] += 6
    comparison = compared(saved(frame, tmp_path / "t.csv"), ["points"])
    finding, *_ = group_blocks(comparison, comparison.best, comparison.study.table["Gender"])
    assert "expects too low a result where Gender is F" in finding.text


def test_a_rounds_band_means_come_from_its_training_rows_alone(tmp_path):
    frame = marks(40)
    training = compared(saved(frame, tmp_path / "t.csv")).study.ready()
    learned = training.examples.take(np.arange(30))
    means = frame["Final mark"][:30].groupby(learned.outcome).mean()
    np.testing.assert_allclose(training.outcome.with_marks_of(learned).places, means)


def test_made_up_rows_have_marks_like_the_real_ones(tmp_path):
    frame = marks()
    model = compared(saved(frame, tmp_path / "t.csv")).best.trained.model
    made_up = generate(model, 5000)["Final mark"].numbers
    assert not (made_up % 1).any() and len(set(made_up)) > 30
    assert made_up.mean() == pytest.approx(frame["Final mark"].mean(), abs=0.5)
    assert made_up.std() == pytest.approx(frame["Final mark"].std(), rel=0.15)

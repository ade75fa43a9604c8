"""--each and targets."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from bayesgui.gui.theme import RESOURCES

WORKBOOK = RESOURCES / "examples" / "every-subject.xlsx"
BOTH = ("--each", "Maths GCSE", "--each", "French GCSE", "--model", "points", "--test", "cv:3")


@pytest.fixture
def model(bayesgui, tmp_path):
    assert bayesgui("train", WORKBOOK, *BOTH, "-o", tmp_path / "both.bayesmodel").status == 0
    return tmp_path / "both.bayesmodel"


def predicted(bayesgui, model, *flags, table=(WORKBOOK, "--sheet", "This year")):
    done = bayesgui("predict", model, *table, *flags)
    assert done.status == 0, done.err
    return pd.read_csv(io.StringIO(done.out))


def attributes_for(bayesgui, tmp_path, headings, outcome):
    rng = np.random.default_rng(0)
    ability = rng.normal(size=80)
    marks = {heading: (55 + 10 * ability + rng.normal(0, 8, 80)).round() for heading in headings}
    pd.DataFrame(marks).to_csv(tmp_path / "marks.csv", index=False)
    done = bayesgui("compare", tmp_path / "marks.csv", "--outcome", outcome, "--model", "nb", "--json")
    return json.loads(done.out)["attributes"]


def test_each_subject_is_compared_as_it_would_be_alone(bayesgui):
    _, french = json.loads(bayesgui("compare", WORKBOOK, *BOTH, "--json").out)["each"]
    alone = json.loads(bayesgui("compare", WORKBOOK, "--outcome", "French GCSE", *BOTH[4:], "--json").out)
    assert french["models"] == alone["models"]
    assert not [name for name in french["attributes"] if name.endswith(("GCSE", "Target"))]


@pytest.mark.parametrize(
    ("kept", "set_aside", "outcome"),
    [
        (["G1", "G2"], [], "G3"),
        (["Maths Mock", "English Mock", "Mock GCSE"], ["GCSE English", "Textiles GCSE"], "Maths GCSE"),
        (["Maths T1", "English T1", "Attendance T2", "Effort T2"], ["English T2"], "Maths T2"),
        (["Eng Y10", "Maths Y10"], ["Eng Y11", "Maths Target"], "Maths Y11"),
        (["Matemáticas 1", "Historia 1"], ["Historia final"], "Matemáticas final"),
    ],
)
def test_siblings_differ_in_subject_and_never_in_time(bayesgui, tmp_path, kept, set_aside, outcome):
    assert attributes_for(bayesgui, tmp_path, [*kept, *set_aside, outcome], outcome) == kept


def test_a_subject_not_taken_is_empty_and_raises_no_warning(bayesgui, model):
    rows = predicted(bayesgui, model, "--targets-by-name", "--support", "10")
    not_taken = rows["French Mock"].isna()
    assert rows.loc[not_taken].filter(like="French GCSE:").isna().all(axis=None)
    assert rows.loc[~not_taken, "French GCSE: Expected"].notna().all()
    assert rows["Maths GCSE: Expected"].notna().all()
    risks = 1 - rows.filter(like="Chance of reaching target").mean(axis=1)
    assert set(rows.index[rows["Support list"] == "Yes"]) == set(risks.nlargest(10).index)


def test_a_subject_that_nobody_takes_this_year_is_left_out(bayesgui, model, tmp_path):
    this_year = pd.read_excel(WORKBOOK, "This year", engine="openpyxl")
    this_year[list(this_year.filter(like="French"))] = np.nan
    this_year.to_csv(tmp_path / "no french.csv", index=False)
    done = bayesgui(
        "predict", model, tmp_path / "no french.csv", "--without", "French Mock", "--without", "French Autumn"
    )
    assert "Maths GCSE: Expected" in done.out
    assert "Nobody" in done.err
    assert "French GCSE: Expected" not in done.out


def test_the_chance_of_a_level_is_the_sum_of_the_grades_that_reach_it(bayesgui, model):
    rows = predicted(bayesgui, model, "--target-level", "7", "--target", "French GCSE=French Target")
    reaching = sum(rows[f"Maths GCSE: Chance of {grade}"] for grade in (7, 8, 9))
    np.testing.assert_allclose(rows["Maths GCSE: Chance of reaching target"], reaching, atol=1e-5)
    np.testing.assert_array_equal(
        rows["French GCSE: Gap to target"], rows["French GCSE: Expected"] - rows["French Target"]
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--target", "Attendance"), "does not hold targets"),
        (("--target", "Latin GCSE=Maths Target"), "nothing called 'Latin GCSE'"),
        (("--target-level", "Z"), "'Z' is not a level"),
        (("--target-level", "4", "--target", "Maths Target"), "Only one target"),
    ],
)
def test_a_target_that_cannot_be_used_is_refused(bayesgui, model, flags, cause):
    done = bayesgui("predict", model, WORKBOOK, "--sheet", "This year", *flags)
    assert done.status != 0
    assert cause in done.err


def test_an_export_of_several_subjects_is_read_back(bayesgui, model, tmp_path):
    flags = ("--targets-by-name", "--support", "10")
    bayesgui("predict", model, WORKBOOK, "--sheet", "This year", *flags, "-o", tmp_path / "first.xlsx")
    rows = predicted(bayesgui, model, *flags, "--since", tmp_path / "first.xlsx")
    assert rows["French GCSE: List change"].dropna().tolist() == ["Still on"] * 10


@pytest.mark.parametrize("live", [(), ("--live",)])
def test_the_list_over_all_subjects_is_compared_with_an_earlier_export(bayesgui, model, tmp_path, live):
    flags = ("--targets-by-name", "--support", "10")
    bayesgui("predict", model, WORKBOOK, "--sheet", "This year", *flags, "-o", tmp_path / "autumn.xlsx")
    later = pd.read_excel(WORKBOOK, "This year", engine="openpyxl")[::-1]
    later.assign(**{"French Target": 9}).to_csv(tmp_path / "later.csv", index=False)
    since = ("--since", tmp_path / "autumn.xlsx", "-o", tmp_path / "spring.xlsx")
    assert bayesgui("predict", model, tmp_path / "later.csv", *flags, *since, *live).status == 0

    autumn = pd.read_excel(tmp_path / "autumn.xlsx", engine="openpyxl")
    spring = pd.read_excel(tmp_path / "spring.xlsx", engine="openpyxl")
    before = set(autumn["Name"][autumn["Support list"] == "Yes"])
    now = set(spring["Name"][spring["Support list"] == "Yes"])
    changes = spring.groupby("List change")["Name"].agg(set).to_dict()
    assert changes == {"New": now - before, "Still on": now & before, "Came off": before - now}
    if live:
        sheet = load_workbook(tmp_path / "spring.xlsx").worksheets[0]
        assert sheet[2][spring.columns.get_loc("List change")].data_type == "f"


def test_show_and_the_report_cover_every_subject(bayesgui, model, tmp_path):
    assert bayesgui("show", model).out.count("Points: predicts") == 2
    assert "Maths GCSE" not in bayesgui("show", model, "--outcome", "french gcse").out
    assert "--outcome" in bayesgui("show", model, "--as", "sql").err
    assert bayesgui("compare", WORKBOOK, *BOTH, "-o", tmp_path / "report.html").status == 0
    report = (tmp_path / "report.html").read_text()
    assert "Maths GCSE" in report
    assert "French GCSE" in report


def test_siblings_are_used_where_there_is_nothing_else(bayesgui, tmp_path):
    assert attributes_for(bayesgui, tmp_path, ["Reading", "Writing", "Maths"], "Maths") == ["Reading", "Writing"]
    done = bayesgui("train", tmp_path / "marks.csv", "--model", "nb", "-o", tmp_path / "m.bayesmodel")
    assert "other subjects' results, so they are used: Reading and Writing." in done.err


def test_a_rare_grade_is_told_with_its_subject(bayesgui, tmp_path):
    grades = {"Maths GCSE": ["A"] * 2 + ["B", "C"] * 19, "Art GCSE": ["B", "C"] * 18 + ["D"] * 4}
    pd.DataFrame({"Mock": np.arange(40) % 13, **grades}).to_csv(tmp_path / "past.csv", index=False)
    each = ("--each", "Maths GCSE", "--each", "Art GCSE")
    done = bayesgui("train", tmp_path / "past.csv", *each, "--model", "nb", "-o", tmp_path / "m.bayesmodel")
    assert "Maths GCSE has too few rows to learn much about A (2 rows)." in done.err
    assert "Art GCSE has too few rows to learn much about D (4 rows)." in done.err


@pytest.mark.parametrize(("outcome", "step"), [("Note", 1), ("Class rank", 9)])
def test_a_lower_number_beats_its_target_where_low_is_best(bayesgui, tmp_path, outcome, step):
    rng = np.random.default_rng(0)
    points = rng.uniform(20, 100, 200).round()
    results = (step * ((110 - points) / 16 + rng.normal(0, 0.4, 200))).round().clip(1, 6 * step)
    pd.DataFrame({"Punkte": points, outcome: results}).to_csv(tmp_path / "past.csv", index=False)
    pd.DataFrame({"Punkte": [95, 62, 25]}).to_csv(tmp_path / "new.csv", index=False)
    model = tmp_path / "m.bayesmodel"
    assert bayesgui("train", tmp_path / "past.csv", "--outcome", outcome, "--model", "points", "-o", model).status == 0
    rows = predicted(bayesgui, model, "--target-level", str(3 * step), "--support", "1", table=[tmp_path / "new.csv"])
    np.testing.assert_array_equal(rows["Gap to target"], 3 * step - rows["Expected"])
    best, middling, worst = rows["Chance of reaching target"]
    assert best > 0.9 > middling > 0.1 > worst
    assert rows["Support list"].eq("Yes").tolist() == [False, False, True]

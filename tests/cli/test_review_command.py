import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesgui.workflow.files.project_file import save_project
from tests.school_year import SCHOOL, frame_of, maths_by_term, maths_project

RESULTS = SCHOOL / "Results 2027.xlsx"


@pytest.fixture
def issue(bayesgui, tmp_path):
    """Trains, exports a list and gives it back, with a function that reviews it."""
    model, export = tmp_path / "m.bayesmodel", tmp_path / "list.xlsx"

    def issued(training, predicting):
        for words in (
            ["train", *training, "--model", "nb", "-o", model],
            ["predict", model, *predicting, "-o", export],
        ):
            done = bayesgui(*words)
            assert done.status == 0, done.err

        def review(results, *flags, as_json=True):
            if isinstance(results, pd.DataFrame):
                results.to_csv(tmp_path / "results.csv", index=False)
                results = tmp_path / "results.csv"
            done = bayesgui("review", model, export, results, *flags, *(["--json"] if as_json else []))
            return json.loads(done.out) if as_json else done

        return frame_of(export).set_index("UPN"), review

    return issued


def real():
    return frame_of(RESULTS, 4).set_index("UPN")


def as_numbers(grades):
    return pd.to_numeric(grades.where(grades != "U", 0), errors="coerce")


def test_pass_or_fail_is_calculated_from_grades_in_any_order_and_held_against_the_list(issue, tmp_path):
    save_project(maths_project(maths_by_term()), tmp_path / "p.bayesproject")
    new = [SCHOOL / "Attendance 2027.xlsx", "--source", f"Assessments 2025.xlsx={SCHOOL / 'Assessments 2027 Oct.xlsx'}"]
    listed, review = issue([tmp_path / "p.bayesproject", "--for", *new], [*new, "--support", 40])
    results = real().iloc[5:].sample(frac=1, random_state=1)
    results["Tutoring"] = np.where(np.arange(len(results)) % 4 == 0, "Yes", "")
    found = review(results.reset_index(), "--by", "Reg Group", "--helped", "Tutoring")
    both = listed.join(results, how="inner").assign(Grade=lambda rows: as_numbers(rows["Maths"])).dropna(subset="Grade")
    failed, on_list = both["Grade"] < 4, both["Support list"] == "Yes"
    assert (found["rows"], found["unmatched"]) == (len(both), 240 - len(both))
    assert (found["caught"], found["missed"]) == ((failed & on_list).sum(), (failed & ~on_list).sum())
    assert len(found["much_worse_rows"]) == (failed & (both["Chance of Fail"] < 0.2)).sum()
    assert len(found["much_better_rows"]) == (~failed & (both["Chance of Fail"] > 0.8)).sum()
    missed_by_group = (failed & ~on_list).groupby(both["Reg Group"]).sum().to_dict()
    assert {group["group"]: group["missed"] for group in found["groups"]} == missed_by_group
    helped = both["Tutoring"] == "Yes"
    expected = both["Chance of Fail"][helped].sum()
    interval = stats.binomtest(int(failed[helped].sum()), int(helped.sum())).proportion_ci(method="wilson")
    assert found["helped"]["difference_range"] == pytest.approx(np.array(interval) * helped.sum() - expected)
    printed = review(results.reset_index(), "--helped", "Tutoring", "-o", tmp_path / "day.html", as_json=False).out
    assert "does not prove that the help worked" in printed
    assert "does not prove that the help worked" in (tmp_path / "day.html").read_text(encoding="utf-8")


def test_subjects_are_found_under_other_headings_and_held_against_their_targets(issue):
    subjects = ["--each", "Maths GCSE", "--each", "Art GCSE"]
    listed, review = issue(
        [SCHOOL / "wide past.xlsx", *subjects], [SCHOOL / "wide 2027.xlsx", "--targets-by-name", "--support", 20]
    )
    for found, subject in zip(review(RESULTS)["each"], ("Maths", "Art"), strict=True):
        grades = as_numbers(real()[subject]).dropna()
        errors = grades - as_numbers(listed[f"{subject} GCSE: Expected"])[grades.index]
        is_short = grades < listed[f"{subject} Target"][grades.index]
        assert found["rows"] == len(grades)
        assert found["unmatched"] == (real()[subject] == "X").sum()
        assert found["mae"] == pytest.approx(errors.abs().mean())
        assert found["caught"] + found["missed"] == is_short.sum()
    grades = real()[["Maths", "Art"]].apply(as_numbers).loc[listed.index]
    is_short = grades.to_numpy() < listed[["Maths Target", "Art Target"]].to_numpy(dtype=float)
    in_most = is_short.sum(axis=1) > grades.notna().sum(axis=1) / 2
    held = (in_most & (listed["Support list"] == "Yes")).sum()
    assert f"overall list held {held} of the {in_most.sum()} " in review(RESULTS, as_json=False).out
    by_row = real().melt(var_name="Subject", value_name="Grade", ignore_index=False).dropna().assign(Board="AQA")
    assert [one["mae"] for one in review(by_row.reset_index())["each"]] == [
        one["mae"] for one in review(RESULTS)["each"]
    ]
    without_art = review(real().drop(columns="Art").reset_index())["each"]
    assert [one["outcome"] for one in without_art] == ["Maths GCSE"]
    assert "plainly holds Art GCSE" in " ".join(without_art[0]["notices"])
    assert "--match" in review(real()[["Maths"]].set_axis(["Grade"], axis=1).reset_index(), as_json=False).err


def test_marks_and_the_questions_that_doubtful_results_raise(issue, tmp_path):
    past = frame_of(SCHOOL / "wide past.xlsx")[["UPN", "KS2 Average", "Maths Spring", "Maths GCSE"]]
    noise = np.random.default_rng(1).integers(0, 10, 480)
    past.assign(Mark=10 * as_numbers(past.pop("Maths GCSE")) + noise).to_csv(tmp_path / "past.csv", index=False)
    listed, review = issue([tmp_path / "past.csv", "--outcome", "Mark"], [SCHOOL / "wide 2027.xlsx"])
    marks = (10 * as_numbers(real()["Maths"]) + noise[:240]).dropna()
    rows = listed.loc[marks.index]
    found = review(marks.rename("Score").rename_axis("Candidate ID").reset_index())
    assert found["mae"] == pytest.approx((marks - rows["Expected"]).abs().mean())
    assert found["coverage"] == pytest.approx(((rows["Likely from"] <= marks) & (marks <= rows["Likely to"])).mean())
    final = pd.DataFrame({"Final": marks, "Tutoring": noise[: len(marks)]}).reset_index()
    assert review(final)["mae"] == found["mae"]
    two = pd.DataFrame({"Paper A": marks, "Paper B": marks - 1}).reset_index()
    assert "--match 'Mark=COLUMN'" in review(two, as_json=False).err
    assert review(two, "--match", "Mark=Paper A")["mae"] == found["mae"]
    assert "--accept 'Mark'" in review((marks / 100).rename("Mark").reset_index(), as_json=False).err
    last_year = review(SCHOOL / "Results 2026.xlsx", as_json=False)
    assert last_year.status != 0
    assert "could be matched" in last_year.err


def test_another_subjects_results_are_not_taken_for_the_outcome(issue):
    _, review = issue([SCHOOL / "wide past.xlsx", "--outcome", "Maths GCSE"], [SCHOOL / "wide 2027.xlsx"])
    assert "--match" in review(real()[["English"]].reset_index(), as_json=False).err
    assert review(real()[["English", "Maths"]].rename(columns={"Maths": "Mathematics grade"}).reset_index())["rows"]

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from bayesgui.prepare.steps import Formula, LookUp
from bayesgui.tables.source import Source
from bayesgui.workflow.files.model_file import save_model
from bayesgui.workflow.files.project_file import save_project
from bayesgui.workflow.recipe import Recipe
from tests.comparisons import pupils, saved
from tests.predicting import as_fractions, model_of, next_term, predicted, read_csv
from tests.support import CASES, shared

NEXT_TERM = CASES / "next-term-clean.csv"
IN_A_NEW_PROCESS = """
import sys, numpy, pathlib
from bayesgui.tables.read import read_table
from bayesgui.tables.source import Source
from bayesgui.workflow.predicting.match_choices import MatchChoices
from bayesgui.workflow.files.model_file import open_model
from bayesgui.workflow.predicting.predictions import match_to, predict

for path in pathlib.Path(sys.argv[1]).glob("*.bayesmodel"):
    model = open_model(path)
    matched = match_to(model, read_table(Source(sys.argv[2])), MatchChoices())
    numpy.save(path.with_suffix(".npy"), predict(model, matched).chances)
"""


@pytest.fixture
def model(tmp_path):
    save_model(model_of(), tmp_path / "m.bayesmodel")
    return tmp_path / "m.bayesmodel"


def test_a_near_heading_is_offered_and_not_assumed(bayesgui, model, tmp_path):
    next_term().rename(columns={"Attendance": "Attendance %"}).to_csv(path := tmp_path / "new.csv", index=False)
    done = bayesgui("predict", model, path)
    assert done.status == 2 and "--match 'Attendance=Attendance %'" in done.err


def frame_of(done):
    assert done.status == 0, done.err
    return read_csv(io.StringIO(done.out))


def test_a_saved_model_gives_identical_chances_in_a_new_process(tmp_path):
    specs = ["nb", "knn", "c45", "nb:textbook", "knn:textbook", "c45:textbook", "full-bayes", "network"]
    for at, spec in enumerate(specs):
        save_model(model_of(spec), tmp_path / f"{at}.bayesmodel")
    subprocess.run([sys.executable, "-c", IN_A_NEW_PROCESS, tmp_path, CASES / "next-term.xlsx"], check=True)
    for at, spec in enumerate(specs):
        np.testing.assert_array_equal(np.load(tmp_path / f"{at}.npy"), predicted(next_term(), model_of(spec)).chances)


def test_the_users_columns_and_rows_come_out_as_they_went_in(bayesgui, model, tmp_path):
    frame = next_term().assign(prediction="mine", Risk="theirs")
    out = frame_of(bayesgui("predict", model, saved(frame, tmp_path / "new.csv"), "--name", "chance of fail=Risk"))
    assert out[list(frame)].equals(frame)
    assert list(out)[-5:] == ["Prediction (2)", "Risk (2)", "Chance of Pass", "Main reasons", "Warnings"]


def test_a_stop_names_the_flag_that_gets_past_it(bayesgui, model, tmp_path):
    new = saved(as_fractions(next_term()).rename(columns={"Maths mark": "a=b"}), tmp_path / "new.csv")
    assert "--match 'Maths mark=" in bayesgui("predict", model, new, "--times-100", "attendance").err
    stopped = bayesgui("predict", model, new, "--match", "Maths mark=a=b")
    assert (stopped.status, stopped.out) == (2, "") and "--times-100 'Attendance'" in stopped.err
    out = frame_of(bayesgui("predict", model, new, "--match", "Maths mark=a=b", "--times-100", "Attendance"))
    assert out["Chance of Fail"].equals(frame_of(bayesgui("predict", model, NEXT_TERM))["Chance of Fail"])


def test_a_stop_names_every_missing_column_and_what_the_reader_noticed(bayesgui, model, tmp_path):
    new = saved(next_term().drop(columns=["Homework", "Travel"]), tmp_path / "new.csv")
    assert "no column called 'Homework' or 'Travel'" in bayesgui("predict", model, new).err
    assert len(frame_of(bayesgui("predict", model, new, "--without-missing"))) == 60
    assert "never calculated" in bayesgui("predict", model, CASES / "never-calculated.xlsx").err


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--without", "Shoe size"], "nothing called 'Shoe size'"),
        (["--match", "Homework"], "no equals sign"),
        (["--match", "Homework=Prep"], "no column called 'Prep'"),
        (["--support", "-1"], "below zero"),
        (["--support-from", "40"], "not a chance"),
        (["--split-by", "Travel"], "Give -o"),
        (["--source", "Staff=x.csv"], "nothing called 'Staff'"),
    ],
)
def test_bad_flags_are_refused(bayesgui, model, flags, words):
    done = bayesgui("predict", model, NEXT_TERM, *flags)
    assert done.status == 2 and words in done.err


def test_each_file_of_a_split_holds_only_its_own_rows(bayesgui, model, tmp_path):
    frame = next_term().assign(Tutor=["A/B", "A:B", "Lee", "LEE", "", "../x"] * 10)
    words = ["predict", model, saved(frame, tmp_path / "new.csv"), "--split-by", "tutor", "--support", 12]
    assert bayesgui(*words, "-o", tmp_path / "list.xlsx").status == 0
    books = [pd.read_excel(path, None, dtype=str, engine="openpyxl") for path in tmp_path.glob("list - *.xlsx")]
    parts = [book["Predictions"].fillna("") for book in books]
    assert sorted(map(len, parts)) == [10, 10, 10, 10, 20]
    assert all(part["Tutor"].str.lower().nunique() == 1 for part in parts)
    assert sum((part["Support list"] == "Yes").sum() for part in parts) == 12
    assert not any(name in books[0]["About the model"].to_csv() for name in frame["Name"])
    assert "would replace 5 files" in bayesgui(*words, "-o", tmp_path / "list.xlsx").err
    assert bayesgui(*words, "-o", tmp_path / "list.xlsx", "--replace").status == 0


def test_a_failed_split_leaves_the_old_set_whole(bayesgui, model, tmp_path):
    new = saved(next_term().assign(Tutor=["Ali", "Lee", "Young"] * 20), tmp_path / "new.csv")
    (tmp_path / "list - Ali.csv").write_bytes(b"old")
    (tmp_path / "list - Young.csv").mkdir()
    before = set(tmp_path.iterdir())
    done = bayesgui("predict", model, new, "--split-by", "Tutor", "-o", tmp_path / "list.csv", "--replace")
    assert done.status == 2 and "list - Young.csv" in done.err
    assert set(tmp_path.iterdir()) == before
    assert (tmp_path / "list - Ali.csv").read_bytes() == b"old"


def test_no_input_is_written_to_even_by_a_split(bayesgui, model, tmp_path):
    new = saved(next_term(), tmp_path / "list - Bus.csv")
    before = new.read_bytes()
    for flags in (["-o", new], ["-o", tmp_path / "list.csv", "--split-by", "Travel", "--replace"]):
        assert "one of the files being read" in bayesgui("predict", model, new, *flags).err
    assert new.read_bytes() == before and not (tmp_path / "list - Walk.csv").exists()


def test_a_borderline_list_changes_and_group_forecasts(bayesgui, model, tmp_path):
    bayesgui("predict", model, NEXT_TERM, "--support-between", "0.3,0.7", "-o", tmp_path / "first.csv")
    first = read_csv(tmp_path / "first.csv")
    assert (first["Support list"] == "Yes").equals(first["Chance of Fail"].astype(float).between(0.3, 0.7))
    since = ("--since", tmp_path / "first.csv", "--support", "10")
    done = bayesgui("predict", model, NEXT_TERM, *since, "--forecast-by", "Travel", "-o", tmp_path / "second.csv")
    second = read_csv(tmp_path / "second.csv")
    assert second["Earlier chance"].equals(first["Chance of Fail"])
    came_off = (first["Support list"] == "Yes") & (second["Support list"] == "No")
    assert came_off.any() and (second["List change"] == "Came off").equals(came_off)
    assert "Forecast by Travel" in done.err


def test_steps_are_replayed_on_the_sources_that_are_given(bayesgui, tmp_path):
    def look_up(frame, name):
        path = saved(frame[["Pupil ID", name]], tmp_path / f"{name}.csv")
        return LookUp(Source(str(path)), (("Pupil ID", "Pupil ID"),), ((name, name),))

    old, new, model = pupils(), pupils(20, seed=1), tmp_path / "steps.bayesmodel"
    steps = (look_up(old, "Mark"), Formula("Twice", "[Mark] * 2"), look_up(old, "Outcome"))
    project = Recipe(Source(str(saved(old[["Pupil ID", "Attendance"]], tmp_path / "old.csv"))), steps)
    save_project(project, tmp_path / "p.bayesproject")
    assert bayesgui("train", tmp_path / "p.bayesproject", "--model", "nb:textbook", "-o", model).status == 0
    bare = saved(new[["Pupil ID", "Attendance"]], tmp_path / "new.csv")
    assert "--source 'Mark.csv=PATH'" in bayesgui("predict", model, bare).err
    marks = saved(new[["Pupil ID", "Mark"]][1:], tmp_path / "marks.csv")
    sources = ["--source", f"mark.csv={marks}", "--source", f"Outcome.csv={tmp_path / 'Outcome.csv'}"]
    out = frame_of(bayesgui("predict", model, bare, *sources))
    ready = frame_of(bayesgui("predict", model, saved(new, tmp_path / "ready.csv")))
    assert out["Chance of Fail"][1:].equals(ready["Chance of Fail"][1:])
    assert out["Pupil ID"].equals(ready["Pupil ID"]) and "Outcome" not in out
    assert "marks.csv has no row" in out["Warnings"][0] and not out["Warnings"].str.contains("Outcome").any()


def test_a_model_from_one_sheet_scores_another_with_other_spellings(bayesgui, tmp_path):
    book, model = shared("data/education/user-knowledge.xls"), tmp_path / "m.bayesmodel"
    assert bayesgui("train", book, "--sheet", "Training_Data", "--model", "nb:textbook", "-o", model).status == 0
    done = bayesgui("predict", model, book, "--sheet", "Test_Data")
    out = frame_of(done)
    assert sum(name.startswith("Chance of") for name in out) == 4
    right = (out["Prediction"].str.replace("_", " ").str.lower() == out["UNS"].str.lower()).sum()
    assert f"right for {right} of 145 rows" in done.err

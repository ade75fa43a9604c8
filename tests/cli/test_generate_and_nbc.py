import io
import shutil

import pandas as pd
import pytest

from tests.support import CASES, TEXTBOOK

YEAR, DRUG = CASES / "year11.xlsx", TEXTBOOK / "drug.nbc"


@pytest.fixture
def train(bayesgui, tmp_path):
    def make(table, spec, *flags):
        assert bayesgui("train", table, "--model", spec, *flags, "-o", tmp_path / "m.bayesmodel").status == 0
        return tmp_path / "m.bayesmodel"

    return make


def frame_of(done):
    assert done.status == 0, done.err
    return pd.read_csv(io.StringIO(done.out))


@pytest.mark.parametrize("spec", ["nb", "nb:textbook", "full-bayes", "network"])
def test_generated_rows_look_like_the_sheet_and_say_that_they_are_made_up(bayesgui, train, spec):
    model = train(YEAR, spec)
    done = bayesgui("generate", model)
    rows = frame_of(done)
    attendance = rows["Attendance"].str.removesuffix("%").astype(float)
    assert len(rows) == 1000 and "Made up" in done.err and "Name" not in rows
    assert (rows["Outcome"] == "Fail").mean() == pytest.approx(0.28, abs=0.05)
    assert attendance[rows["Outcome"] == "Fail"].mean() == pytest.approx(85.1, abs=2)
    assert attendance.max() <= 100
    assert done.out == bayesgui("generate", model).out != bayesgui("generate", model, "--seed", 1).out


def test_dates_bands_and_joint_outcomes_come_back_as_columns(bayesgui, train, tmp_path):
    lines = [f"2024-03-{1 + row % 25:02},{row % 17},{'ab'[row % 2]},{'xy'[row % 3 > 0]}" for row in range(60)]
    (path := tmp_path / "t.csv").write_text("\n".join(["Joined,Mark,Level,Value", *lines]))
    flags = ["--outcome", "Level", "--outcome", "Value", "--use", "Joined", "--use", "Mark", "--bands", "Mark=lo,8,hi"]
    rows = frame_of(bayesgui("generate", train(path, "nb:textbook", *flags), "--rows", 200))
    assert rows["Joined"].str.fullmatch(r"2024-0[234]-\d\d").all()
    assert [set(rows[name]) for name in ("Mark", "Level", "Value")] == [{"lo", "hi"}, {"a", "b"}, {"x", "y"}]


def test_generate_refuses_clearly(bayesgui, train, tmp_path):
    own = shutil.copy(DRUG, tmp_path)
    for words, cause in [
        ((train(YEAR, "c45:textbook"),), "cannot make up rows"),
        ((DRUG, "--rows", 0), "Ask for 1 to 1,000,000"),
        ((DRUG, "--seed", -1), "below zero"),
        ((own, "-o", own), "being read"),
    ]:
        done = bayesgui("generate", *words)
        assert (done.status, done.out) == (2, "") and cause in done.err


def test_a_model_exports_as_nbc_and_shows_the_same_tables(bayesgui, train, tmp_path):
    flags = ["--use", "Sex", "--use", "Age", "--use", "Blood_pressure"]
    model = train(TEXTBOOK / "drug.tab", "nb:textbook,smoothing=0,select=add", *flags)
    text = bayesgui("show", model, "--as", "nbc").out
    assert "A: N(36.3333, 161.867) [6]" in text and "Sex" not in text
    (tmp_path / "OURS.NBC").write_text(text, encoding="utf-16")
    for path in (model, tmp_path / "OURS.NBC", DRUG):
        assert "161.867" in bayesgui("show", path).out
    assert "Add Blood_pressure" in bayesgui("show", model).out


@pytest.mark.parametrize(("spec", "cause"), [("nb", "nb:textbook"), ("full-bayes", "only naive Bayes")])
def test_what_nbc_cannot_hold_is_refused(bayesgui, train, spec, cause):
    done = bayesgui("show", train(YEAR, spec), "--as", "nbc")
    assert done.status == 2 and cause in done.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\n\x80\xff dom", "bad.nbc, line 2"), (b"dom(c)={a};nbc(c)={prob(c)={a:1};};", "has 1 value")],
)
def test_a_bad_nbc_file_is_refused(bayesgui, tmp_path, content, cause):
    (tmp_path / "bad.nbc").write_bytes(content)
    done = bayesgui("show", tmp_path / "bad.nbc")
    assert done.status == 2 and cause in done.err


def test_an_nbc_file_claims_no_training_date(bayesgui):
    assert "Trained on 12 rows (" in bayesgui("show", DRUG).out

"""What is printed for one reader holds only what is theirs to see. Each PDF is read back with poppler."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook

from bayesgui.cli.main import run
from bayesgui.workflow.predicting.headings import REASONS
from tests.comparisons import pupils, saved

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")

FOREIGN_NAMES = ["Иванова Анастасия", "Nguyễn Hồng", "<b>=1+1 $x$ & Co"]
SECRETS = ("SEN", "EHCP", "Gender", "Free meals")


def cohort(rows, seed):
    frame = pupils(rows, seed)
    random = np.random.default_rng(seed)
    frame.insert(1, "Name", [f"Okafor{chr(97 + row % 26)}{chr(97 + row // 26)} Jo" for row in range(rows)])
    frame.insert(2, "Form", np.resize(["11A", "11B", "11C"], rows))
    frame["Free meals"] = random.choice(["Y", "N"], rows)
    frame["SEN Status"] = np.where((frame.Outcome == "Fail") & (random.random(rows) < 0.8), "EHCP", "None of these")
    return frame


def this_year():
    frame = cohort(90, seed=1).drop(columns="Outcome")
    frame.loc[[0, 3, 6], "Name"] = FOREIGN_NAMES
    frame.loc[9, "SEN Status"] = "EHCP pending"
    return frame


@pytest.fixture(scope="module")
def predict(tmp_path_factory):
    """With a model that leans on special needs."""
    folder = tmp_path_factory.mktemp("model")
    model, table = str(folder / "m.bayesmodel"), str(saved(this_year(), folder / "now.csv"))
    uses = ["--use", "SEN Status", "--use", "Mark", "--use", "Attendance", "--outcome", "Outcome"]
    assert run(["train", str(saved(cohort(400, 0), folder / "past.csv")), *uses, "--model", "nb", "-o", model]) == 0
    return lambda *flags: run(["predict", model, table, *map(str, flags)])


def text_of(pdf):
    read = subprocess.run(["pdftotext", "-layout", pdf, "-"], capture_output=True, encoding="utf-8", check=True)
    return read.stdout


def test_a_tutor_gets_their_own_pupils_ranked_and_nothing_protected(predict, tmp_path):
    assert predict("-o", tmp_path / "all.csv") == 0
    exported = pd.read_csv(tmp_path / "all.csv")
    assert exported[REASONS].str.contains("SEN Status").any()
    assert predict("--hand-out", "tutors", "--support", 10, "-o", tmp_path / "t.pdf") == 0
    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["t - 11A.pdf", "t - 11B.pdf", "t - 11C.pdf"]
    text = text_of(tmp_path / "t - 11B.pdf")
    own = exported[exported.Form == "11B"].sort_values("Chance of Fail", ascending=False, kind="stable")
    printed = re.findall(r"(Okafor\w+ Jo).*?(\d+)%", text)
    assert {name for name, _ in printed} == set(own.Name)
    chances = np.clip(100 * own["Chance of Fail"], 1, 99)
    np.testing.assert_allclose([int(chance) for _, chance in printed], chances, atol=0.51)
    assert not [secret for secret in SECRETS if secret in text]
    assert all(name in text_of(tmp_path / "t - 11A.pdf") for name in FOREIGN_NAMES)


def test_a_protected_column_is_printed_when_asked_for_but_is_still_no_reason(predict, tmp_path):
    assert predict("--hand-out", "tutors", "--only", "11b", "--show", "SEN Status", "-o", tmp_path / "t.pdf") == 0
    text = text_of(tmp_path / "t.pdf")
    assert "EHCP" in text
    assert not re.search(r"Status:", text)


def test_a_pupils_page_is_one_page_about_that_pupil_alone(predict, tmp_path):
    frame = this_year()
    pupil = frame[frame["SEN Status"] == "EHCP"].iloc[-1]
    flags = ("--only", pupil["Pupil ID"], "--paper", "letter")
    assert predict("--hand-out", "pupils", *flags, "-o", tmp_path / "p.pdf") == 0
    text = text_of(tmp_path / "p.pdf")
    assert text.count("\f") == 1
    assert set(re.findall(r"Okafor\w+ Jo", text)) == {pupil.Name}
    assert re.search(rf"Mark +{pupil.Mark:g}\b", text)
    assert not [word for word in (*SECRETS, "%", "Bayes", "model", " row") if word in text]
    assert b"/MediaBox [ 0 0 612 792 ]" in (tmp_path / "p.pdf").read_bytes()


def test_pages_for_those_on_the_list_can_go_in_one_file(predict, tmp_path):
    flags = ("--support", 3, "--only-listed", "--one-file")
    assert predict("--hand-out", "pupils", *flags, "-o", tmp_path / "p.pdf") == 0
    assert text_of(tmp_path / "p.pdf").count("Page 1 of 1") == 3


def test_governors_get_the_forecast_and_no_names(predict, tmp_path):
    assert predict("-o", tmp_path / "all.csv") == 0
    failing = pd.read_csv(tmp_path / "all.csv")["Chance of Fail"].sum()
    assert predict("--hand-out", "governors", "-o", tmp_path / "g.pdf") == 0
    text = text_of(tmp_path / "g.pdf")
    assert text.count("\f") == 1
    assert f"about {round(failing)} of 90 pupils" in text
    assert not [word for word in (*SECRETS, "Okafor") if word in text]


def test_files_of_other_readers_are_not_replaced_unasked(predict, tmp_path, capsys):
    (tmp_path / "t - 11B.pdf").write_text("mine")
    assert predict("--hand-out", "tutors", "-o", tmp_path / "t.pdf") != 0
    assert "--replace" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--hand-out", "tutors", "-o", "x.xlsx"], "saved as a PDF"),
        (["-o", "x.pdf"], "--hand-out"),
        (["--only", "11A"], "--only is for hand-outs"),
        (["--hand-out", "governors", "--group-by", "Name", "-o", "x.pdf"], "might name pupils"),
        (["--hand-out", "governors", "--only", "11A", "-o", "x.pdf"], "does not apply"),
        (["--hand-out", "pupils", "--only", "Nobody", "-o", "x.pdf"], "No pupil or group is called 'Nobody'"),
        (["--hand-out", "pupils", "--only-listed", "-o", "x.pdf"], "needs a support list"),
        (["--hand-out", "tutors", "--show", "Shoe size", "-o", "x.pdf"], "Shoe size"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(predict, tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    assert predict(*flags) != 0
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_split_files_leave_off_what_is_protected_and_print_legibly(predict, tmp_path):
    assert predict("--split-by", "Form", "-o", tmp_path / "s.xlsx") == 0
    book = load_workbook(tmp_path / "s - 11A.xlsx")
    words = " ".join(str(value) for sheet in book for row in sheet.values for value in row)
    assert "Attendance" in words
    assert not [secret for secret in SECRETS if secret in words]
    sheet = book.worksheets[0]
    letters = sum(column.width for column in sheet.column_dimensions.values())
    assert letters <= 180 if sheet.sheet_properties.pageSetUpPr.fitToPage else sheet.page_setup.scale == 80
    assert predict("--split-by", "Form", "--show", "Free meals", "-o", tmp_path / "s.csv") == 0
    headings = set(pd.read_csv(tmp_path / "s - 11A.csv").columns)
    assert "Free meals" in headings
    assert "SEN Status" not in headings


def test_split_formulas_never_bring_in_a_protected_column_unasked(predict, tmp_path, capsys):
    flags = ("--split-by", "Form", "--live", "-o", tmp_path / "s.xlsx")
    assert predict(*flags) != 0
    assert "The formulas need SEN Status" in capsys.readouterr().err
    assert predict(*flags, "--show", "SEN Status") == 0
    headings = next(load_workbook(tmp_path / "s - 11A.xlsx").worksheets[0].values)
    assert {"SEN Status", "Chance of Fail"} <= set(headings)
    assert "Free meals" not in headings


def test_changed_cells_in_split_files_name_nothing_protected(predict, tmp_path):
    assert predict("-o", tmp_path / "before.csv") == 0
    before = pd.read_csv(tmp_path / "before.csv", dtype=str).assign(**{"SEN Status": "EHCP", "Mark": "1"})
    saved(before, tmp_path / "before.csv")
    assert predict("--since", tmp_path / "before.csv", "--split-by", "Form", "-o", tmp_path / "s.csv") == 0
    text = (tmp_path / "s - 11A.csv").read_text(encoding="utf-8")
    assert "Mark: 1 →" in text
    assert not [secret for secret in SECRETS if secret in text]

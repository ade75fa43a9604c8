import json
import shutil
import subprocess
import sys

import pytest

from bayesgui.learners.settings import parse_spec, spec_of
from tests.support import CASES

YEAR = CASES / "year11.xlsx"


def test_inspect_gives_each_columns_facts(bayesgui):
    table = json.loads(bayesgui("inspect", YEAR, "--json").out)
    columns = {column["name"]: column for column in table["columns"]}
    assert table["rows"] == 400
    assert (columns["Maths mark"]["missing"], columns["Maths mark"]["mean"]) == (18, pytest.approx(55.439791))
    assert columns["Homework"]["values"] == ["Rarely", "Sometimes", "Always"]


def test_notices_go_to_standard_error(bayesgui):
    done = bayesgui("inspect", YEAR)
    assert "400 rows and 9 columns" in done.out
    assert "abs" in done.err
    assert "Okafor" not in done.out


def test_inspect_works_with_no_possible_outcome(bayesgui, tmp_path):
    (path := tmp_path / "names.csv").write_text("Pupil ID,Name\n001,Ada Ash\n002,Dev Elder\n003,Mei Reed\n")
    done = bayesgui("inspect", path, "--json")
    assert [column["role"] for column in json.loads(done.out)["columns"]] == ["label", "label"]


def test_train_picks_a_model_that_stores_no_rows_and_show_reads_it(bayesgui, tmp_path):
    trained = json.loads(bayesgui("train", YEAR, "-o", tmp_path / "m.bayesmodel", "--json").out)
    assert trained["model"] in ("nb", "c45", "points")
    shown = bayesgui("show", tmp_path / "m.bayesmodel").out
    assert "Trained on 400 pupils" in shown
    assert "Maths mark" in shown


def test_use_means_exactly_these(bayesgui, tmp_path):
    flags = ("--use", "gender", "--use", "Attendance", "--model", "nb:textbook", "--json")
    assert json.loads(bayesgui("train", YEAR, *flags, "-o", tmp_path / "m").out)["attributes"] == [
        "Gender",
        "Attendance",
    ]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--outcome", "Outcom"], "Did you mean 'Outcome'"),
        (["--ignore", "Shoe size"], "no column called 'Shoe size'"),
        (["--outcome", "Maths mark", "--outcome", "Outcome"], "--bands 'Maths mark="),
        (["--outcome", "Pupil ID"], "50 classes"),
        (["--bands", "Travel=1,2"], "Travel holds words"),
        (["--bands", "Attendance"], "names no column"),
        (["--catch", "Merit"], "Fail or Pass"),
        (["--model", "forest"], "'forest' is not a model"),
        (["--model", "knn:k=0"], "a whole number from 1"),
        (["--model", "nb:smoothing=nan"], "smoothing"),
        (["--model", "c45:depth"], "not a setting"),
        (["--test", "cv:1"], "not a way to test"),
        (["--test", "first:400"], "no rows to test"),
        (["--sheet", "Year 12"], "Year 11"),
    ],
)
def test_a_bad_flag_is_refused_by_name(bayesgui, tmp_path, flags, words):
    done = bayesgui("train", YEAR, *flags, "-o", tmp_path / "m.bayesmodel")
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert words in done.err


def test_the_spreadsheet_is_never_written_to(bayesgui, tmp_path):
    sheet = shutil.copy(YEAR, tmp_path)
    assert bayesgui("train", sheet, "-o", sheet).status == 2
    assert (tmp_path / YEAR.name).read_bytes() == YEAR.read_bytes()


@pytest.mark.parametrize(
    "spec", ["nb", "nb:textbook,smoothing=0,select=add", "knn:k=3", "c45:textbook,criterion=gain,prune=no"]
)
def test_a_spec_reads_back(spec):
    assert parse_spec(spec_of(parse_spec(spec))) == parse_spec(spec)


def test_the_command_line_runs_without_qt():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bayesgui", "compare", YEAR], capture_output=True, check=True
    )
    assert b"PySide6" not in done.stderr
    assert b"400" in done.stdout


@pytest.mark.parametrize(("command", "name"), [("train", "next.csv"), ("train", "m.nbc"), ("network", "next.xlsx")])
def test_a_model_never_takes_the_place_of_another_kind_of_file(bayesgui, tmp_path, command, name):
    (path := tmp_path / name).write_text("precious")
    done = bayesgui(command, YEAR, "-o", path)
    assert (done.status, path.read_text()) == (2, "precious")
    assert "another kind of file" in done.err


def test_train_gives_the_warnings_that_the_verdict_would(bayesgui, tmp_path):
    rows = "".join(f"{a},{b},{'Fail' if a != b else 'Pass'}\n" for a, b in ["xx", "xy", "yx", "yy", "xx"] * 30)
    (tmp_path / "sum.csv").write_text(f"Paper,Oral,Result\n{rows}", encoding="utf-8")
    done = bayesgui("train", tmp_path / "sum.csv", "--model", "knn", "-o", tmp_path / "sum.bayesmodel")
    assert done.status == 0 and "too good to be true" in done.err

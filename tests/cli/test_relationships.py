import json

import pandas as pd
import pytest

from bayesgui.networks.bif import parse_bif
from tests.support import CASES, TEXTBOOK, shared

COURSES = TEXTBOOK / "courses.csv"
PUBLISHED = ["--method", "none", "--smoothing", 0, "--link", "Cvp>Crp", "--link", "Cvi>Cra", "--link", "Cri>Cra"]


@pytest.fixture
def ask(bayesgui):
    def answer(*words):
        result = bayesgui(*words, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return answer


def sheet(tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "sheet.csv", index=False)
    return tmp_path / "sheet.csv"


def test_the_published_effect_in_a_sentence(bayesgui):
    text = bayesgui("network", COURSES, *PUBLISHED, "--tables").out
    assert "Cra is high for 75% when Cvi and Cri are high, and for 19% when neither is." in text
    assert "First Cvp, Cvi and Cri, in any order." in text
    assert "38.7% (36)" in text


def test_an_export_answers_as_the_table_did(ask, tmp_path):
    given = ["--given", "outcome=FAIL", "--given", "Attendance=under 90%"]
    learned = ask("network", CASES / "year11.xlsx", "--bands", "Attendance=90", *given, "-o", tmp_path / "out.bif")
    opened = ask("network", tmp_path / "out.bif", *given)
    assert opened["links"] == learned["links"] != []
    assert opened["chances"] == {name: pytest.approx(own) for name, own in learned["chances"].items()}
    assert not {"Gender", "Name"} & set(learned["chances"])


def test_time_order_is_that_of_use(ask):
    assert ask("network", COURSES, "--use", "Cra", "--use", "cvi")["links"] == [["Cra", "Cvi"]]
    assert ask("network", COURSES, "--method", "none", "--link", "Cra>Cvp")["links"] == [["Cra", "Cvp"]]


def test_a_value_may_hold_an_equals_sign(ask):
    chances = ask("network", shared("data/networks/child.bif"), "--given", "CO2Report=>=7.5")["chances"]
    assert chances["CO2Report"] == {"<7.5": 0, ">=7.5": 1}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--link", "Cvi"], "has no > sign"),
        (["--link", "Cvi>Art"], "no column called 'Art'"),
        (["--link", "Cvi>Cra", "--link", "Cra>Cvi"], "round in a circle"),
        (["--use", "Cvi", "--use", "Cra", "--link", "Cra>Cvi"], "points back in time"),
        (["--use", "Cvi"], "needs 2 to 100 columns"),
        (["--given", "Cvi=middle"], "Cvi has no value 'middle'. Choose from low or high"),
        (["--given", "Cvi=high", "--given", "Cvi=low"], "two different values"),
        (["--smoothing", "-1"], "will not do for --smoothing"),
        (["--threshold", "nan"], "will not do for --threshold"),
        (["--most-parents", "2.5"], "will not do for --most-parents"),
    ],
)
def test_refusals(bayesgui, words, complaint):
    result = bayesgui("network", COURSES, *words)
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


def test_the_spreadsheet_is_never_written_to(bayesgui, tmp_path):
    path = sheet(tmp_path, A=list("xyxy"), B=list("xyxy"))
    before = path.read_bytes()
    assert bayesgui("network", path, "-o", path).status == 2
    assert path.read_bytes() == before


def test_a_saved_network_shows_as_text_and_bif(bayesgui, tmp_path):
    for spec in ("network", "nb"):
        assert (
            bayesgui("train", CASES / "year11.xlsx", "--model", spec, "-o", tmp_path / f"{spec}.bayesmodel").status == 0
        )
    assert "Chances of Attendance, given Outcome" in bayesgui("show", tmp_path / "network.bayesmodel").out
    network = parse_bif(bayesgui("show", tmp_path / "network.bayesmodel", "--as", "bif").out, "out.bif")
    assert network.names[0] == "Outcome" and "Maths mark" in network.names
    assert "not a Bayesian network" in bayesgui("show", tmp_path / "nb.bayesmodel", "--as", "bif").err


def test_correlations_include_the_last_column_and_skip_blanks(ask, tmp_path):
    path = sheet(tmp_path, Form=list("ababa"), Maths=[1, 2, None, 4, 7], Art=[2, 1, 9, 5, 6])
    found, frame = ask("correlate", path), pd.read_csv(path).drop(columns="Form")
    assert found["columns"] == ["Maths", "Art"]
    assert found["covariance"][0][1] == pytest.approx(frame.cov().iloc[0, 1])
    assert found["correlation"][0][1] == pytest.approx(frame.corr().iloc[0, 1])


def test_grades_match_whatever_their_spelling(bayesgui, ask, tmp_path):
    path = sheet(tmp_path, Result=["A", "B", "B", "C", "C", "A"], Forecast=["a", "b ", "a", "d", "c", None])
    found = ask("crosstab", path, "result", "forecast")
    assert [value.upper() for value in found["actual"]] == list("DCBA")
    assert found["confusion"] == [[0, 0, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1], [0, 0, 0, 1]]
    assert found["errors"] == 2
    assert "leaves out 1 row" in found["notices"][-1]
    assert (
        "for 3 of 5 rows (60%). It is higher for 1 and lower for 1."
        in bayesgui("crosstab", path, "Result", "Forecast").out
    )


def test_numbers_match_grades_and_share_the_bands(ask, tmp_path):
    path = sheet(tmp_path, Result=["U", "4", "5", "9", "3"], Forecast=[3.0, 4.0, 6.0, 9.0, 4.0], Form=list("xyxyx"))
    assert ask("crosstab", path, "Result", "Forecast")["errors"] == 3
    assert ask("crosstab", path, "Result", "Forecast", "--bands", "Result=fail,4,pass")["confusion"] == [[1, 1], [0, 3]]
    assert ask("crosstab", path, "Result", "Form")["errors"] is None

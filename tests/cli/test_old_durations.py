"""Release 1.0.0 trained this model on a column in which it read `55:44` as hours and minutes."""

import io
from pathlib import Path

import pandas as pd
import pytest

from bayesgui.workflow.files.model_file import open_model, save_models

MODEL = Path(__file__).parents[1] / "files" / "durations-of-release-1.bayesmodel"


def times_file(tmp_path, times):
    pd.DataFrame({"Name": ["Ann Lee", "Bob Ray", "Cat Fox"], "Time taken": times}).to_csv(
        tmp_path / "times.csv", index=False
    )
    return tmp_path / "times.csv"


def test_it_stops_at_durations_that_are_now_read_otherwise(bayesgui, tmp_path):
    save_models([open_model(MODEL)], tmp_path / "saved again.bayesmodel")
    for model in (MODEL, tmp_path / "saved again.bayesmodel"):
        done = bayesgui("predict", model, times_file(tmp_path, ["1:07:44", "33:12", "55:44"]))
        assert (done.status, done.out) == (2, "")
        assert "Time taken" in done.err
        assert "Train the model again." in done.err


@pytest.mark.parametrize(
    ("times", "chances_of_release_1"),
    [
        (["1:07:44", "1:17:13", "1:12:00"], [0.014433, 0.014433, 0.027506]),
        (["33:12", "55:44", "15:00"], [0.96781, 0.014433, 0.984089]),
    ],
)
def test_other_durations_get_the_chances_that_they_got(bayesgui, tmp_path, times, chances_of_release_1):
    done = bayesgui("predict", MODEL, times_file(tmp_path, times))
    chances = pd.read_csv(io.StringIO(done.out))["Chance of Fail"]
    assert chances.tolist() == pytest.approx(chances_of_release_1, abs=1e-6)

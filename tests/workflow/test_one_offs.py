"""Words that belong to one pupil must reach no model and no report."""

import numpy as np
import pandas as pd
import pytest

from bayesgui.cli.main import run
from bayesgui.prepare.roles import Unused
from bayesgui.workflow.files.project_file import recipe_for
from bayesgui.workflow.studying.study import study_of

ROWS = 120


def pupils(**odd_cells):
    """Each odd cell goes in a row of its own."""
    rng = np.random.default_rng(0)
    level = rng.integers(0, 3, ROWS)
    frame = pd.DataFrame(
        {
            "Homework": np.array(["Never", "Often", "Always"])[level],
            "Effort": np.array(["Low", "Medium", "High"])[rng.integers(0, 3, ROWS)],
            "Grade": (3 * level + rng.integers(1, 4, ROWS)).astype(str),
            "Tutor": rng.choice(["Mr Ash", "Ms Birch"], ROWS),
            "Action": "None",
            "Sibling": "",
            "Result": np.where(level + rng.normal(0, 1, ROWS) < 0.5, "Fail", "Pass"),
        }
    )
    for row, (name, text) in enumerate(odd_cells.items()):
        frame.loc[row, name] = text
    return frame


@pytest.fixture
def saved(tmp_path):
    def save(frame):
        frame.to_csv(tmp_path / "pupils.csv", index=False)
        return tmp_path / "pupils.csv"

    return save


@pytest.mark.parametrize(
    "command",
    ["train --model nb -o x.bayesmodel", "train --model c45 -o x.bayesmodel", "compare -o x.html", "network -o x.bif"],
)
def test_no_output_repeats_a_pupils_own_words(saved, command, monkeypatch):
    odd = {"Homework": "ask Bloggs about it", "Grade": "Bloggs was ill", "Action": "Jo Bloggs"}
    frame = pupils(**odd, Result="Bloggs left in May")
    frame.loc[:2, "Sibling"] = ["Amy Bloggs", "Amy Bloggs", "Tom Bloggs"]
    path = saved(frame)
    monkeypatch.chdir(path.parent)
    verb, *flags = command.split()
    assert run([verb, str(path), *flags]) == 0
    written = path.with_name(flags[-1]).read_text(encoding="utf-8")
    assert "Never" in written and "bloggs" not in written.lower()


def test_a_remark_is_blank_until_it_is_kept(saved):
    recipe = recipe_for(saved(pupils(Homework="Jo was ill", Result="Jo left in May")))
    study = study_of(recipe)
    assert study.table["Homework"].values == ("Never", "Often", "Always") and study.table["Homework"].ordered
    assert study.table["Homework"].texts[0] == "Jo was ill"
    assert study.ready().outcome.classes == ("Fail", "Pass") and len(study.ready().rows) == ROWS - 1
    (notice,) = (one for one in study.notices if "Homework (1 cell) and Result (1 cell)" in one.text)
    kept = study_of(recipe.applying(notice.overrules[0].settings))
    assert "Jo was ill" in kept.table["Homework"].values and len(kept.ready().rows) == ROWS


def test_rare_values_like_the_others_stay(saved):
    study = study_of(recipe_for(saved(pupils(Effort="Very Low", Tutor="Dr Cedar", Result="Withdrawn"))))
    assert study.table is study.sheet


def test_a_small_table_keeps_every_value(saved):
    study = study_of(recipe_for(saved(pupils(Homework="Jo was ill", Sibling="Sam", Grade="U")[:20])))
    assert study.table is study.sheet


def test_a_column_of_rare_values_is_set_aside_until_it_is_asked_for(saved):
    frame = pupils()
    frame.loc[:4, "Sibling"] = ["Sam", "Sam", "Sam", "Jo", "Amy"]
    recipe = recipe_for(saved(frame))
    assert study_of(recipe).roles.unused["Sibling"] is Unused.SPARSE
    asked = recipe.applying(recipe.columns.changed(["Sibling"], role="attribute"))
    assert "Sibling" in study_of(asked).roles.names("attribute")

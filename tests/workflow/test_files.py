import json
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesgui.basics.problem import Problem
from bayesgui.learners.registry import LEARNERS
from bayesgui.prepare.bands import BandRule
from bayesgui.prepare.choices import ColumnChoices
from bayesgui.tables.source import Source
from bayesgui.workflow.comparing.compare import compare
from bayesgui.workflow.files.model_file import open_model, save_model
from bayesgui.workflow.files.project_file import open_project, save_project
from bayesgui.workflow.recipe import Recipe
from bayesgui.workflow.studying.study import study_of
from tests.support import CASES

CHOICES = ColumnChoices().changed(["Attendance"], bands=BandRule("quartiles"))
RECIPE = Recipe(Source(str(CASES / "year11.xlsx")), columns=CHOICES)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Each kind of model, with the file that it was saved to."""
    folder, found = tmp_path_factory.mktemp("models"), {}
    results = compare(study_of(RECIPE), [kind() for kind in LEARNERS.values()], RECIPE.testing).results
    for name, result in zip(LEARNERS, results, strict=True):
        found[name] = result.trained, folder / f"{name}.bayesmodel"
        save_model(result.trained.model, found[name][1])
    return found


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_reopens_whole_and_holds_no_secrets(saved, name):
    trained, path = saved[name]
    reopened = open_model(path)
    assert np.array_equal(reopened.fitted.chances(trained.examples), trained.model.fitted.chances(trained.examples))
    assert (reopened.preparation, reopened.record.accuracy) == (
        trained.model.preparation,
        trained.model.record.accuracy,
    )
    for secret in ("Okafor", '"00101"', "Gender", "Pupil ID", "year11", str(CASES.parent)):
        assert secret not in path.read_text(encoding="utf-8")


@given(st.data())
def test_any_damage_to_a_model_is_refused_or_harmless(saved, data):
    trained, path = saved["nb"]
    content = bytearray(path.read_bytes())
    at = data.draw(st.integers(0, len(content) - 1))
    content[at : at + data.draw(st.sampled_from([1, 50, len(content)]))] = data.draw(st.binary(max_size=2))
    (damaged := path.with_name("damaged.bayesmodel")).write_bytes(content)
    try:
        chances = open_model(damaged).fitted.chances(trained.examples)
    except Problem as problem:
        assert "damaged.bayesmodel" in problem.headline
    else:
        assert np.array_equal(chances, trained.model.fitted.chances(trained.examples))


def test_a_file_from_a_newer_version_says_so(tmp_path):
    (path := tmp_path / "new.bayesmodel").write_text(json.dumps({"bayesgui": "model", "format": 99, "parts": []}))
    with pytest.raises(Problem, match="newer version"):
        open_model(path)


def test_a_project_is_not_taken_for_a_model(tmp_path):
    save_project(RECIPE, path := tmp_path / "year.bayesproject")
    with pytest.raises(Problem, match="is a project file"):
        open_model(path)


def test_a_project_moves_with_its_folder_and_holds_no_rows(tmp_path):
    (before := tmp_path / "before" / "data").mkdir(parents=True)
    sheet = shutil.copy(CASES / "year11.xlsx", before)
    save_project(RECIPE.with_paths(lambda _: sheet), before.parent / "year.bayesproject")
    path = before.parent.rename(tmp_path / "after") / "year.bayesproject"
    recipe = open_project(path)
    assert (recipe.columns, len(study_of(recipe).table)) == (CHOICES, 400)
    assert "Okafor" not in path.read_text()
    assert str(tmp_path) not in path.read_text()

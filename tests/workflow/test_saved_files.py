"""What any released version saved still opens, whole, and gives the answers that it gave then."""

import io

import pandas as pd
import pytest

from bayesgui.workflow.files.envelope import FORMAT_VERSION
from bayesgui.workflow.files.model_file import open_models, save_models
from bayesgui.workflow.files.project_file import open_project, save_project
from tests.saved_files import SAVED, answer, content

KEPT = sorted(SAVED.glob("*/*.bayes*"))


def test_every_format_version_is_kept():
    assert {file.parent.name for file in KEPT} == {f"format-{at + 1}" for at in range(FORMAT_VERSION)}


@pytest.mark.parametrize("file", KEPT, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_it_gives_the_same_answers(file):
    then = pd.read_csv(file.with_suffix(".answer.csv"))
    then = then.drop(columns=[name for name in then.columns if name.endswith(("Main reasons", "Warnings"))])
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(answer(file)))[then.columns], then, atol=2e-6)


def saved_again(file, tmp_path):
    copy = tmp_path / file.name
    copy.write_bytes(file.read_bytes())
    if file.suffix == ".bayesmodel":
        save_models(open_models(copy), copy)
    else:
        save_project(open_project(copy), copy)
    return content(copy)


@pytest.mark.parametrize("file", sorted(SAVED.glob(f"format-{FORMAT_VERSION}/*.bayes*")), ids=lambda file: file.name)
def test_nothing_is_lost_on_opening(file, tmp_path):
    assert saved_again(file, tmp_path) == content(file)


def holds(new, old):
    """Whether all of the old plain data is in the new, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("file", sorted(SAVED.glob("format-1/*.bayes*")), ids=lambda file: file.name)
def test_a_file_of_format_1_is_whole_once_saved_again(file, tmp_path):
    assert holds(saved_again(file, tmp_path), content(file))
